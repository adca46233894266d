/* One validation of a simulated laboratory, checked against what counting statistics and the known truth
 * predict. */
#include <math.h>

#include "base/error.h"
#include "report/validation/pdf.h"
#include "report/validation/tables.h"
#include "screen/validation/trial.h"
#include "simulate/simulate.h"
#include "support/support.h"

#define READS 8e6
#define N_CONTROLS 32
#define N_SAMPLES 44
#define TRISOMIC_CONTROL 0
#define MISLABELLED (N_SAMPLES - 3) /* a trisomy recorded as euploid */
#define RELATED (N_SAMPLES - 2)
#define UNKNOWN (N_SAMPLES - 1)
#define T21 0

typedef struct {
  SimLab *lab;
  Clinical clinical;
  char ids[N_SAMPLES][8];
  CohortSample samples[N_SAMPLES];
  gboolean related[N_SAMPLES];
  Cohort cohort;
  ValidationInput input;
  Reference *reference;
  Validation *validation;
} Laboratory;

static Laboratory laboratory;

/* After the controls: two past samples and two cases with trisomy 21, then euploid cases. */
static gboolean
has_trisomy (int i)
{
  return i == TRISOMIC_CONTROL || i == MISLABELLED || (i >= N_CONTROLS && i < N_CONTROLS + 4);
}

static Counts *
load (int i, gpointer lab, GError **error)
{
  SimSample sample = sim_typical (i, READS);
  if (has_trisomy (i)) {
    sample.fetus = "XY,+21";
    sample.fetal_fraction = 0.12;
  }
  return sim_sample (lab, &sample);
}

static void
set_up (Laboratory *l)
{
  l->lab = sim_lab_new (&(SimLabOptions){ grid_make (BUILD_GRCH37, 2000000), 1, .stranded = TRUE });
  clinical_init (&l->clinical);
  for (int i = 0; i < N_SAMPLES; i++) {
    g_snprintf (l->ids[i], sizeof l->ids[i], "S%d", i);
    SampleRole role = i < N_CONTROLS ? ROLE_CONTROL : i < N_CONTROLS + 2 ? ROLE_TRAINING : ROLE_CASE;
    Outcome outcome = { i != UNKNOWN, (has_trisomy (i) && i >= N_CONTROLS && i != MISLABELLED) << CHROM_21 };
    l->samples[i] = (CohortSample){ l->ids[i], role, i, &l->clinical, outcome };
    l->related[i] = role != ROLE_CASE || i == RELATED;
  }
  l->cohort = (Cohort){ l->samples, N_SAMPLES, load, l->lab };
  Settings settings = settings_default ();
  settings.johansson.ncv_max = 2;
  g_autoptr (GError) error = NULL;
  l->reference = reference_build (&l->cohort, sim_lab_gc (l->lab), &settings, NULL, &error);
  g_assert_no_error (error);
  l->input =
      (ValidationInput){ l->reference, &l->cohort, l->related, sim_lab_gc (l->lab), .series_size = 32 };
  l->validation = validation_run (&l->input, NULL, &error);
  g_assert_no_error (error);
}

static void
test_every_sample_counts_once (void)
{
  const Validation *validation = laboratory.validation;
  g_assert_cmpint (validation->n_left_out, >=, 1);
  g_assert_cmpint (validation->n_controls + validation->n_left_out, ==, N_CONTROLS);
  g_assert_cmpint (validation->n_known, ==, N_SAMPLES - N_CONTROLS - 2);
  for (int variant = 0; variant < N_VARIANTS; variant++) {
    const Performance *performance = &validation->of[T21][variant];
    g_assert_cmpint (tally_total (&performance->at[0].controls), ==, validation->n_controls);
    g_assert_cmpint (tally_total (&performance->spike_ins), ==, validation->n_controls);
    g_assert_cmpint (tally_total (&performance->affected), ==, 4);
    g_assert_cmpint (tally_resolved (&performance->spike_ins), >, validation->n_controls / 4);
  }
}

static void
test_known_outcomes (void)
{
  const Performance *t21 = &laboratory.validation->of[T21][METHOD_COMBINED];
  const Performance *t18 = &laboratory.validation->of[T21 + 1][METHOD_COMBINED];
  g_assert_cmpint (t21->affected.calls[CALL_HIGH_RISK], ==, 4);
  g_assert_cmpint (t21->unaffected.calls[CALL_HIGH_RISK], ==, 1);
  g_assert_cmpint (tally_total (&t18->affected), ==, 0);
  g_assert_cmpint (t18->unaffected.calls[CALL_HIGH_RISK], ==, 0);
}

static void
test_cv_and_limit_follow_counting_noise (void)
{
  g_autoptr (Counts) counts = load (1, laboratory.lab, NULL);
  double on_21 = 0;
  for (int bin = counts->grid.first[CHROM_21]; bin < counts->grid.first[CHROM_21 + 1]; bin++)
    on_21 += counts->total[bin];
  double poisson = 1 / sqrt (laboratory.validation->depth[0] * on_21 / counts_autosomal_reads (counts));
  const Performance *variants = laboratory.validation->of[T21], *adavar = &variants[METHOD_ADAVAR];
  g_assert_cmpfloat (variants[METHOD_COMBINED].cv, >, 0.7 * poisson);
  g_assert_cmpfloat (variants[METHOD_COMBINED].cv, <, 1.6 * poisson);

  /* A Z of 4 is passed 19 times in 20 at a rise of 5.64 CV, which is half the dosage. */
  g_assert_cmpfloat_with_epsilon (adavar->at[0].limit.dosage / (2 * 5.64 * adavar->cv), 1, 0.35);
  g_assert_cmpfloat (adavar->at[2].limit.dosage, >, 1.2 * adavar->at[0].limit.dosage);
}

static void
test_corrections_and_depth (void)
{
  const Performance *t13 = laboratory.validation->of[N_COMMON - 1], *t21 = laboratory.validation->of[T21];
  g_assert_cmpfloat (t13[variant_of (METHOD_Z, N_CORRECTIONS - 1)].cv, <,
                     t13[variant_of (METHOD_Z, 0)].cv / 2);
  g_assert_cmpfloat (t21[METHOD_FIXVAR].at[2].spread, >, 1.3 * t21[METHOD_ADAVAR].at[2].spread);
}

/* A series in which the combined call finds nothing, Z everything, and no other method has a score. */
static void
test_limits_outside_the_series (void)
{
  Trial trials[4 * N_DOSAGES];
  for (int i = 0; i < 4 * N_DOSAGES; i++) {
    trials[i] = (Trial){ TRIAL_SERIES, .affected = 1 << CHROM_21, .step = i / 4,
                         .dosage = validation_dosages[i / 4] };
    for (int variant = 0; variant < N_VARIANTS; variant++)
      trials[i].readings[T21][variant].call = variant == METHOD_Z ? CALL_HIGH_RISK : CALL_NO_CALL;
  }
  DepthPerformance none = performance_of (trials, 4 * N_DOSAGES, T21, METHOD_COMBINED).at[0],
                   all = performance_of (trials, 4 * N_DOSAGES, T21, METHOD_Z).at[0],
                   absent = performance_of (trials, 4 * N_DOSAGES, T21, METHOD_BAYES).at[0];
  g_assert_cmpfloat_with_epsilon (none.limit.over, 0.12, 1e-9);
  g_assert_cmpfloat_with_epsilon (all.limit.under, 0.01, 1e-9);
  g_assert_true (isnan (none.limit.dosage) && isnan (all.limit.over) && isnan (absent.limit.over));
  g_assert_cmpint (tally_total (&none.series[0]), ==, 4);
  g_assert_cmpint (tally_total (&absent.series[0]), ==, 0);
}

static const ValidationCell *
cell_at (const ValidationTable *table, int row, int column)
{
  return &table->cells[row * table->n_columns + column];
}

static void
test_tables_and_pdf_from_storage (void)
{
  g_autoptr (GBytes) packed = validation_pack (laboratory.validation);
  g_autoptr (Validation) stored = validation_unpack (packed, NULL);
  g_autoptr (ValidationTable) known = validation_table (stored, VALIDATION_SUMMARY_KNOWN, 0);
  g_assert_cmpstr (cell_at (known, 1, 1)->value, ==, "100%");
  g_assert_cmpstr (cell_at (known, 1, 1)->interval, ==, "39.8–100");
  g_assert_cmpstr (cell_at (known, 1, 1)->counts, ==, "4/4");
  g_assert_null (cell_at (known, 2, 1)->value);

  /* One miss never rounds to a perfect score. */
  stored->of[T21][METHOD_COMBINED].unaffected = (Tally){ { [CALL_LOW_RISK] = 9999, [CALL_HIGH_RISK] = 1 } };
  g_autoptr (ValidationTable) large = validation_table (stored, VALIDATION_SUMMARY_KNOWN, 0);
  g_assert_cmpstr (cell_at (large, 1, 2)->value, ==, "99.9%");

  stored->min_fetal_fraction = 0.04;
  stored->of[T21][METHOD_COMBINED].at[0].limit = (DetectionLimit){ NAN, NAN, NAN, 0.12, NAN };
  ValidationReport report = { 1, 1800000000, TRUE,
                              (ReferenceSummary *) reference_summary (laboratory.reference), stored };
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) pdf = validation_report_render (&report, &(PageSetup){ "A laboratory" }, &error);
  g_assert_no_error (error);
  const char *path = test_scratch ("validation.pdf");
  g_assert_true (
      g_file_set_contents (path, g_bytes_get_data (pdf, NULL), (gssize) g_bytes_get_size (pdf), NULL));
  g_autofree char *text = NULL;
  g_assert_true (g_spawn_sync (NULL, (char *[]){ "pdftotext", (char *) path, "-", NULL }, NULL,
                               G_SPAWN_SEARCH_PATH, NULL, NULL, &text, NULL, NULL, NULL));
  const char *const expected[] = { "Simulated data",
                                   "9999/",
                                   "Trisomy 18: no confirmed pregnancy",
                                   "LOESS GC",
                                   "> 12.0%",
                                   "Lowest fetal fraction",
                                   "The sensitivity holds for",
                                   "Classifiers’ boundaries" };
  for (gsize i = 0; i < G_N_ELEMENTS (expected); i++)
    g_assert_nonnull (strstr (text, expected[i]));
}

static void
test_refusals (void)
{
  g_autoptr (GError) cancelled = NULL;
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_cancellable_cancel (cancellable);
  g_assert_null (validation_run (&laboratory.input, &(Job){ cancellable }, &cancelled));
  g_assert_error (cancelled, G_IO_ERROR, G_IO_ERROR_CANCELLED);

  g_autoptr (GError) too_few = NULL;
  Cohort few = laboratory.cohort;
  few.n = MIN_VALIDATION_CONTROLS - 1;
  g_assert_null (validation_run (&(ValidationInput){ laboratory.reference, &few }, NULL, &too_few));
  g_assert_error (too_few, CHORION_ERROR, CHORION_ERROR_TOO_FEW);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  set_up (&laboratory);
  g_test_add_func ("/validation/every-sample-counts-once", test_every_sample_counts_once);
  g_test_add_func ("/validation/known-outcomes", test_known_outcomes);
  g_test_add_func ("/validation/cv-and-limit-follow-counting-noise", test_cv_and_limit_follow_counting_noise);
  g_test_add_func ("/validation/corrections-and-depth", test_corrections_and_depth);
  g_test_add_func ("/validation/limits-outside-the-series", test_limits_outside_the_series);
  g_test_add_func ("/validation/tables-and-pdf-from-storage", test_tables_and_pdf_from_storage);
  g_test_add_func ("/validation/refusals", test_refusals);
  int status = g_test_run ();
  validation_free (laboratory.validation);
  reference_free (laboratory.reference);
  sim_lab_free (laboratory.lab);
  return status;
}
