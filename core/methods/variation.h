/* Ways to keep bins that vary between people from blurring a chromosome's count. */
#pragma once

#include "methods/bins.h"

/* Fan and Quake 2010, as Johansson 2017 reads it: stops using the bins that lie more than 1.96 SD from their
 * chromosome's mean in at least 95% of the controls. */
void bins_drop_peaks (Bins *bins, const Controls *controls);

/* Stops using the bins with no GC content, with hardly any reads or far too many, or that vary between the
 * controls well beyond the typical bin. One control's own variant does not cost a bin. */
void bins_drop_variable (Bins *bins, const Controls *controls);

/* Sums over samples of each bin's share of their reads. Start from zeros. */
typedef struct {
  int n_samples;
  double reads;
  double *shares, *squares;
} BinSums;

/* Returns the sample's reads. */
double bin_sums_add (BinSums *sums, const float *counts, int n_bins);
void bin_sums_merge (BinSums *sums, const BinSums *more, int n_bins);
void bin_sums_clear (BinSums *sums);

/* χ²VR (Johansson 2017, equations 1 to 3): what to multiply each bin by. Free with g_free(). */
float *chi2_weights (const BinSums *sums, int n_bins);
