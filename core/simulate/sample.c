/* One sample: the copies that mother and placenta shed, times the library's biases, counted with Poisson
 * noise.
 */
#include <math.h>

#include "simulate/lab.h"
#include "stats/rng.h"

#define RUN_SIZE 24
#define TUMOUR_ARMS 10

/* Streams of the laboratory's seed, of which it uses the first itself. */
#define TYPICAL_STREAM 1
#define RUN_STREAMS (G_GUINT64_CONSTANT (1) << 32)
#define SAMPLE_STREAMS (G_GUINT64_CONSTANT (1) << 48)

/* Expected reads per bin, by where the DNA came from. */
typedef struct {
  double *maternal, *placental;
} Plasma;

typedef struct {
  double gc_slope, gc_curve, factors[N_RUN_FACTORS];
} Bias;

/* Adds `weight` times the copies of each chromosome in a karyotype such as "XY,+21". */
static void
add_karyotype (double copies[N_CHROMS], const char *karyotype, double weight, double trisomic_share)
{
  g_auto (GStrv) parts = g_strsplit (karyotype ? karyotype : "XX", ",+", -1);
  for (int chrom = 0; chrom < N_AUTOSOMES; chrom++)
    copies[chrom] += 2 * weight;
  for (const char *letter = parts[0]; *letter; letter++) {
    g_assert (*letter == 'X' || *letter == 'Y');
    copies[*letter == 'X' ? CHROM_X : CHROM_Y] += weight;
  }
  for (char **part = parts + 1; *part; part++) {
    int chrom = chrom_parse (*part);
    g_assert (chrom >= 0);
    copies[chrom] += weight * trisomic_share;
  }
}

static double *
copies_per_bin (const Grid *grid, const double copies[N_CHROMS])
{
  double *values = g_new (double, grid_bins (grid));
  for (int chrom = 0; chrom < N_CHROMS; chrom++)
    for (int bin = grid->first[chrom]; bin < grid->first[chrom + 1]; bin++)
      values[bin] = copies[chrom];
  return values;
}

static void
add_segment (double *copies, const Grid *grid, const Spike *segment, double weight)
{
  for (int bin = grid->first[segment->chrom]; bin < grid->first[segment->chrom + 1]; bin++)
    copies[bin] += weight * segment->dosage * spike_overlap (segment, grid, bin);
}

/* Gains and losses of long arms, on every other chromosome. */
static void
add_tumour (double *copies, const Grid *grid, double fraction, Rng *rng)
{
  for (int i = 0; i < TUMOUR_ARMS; i++) {
    int chrom = 2 * i + (rng_uniform (rng) < 0.5);
    Spike arm = { chrom, sim_centromere (grid->build, chrom), chrom_length (grid->build, chrom),
                  rng_uniform (rng) < 0.5 ? 1 : -1 };
    add_segment (copies, grid, &arm, fraction);
  }
}

static double *
maternal_copies (const Grid *grid, const SimSample *sample, double share, Rng *rng)
{
  double copies[N_CHROMS] = { 0 };
  add_karyotype (copies, sample->kind == SIM_ADULT_MALE ? "XY" : "XX", share, 1);
  copies[CHROM_X] -= share * sample->maternal_x_loss;
  double *values = copies_per_bin (grid, copies);
  add_segment (values, grid, &sample->maternal_segment, share);
  if (sample->tumour_fraction > 0)
    add_tumour (values, grid, sample->tumour_fraction, rng);
  return values;
}

static double *
placental_copies (const Grid *grid, const SimSample *sample, double share)
{
  double second = !sample->twin ? 0 : sample->twin_share > 0 ? sample->twin_share : 0.5;
  double trisomic = sample->mosaic_share > 0 ? sample->mosaic_share : 1;
  double copies[N_CHROMS] = { 0 };
  add_karyotype (copies, sample->fetus, share * (1 - second), trisomic);
  add_karyotype (copies, sample->twin, share * second, trisomic);
  double *values = copies_per_bin (grid, copies);
  add_segment (values, grid, &sample->fetal_segment, share * (1 - second));
  return values;
}

static void
add_bias (Bias *bias, Rng *rng, double strength)
{
  bias->gc_slope += strength * 0.6 * rng_normal (rng);
  bias->gc_curve += strength * 2 * rng_normal (rng);
  for (int k = 0; k < N_RUN_FACTORS; k++)
    bias->factors[k] += strength * rng_normal (rng);
}

/* Turns copies into expected reads. */
static void
sequence (const SimLab *lab, const SimSample *sample, const Plasma *plasma, Rng *rng)
{
  const Grid *grid = &lab->options.grid;
  Bias bias = { .gc_slope = 0.6, .gc_curve = -4 };
  Rng run = rng_new (lab->options.seed, RUN_STREAMS + sample->run);
  add_bias (&bias, &run, lab->options.bias);
  add_bias (&bias, rng, lab->options.bias * 0.7);
  double pattern = 1 + 0.08 * rng_normal (rng);

  double autosomal = 0;
  for (int bin = 0; bin < grid_bins (grid); bin++) {
    double gc = isnan (lab->gc.gc[bin]) ? 0 : lab->gc.gc[bin] - 0.41;
    double level = gc * (bias.gc_slope + gc * bias.gc_curve) + lab->scatter[bin] * rng_normal (rng);
    for (int k = 0; k < N_RUN_FACTORS; k++)
      level += bias.factors[k] * lab->run_factors[k][bin];
    if (sample->other_protocol)
      level += lab->other_protocol[bin];
    double yield = exp (level);
    plasma->maternal[bin] = yield * (plasma->maternal[bin] / 2 * lab->coverage[bin] + lab->background[bin]);
    plasma->placental[bin] *= yield / 2 * lab->coverage[bin] * (1 + pattern * lab->placenta[bin]);
    if (bin < grid_autosomal_bins (grid))
      autosomal += plasma->maternal[bin] + plasma->placental[bin];
  }
  for (int bin = 0; bin < grid_bins (grid); bin++) {
    plasma->maternal[bin] *= sample->reads / autosomal;
    plasma->placental[bin] *= sample->reads / autosomal;
  }
}

/* Adds the expected lengths of `reads` fragments: a peak at 166 bp, and a shoulder of shorter ones that is
 * larger in the placenta's DNA. Returns the share that is short. */
static double
add_sizes (double *sizes, double reads, double shoulder)
{
  double shorter = 0;
  for (int size = 0; size < N_SIZES; size++) {
    double share = ((1 - shoulder) * exp (-pow ((size - 166) / 9.0, 2) / 2) / 9 +
                    shoulder * exp (-pow ((size - 140) / 18.0, 2) / 2) / 18) /
                   sqrt (2 * G_PI);
    sizes[size] += reads * share;
    shorter += size <= SHORT_FRAGMENT ? share : 0;
  }
  return shorter;
}

/* Adds a draw of `expected` reads to a bin, and returns it. */
static double
add_reads (Counts *counts, int bin, double expected, Rng *rng)
{
  double reads = (double) rng_poisson (rng, counts->forward ? expected / 2 : expected);
  if (counts->forward) {
    counts->forward[bin] += reads;
    reads += (double) rng_poisson (rng, expected / 2);
  }
  counts->total[bin] += reads;
  return reads;
}

static void
draw_pairs (Counts *counts, const Plasma *plasma, double reads, double fetal_fraction, Rng *rng)
{
  counts->sizes = g_new0 (double, N_SIZES);
  double handling = 0.008 * rng_normal (rng);
  double maternal = add_sizes (counts->sizes, reads * (1 - fetal_fraction), 0.2 + handling);
  double placental = add_sizes (counts->sizes, reads * fetal_fraction, 0.6 + handling);
  for (int size = 0; size < N_SIZES; size++)
    counts->sizes[size] = (double) rng_poisson (rng, counts->sizes[size]);

  counts->short_fragments = g_new (float, grid_bins (&counts->grid));
  for (int bin = 0; bin < grid_bins (&counts->grid); bin++) {
    double shorter = maternal * plasma->maternal[bin] + placental * plasma->placental[bin];
    counts->short_fragments[bin] = add_reads (counts, bin, shorter, rng);
    add_reads (counts, bin, plasma->maternal[bin] + plasma->placental[bin] - shorter, rng);
  }
}

Counts *
sim_sample (const SimLab *lab, const SimSample *sample)
{
  const Grid *grid = &lab->options.grid;
  int bins = grid_bins (grid);
  Rng rng = rng_new (lab->options.seed, SAMPLE_STREAMS + sample->seed);
  double fetal_fraction = sample->kind == SIM_PREGNANCY ? sample->fetal_fraction : 0;
  g_autofree double *maternal = maternal_copies (grid, sample, 1 - fetal_fraction, &rng);
  g_autofree double *placental = placental_copies (grid, sample, fetal_fraction);
  Plasma plasma = { maternal, placental };
  sequence (lab, sample, &plasma, &rng);

  Counts *counts = counts_new (grid);
  counts->filters = (CountFilters){ .known = TRUE, .min_mapq = 1, .duplicates_removed = TRUE };
  if (lab->options.stranded)
    counts->forward = g_new0 (float, bins);
  if (lab->options.paired)
    draw_pairs (counts, &plasma, sample->reads, fetal_fraction, &rng);
  else
    for (int bin = 0; bin < bins; bin++)
      add_reads (counts, bin, maternal[bin] + placental[bin], &rng);

  if (lab->options.read_gc) {
    counts->gc = g_new (float, bins);
    for (int bin = 0; bin < bins; bin++)
      counts->gc[bin] = counts->total[bin] > 0 ? lab->gc.gc[bin] : NAN;
  }
  return counts;
}

SimSample
sim_typical (guint64 seed, double reads)
{
  Rng rng = rng_new (seed, TYPICAL_STREAM);
  SimSample sample = { .seed = seed, .run = (int) (seed / RUN_SIZE % G_MAXINT) };
  sample.reads = reads * exp (0.15 * rng_normal (&rng));
  sample.fetal_fraction = 0.005 + 0.105 / 4.5 * rng_gamma (&rng, 4.5);
  sample.fetus = rng_uniform (&rng) < 0.5 ? "XX" : "XY";
  return sample;
}
