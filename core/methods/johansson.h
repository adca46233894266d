/* Johansson et al. 2017, Scientific Reports 7:1838. */
#pragma once

#include "base/record.h"

#define N_RBZ 4

typedef enum {
  GC_BIN,
  GC_LOESS,
  GC_NONE,
  N_GC_CORRECTIONS
} GcCorrection;

typedef struct {
  GcCorrection gc;
  gboolean chi2, peak, split;
  int ncv_max;
} JohanssonOptions;
