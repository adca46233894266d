/* Who is in the demo: the runs, and the cases that show something. */
#pragma once

#include "simulate/simulate.h"

/* Runs are numbered from 1. Those before FIRST_OPEN_RUN have been signed. */
#define FIRST_OPEN_RUN 5
#define HELD_RUN 7
#define N_DEMO_RUNS 7

/* A number that is 0 gets an ordinary value. */
typedef struct {
  const char *sample_id;
  int run;
  SimSample sample;
  const char *details;   /* cells of a sample sheet, as COLUMN=VALUE with spaces between; may be NULL */
  const char *outcome;   /* as in a sample sheet; NULL if nobody has followed it up */
  const char *redraw_of; /* an earlier case's ID, or NULL */
} DemoCase;

/* Ends with a case that has no ID. */
extern const DemoCase demo_cases[];
