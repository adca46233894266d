/* The papers' steps one by one, against closed forms, brute force and R. */
#include <math.h>

#include "methods/bayes-factor.h"
#include "methods/match-qc.h"
#include "methods/maternal-cnv.h"
#include "methods/rbz.h"
#include "methods/variation.h"
#include "methods/yang-svm.h"
#include "stats/rng.h"
#include "stats/summary.h"
#include "support/support.h"

#define N_CONTROLS 12

/* Chromosomes of falling size that share two biases of strength `bias`. */
static void
draw_controls (ChromReads *controls, Rng *rng, double bias)
{
  for (int i = 0; i < N_CONTROLS; i++) {
    double first = bias * rng_normal (rng), second = bias * rng_normal (rng);
    for (int c = 0; c < N_AUTOSOMES; c++)
      controls[i].of[c] =
          (30 - c) / 429.0 * exp (first * sin (c) + second * cos (3 * c) + bias / 3 * rng_normal (rng));
  }
}

static double
ratio_cv (const ChromReads *controls, const double *denominators, int chrom)
{
  double sum = 0, squares = 0;
  for (int i = 0; i < N_CONTROLS; i++) {
    double ratio = controls[i].of[chrom] / denominators[i];
    sum += ratio;
    squares += ratio * ratio;
  }
  return sqrt ((squares - sum * sum / N_CONTROLS) / (N_CONTROLS - 1)) / (sum / N_CONTROLS);
}

typedef struct {
  const ChromReads *controls;
  int chrom, best;
  double best_cv;
} Brute;

static void
try_every_set (Brute *brute, int from, int room, int set, const double *sums)
{
  for (int c = from; room > 0 && c < N_AUTOSOMES; c++) {
    if (c == brute->chrom || chrom_common_index (c) >= 0)
      continue;
    double more[N_CONTROLS];
    for (int i = 0; i < N_CONTROLS; i++)
      more[i] = sums[i] + brute->controls[i].of[c];
    double cv = ratio_cv (brute->controls, more, brute->chrom);
    if (cv < brute->best_cv) {
      brute->best_cv = cv;
      brute->best = set | 1 << c;
    }
    try_every_set (brute, c + 1, room - 1, set | 1 << c, more);
  }
}

static void
test_ncv_search_is_exact (void)
{
  const struct {
    int chrom, most;
    double bias;
  } trials[] = {
    { CHROM_21, 19, 0.003 }, { 0, 19, 0.05 }, { CHROM_13, 4, 0.3 }, { 21, 1, 0.01 }, { 6, 7, 0.15 }
  };
  for (guint t = 0; t < G_N_ELEMENTS (trials); t++) {
    ChromReads controls[N_CONTROLS];
    Rng rng = rng_new (1, t);
    draw_controls (controls, &rng, trials[t].bias);
    Brute brute = { controls, trials[t].chrom, 0, INFINITY };
    try_every_set (&brute, 0, trials[t].most, 0, (double[N_CONTROLS]){ 0 });
    g_assert_cmphex (ncv_best_denominators (controls, N_CONTROLS, trials[t].chrom, trials[t].most), ==,
                     brute.best);
  }
}

static void
test_rbz_finds_a_planted_relation (void)
{
  StrandFractions controls[200];
  Rng rng = rng_new (2, 0);
  for (guint i = 0; i < G_N_ELEMENTS (controls); i++) {
    double *of = controls[i].of;
    for (int j = 0; j < N_STRAND_COLUMNS; j++)
      of[j] = 0.02 + 1e-4 * rng_normal (&rng);
    of[2 * CHROM_21] = 0.5 + 8 * of[6] - 4 * of[29] + 2 * of[36] - of[13] - of[2 * CHROM_21 + 1];
  }
  RbzModel models[N_AUTOSOMES][N_RBZ];
  rbz_fit (controls, G_N_ELEMENTS (controls), models);
  g_autofree char *text = rbz_predictors_text (&models[CHROM_21][0], TRUE);
  g_assert_cmpstr (text, ==, "4F 15R 19F 7R");
  g_assert_cmpfloat_with_epsilon (models[CHROM_21][0].slopes[1], -4, 1e-6);
  g_assert_cmpfloat_with_epsilon (models[CHROM_21][0].intercept, 0.5, 1e-6);

  rbz_fit (controls, 5, models);
  g_assert_true (isnan (rbz_predict (&models[CHROM_21][0], &controls[0])));
}

/* At equal depths the first two bins have χ² = (20² + 0 + 20²) / 50 = 16, which is 7 SD above df = 2. */
static void
test_chi2_weights (void)
{
  const float counts[][4] = { { 30, 70, 100, 0 }, { 50, 50, 100, 0 }, { 70, 30, 100, 0 } };
  BinSums sums = { 0 };
  for (int i = 0; i < 3; i++)
    bin_sums_add (&sums, counts[i], 4);
  g_autofree float *weights = chi2_weights (&sums, 4);
  bin_sums_clear (&sums);
  const float expected[] = { 2.0F / 16, 2.0F / 16, 1, 1 };
  for (int b = 0; b < 4; b++)
    g_assert_cmpfloat_with_epsilon (weights[b], expected[b], 1e-6);
}

/* Bin 10 is high in every control, bin 20 in one, and bin 30 in every other. */
static void
test_masks (void)
{
  Grid grid = grid_make (BUILD_GRCH37, 2000000);
  Counts *counts[40];
  Rng rng = rng_new (3, 0);
  for (int i = 0; i < 40; i++) {
    counts[i] = counts_new (&grid);
    for (int b = 0; b < grid_bins (&grid); b++) {
      gboolean high = b == 10 || (b == 20 && i == 0) || (b == 30 && i % 2);
      counts[i]->total[b] = (float) rng_poisson (&rng, high ? 1500 : 1000);
    }
  }
  Controls controls = { (const Counts *const *) counts, 40 };
  Bins peaks, variable;
  bins_init (&peaks, &grid, NULL);
  bins_init (&variable, &grid, NULL);
  bins_drop_peaks (&peaks, &controls);
  bins_drop_variable (&variable, &controls);
  int dropped = 0;
  for (int b = 0; b < peaks.n; b++) {
    g_assert_cmpint (peaks.used[b], ==, b != 10);
    dropped += !variable.used[b];
  }
  g_assert_true (variable.used[10] && variable.used[20] && !variable.used[30]);
  g_assert_cmpint (dropped, <, 5);
  record_clear (RECORD_DESCRIBE (bins_describe), &peaks);
  record_clear (RECORD_DESCRIBE (bins_describe), &variable);
  for (int i = 0; i < 40; i++)
    counts_free (counts[i]);
}

static void
test_match_qc (void)
{
  ChromReads reads[] = { { { 50, 50 } }, { { 80, 20 } }, { { 6, 4 } } }, patterns[3];
  reads[0].of[CHROM_21] = 1000;
  for (int i = 0; i < 3; i++)
    patterns[i] = match_pattern (&reads[i]);
  int best[N_BEST_MATCHES];
  g_assert_cmpfloat_with_epsilon (match_score (&patterns[0], patterns, 3, 0, best), (0.18 + 0.02) / 2, 1e-12);
  const int expected[] = { 2, 1, -1, -1, -1 };
  g_assert_cmpmem (best, sizeof best, expected, sizeof expected);
  g_assert_cmpfloat_with_epsilon (match_cutoff ((double[]){ 1, 2, 3 }, 3), 5, 1e-12);
}

/* A maternal gain across a gap, a maternal loss, and a fetal gain that is none of the mother's. */
static void
test_maternal_cnv (void)
{
  enum {
    N = 1000
  };
  float ratios[N], weights[N];
  guint8 truth[N] = { 0 }, states[N];
  memset (truth + 100, MATERNAL_GAIN, 20);
  memset (truth + N - 4, MATERNAL_LOSS, 4);
  const double levels[] = { 1, 0.55, 1.45 };
  Rng rng = rng_new (4, 0);
  for (int b = 0; b < N; b++) {
    ratios[b] = levels[truth[b]] + (b > 400 && b < 600) * 0.1 + 0.04 * rng_normal (&rng);
    weights[b] = 1 / (0.04 * 0.04);
  }
  ratios[105] = NAN;
  ratios[110] = 0;
  weights[110] = 0;
  maternal_cnv_states (ratios, weights, N, 100000, states);
  g_assert_cmpmem (states, N, truth, N);
}

static void
test_bayes_factor_agrees_with_r (void)
{
  g_autofree char *text = NULL;
  const char *path = g_test_get_filename (G_TEST_DIST, "unit", "methods", "bayes-factor.tsv", NULL);
  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  int rows = 0;
  for (char *at = strchr (text, '\n'); at[1]; rows++) {
    double v[7];
    for (int i = 0; i < 7; i++)
      v[i] = g_ascii_strtod (at, &at);
    XuPriors priors = { .g0 = { v[0], v[1] }, .g2 = { v[2], v[3] } };
    g_assert_cmpfloat_with_epsilon (xu_log10_bayes_factor (&priors, v[4], v[5]), v[6], 1e-3);
  }
  g_assert_cmpint (rows, ==, 63);
}

#define N_FRACTIONS 400

/* Even places are male. */
static void
draw_fractions (double *fractions)
{
  Rng rng = rng_new (5, 0);
  for (int i = 0; i < N_FRACTIONS; i++)
    fractions[i] = i % 2 ? 0.005 * rng_normal (&rng) : 0.1 * exp (0.35 * rng_normal (&rng));
}

static void
test_priors (void)
{
  double fractions[N_FRACTIONS], male[N_FRACTIONS / 2], female[N_FRACTIONS / 2];
  draw_fractions (fractions);
  for (int i = 0; i < N_FRACTIONS; i++)
    (i % 2 ? female : male)[i / 2] = fractions[i];
  Beta g1 = xu_priors_fit (fractions, N_FRACTIONS).g1;
  double size = g1.a + g1.b;
  g_assert_cmpfloat_with_epsilon (g1.a / size, stats_mean (male, N_FRACTIONS / 2), 1e-9);
  g_assert_cmpfloat_with_epsilon (sqrt (g1.a * g1.b / (size + 1)) / size, stats_sd (male, N_FRACTIONS / 2),
                                  1e-9);

  XuPriors one_sex[] = { xu_priors_fit (male, N_FRACTIONS / 2), xu_priors_fit (female, N_FRACTIONS / 2),
                         xu_priors_fit ((double[]){ NAN, NAN }, 2) };
  for (guint i = 0; i < G_N_ELEMENTS (one_sex); i++)
    g_assert_true (isnan (xu_log10_bayes_factor (&one_sex[i], 0.1, 0.005)));
}

static void
test_tiny_dosage_gets_a_smaller_bayes_factor (void)
{
  double fractions[N_FRACTIONS];
  draw_fractions (fractions);
  XuPriors priors = xu_priors_fit (fractions, N_FRACTIONS);
  /* Z is 5 each time. */
  g_assert_cmpfloat (xu_log10_bayes_factor (&priors, 0.01, 0.002), <, 0);
  g_assert_cmpfloat (xu_log10_bayes_factor (&priors, 0.1, 0.02), >, 3);
  g_assert_cmpfloat (xu_log10_bayes_factor (&priors, -0.1, 0.02), <, 0);
  g_assert_cmpfloat_with_epsilon (xu_posterior (2, 1 / 301.0), 0.25, 1e-12);
  g_assert_cmpfloat (xu_posterior (400, 1e-4), ==, 1);
}

static void
test_yang_scores (void)
{
  YangBaseline baseline;
  YangDepths depths;
  for (int c = 0; c < N_AUTOSOMES; c++) {
    baseline.mean[c] = 1.02;
    baseline.sd[c] = 0.01;
    depths.mean[c] = c == CHROM_18 ? 1.06 : 1;
    depths.error[c] = 0.02;
  }
  YangFeatures details = { .of[YANG_FETAL_FRACTION] = 0.1 };
  YangFeatures features = yang_features (&baseline, &depths, CHROM_18, &details);
  const double expected[] = { 4, -1.1, 6, 1, 2, -0.55 };
  for (int s = 0; s < N_YANG_SCORES; s++)
    g_assert_cmpfloat_with_epsilon (features.of[s], expected[s], 1e-9);
}

/* In even coverage, one peak or hole in a window leaves no trace. */
static void
test_yang_winsorises (void)
{
  Grid grid = grid_make (BUILD_GRCH37, 50000);
  g_autoptr (Counts) counts = counts_new (&grid);
  for (int b = 0; b < grid_bins (&grid); b++)
    counts->total[b] = 100;
  counts->total[grid.first[CHROM_21] + 8] = 50000;
  counts->total[grid.first[CHROM_13] + 8] = 0;
  Bins bins;
  bins_init (&bins, &grid, NULL);
  YangDepths depths = yang_depths (&bins, counts);
  record_clear (RECORD_DESCRIBE (bins_describe), &bins);
  for (int c = 0; c < N_AUTOSOMES; c++)
    g_assert_cmpfloat_with_epsilon (depths.mean[c], 1, 1e-9);
}

/* A sample whose first score is `z`, where a trisomy would be at `shift`. */
static YangFeatures
features_at (double z, double shift)
{
  return (YangFeatures){ { z, z - shift, z + 9, z + 9 - shift, z / 2, (z - shift) / 2, shift / 150, NAN, NAN,
                           NAN } };
}

static void
test_svm_beyond_its_examples (void)
{
  YangExample examples[200];
  Rng rng = rng_new (6, 0);
  for (guint i = 0; i < G_N_ELEMENTS (examples); i++) {
    double shift = 5 + 20 * rng_uniform (&rng);
    gboolean trisomy = i % 8 == 1;
    examples[i] = (YangExample){ features_at (rng_normal (&rng) + trisomy * shift, shift), trisomy };
    examples[i].features.of[YANG_AGE] = 20 + 20 * rng_uniform (&rng);
  }
  for (gboolean with_fraction = FALSE; with_fraction <= TRUE; with_fraction++) {
    g_autoptr (YangSvm) svm = yang_svm_fit (examples, G_N_ELEMENTS (examples), with_fraction);
    YangFeatures huge = features_at (200, 200), deficit = features_at (-60, 15),
                 unknown = features_at (12, NAN);
    g_assert_cmpfloat (yang_svm_probability (svm, &huge), >, 0.9);
    g_assert_cmpfloat (yang_svm_probability (svm, &deficit), <, 0.05);
    g_assert_cmpint (isnan (yang_svm_probability (svm, &unknown)) != 0, ==, with_fraction);
  }
  g_assert_null (yang_svm_fit (examples, 20, TRUE));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/ncv/search-is-exact", test_ncv_search_is_exact);
  g_test_add_func ("/rbz/planted-relation", test_rbz_finds_a_planted_relation);
  g_test_add_func ("/variation/chi2-weights", test_chi2_weights);
  g_test_add_func ("/variation/masks", test_masks);
  g_test_add_func ("/match-qc/score", test_match_qc);
  g_test_add_func ("/xu/maternal-cnv", test_maternal_cnv);
  g_test_add_func ("/xu/agrees-with-r", test_bayes_factor_agrees_with_r);
  g_test_add_func ("/xu/priors", test_priors);
  g_test_add_func ("/xu/tiny-dosage", test_tiny_dosage_gets_a_smaller_bayes_factor);
  g_test_add_func ("/yang/scores", test_yang_scores);
  g_test_add_func ("/yang/winsorises", test_yang_winsorises);
  g_test_add_func ("/yang/beyond-its-examples", test_svm_beyond_its_examples);
  return g_test_run ();
}
