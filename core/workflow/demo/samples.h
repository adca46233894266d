/* Simulates the demo's samples and imports them. */
#pragma once

#include "simulate/simulate.h"
#include "workflow/demo/demo.h"

typedef struct {
  Session *session;
  const Job *job;
  const SimLab *lab;
  int n_controls, n_training;
  int n_routine; /* ordinary cases in each run */
  gint64 now;
} Demo;

/* The controls, past samples and adult males. */
gboolean demo_import_baseline (const Demo *demo, GError **error);

/* A run's cases and its two controls. */
gboolean demo_import_run (const Demo *demo, int run, GError **error);

/* When the run came off the sequencer. Run 0 is the baseline. */
gint64 demo_run_time (const Demo *demo, int run);

char *demo_run_name (int run);
char *demo_routine_id (int run, int index);

/* YYYY-MM-DD. */
char *demo_date (gint64 time);

/* Makes the first problem of a batch an error: nothing in the demo should fail. */
gboolean demo_check (const Batch *batch, GError **error);
