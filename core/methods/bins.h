/* The autosomal bins that a method uses, and its corrections for their GC content. */
#pragma once

#include "base/job.h"
#include "genome/gc-track.h"
#include "input/counts.h"
#include "stats/loess.h"

#define N_CONTROL_FOLDS 5

/* Euploid samples, all on one grid. */
typedef struct {
  const Counts *const *counts;
  int n;
  const int *folds; /* of each, below N_CONTROL_FOLDS: see folds_assign() */
} Controls;

typedef struct {
  Grid grid;
  int n;        /* autosomal bins */
  gint16 *used; /* 1 or 0 */
  float *gc;    /* NULL without a track: no correction then changes anything */
  Loess *loess; /* on `gc` */
} Bins;

/* Uses every bin. `gc` may be NULL. */
void bins_init (Bins *bins, const Grid *grid, const GcTrack *gc);
void bins_describe (Record *record, Bins *bins);

/* New counts on `grid`, with nothing but the reads and, if asked for and there, their strands. NULL if the
 * sample's bins are wider than the grid's, since reads spread evenly over a bin would bias every score. */
Counts *counts_for_method (const Counts *counts, const Grid *grid, gboolean strands);

/* A new copy of the autosomal counts, with 0 in the bins that are not used. Free with g_free(). */
float *bins_take (const Bins *bins, const float *counts);

/* The corrections change `counts` in place. They ignore, and leave alone, empty bins and those of unknown GC.
 */

/* Fan and Quake 2010: times the mean of all bins over the mean of those in the same tenth of a percent. */
void bins_correct_by_group (const Bins *bins, float *counts);

/* Chen 2011: times the bins' median, or their mean, which is quicker, over the LOESS curve. */
void bins_divide_by_curve (const Bins *bins, float *counts, gboolean to_median);

/* Liao 2014: less the LOESS curve, plus the mean of the bins. */
void bins_subtract_curve (const Bins *bins, float *counts);

/* Writes each autosome's sum, and returns the sum of them all. */
double bins_sum_chroms (const Bins *bins, const float *counts, double sums[N_AUTOSOMES]);
