#include "screen/combined/gc-stand-in.h"

#include <math.h>

#include "stats/linear.h"
#include "stats/pca.h"
#include "stats/summary.h"

/* In SD, how many times the second pattern the first must be to pass for GC bias. */
#define DOMINANT_PATTERN 2.0

/* Against the typical bin: no fetus fills a Y bin further, so the rest is from other chromosomes. */
#define MOST_FETAL_Y 0.25

/* Writes a control's bins from `start` to `end` against the pooled shares, in units of counting noise.
 * Returns the depth that they imply. */
static double
deviations (const Baseline *baseline, const float *counts, int start, int end, float *row)
{
  double reads = 0, share = 0;
  for (int bin = start; bin < end; bin++) {
    reads += baseline->share[bin] > 0 ? counts[bin] : 0;
    share += baseline->share[bin];
  }
  for (int bin = start; bin < end; bin++) {
    float expected = reads / share * baseline->share[bin];
    row[bin] = expected > 0 ? (counts[bin] - expected) / sqrtf (expected) : 0;
  }
  return reads / share;
}

typedef struct {
  double autosomes, x;
} Depths;

/* The fetus's sex hides where X as a whole lies on the pattern. This finds it from how X follows the
 * controls' scores once Y is allowed for. */
static double
x_offset (const Baseline *baseline, const float *const *counts, const Depths *depths, const float *rows,
          const Pca *pca, int n)
{
  const Grid *grid = &baseline->grid;
  double most_y = MOST_FETAL_Y * baseline_typical_share (baseline);
  g_autofree double *design = g_new (double, 3 * n), *x_levels = g_new (double, n);
  for (int i = 0; i < n; i++) {
    double scores[2], y = 0, depth = depths[i].autosomes;
    pca_project (pca, rows + (gsize) i * pca->p, scores);
    for (int bin = grid->first[CHROM_Y]; bin < grid_bins (grid); bin++)
      y += fmin (counts[i][bin] / depth, most_y);
    memcpy (design + 3 * i, (double[]){ scores[0] / sqrt (depth), y, 1 }, 3 * sizeof (double));
    x_levels[i] = depths[i].x > 0 ? log (depths[i].x / depth) : NAN;
  }
  double terms[3];
  return least_squares (design, x_levels, NULL, n, 3, terms, NULL) ? terms[0] : 0;
}

void
gc_stand_in (Baseline *baseline, const float *const *counts, int n)
{
  int n_bins = scored_bins (&baseline->grid), x = baseline->grid.first[CHROM_X];
  g_autofree float *rows = g_new (float, (gsize) n *n_bins);
  g_autofree Depths *depths = g_new (Depths, n);
  for (int i = 0; i < n; i++) {
    depths[i].autosomes = deviations (baseline, counts[i], 0, x, rows + (gsize) i * n_bins);
    depths[i].x = deviations (baseline, counts[i], x, n_bins, rows + (gsize) i * n_bins);
  }
  g_autoptr (Pca) pca = pca_fit (rows, n, n_bins, 2);
  if (pca->k < 2 || pca->sd[0] < DOMINANT_PATTERN * pca->sd[1])
    return;
  double offset = x_offset (baseline, counts, depths, rows, pca, n);
  float *pattern = pca->components;
  for (int bin = 0; bin < n_bins; bin++)
    pattern[bin] =
        baseline->share[bin] > 0 ? pattern[bin] / sqrtf (baseline->share[bin]) + (bin >= x) * offset : NAN;

  /* The genome's GC content has a median of 40%, an SD of about 4.5 points, and a long upper tail. */
  double median = stats_median (pattern, n_bins);
  double scale = copysign (0.045 / stats_sd (pattern, n_bins), stats_mean (pattern, n_bins) - median);
  for (int bin = 0; bin < n_bins; bin++)
    baseline->gc[bin] = gc_class (0.4 + scale * (pattern[bin] - median));
}
