#include "screen/combined/residuals.h"

#include <math.h>

#define PROFILE_SIZE 100000

/* A bin with less than this share of the mean weight is too noisy to show. */
#define LEAST_WEIGHT 0.1

/* Stands in for a ratio of 0, which has no logarithm. */
#define LEAST_RATIO (1 / 128.0F)

Grid
profile_grid (const Grid *bins)
{
  return grid_coarsen (bins, PROFILE_SIZE);
}

Windows
residuals_of (const Coverage *coverage, const Factors *factors, const Levels *levels, gboolean mask)
{
  Grid grid = profile_grid (coverage->grid);
  Windows residuals = windows_sum (coverage, &grid, mask);
  int per_window = factors->grid.bin_size / grid.bin_size;
  for (int chrom = 0; chrom < N_SCORED; chrom++) {
    for (int start = grid.first[chrom]; start < grid.first[chrom + 1]; start += per_window) {
      int window = coarse_bin (&grid, chrom, start, &factors->grid),
          end = MIN (start + per_window, grid.first[chrom + 1]);
      float predicted = levels->intercept + factors_predict (factors, window, levels->scores), weight = 0;
      for (int bin = start; bin < end; bin++)
        weight += residuals.weight[bin];
      for (int bin = start; bin < end; bin++) {
        residuals.shift[bin] -= predicted;
        residuals.weight[bin] /= 1 + factors->extra[window] * weight;
      }
    }
  }
  return residuals;
}

Profile *
profile_of (const Coverage *coverage, const Factors *factors, const Levels *levels, double x_level)
{
  g_auto (Windows) residuals = residuals_of (coverage, factors, levels, FALSE);
  Profile *profile = g_new (Profile, 1);
  const Grid *grid = &profile->grid;
  profile->grid = profile_grid (coverage->grid);
  profile->log2_ratio = g_new (float, grid_bins (grid));
  float least = LEAST_WEIGHT * levels->weight / grid_autosomal_bins (grid);
  for (int bin = 0; bin < grid_bins (grid); bin++) {
    profile->log2_ratio[bin] = NAN;
    if (bin < scored_bins (grid) && residuals.weight[bin] > least) {
      float ratio = (1 + residuals.shift[bin]) / (bin >= grid->first[CHROM_X] ? 1 + (float) x_level : 1);
      profile->log2_ratio[bin] = log2f (ratio < LEAST_RATIO ? LEAST_RATIO : ratio);
    }
  }
  return profile;
}
