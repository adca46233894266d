/* The samples that a reference is built from, or validated on. Counts are fetched one sample at a time, so
 * that memory does not grow with the cohort. */
#pragma once

#include "input/clinical.h"
#include "input/counts.h"

typedef struct {
  const char *sample_id;
  SampleRole role;
  gint64 pregnancy; /* samples with the same number stay in one fold */
  const Clinical *clinical;
  Outcome outcome;
} CohortSample;

typedef struct {
  const CohortSample *samples; /* oldest first */
  int n;
  /* Returns new counts. Called from several threads at once, and more than once for a sample. */
  Counts *(*load) (int index, gpointer data, GError **error);
  gpointer data;
} Cohort;
