#include "simulate/spike.h"

#include <math.h>

#include "stats/rng.h"

double
spike_overlap (const Spike *spike, const Grid *grid, int bin)
{
  if (bin < grid->first[spike->chrom] || bin >= grid->first[spike->chrom + 1])
    return 0;
  if (spike->start == 0 && spike->end == 0)
    return 1;
  double start = (double) (bin - grid->first[spike->chrom]) * grid->bin_size;
  double end = fmin (start + grid->bin_size, chrom_length (grid->build, spike->chrom));
  return fmax (0, fmin (end, spike->end) - fmax (start, spike->start)) / (end - start);
}

/* A corrected count is thinned as the nearest whole number of reads, each of which keeps its weight. */
static double
thin_count (Rng *rng, double count, double keep)
{
  if (count <= 0)
    return 0;
  double reads = fmax (1, round (count));
  return (double) rng_binomial (rng, (gint64) reads, keep) * count / reads;
}

/* Counts do not say which strand the short fragments are on, so they are split evenly. Each of the three
 * counts is then exactly binomial, and neither part can exceed the total. */
static void
thin_bin (Rng *rng, Counts *counts, int bin, double keep)
{
  double total = counts->total[bin];
  if (total <= 0 || keep >= 1)
    return;
  double forward = counts->forward ? counts->forward[bin] : 0;
  double shorter = counts->short_fragments ? counts->short_fragments[bin] : 0;
  double both = fmin (round (forward * shorter / total), fmin (forward, shorter));

  double neither = thin_count (rng, total - forward - shorter + both, keep);
  forward = thin_count (rng, forward - both, keep);
  shorter = thin_count (rng, shorter - both, keep);
  both = thin_count (rng, both, keep);

  counts->total[bin] = neither + forward + shorter + both;
  if (counts->forward)
    counts->forward[bin] = forward + both;
  if (counts->short_fragments)
    counts->short_fragments[bin] = shorter + both;
}

/* The chance that a read of this bin is kept, before any thinning to a depth. */
static double
kept_share (const Spike *spike, const Grid *grid, int bin)
{
  return (2 + spike->dosage * spike_overlap (spike, grid, bin)) / (2 + fmax (spike->dosage, 0));
}

Counts *
counts_spike (const Counts *counts, const Spike *spike, double reads, guint64 seed)
{
  const Grid *grid = &counts->grid;
  double expected = 0;
  for (int bin = 0; bin < grid_autosomal_bins (grid); bin++)
    expected += counts->total[bin] * kept_share (spike, grid, bin);
  double depth = reads > 0 && reads < expected ? reads / expected : 1;

  Counts *result = counts_copy (counts);
  Rng rng = rng_new (seed, 0);
  for (int bin = 0; bin < grid_bins (grid); bin++)
    thin_bin (&rng, result, bin, depth * kept_share (spike, grid, bin));

  if (result->sizes && expected > 0) {
    double keep = fmin (1, depth * expected / counts_autosomal_reads (counts));
    for (int size = 0; size < N_SIZES; size++)
      result->sizes[size] = thin_count (&rng, result->sizes[size], keep);
  }
  return result;
}

Counts *
counts_thin (const Counts *counts, double reads, guint64 seed)
{
  return counts_spike (counts, &(Spike){ 0 }, reads, seed);
}
