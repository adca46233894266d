#include "simulate/spike.h"

#include <math.h>

#include "stats/binomial-table.h"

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

/* Keeps each read with one chance. Outside the change every bin has the same, which has a table. */
typedef struct {
  Rng rng;
  double keep, usual_keep;
  BinomialTable *usual;
} Sieve;

/* A corrected count is thinned as the nearest whole number of reads, each of which keeps its weight. */
static inline double
thin_count (Sieve *sieve, double count)
{
  if (count <= 0)
    return 0;
  gint64 reads = (gint64) (MAX (count, 1) + 0.5);
  gint64 kept = sieve->keep == sieve->usual_keep ? binomial_table_draw (sieve->usual, &sieve->rng, reads)
                                                 : rng_binomial (&sieve->rng, reads, sieve->keep);
  return (double) kept * count / (double) reads;
}

/* Counts do not say which strand the short fragments are on, so they are split evenly. Each of the three
 * counts is then exactly binomial, and neither part can exceed the total. */
static inline void
thin_bin (Sieve *sieve, Counts *counts, int bin)
{
  double total = counts->total[bin];
  if (total <= 0 || sieve->keep >= 1)
    return;
  double forward = counts->forward ? counts->forward[bin] : 0;
  double shorter = counts->short_fragments ? counts->short_fragments[bin] : 0;
  double both = shorter > 0 ? MIN (rint (forward * shorter / total), MIN (forward, shorter)) : 0;

  double neither = thin_count (sieve, total - forward - shorter + both);
  forward = thin_count (sieve, forward - both);
  shorter = thin_count (sieve, shorter - both);
  both = thin_count (sieve, both);

  counts->total[bin] = neither + forward + shorter + both;
  if (counts->forward)
    counts->forward[bin] = forward + both;
  if (counts->short_fragments)
    counts->short_fragments[bin] = shorter + both;
}

Counts *
counts_spike (const Counts *counts, const Spike *spike, double reads, guint64 seed)
{
  const Grid *grid = &counts->grid;
  int from = grid->first[spike->chrom], to = grid->first[spike->chrom + 1];
  double before = counts_autosomal_reads (counts), changed = before;
  for (int bin = from; bin < to && spike->chrom < N_AUTOSOMES; bin++)
    changed += counts->total[bin] * spike->dosage / 2 * spike_overlap (spike, grid, bin);
  double keep = 2 / (2 + fmax (spike->dosage, 0));
  if (reads > 0 && reads < keep * changed)
    keep = reads / changed;

  Counts *result = counts_copy (counts);
  g_autoptr (BinomialTable) usual = binomial_table_new (keep);
  Sieve sieve = { rng_new (seed, 0), .usual_keep = keep, .usual = usual };
  for (int bin = 0, n = grid_bins (grid); bin < n; bin++) {
    sieve.keep =
        bin < from || bin >= to ? keep : keep * (1 + spike->dosage / 2 * spike_overlap (spike, grid, bin));
    thin_bin (&sieve, result, bin);
  }

  sieve.keep = fmin (1, keep * changed / before);
  for (int size = 0; result->sizes && size < N_SIZES; size++)
    result->sizes[size] = thin_count (&sieve, result->sizes[size]);
  return result;
}

Counts *
counts_thin (const Counts *counts, double reads, guint64 seed)
{
  return counts_spike (counts, &(Spike){ 0 }, reads, seed);
}
