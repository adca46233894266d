#include "simulate/lab.h"

#include <math.h>

#include "stats/rng.h"

/* The rough shape of each chromosome: its mean GC, and the unreadable stretch around its centromere as shares
 * of its length. For Y that stretch is the distal heterochromatin. */
static const struct {
  double gc, gap_start, gap_end;
} shapes[N_CHROMS] = {
  { 0.417, 0.487, 0.575 }, { 0.402, 0.372, 0.392 }, { 0.397, 0.457, 0.472 }, { 0.382, 0.259, 0.276 },
  { 0.395, 0.256, 0.273 }, { 0.396, 0.343, 0.362 }, { 0.407, 0.365, 0.388 }, { 0.402, 0.299, 0.320 },
  { 0.413, 0.290, 0.490 }, { 0.415, 0.289, 0.313 }, { 0.415, 0.382, 0.405 }, { 0.408, 0.260, 0.283 },
  { 0.385, 0.000, 0.166 }, { 0.409, 0.000, 0.187 }, { 0.422, 0.000, 0.200 }, { 0.448, 0.390, 0.513 },
  { 0.455, 0.274, 0.311 }, { 0.398, 0.197, 0.237 }, { 0.483, 0.417, 0.469 }, { 0.441, 0.417, 0.467 },
  { 0.408, 0.000, 0.298 }, { 0.480, 0.000, 0.325 }, { 0.395, 0.377, 0.397 }, { 0.400, 0.480, 1.000 },
};

int
sim_centromere (Build build, int chrom)
{
  return (int) (shapes[chrom].gap_end * chrom_length (build, chrom));
}

/* Noise with mean 0 and the given SD that stays correlated over about `reach` bp. Bins much wider than that
 * average some of it away. */
static float *
smooth_noise (Rng *rng, const Grid *grid, double reach, double sd)
{
  float *values = g_new (float, grid_bins (grid));
  double memory = exp (-grid->bin_size / reach), value = rng_normal (rng);
  double scale = sd / sqrt (1 + grid->bin_size / (2 * reach));
  for (int bin = 0; bin < grid_bins (grid); bin++) {
    value = memory * value + sqrt (1 - memory * memory) * rng_normal (rng);
    values[bin] = scale * value;
  }
  return values;
}

/* The share of a whole bin's bases that lie on the chromosome and outside its gap. */
static double
readable_share (const Grid *grid, int chrom, int bin)
{
  double length = chrom_length (grid->build, chrom);
  Spike gap = { chrom, (int) (shapes[chrom].gap_start * length), sim_centromere (grid->build, chrom) };
  double width = fmin (grid->bin_size, length - (double) (bin - grid->first[chrom]) * grid->bin_size);
  return width / grid->bin_size * (1 - spike_overlap (&gap, grid, bin));
}

static void
draw_genome (SimLab *lab, Rng *rng)
{
  const Grid *grid = &lab->options.grid;
  lab->gc = (GcTrack){ *grid, smooth_noise (rng, grid, 1.5e6, 0.035) };
  lab->coverage = smooth_noise (rng, grid, 1e5, 0.08);
  for (int chrom = 0; chrom < N_CHROMS; chrom++)
    for (int bin = grid->first[chrom]; bin < grid->first[chrom + 1]; bin++) {
      double readable = readable_share (grid, chrom, bin);
      lab->gc.gc[bin] = readable > 0 ? shapes[chrom].gc + lab->gc.gc[bin] : NAN;
      lab->coverage[bin] = readable * expf (lab->coverage[bin]);
    }
}

/* Y is hard to map, and some of it attracts reads from X. */
static void
draw_y (SimLab *lab, Rng *rng)
{
  const Grid *grid = &lab->options.grid;
  lab->background = g_new0 (float, grid_bins (grid));
  for (int bin = grid->first[CHROM_Y]; bin < grid_bins (grid); bin++) {
    lab->coverage[bin] *= 0.4 + 0.5 * rng_uniform (rng);
    lab->background[bin] = lab->coverage[bin] * (rng_uniform (rng) < 0.1 ? 0.03 : 0.001);
  }
}

static void
draw_placenta (SimLab *lab, Rng *rng)
{
  const Grid *grid = &lab->options.grid;
  lab->placenta = smooth_noise (rng, grid, 5e5, 0.12);
  for (int chrom = 0; chrom < N_CHROMS; chrom++) {
    double sum = 0, weight = 0;
    for (int bin = grid->first[chrom]; bin < grid->first[chrom + 1]; bin++) {
      sum += lab->coverage[bin] * lab->placenta[bin];
      weight += lab->coverage[bin];
    }
    for (int bin = grid->first[chrom]; bin < grid->first[chrom + 1]; bin++)
      lab->placenta[bin] -= sum / weight;
  }
}

/* One bin in 300 holds a variant that is common in the population. */
static void
draw_scatter (SimLab *lab, Rng *rng)
{
  const Grid *grid = &lab->options.grid;
  double dilution = fmin (1, sqrt (5e4 / grid->bin_size));
  lab->scatter = g_new (float, grid_bins (grid));
  for (int bin = 0; bin < grid_bins (grid); bin++)
    lab->scatter[bin] = dilution * (rng_uniform (rng) < 1.0 / 300 ? 0.2 : 0.012);
}

SimLab *
sim_lab_new (const SimLabOptions *options)
{
  SimLab *lab = g_new0 (SimLab, 1);
  lab->options = *options;
  if (options->bias == 0)
    lab->options.bias = 1;

  Rng rng = rng_new (options->seed, 0);
  draw_genome (lab, &rng);
  draw_y (lab, &rng);
  draw_placenta (lab, &rng);
  draw_scatter (lab, &rng);
  for (int k = 0; k < N_RUN_FACTORS; k++)
    lab->run_factors[k] = smooth_noise (&rng, &options->grid, 1e6 * (k + 1), 0.008 / (k + 1));
  lab->other_protocol = smooth_noise (&rng, &options->grid, 2e6, 0.15);
  return lab;
}

void
sim_lab_free (SimLab *lab)
{
  if (!lab)
    return;
  g_free (lab->gc.gc);
  g_free (lab->coverage);
  g_free (lab->background);
  g_free (lab->placenta);
  g_free (lab->scatter);
  for (int k = 0; k < N_RUN_FACTORS; k++)
    g_free (lab->run_factors[k]);
  g_free (lab->other_protocol);
  g_free (lab);
}

const GcTrack *
sim_lab_gc (const SimLab *lab)
{
  return &lab->gc;
}
