/* The fetal fraction of a female fetus, from made-up profiles whose truth is known. */
#include "screen/combined/estimators.h"
#include "screen/combined/fraction-prior.h"
#include "stats/rng.h"
#include "stats/summary.h"
#include "support/support.h"

#define N_MALES 1000
#define N_FEATURES 20
#define N_TRIALS 200

/* A profile tells the fraction to within this much. */
#define PROFILE_SD 0.015

static Signals
profile_at (double fraction, Rng *rng)
{
  Signals signals = { FEATURE_READS, 1, NAN, .features = g_new (float, N_FEATURES) };
  for (int j = 0; j < N_FEATURES; j++)
    signals.features[j] = fraction / (PROFILE_SD * sqrt (N_FEATURES)) + rng_normal (rng);
  return signals;
}

/* No training sample comes near zero, and the network learns that none does. */
static void
test_follows_a_fraction_down_to_nothing (void)
{
  Rng rng = rng_new (1, 0);
  g_auto (Clinical) clinical;
  clinical_init (&clinical);
  g_autofree Past *males = g_new (Past, N_MALES);
  Past *samples[N_MALES];
  for (int i = 0; i < N_MALES; i++) {
    double fraction = 0.05 + 0.15 * rng_uniform (&rng);
    males[i] = (Past){ &clinical,       i,          .signals = profile_at (fraction, &rng), .sex = FFY_MALE,
                       .ffy = fraction, .size = NAN };
    samples[i] = &males[i];
  }
  Estimators model;
  g_autoptr (PrefaceFit) fit = estimators_fit (&model, N_FEATURES, samples, N_MALES, 1, NULL, NULL);
  g_assert_cmpint (fit->chosen, ==, PREFACE_NETWORK);

  FractionPrior prior = fraction_prior_fit (samples, N_MALES);
  Belief before = fraction_prior_for (&prior, &clinical, 1);
  double published[N_TRIALS], believed[N_TRIALS];
  for (int i = 0; i < N_TRIALS; i++) {
    g_auto (Signals) signals = profile_at (0.005, &rng);
    Belief likelihood =
        estimators_likelihood (&model, &signals, estimators_linear (&model, &signals), NAN, 1);
    Belief belief = belief_times (&before, &likelihood);
    belief_normalise (&belief);
    published[i] = estimators_preface (&model, &signals);
    believed[i] = belief_quantile (&belief, 0.25);
  }
  g_assert_cmpfloat (stats_median (published, N_TRIALS), >, 0.04);
  g_assert_cmpfloat (stats_median (believed, N_TRIALS), <, 0.02);
  record_clear (RECORD_DESCRIBE (estimators_describe), &model);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/fractions/follows-a-fraction-down-to-nothing", test_follows_a_fraction_down_to_nothing);
  return g_test_run ();
}
