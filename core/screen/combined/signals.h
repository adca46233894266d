/* What one sample offers towards its fetal fraction and sex. */
#pragma once

#include "input/counts.h"
#include "screen/combined/coverage.h"

typedef struct {
  double reads, dispersion;
  double short_share; /* of the autosomal fragments; NAN without pairs */
  float *y;           /* each Y bin of the baseline's grid, over the autosomal reads and corrected for GC */
  float *fine_y;      /* each Y bin of the finest grid, over the autosomal reads; NULL from coarser counts */
  float *features;    /* PREFACE's input, in units of counting noise at a depth of a million reads */
} Signals;

/* `binned` is the total of `counts` on the baseline's grid. */
Signals signals_of (const Baseline *baseline, const Grid *fine, const Counts *counts, const float *binned,
                    const Coverage *coverage);
void signals_clear (Signals *signals);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Signals, signals_clear)

#define FEATURE_READS 1e6

int signals_n_features (const Baseline *baseline);

static inline int
y_bins (const Grid *grid)
{
  return grid_bins (grid) - grid->first[CHROM_Y];
}

/* A sample's total on another grid. Free with g_free(). */
float *total_on (const Counts *counts, const Grid *grid);
