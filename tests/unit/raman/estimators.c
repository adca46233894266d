/* Raman's estimators on made-up cohorts whose fetal fractions are known. */
#include <math.h>

#include "methods/raman/densities.h"
#include "methods/raman/ffx.h"
#include "methods/raman/ffy.h"
#include "methods/raman/preface.h"
#include "stats/rng.h"
#include "stats/summary.h"
#include "support/support.h"

#define MAX_SAMPLES 300
#define N_FEATURES 150
#define N_Y_BINS 40
#define BACKGROUND 6e-5
#define ADULT 2.06e-3

typedef struct {
  int n;
  double fraction[MAX_SAMPLES], ffy[MAX_SAMPLES]; /* NAN for a female */
  double x[MAX_SAMPLES], y[MAX_SAMPLES];
  float features[MAX_SAMPLES][N_FEATURES];
} Samples;

/* The males come first. The profile holds the fetal pattern at `signal`, a stronger unrelated one, and noise.
 */
static Samples *
make_samples (int n_males, int n_females, double signal, int seed)
{
  Samples *samples = g_new0 (Samples, 1);
  g_test_queue_free (samples);
  Rng rng = rng_new (seed, 0);
  samples->n = n_males + n_females;
  for (int i = 0; i < samples->n; i++) {
    double fraction = samples->fraction[i] = 0.1 * exp (0.42 * rng_normal (&rng)), run = rng_normal (&rng);
    double male_part = i < n_males ? fraction : 0;
    samples->ffy[i] = i < n_males ? fraction : NAN;
    samples->x[i] = 0.05 * (1 - male_part / 2) * (1 + 0.002 * rng_normal (&rng) - 0.002 * run);
    samples->y[i] = BACKGROUND + male_part * (ADULT - BACKGROUND) + 2e-6 * (rng_normal (&rng) + run);
    for (int j = 0; j < N_FEATURES; j++)
      samples->features[i][j] =
          (float) (signal * fraction * sin (j) + 2 * run * sin (j + 1) + rng_normal (&rng));
  }
  return samples;
}

static FfySource
fit_scale (const Samples *samples, const gboolean *adult, FfyScale *scale, int *n_wrong, int *n_unsure)
{
  FfySex sex[MAX_SAMPLES];
  FfySource source = ffy_scale_fit (samples->y, samples->x, adult, samples->n, scale, sex);
  *n_wrong = *n_unsure = 0;
  for (int i = 0; i < samples->n; i++) {
    *n_wrong += sex[i] == (isnan (samples->ffy[i]) ? FFY_MALE : FFY_FEMALE);
    *n_unsure += sex[i] == FFY_UNSURE;
  }
  return source;
}

static void
test_scale_from_x (void)
{
  const int sizes[][2] = { { 50, 50 }, { 6, 6 }, { 5, 40 }, { 60, 8 } };
  for (int trial = 0; trial < 40; trial++) {
    Samples *samples = make_samples (sizes[trial % 4][0], sizes[trial % 4][1], 0, trial);
    FfyScale scale;
    int n_wrong, n_unsure;
    g_assert_cmpint (fit_scale (samples, NULL, &scale, &n_wrong, &n_unsure), ==, FFY_FROM_X);
    g_assert_cmpint (n_wrong, ==, 0);
    g_assert_cmpint (n_unsure, <=, 3);
    g_assert_cmpfloat_with_epsilon (ffy_prior (&scale, BACKGROUND), 0, 0.003);
    g_assert_cmpfloat_with_epsilon (ffy_prior (&scale, ADULT), 1, 0.12);
  }
}

/* The smallest reference, with as many of each sex. */
static void
test_five_females_are_found (void)
{
  int found = 0;
  for (int seed = 0; seed < 100; seed++) {
    FfyScale scale;
    int n_wrong, n_unsure;
    found += fit_scale (make_samples (5, 5, 0, seed), NULL, &scale, &n_wrong, &n_unsure) == FFY_FROM_X;
  }
  g_assert_cmpint (found, >=, 95);
}

static void
test_one_sex_only (void)
{
  FfyScale scale;
  int n_wrong, n_unsure;
  for (int seed = 0; seed < 40; seed++) {
    g_assert_cmpint (fit_scale (make_samples (0, 10 + 5 * seed, 0, seed), NULL, &scale, &n_wrong, &n_unsure),
                     ==, FFY_NOT_SEPARATED);
    g_assert_true (isnan (ffy_prior (&scale, ADULT)));
    g_assert_cmpint (fit_scale (make_samples (25 + 5 * seed, 0, 0, seed), NULL, &scale, &n_wrong, &n_unsure),
                     ==, FFY_MALES_ONLY);
    g_assert_cmpfloat_with_epsilon (scale.male / ADULT, 1, 0.15);
  }
  Samples *samples = make_samples (10, 10, 0, 1);
  memset (samples->y, 0, sizeof samples->y);
  g_assert_cmpint (fit_scale (samples, NULL, &scale, &n_wrong, &n_unsure), ==, FFY_NO_Y);
}

static void
test_adults_anchor_the_scale (void)
{
  Samples *samples = make_samples (1, 20, 0, 1);
  gboolean adult[MAX_SAMPLES] = { TRUE };
  samples->y[0] = ADULT;
  samples->x[0] = 0.025;
  FfyScale scale;
  int n_wrong, n_unsure;
  g_assert_cmpint (fit_scale (samples, adult, &scale, &n_wrong, &n_unsure), ==, FFY_FROM_ADULTS);
  g_assert_cmpfloat_with_epsilon (ffy_prior (&scale, (BACKGROUND + ADULT) / 2), 0.5, 0.002);

  Samples *diluted = make_samples (20, 20, 0, 1);
  diluted->y[0] = ADULT / 2;
  diluted->x[0] = 0.0375;
  g_assert_cmpint (fit_scale (diluted, adult, &scale, &n_wrong, &n_unsure), ==, FFY_FROM_X);
}

/* A quarter of the bins collect stray reads in either sex: the lasso must learn to ignore them. */
static void
test_lasso_beats_the_prior (void)
{
  Samples *samples = make_samples (120, 120, 0, 2);
  Rng rng = rng_new (2, 1);
  float bins[MAX_SAMPLES][N_Y_BINS];
  double truth[MAX_SAMPLES], naive[MAX_SAMPLES], prior[MAX_SAMPLES], held_out[MAX_SAMPLES];
  for (int i = 0; i < samples->n; i++) {
    truth[i] = isnan (samples->ffy[i]) ? 0 : samples->ffy[i];
    for (int bin = 0; bin < N_Y_BINS; bin++)
      bins[i][bin] = (float) (1e-7 * (double) rng_poisson (
                                         &rng, 1e3 * truth[i] + (bin % 4 ? 0 : 200 * rng_uniform (&rng))));
    naive[i] = (1e7 * stats_sum (bins[i], N_Y_BINS) - 1e3) / (1e3 * N_Y_BINS);
    prior[i] = truth[i] > 0 ? naive[i] : 0;
  }
  FfyData data = { bins[0], samples->n, N_Y_BINS, prior };
  g_autoptr (FfyLasso) lasso = NULL;
  g_assert_true (ffy_lasso_fit (&data, NULL, &lasso, held_out, NULL));
  g_assert_cmpfloat (stats_mean_error (held_out, truth, data.n), <,
                     0.8 * stats_mean_error (naive, truth, data.n));
  g_assert_cmpfloat_with_epsilon (lasso->female_sd, stats_sd (held_out + 120, 120), 5e-4);
  g_assert_cmpfloat_with_epsilon (ffy_lasso_apply (lasso, bins[0]), truth[0], 0.01);

  g_autoptr (FfyLasso) none = NULL;
  data.n = 125;
  g_assert_true (ffy_lasso_fit (&data, NULL, &none, held_out, NULL));
  g_assert_true (!none && isnan (held_out[0]));
}

static void
test_ffx_ignores_maternal_loss (void)
{
  Samples *samples = make_samples (250, 10, 0, 3);
  samples->x[0] *= 0.8;
  samples->x[1] *= 0.9;
  Line line = ffx_fit (samples->ffy, samples->x, samples->n);
  g_assert_cmpfloat_with_epsilon (ffx_apply (&line, 0.05 * 0.95), 0.1, 0.003);
  g_assert_cmpfloat_with_epsilon (ffx_sd (&line), 0.0055, 0.001);
  g_assert_true (isnan (ffx_fit (samples->ffy, samples->x, 4).slope));
}

static PrefaceFit *
fit_preface (const Samples *samples, int threads)
{
  PrefaceData data = { samples->features[0], samples->n, N_FEATURES, samples->ffy };
  return preface_fit (&data, &(Job){ .threads = threads }, NULL);
}

static void
test_preface_learns_for_both_sexes (void)
{
  Samples *samples = make_samples (150, 100, 20, 4), *fresh = make_samples (0, 300, 20, 5);
  g_autoptr (PrefaceFit) fit = fit_preface (samples, 2);
  for (int model = 0; model < N_PREFACE_MODELS; model++) {
    const PrefaceCheck *check = &fit->checks[model];
    g_assert_cmpfloat (stats_correlation (check->predicted + 150, samples->fraction + 150, 100), >, 0.93);
    g_assert_cmpfloat (check->sd, >=, fit->checks[fit->chosen].sd);
  }

  /* The stored model is as good on new samples as cross-validation said. */
  g_autoptr (GBytes) bytes = record_save (RECORD_DESCRIBE (preface_describe), fit->model);
  Preface *stored = record_load (RECORD_DESCRIBE (preface_describe), sizeof *stored, bytes, NULL);
  double predicted[MAX_SAMPLES];
  for (int i = 0; i < fresh->n; i++)
    predicted[i] = preface_apply (stored, fresh->features[i]);
  preface_free (stored);
  g_assert_cmpfloat_with_epsilon (
      stats_mean_error (predicted, fresh->fraction, fresh->n) / fit->checks[fit->chosen].mean_error, 1, 0.2);
}

static void
test_preface_gives_nothing_for_noise (void)
{
  for (int seed = 0; seed < 4; seed++) {
    g_autoptr (PrefaceFit) fit = fit_preface (make_samples (20 + 10 * seed, 20, 0, seed), 1);
    g_assert_null (fit->model);
    g_assert_cmpfloat (fit->checks[PREFACE_RIDGE].mean_error, >, 0.02);
  }
  g_autoptr (PrefaceFit) few = fit_preface (make_samples (5, 50, 20, 1), 1);
  g_assert_true (!few->model && !few->checks[PREFACE_LINEAR].predicted);

  Samples *flat = make_samples (30, 0, 0, 1);
  memset (flat->features, 0, sizeof flat->features);
  g_autoptr (PrefaceFit) blind = fit_preface (flat, 1);
  g_assert_null (blind->model);
}

static void
test_preface_is_the_same_on_any_threads (void)
{
  Samples *samples = make_samples (30, 30, 20, 6);
  g_autoptr (PrefaceFit) one = fit_preface (samples, 1);
  g_autoptr (PrefaceFit) three = fit_preface (samples, 3);
  g_assert_cmpfloat (preface_apply (one->model, samples->features[0]), ==,
                     preface_apply (three->model, samples->features[0]));
}

static void
test_densities (void)
{
  Rng rng = rng_new (7, 0);
  double ffy[MAX_SAMPLES], ffx[MAX_SAMPLES], preface[MAX_SAMPLES];
  gboolean twins[MAX_SAMPLES];
  for (int i = 0; i < MAX_SAMPLES; i++) {
    twins[i] = TRUE;
    ffy[i] = 0.06 * (i % 3) + 0.002 * rng_normal (&rng);
    ffx[i] = 0.06 * (i % 3) + 0.005 * rng_normal (&rng) + (i % 50 ? 0 : 0.3);
    preface[i] = 0.12 + 0.006 * rng_normal (&rng);
    g_assert_cmpint (twin_males (twin_ratio (ffy[i], preface[i])), ==, i % 3);
  }
  Densities densities = densities_fit (ffy, ffx, preface, twins, MAX_SAMPLES);
  for (int part = 0; part < 3; part++)
    g_assert_cmpfloat_with_epsilon (densities.twin_ratio.mean[part], part / 2.0, 0.02);
  g_assert_cmpfloat_with_epsilon (densities.density1.mean[1], 0.5, 0.02);
  g_assert_true (densities_outlier (&densities, 0.05, 0));
  g_assert_false (densities_outlier (&densities, 0.1, 0.11));
  g_assert_cmpint (twin_males (twin_ratio (0.1, -0.01)), ==, -1);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/ffy/scale-from-x", test_scale_from_x);
  g_test_add_func ("/ffy/one-sex-only", test_one_sex_only);
  g_test_add_func ("/ffy/five-females-are-found", test_five_females_are_found);
  g_test_add_func ("/ffy/adults-anchor-the-scale", test_adults_anchor_the_scale);
  g_test_add_func ("/ffy/lasso-beats-the-prior", test_lasso_beats_the_prior);
  g_test_add_func ("/ffx/ignores-maternal-loss", test_ffx_ignores_maternal_loss);
  g_test_add_func ("/preface/learns-for-both-sexes", test_preface_learns_for_both_sexes);
  g_test_add_func ("/preface/gives-nothing-for-noise", test_preface_gives_nothing_for_noise);
  g_test_add_func ("/preface/is-the-same-on-any-threads", test_preface_is_the_same_on_any_threads);
  g_test_add_func ("/densities/twins-and-outliers", test_densities);
  return g_test_run ();
}
