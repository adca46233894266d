#include <math.h>

#include "simulate/simulate.h"
#include "support/support.h"

static SimLab *
small_lab (void)
{
  return sim_lab_new (&(SimLabOptions){
      .grid = grid_make (BUILD_GRCH37, 500000), .seed = 3, .stranded = TRUE, .paired = TRUE });
}

static double
reads_on (const Counts *counts, int chrom)
{
  double sum = 0;
  for (int bin = counts->grid.first[chrom]; bin < counts->grid.first[chrom + 1]; bin++)
    sum += counts->total[bin];
  return sum;
}

/* Copies of a chromosome in `counts`, taking `plain` to have two, with chromosome 2 as the yardstick. */
static double
copies (const Counts *counts, const Counts *plain, int chrom)
{
  return 2 * (reads_on (counts, chrom) / reads_on (counts, 1)) /
         (reads_on (plain, chrom) / reads_on (plain, 1));
}

static void
test_copies (void)
{
  static const struct {
    SimSample sample;
    int chrom;
    double copies;
  } cases[] = {
    { { .fetus = "XX,+21" }, CHROM_21, 2.2 },
    { { .fetus = "XX,+21" }, CHROM_18, 2 },
    { { .fetus = "XX,+13", .mosaic_share = 0.25 }, CHROM_13, 2.05 },
    { { .twin = "XY,+18", .twin_share = 0.4 }, CHROM_18, 2.08 },
    { { .fetus = "XY" }, CHROM_X, 1.8 },
    { { .fetus = "XXX" }, CHROM_X, 2.2 },
    { { .maternal_x_loss = 0.5 }, CHROM_X, 1.6 },
    { { .fetal_segment = { CHROM_13, .dosage = -1 } }, CHROM_13, 1.8 },
    { { .maternal_segment = { CHROM_13, .dosage = 1 } }, CHROM_13, 2.8 },
  };
  g_autoptr (SimLab) lab = small_lab ();
  g_autoptr (Counts) plain = sim_sample (lab, &(SimSample){ .reads = 2e9, .fetal_fraction = 0.2 });
  g_assert_cmpfloat_with_epsilon (counts_autosomal_reads (plain), 2e9, 5 * sqrt (2e9));
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    SimSample sample = cases[i].sample;
    sample.reads = 2e9;
    sample.fetal_fraction = 0.2;
    g_autoptr (Counts) counts = sim_sample (lab, &sample);
    g_assert_cmpfloat_with_epsilon (copies (counts, plain, cases[i].chrom), cases[i].copies, 0.004);
  }
}

static void
test_seeded (void)
{
  g_autoptr (SimLab) lab = small_lab ();
  SimSample sample = sim_typical (5, 4e6);
  g_autoptr (Counts) first = sim_sample (lab, &sample);
  g_autoptr (Counts) again = sim_sample (lab, &sample);
  sample.seed++;
  g_autoptr (Counts) other = sim_sample (lab, &sample);
  gsize size = sizeof (float) * grid_bins (&first->grid);
  g_assert_cmpmem (first->total, size, again->total, size);
  g_assert_cmpint (memcmp (first->total, other->total, size), !=, 0);
}

/* Thinning a fixed count n with chance p gives a mean of np and a variance of np (1 − p). */
static void
test_thinning_is_binomial (void)
{
  g_autoptr (SimLab) lab = small_lab ();
  g_autoptr (Counts) deep = sim_sample (lab, &(SimSample){ .reads = 8e6, .fetal_fraction = 0.1 });
  g_autoptr (Counts) thin = counts_thin (deep, 2e6, 1);
  double keep = 2e6 / counts_autosomal_reads (deep), squares = 0, n = 0;
  for (int bin = 0; bin < grid_bins (&deep->grid); bin++) {
    g_assert_cmpfloat (thin->forward[bin], <=, MIN (thin->total[bin], deep->forward[bin]));
    g_assert_cmpfloat (thin->short_fragments[bin], <=, MIN (thin->total[bin], deep->short_fragments[bin]));
    if (deep->total[bin] > 0) {
      squares += pow (thin->total[bin] - keep * deep->total[bin], 2) / (deep->total[bin] * keep * (1 - keep));
      n++;
    }
  }
  g_assert_cmpfloat_with_epsilon (counts_autosomal_reads (thin), 2e6, 5 * sqrt (2e6));
  g_assert_cmpfloat_with_epsilon (squares / n, 1, 5 * sqrt (2 / n));

  g_autoptr (Counts) same = counts_thin (thin, 1e7, 1);
  g_assert_cmpfloat (counts_autosomal_reads (same), ==, counts_autosomal_reads (thin));
}

static void
test_spike_has_its_dosage (void)
{
  g_autoptr (SimLab) lab = small_lab ();
  g_autoptr (Counts) plain = sim_sample (lab, &(SimSample){ .reads = 4e8, .fetal_fraction = 0.1 });
  for (int step = -2; step <= 2; step++) {
    g_autoptr (Counts) spiked = counts_spike (plain, &(Spike){ CHROM_21, .dosage = 0.1 * step }, 3e8, step);
    g_assert_cmpfloat_with_epsilon (copies (spiked, plain, CHROM_21), 2 + 0.1 * step, 0.003);
    g_assert_cmpfloat_with_epsilon (copies (spiked, plain, CHROM_18), 2, 0.003);
    g_assert_cmpfloat_with_epsilon (counts_autosomal_reads (spiked), 3e8, 5 * sqrt (3e8));
  }
}

static void
test_overlap (void)
{
  Grid grid = grid_make (BUILD_GRCH38, 1000000);
  Spike spike = { 4, 1250000, 3500000, -0.1 };
  static const double expected[] = { 0, 0.75, 1, 0.5, 0 };
  for (int i = 0; i < 5; i++) {
    g_assert_cmpfloat (spike_overlap (&spike, &grid, grid.first[4] + i), ==, expected[i]);
    g_assert_cmpfloat (spike_overlap (&spike, &grid, grid.first[5] + i), ==, 0);
  }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/simulate/copies", test_copies);
  g_test_add_func ("/simulate/seeded", test_seeded);
  g_test_add_func ("/spike/thinning-is-binomial", test_thinning_is_binomial);
  g_test_add_func ("/spike/has-its-dosage", test_spike_has_its_dosage);
  g_test_add_func ("/spike/overlap", test_overlap);
  return g_test_run ();
}
