/* References built from awkward cohorts. */
#include <math.h>

#include "base/error.h"
#include "lab.h"
#include "screen/combined/baseline.h"
#include "screen/combined/gc-curve.h"
#include "screen/explain.h"
#include "stats/rng.h"
#include "stats/summary.h"
#include "support/support.h"

#define BIN_SIZE 1000000

static const SimSample male_trisomy = { .seed = 1, .fetal_fraction = 0.1, .fetus = "XY,+21" };

static void
assert_finds_trisomy (const Lab *lab)
{
  g_autoptr (Analysis) analysis = lab_analyse (lab, male_trisomy);
  g_assert_cmpint (analysis->risk[CHROM_21].call, ==, CALL_HIGH_RISK);
  g_assert_cmpint (analysis->risk[CHROM_18].call, ==, CALL_LOW_RISK);
}

static void
test_bad_controls_are_left_out (void)
{
  g_auto (Lab) lab = lab_new (BIN_SIZE, 4, 36, 0);
  lab_sample (&lab, 1)->fetus = lab_sample (&lab, 2)->fetus = "XX,+21";
  lab_sample (&lab, 1)->fetal_fraction = lab_sample (&lab, 2)->fetal_fraction = 0.1;
  *lab_sample (&lab, 3) = *lab_sample (&lab, 0);
  lab_sample (&lab, 4)->reads = 3e4;
  lab_sample (&lab, 5)->other_protocol = TRUE;
  const MemberState expected[] = { MEMBER_USED,     MEMBER_ANEUPLOID, MEMBER_ANEUPLOID,
                                   MEMBER_REPEATED, MEMBER_FEW_READS, MEMBER_POOR_FIT };
  const ReferenceSummary *summary = lab_train (&lab);
  for (guint i = 0; i < G_N_ELEMENTS (expected); i++)
    g_assert_cmpint (summary->members[i].state, ==, expected[i]);
  g_assert_cmpint (summary->n_controls, ==, 31);
  assert_finds_trisomy (&lab);
}

static void
test_too_few_controls (void)
{
  g_auto (Lab) lab = lab_new (BIN_SIZE, 5, MIN_CONTROLS, 0);
  lab_sample (&lab, 7)->reads = 1e3;
  g_autoptr (GError) error = NULL;
  g_assert_null (lab_build (&lab, 0, &error));
  g_assert_error (error, CHORION_ERROR, CHORION_ERROR_TOO_FEW);
  g_assert_nonnull (strstr (error->message, "S7: Too few reads"));
}

static void
assert_no_sex (Lab *lab, ReferenceNote note)
{
  g_assert_true (lab_train (lab)->notes & 1 << note);
  g_autoptr (Analysis) analysis = lab_analyse (lab, male_trisomy);
  g_assert_cmpint (analysis->sex.call, ==, SEX_NO_CALL);
  g_assert_cmpint (analysis->sex.reason, ==, REASON_NO_SEX_MODEL);
  g_assert_true (isnan (analysis->fetal_fraction.used) && isnan (analysis->fetal_fraction.ffy));
  assert_finds_trisomy (lab);
}

static void
test_female_controls_only (void)
{
  g_auto (Lab) lab = lab_new (BIN_SIZE, 6, 24, 0);
  for (int i = 0; i < 24; i++)
    lab_sample (&lab, i)->fetus = "XX";
  assert_no_sex (&lab, NOTE_SEXES_NOT_SEPARATED);
}

static void
test_no_y (void)
{
  g_auto (Lab) lab = lab_new (BIN_SIZE, 7, 24, 0);
  lab.without_y = TRUE;
  assert_no_sex (&lab, NOTE_NO_Y);
}

static void
test_male_controls_only (void)
{
  g_auto (Lab) lab = lab_new (BIN_SIZE, 8, 30, 0);
  for (int i = 0; i < 30; i++)
    lab_sample (&lab, i)->fetus = "XY";
  g_assert_true (lab_train (&lab)->notes & 1 << NOTE_MALES_ONLY);
  g_autoptr (Analysis) male = lab_analyse (&lab, male_trisomy);
  g_assert_cmpint (male->sex.call, ==, SEX_XY);
  g_assert_cmpfloat_with_epsilon (male->fetal_fraction.ffy, 0.1, 0.02);
  g_autoptr (Analysis) female = lab_analyse (&lab, (SimSample){ .seed = 2, .fetal_fraction = 0.1 });
  g_assert_true (female->sex.call == SEX_XX || female->sex.call == SEX_NO_CALL);

  /* Less Y than any control has could be what every girl of this laboratory shows. */
  g_autoptr (Analysis) unsure =
      lab_analyse (&lab, (SimSample){ .seed = 3, .fetal_fraction = 0.035, .fetus = "XY" });
  g_assert_cmpint (unsure->sex.call, ==, SEX_NO_CALL);
  g_assert_cmpint (unsure->sex.reason, ==, REASON_NO_SEX_MODEL);
}

/* Over a background that no female control shows, XXY has twice as much FFY as FFX, just as XYY has. */
static void
test_unseen_background_names_no_xyy (void)
{
  g_auto (Lab) lab = lab_new (BIN_SIZE, 14, 16, 0);
  lab.y_background = 0.09;
  for (int i = 0; i < 16; i++)
    lab_sample (&lab, i)->fetus = "XY";
  g_assert_true (lab_train (&lab)->notes & 1 << NOTE_MALES_ONLY);
  int n_unnamed = 0;
  for (int percent = 6; percent <= 12; percent++) {
    g_autoptr (Analysis) xxy =
        lab_analyse (&lab, (SimSample){ .seed = percent, .fetal_fraction = percent / 100.0, .fetus = "XXY" });
    g_assert_cmpint (xxy->sex.call, !=, SEX_XYY);
    g_assert_cmpint (xxy->risk[CONDITION_SEX].call, !=, CALL_LOW_RISK);
    g_autofree char *why = explain_condition (xxy, CONDITION_SEX);
    n_unnamed += strstr (why, "suggest an aneuploidy") && suggest_remedy (xxy, CONDITION_SEX) == REMEDY_REFER;
  }
  g_assert_cmpint (n_unnamed, >, 0);
}

/* Adult males give FFY its scale even where every control is female. */
static void
test_adult_anchors (void)
{
  g_auto (Lab) lab = lab_new (BIN_SIZE, 12, 27, 0);
  for (int i = 0; i < 27; i++) {
    lab_sample (&lab, i)->fetus = "XX";
    lab_sample (&lab, i)->kind = i < 3 ? SIM_ADULT_MALE : SIM_PREGNANCY;
  }
  g_assert_cmpint (lab_train (&lab)->n_controls, ==, 24);
  g_autoptr (Analysis) male = lab_analyse (&lab, male_trisomy);
  g_assert_cmpint (male->sex.call, ==, SEX_XY);
  g_assert_cmpfloat_with_epsilon (male->fetal_fraction.used, 0.1, 0.01);
  g_assert_cmpint (male->risk[CONDITION_SEX].call, ==, CALL_NO_CALL);
}

/* Weight and week are no measurement, and a male's chances may not be sharper for having one. */
static void
test_unmeasured_females (void)
{
  g_auto (Lab) lab = lab_new (BIN_SIZE, 9, 24, 0);
  g_assert_false (lab_train (&lab)->measures_both_sexes);
  g_autoptr (Analysis) female = lab_analyse (&lab, (SimSample){ .seed = 3, .fetal_fraction = 0.2 });
  g_autoptr (Analysis) male =
      lab_analyse (&lab, (SimSample){ .seed = 3, .fetal_fraction = 0.2, .fetus = "XY" });
  g_assert_true (isnan (female->fetal_fraction.used));
  g_assert_cmpfloat_with_epsilon (male->fetal_fraction.used, 0.2, 0.015);
  g_assert_cmpint (male->risk[CHROM_21].call, ==, CALL_LOW_RISK);
  g_assert_cmpfloat (male->risk[CHROM_21].log10_lr, >, -3);
  g_assert_cmpfloat_with_epsilon (male->smallest_segment / female->smallest_segment, 1, 0.25);
}

static void
test_without_gc (void)
{
  g_auto (Lab) lab = lab_new (BIN_SIZE, 10, 30, 0);
  lab.without_gc = TRUE;
  g_assert_true (lab_train (&lab)->notes & 1 << NOTE_NO_GC);
  assert_finds_trisomy (&lab);
}

/* Every other control has a male fetus, which hides where X as a whole lies. */
static void
test_stand_in_for_gc_places_x (void)
{
  enum {
    N = 20
  };
  const double x_gc = -0.03, y_background = 5, depth = 4000;
  Grid grid = grid_make (BUILD_GRCH37, BIN_SIZE);
  int n_bins = grid_bins (&grid), x = grid.first[CHROM_X], y = grid.first[CHROM_Y];
  Rng rng = rng_new (12, 0);
  g_autofree float *gc = g_new (float, n_bins), *reads = g_new (float, (gsize) N *n_bins);
  for (int bin = 0; bin < n_bins; bin++)
    gc[bin] = 0.045 * (rng_gamma (&rng, 4) - 4) / 2 + (bin >= x ? x_gc : 0);
  const float *counts[N];
  for (int i = 0; i < N; i++) {
    double slope = 2 * rng_normal (&rng), male = i % 2 ? 0.05 + 0.15 * rng_uniform (&rng) : 0;
    float *row = reads + (gsize) i * n_bins;
    for (int bin = 0; bin < n_bins; bin++)
      row[bin] = rng_poisson (&rng, bin >= y ? y_background + depth * male / 2
                                             : depth * exp (slope * gc[bin]) * (bin >= x ? 1 - male / 2 : 1));
    counts[i] = row;
  }
  Baseline baseline = { 0 };
  g_assert_true (baseline_fit (&baseline, &grid, NULL, counts, N, NULL, NULL));
  for (int bin = 0; bin < y; bin++)
    gc[bin] = baseline.gc[bin] - gc_class (0.41 + gc[bin]);
  g_assert_cmpfloat_with_epsilon (stats_mean (gc + x, y - x), stats_mean (gc, x), 2);
  record_clear (RECORD_DESCRIBE (baseline_describe), &baseline);
}

/* Spreading a bin's reads over smaller ones would make up gains and losses. */
static void
test_bins_must_add_up (void)
{
  g_auto (Lab) lab = lab_new (BIN_SIZE / 4, 13, 20, 0);
  lab.bin_sizes[0] = BIN_SIZE;
  lab.bin_sizes[1] = 3 * BIN_SIZE / 4;
  const ReferenceSummary *summary = lab_train (&lab);
  g_assert_cmpint (summary->grid.bin_size, ==, 3 * BIN_SIZE / 4);
  g_assert_cmpint (summary->members[0].state, ==, MEMBER_OTHER_BINS);
  assert_finds_trisomy (&lab);

  g_auto (Clinical) clinical;
  clinical_init (&clinical);
  g_autoptr (Counts) coarse = lab_rebin (lab_counts (&lab, lab_sample (&lab, 5)), 3 * BIN_SIZE / 2);
  g_autoptr (Analysis) analysis = analyse (lab.reference, coarse, &clinical, NULL, NULL);
  g_assert_cmpint (analysis->risk[CHROM_21].call, ==, CALL_NO_CALL);
  g_assert_cmpint (analysis->risk[CHROM_21].reason, ==, REASON_OTHER_BINS);
  g_assert_cmpint (analysis->n_segments, ==, 0);
}

static void
test_threads_do_not_matter (void)
{
  g_auto (Lab) lab = lab_new (2 * BIN_SIZE, 11, 16, 44);
  g_autoptr (Reference) one = lab_build (&lab, 1, NULL), three = lab_build (&lab, 3, NULL);
  g_autoptr (GBytes) expected = reference_pack (one), actual = reference_pack (three);
  g_assert_true (g_bytes_equal (expected, actual));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/references/bad-controls-are-left-out", test_bad_controls_are_left_out);
  g_test_add_func ("/references/too-few-controls", test_too_few_controls);
  g_test_add_func ("/references/female-controls-only", test_female_controls_only);
  g_test_add_func ("/references/no-y", test_no_y);
  g_test_add_func ("/references/male-controls-only", test_male_controls_only);
  g_test_add_func ("/references/unseen-background-names-no-xyy", test_unseen_background_names_no_xyy);
  g_test_add_func ("/references/adult-anchors", test_adult_anchors);
  g_test_add_func ("/references/unmeasured-females", test_unmeasured_females);
  g_test_add_func ("/references/without-gc", test_without_gc);
  g_test_add_func ("/references/stand-in-for-gc-places-x", test_stand_in_for_gc_places_x);
  g_test_add_func ("/references/bins-must-add-up", test_bins_must_add_up);
  g_test_add_func ("/references/threads-do-not-matter", test_threads_do_not_matter);
  return g_test_run ();
}
