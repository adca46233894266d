#include "screen/combined/coverage.h"

#include <math.h>

#include "methods/maternal-cnv.h"
#include "stats/segmentation.h"
#include "stats/summary.h"

/* A variant that moves its chromosome's mean this far has at least this Z, at any depth that gets a call. */
#define MOVED_LEVEL 0.04
#define LARGE_VARIANT_Z 10.0

/* Fits the GC curve to the bins that are not masked, and sets the ratios. A variable bin counts for less. */
static void
correct_gc (Coverage *coverage, const Baseline *baseline, const float *counts)
{
  const Grid *grid = coverage->grid;
  float reads = coverage->reads;
  g_autofree GcTally *tally = g_new0 (GcTally, 1);
  for (int chrom = 0; chrom < N_SCORED; chrom++) {
    for (int bin = grid->first[chrom]; bin < grid->first[chrom + 1]; bin++) {
      float expected = reads * baseline->share[bin];
      if (expected == 0 || coverage->masked[bin])
        continue;
      float trust = 1 / (1 + baseline->extra[bin] * expected);
      tally->observed[chrom][baseline->gc[bin]] += trust * counts[bin];
      tally->expected[chrom][baseline->gc[bin]] += trust * expected;
    }
  }
  gc_curve_fit (tally, &coverage->curve);

  /* Until weigh() has run, a weight is the number of reads expected. */
  for (int bin = 0; bin < scored_bins (grid); bin++) {
    float expected = reads * baseline->share[bin] * (float) coverage->curve.factor[baseline->gc[bin]];
    coverage->weight[bin] = expected;
    coverage->ratio[bin] = expected > 0 ? counts[bin] / expected : 1;
  }
}

/* From the mean absolute difference between neighbours, which gains and losses hardly touch. */
static double
dispersion_of (const Coverage *coverage, const Baseline *baseline)
{
  const float *expected = coverage->weight;
  double sum = 0;
  int n = 0;
  for (int bin = 1; bin < grid_autosomal_bins (coverage->grid); bin++) {
    float a = expected[bin - 1], b = expected[bin];
    if (a > 0 && b > 0 && baseline->extra[bin - 1] + baseline->extra[bin] == 0) {
      sum += fabsf (coverage->ratio[bin] - coverage->ratio[bin - 1]) * sqrtf (a * b / (a + b));
      n++;
    }
  }
  return n ? fmax (G_PI_2 * (sum / n) * (sum / n), 1) : 1;
}

static void
weigh (Coverage *coverage, const Baseline *baseline)
{
  float dispersion = coverage->dispersion;
  for (int bin = 0; bin < scored_bins (coverage->grid); bin++)
    coverage->weight[bin] /= dispersion + baseline->extra[bin] * coverage->weight[bin];
}

/* The level from which the mother's variants stand out. That is the chromosome's mean, unless a variant is
 * large enough to move it. */
static double
normal_level (const Coverage *coverage, int chrom)
{
  int first = coverage->grid->first[chrom], n = coverage->grid->first[chrom + 1] - first;
  double mean = coverage->curve.level[chrom];
  if (fabs (mean - 1) < MOVED_LEVEL)
    return mean;
  return segmentation_base_level (coverage->ratio + first, coverage->weight + first, n, LARGE_VARIANT_Z, 1);
}

static void
find_maternal (Coverage *coverage)
{
  const Grid *grid = coverage->grid;
  g_autofree float *relative = g_new (float, grid->first[1]);
  for (int chrom = 0; chrom < N_SCORED; chrom++) {
    int first = grid->first[chrom], n = grid->first[chrom + 1] - first;
    float scale = 1 / normal_level (coverage, chrom);
    if (!isfinite (scale))
      continue;
    for (int i = 0; i < n; i++)
      relative[i] = coverage->ratio[first + i] * scale;
    maternal_cnv_states (relative, coverage->weight + first, n, grid->bin_size, coverage->maternal + first);
  }
  for (int bin = 0; bin < scored_bins (grid); bin++)
    coverage->masked[bin] = coverage->maternal[bin] != MATERNAL_NORMAL;
}

Coverage *
coverage_new (const Baseline *baseline, const float *counts)
{
  int n = scored_bins (&baseline->grid);
  Coverage *coverage = g_new (Coverage, 1);
  *coverage = (Coverage){
    .grid = &baseline->grid,
    .reads = stats_sum (counts, grid_autosomal_bins (&baseline->grid)),
    .ratio = g_new (float, n),
    .weight = g_new (float, n),
    .maternal = g_new0 (guint8, n),
    .masked = g_new0 (guint8, n),
  };
  correct_gc (coverage, baseline, counts);
  coverage->dispersion = dispersion_of (coverage, baseline);
  weigh (coverage, baseline);
  find_maternal (coverage);
  correct_gc (coverage, baseline, counts);
  weigh (coverage, baseline);
  return coverage;
}

void
coverage_free (Coverage *coverage)
{
  g_free (coverage->ratio);
  g_free (coverage->weight);
  g_free (coverage->maternal);
  g_free (coverage->masked);
  g_free (coverage);
}

Windows
windows_sum (const Coverage *coverage, const Grid *grid, gboolean mask)
{
  const Grid *bins = coverage->grid;
  int per_window = grid->bin_size / bins->bin_size;
  Windows windows = { g_new (float, scored_bins (grid)), g_new (float, scored_bins (grid)) };
  for (int chrom = 0; chrom < N_SCORED; chrom++) {
    int bin = bins->first[chrom];
    for (int window = grid->first[chrom]; window < grid->first[chrom + 1]; window++) {
      float sum = 0, weight = 0;
      for (int end = MIN (bin + per_window, bins->first[chrom + 1]); bin < end; bin++) {
        float w = mask && coverage->masked[bin] ? 0 : coverage->weight[bin];
        sum += w * (coverage->ratio[bin] - 1);
        weight += w;
      }
      windows.shift[window] = weight > 0 ? sum / weight : 0;
      windows.weight[window] = weight;
    }
  }
  return windows;
}

void
windows_clear (Windows *windows)
{
  g_clear_pointer (&windows->shift, g_free);
  g_clear_pointer (&windows->weight, g_free);
}
