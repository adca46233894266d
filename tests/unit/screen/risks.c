/* Chances before and after the test, against published figures and closed forms. */
#include <math.h>

#include "base/error.h"
#include "base/resource.h"
#include "screen/combined/evidence.h"
#include "screen/names.h"
#include "screen/risk.h"
#include "screen/settings.h"
#include "stats/rng.h"
#include "support/support.h"

static Clinical
mother (double age, double weeks)
{
  Clinical clinical;
  clinical_init (&clinical);
  clinical.maternal_age = age;
  clinical.gestational_weeks = weeks;
  return clinical;
}

static double
prior_of (Clinical clinical, PriorSource expected)
{
  PriorSource source;
  double prior = risk_prior (risk_table_default (), &clinical, CHROM_21, &source);
  g_assert_cmpint (source, ==, expected);
  return prior;
}

/* Snijders et al. 1999, trisomy 21 at 12 weeks. */
static void
test_priors_match_snijders (void)
{
  const double table[][2] = { { 20, 1068 }, { 35, 249 }, { 40, 68 } };
  for (guint i = 0; i < G_N_ELEMENTS (table); i++)
    g_assert_cmpfloat_with_epsilon (prior_of (mother (table[i][0], 12), PRIOR_MATERNAL_AGE) * table[i][1], 1,
                                    0.15);
  for (int weeks = 10; weeks <= 36; weeks++) {
    double curve = pow (10, 0.2718 * pow (log10 (weeks), 2) - 1.023 * log10 (weeks) + 0.9425);
    double factor =
        prior_of (mother (35, weeks), PRIOR_MATERNAL_AGE) / prior_of (mother (35, 40), PRIOR_MATERNAL_AGE);
    g_assert_cmpfloat_with_epsilon (factor / curve, 1, 0.05);
  }
}

static void
test_prior_sources (void)
{
  Clinical clinical = mother (45, 12);
  clinical.donor_age = 25;
  g_assert_cmpfloat (prior_of (clinical, PRIOR_DONOR_AGE), ==,
                     prior_of (mother (25, 12), PRIOR_MATERNAL_AGE));
  clinical.prior[0] = 0.02;
  clinical.fetuses = 2;
  g_assert_cmpfloat (prior_of (clinical, PRIOR_SUPPLIED), ==, 0.02);
  g_assert_cmpfloat (prior_of (mother (NAN, 12), PRIOR_POPULATION), >, 0);
  g_assert_cmpfloat (prior_of (mother (30, NAN), PRIOR_AGE_ALONE), >, 0);
}

/* TRIDENT-2's PPVs. Each mother counts as often as she gets a high-risk result, which is prior over PPV. */
static void
test_mean_ppv_matches_trident (void)
{
  const struct {
    int condition;
    double ppv, margin;
  } published[] = { { CHROM_21, 0.96, 0.01 },
                    { CHROM_18, 0.98, 0.01 },
                    { CHROM_13, 0.53, 0.04 },
                    { 6, 0.06, 0.01 },
                    { CONDITION_SEGMENTS, 0.32, 0.03 } };
  g_autoptr (Analysis) analysis = analysis_new ();
  for (guint i = 0; i < G_N_ELEMENTS (published); i++) {
    analysis->risk[published[i].condition] = (Risk){ .call = CALL_HIGH_RISK, .log10_lr = 12 };
    Rng rng = rng_new (1, i);
    double affected = 0, called = 0;
    for (int n = 0; n < 5000; n++) {
      Clinical clinical = mother (31.7 + 4.7 * rng_normal (&rng), 12);
      Risk risk = risk_given (risk_table_default (), analysis, &clinical, published[i].condition);
      affected += risk.prior;
      called += risk.prior / risk.ppv;
    }
    g_assert_cmpfloat_with_epsilon (affected / called, published[i].ppv, published[i].margin);
  }
}

static void
test_posterior (void)
{
  g_autoptr (Analysis) analysis = analysis_new ();
  Clinical clinical = mother (38, 12);
  analysis->risk[CHROM_21] = (Risk){ .call = CALL_LOW_RISK, .log10_lr = 0 };
  Risk risk = risk_given (risk_table_default (), analysis, &clinical, CHROM_21);
  g_assert_cmpfloat_with_epsilon (risk.posterior, risk.prior, 1e-12);
  analysis->risk[CHROM_21].log10_lr = -300;
  risk = risk_given (risk_table_default (), analysis, &clinical, CHROM_21);
  g_assert_cmpfloat (risk.npv, <, 1 - 1e-6);
  g_assert_true (isnan (risk.ppv));
  analysis->risk[CHROM_21].call = CALL_NO_CALL;
  g_assert_true (isnan (risk_given (risk_table_default (), analysis, &clinical, CHROM_21).posterior));
}

/* The mean of a likelihood ratio over unaffected samples is 1, so its numerator is a density. */
static void
test_evidence_is_a_density (void)
{
  Belief belief = { 0 };
  belief.p[160] = 1;
  double fraction = belief_fractions ()[160];
  for (int fetuses = 1; fetuses <= 2; fetuses++) {
    Expected expected = expected_dosages (&belief, 1, fetuses);
    double total = 0;
    for (int step = -200; step < 1000; step++)
      total += evidence_density (&expected, step / 1000.0, 0.005) / 1000;
    g_assert_cmpfloat_with_epsilon (total, 1, 0.015);
    g_assert_cmpfloat (evidence_log10_lr (&expected, -0.5, 0.005), <, -1);
    if (fetuses == 1)
      g_assert_cmpfloat_with_epsilon (evidence_miss_chance (&expected, fraction / 3), 0.5, 1e-9);
  }
}

static void
assert_table_refused (const char *from, const char *to, const char *message)
{
  g_autoptr (GBytes) bytes = resource_bytes ("data/risks.tsv");
  g_autoptr (GString) text = g_string_new (g_bytes_get_data (bytes, NULL));
  g_assert_cmpuint (g_string_replace (text, from, to, 1), ==, 1);
  g_autoptr (GError) error = NULL;
  g_assert_null (risk_table_parse (text->str, &error));
  g_assert_error (error, CHORION_ERROR, CHORION_ERROR_INPUT);
  g_assert_nonnull (strstr (error->message, message));
}

static void
test_bad_tables (void)
{
  assert_table_refused ("\t0.72\t", "\t72\t", "loss_12 must be a number");
  assert_table_refused ("\nrare\t", "\nother\t", "no row for “rare”");
}

static void
test_chance_text (void)
{
  const struct {
    double chance;
    const char *text;
  } examples[] = { { 9e-5, "under 1 in 10,000" }, { 1 / 2470.0, "1 in 2,500" }, { 0.004, "1 in 250" },
                   { 0.53, "53 in 100" },         { 0.995, "over 99%" },        { NAN, NULL } };
  for (guint i = 0; i < G_N_ELEMENTS (examples); i++) {
    g_autofree char *text = chance_text (examples[i].chance);
    g_assert_cmpstr (text, ==, examples[i].text);
  }
}

static void
test_settings (void)
{
  Settings settings = settings_default ();
  g_assert_true (settings_set (&settings, "GC = Loess", NULL) && settings_set (&settings, "ncv_max=4", NULL));
  const char *wrong[] = { "gc=yes", "ncv_max=20", "depth=3", "split", "" };
  for (guint i = 0; i < G_N_ELEMENTS (wrong); i++)
    g_assert_false (settings_set (&settings, wrong[i], NULL));
  g_autofree char *text = settings_to_string (&settings);
  g_assert_cmpstr (text, ==, "gc=loess chi2=on peak=off split=on ncv_max=4 seed=1");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/risks/priors-match-snijders", test_priors_match_snijders);
  g_test_add_func ("/risks/prior-sources", test_prior_sources);
  g_test_add_func ("/risks/mean-ppv-matches-trident", test_mean_ppv_matches_trident);
  g_test_add_func ("/risks/posterior", test_posterior);
  g_test_add_func ("/risks/evidence-is-a-density", test_evidence_is_a_density);
  g_test_add_func ("/risks/bad-tables", test_bad_tables);
  g_test_add_func ("/risks/chance-text", test_chance_text);
  g_test_add_func ("/risks/settings", test_settings);
  return g_test_run ();
}
