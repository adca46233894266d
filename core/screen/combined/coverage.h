/* The first step of the combined model: each bin's reads against the controls', corrected for GC, weighted by
 * its noise at this sample's depth, and with the mother's own gains and losses found. */
#pragma once

#include "genome/grid.h"
#include "screen/combined/gc-curve.h"

/* What the controls say of each bin. */
typedef struct {
  Grid grid;
  float *share; /* of the autosomal reads; 0 in a bin that is not assessable, as all of Y is */
  float *extra; /* the ratio's variance beyond counting noise */
  int *gc;      /* its GC class */
} Baseline;

typedef struct {
  const Grid *grid;
  double reads;      /* autosomal */
  double dispersion; /* the variance between neighbouring bins over Poisson's; at least 1 */
  GcCurve curve;
  float *ratio;     /* observed over expected; 1 where there is no weight */
  float *weight;    /* one over the ratio's variance */
  guint8 *maternal; /* MaternalState */
  guint8 *masked;   /* left out of the chromosomes' levels; at first, the maternal bins */
} Coverage;

/* `counts` is on the baseline's grid. The baseline must outlive the result. */
Coverage *coverage_new (const Baseline *baseline, const float *counts);
void coverage_free (Coverage *coverage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Coverage, coverage_free)

/* The autosomes and X in coarser bins. */
typedef struct {
  float *shift;  /* the weighted mean ratio less 1; 0 where there is no weight */
  float *weight; /* summed */
} Windows;

/* `grid` is a coarsening of the coverage's. `mask` leaves out the masked bins. */
Windows windows_sum (const Coverage *coverage, const Grid *grid, gboolean mask);
void windows_clear (Windows *windows);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Windows, windows_clear)

/* The bins of the autosomes and X. */
static inline int
scored_bins (const Grid *grid)
{
  return grid->first[N_SCORED];
}

/* The bin of the coarser grid `to` that holds a chromosome's `bin` of `from`. */
static inline int
coarse_bin (const Grid *from, int chrom, int bin, const Grid *to)
{
  return to->first[chrom] + (bin - from->first[chrom]) / (to->bin_size / from->bin_size);
}

/* An estimate of something that is usually 0, shrunk by Breiman's garrote: nothing up to `threshold`, and
 * nearly all of it far beyond. */
static inline double
clear_excess (double estimate, double threshold)
{
  return estimate > threshold ? estimate - threshold * threshold / estimate : 0;
}
