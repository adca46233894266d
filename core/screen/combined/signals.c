#include "screen/combined/signals.h"

#include <math.h>

#include "stats/summary.h"

/* The placenta's pattern is lost in wider windows, and narrower ones take more samples to learn. */
#define FEATURE_SIZE 250000

float *
total_on (const Counts *counts, const Grid *grid)
{
  float *total = g_new (float, grid_bins (grid));
  grid_sum (&counts->grid, counts->total, grid, total);
  return total;
}

int
signals_n_features (const Baseline *baseline)
{
  Grid grid = grid_coarsen (&baseline->grid, FEATURE_SIZE);
  int n = 0;
  for (int chrom = 0; chrom < N_AUTOSOMES; chrom++)
    n += chrom_common_index (chrom) < 0 ? grid.first[chrom + 1] - grid.first[chrom] : 0;
  return n;
}

/* Chromosomes 13, 18 and 21 are left out, as in the paper, and each of the others is centred, so that no
 * trisomy passes for fetal fraction. A masked bin counts as ordinary. */
static float *
features_of (const Baseline *baseline, const Coverage *coverage)
{
  const Grid *bins = &baseline->grid;
  int per_feature = grid_coarsen (bins, FEATURE_SIZE).bin_size / bins->bin_size;
  float *features = g_new (float, signals_n_features (baseline)), *next = features;
  for (int chrom = 0; chrom < N_AUTOSOMES; chrom++) {
    float level = coverage->curve.level[chrom];
    for (int bin = bins->first[chrom]; chrom_common_index (chrom) < 0 && bin < bins->first[chrom + 1];) {
      float sum = 0, total = 0, kept = 0, share = 0;
      for (int end = MIN (bin + per_feature, bins->first[chrom + 1]); bin < end; bin++) {
        float weight = coverage->weight[bin];
        sum += coverage->masked[bin] ? 0 : weight * (coverage->ratio[bin] - level);
        total += weight;
        kept += weight * (1 - baseline->extra[bin] * weight);
        share += baseline->share[bin] * (1 - baseline->extra[bin] * weight);
      }
      *next++ = total > 0 ? sum / total * sqrtf ((float) FEATURE_READS * share) * kept / total : 0;
    }
  }
  return features;
}

Signals
signals_of (const Baseline *baseline, const Grid *fine, const Counts *counts, const float *binned,
            const Coverage *coverage)
{
  const Grid *grid = &baseline->grid;
  Signals signals = {
    .reads = coverage->reads,
    .dispersion = coverage->dispersion,
    .short_share = NAN,
    .y = g_new (float, y_bins (grid)),
    .features = features_of (baseline, coverage),
  };
  if (counts->short_fragments)
    signals.short_share =
        stats_sum (counts->short_fragments, grid_autosomal_bins (&counts->grid)) / signals.reads;
  for (int bin = grid->first[CHROM_Y]; bin < grid_bins (grid); bin++)
    signals.y[bin - grid->first[CHROM_Y]] =
        binned[bin] / signals.reads / coverage->curve.factor[baseline->gc[bin]];
  if (!grid_nests (&counts->grid, fine))
    return signals;
  signals.fine_y = g_new (float, y_bins (fine));
  g_autofree float *moved = grid_equal (&counts->grid, fine) ? NULL : total_on (counts, fine);
  const float *fine_y = (moved ? moved : counts->total) + fine->first[CHROM_Y];
  for (int i = 0; i < y_bins (fine); i++)
    signals.fine_y[i] = fine_y[i] / signals.reads;
  return signals;
}

void
signals_clear (Signals *signals)
{
  g_clear_pointer (&signals->y, g_free);
  g_clear_pointer (&signals->fine_y, g_free);
  g_clear_pointer (&signals->features, g_free);
}
