/* The combined call on simulated pregnancies of known truth. */
#include <math.h>

#include "lab.h"
#include "screen/explain.h"
#include "screen/names.h"
#include "stats/summary.h"
#include "support/support.h"

static Lab lab;

#define ANALYSE(...) lab_analyse (&lab, (SimSample){ __VA_ARGS__ })

static void
assert_says (char *sentence, const char *words)
{
  g_assert_nonnull (sentence);
  if (!strstr (sentence, words))
    g_error ("“%s” lacks “%s”", sentence, words);
  g_free (sentence);
}

static void
assert_stopped (const Analysis *analysis, Reason reason)
{
  g_assert_false (analysis->quality.pass);
  g_assert_cmpint (analysis->sex.call, ==, SEX_NO_CALL);
  for (int condition = 0; condition < N_CONDITIONS; condition++) {
    g_assert_cmpint (analysis->risk[condition].call, ==, CALL_NO_CALL);
    g_assert_cmpint (analysis->risk[condition].reason, ==, reason);
    g_assert_true (isnan (analysis->risk[condition].npv) && isnan (analysis->risk[condition].posterior));
  }
}

static void
test_trisomies (void)
{
  const char *fetuses[] = { "XY,+21", "XX,+18", "XX,+13", "XY,+7" };
  const int chroms[] = { CHROM_21, CHROM_18, CHROM_13, 6 };
  for (int i = 0; i < 4; i++) {
    g_autoptr (Analysis) analysis = ANALYSE (.seed = i, .fetal_fraction = 0.08, .fetus = fetuses[i]);
    for (int chrom = 0; chrom < N_AUTOSOMES; chrom++)
      g_assert_cmpint (analysis->risk[chrom].call == CALL_HIGH_RISK, ==, chrom == chroms[i]);
    const Dosage *dosage = &analysis->dosage[chroms[i]];
    g_assert_cmpfloat_with_epsilon (dosage->dosage, 0.08, 3 * dosage->dosage_sd + 0.003);
    g_assert_cmpfloat (analysis->risk[chroms[i]].ppv, <, 0.99);
    g_assert_cmpint (analysis->risk[CONDITION_SEGMENTS].call, ==, CALL_LOW_RISK);
  }
}

/* At such a fraction a trisomy is nearer a maternal duplication's height than normal. */
static void
test_trisomy_at_a_high_fraction (void)
{
  g_autoptr (Analysis) analysis = ANALYSE (.seed = 5, .fetal_fraction = 0.55, .fetus = "XY,+21");
  g_assert_cmpint (analysis->risk[CHROM_21].call, ==, CALL_HIGH_RISK);
}

static void
test_errors_are_honest (void)
{
  enum {
    N = 30
  };
  for (int shallow = 0; shallow < 2; shallow++) {
    double z[N][N_AUTOSOMES], truth[N], used[N];
    int low = 0;
    for (int i = 0; i < N; i++) {
      SimSample sample = sim_typical (50000 + 24 * i, shallow ? 3e6 : LAB_READS);
      g_autoptr (Analysis) analysis = lab_analyse (&lab, sample);
      for (int chrom = 0; chrom < N_AUTOSOMES; chrom++) {
        z[i][chrom] = analysis->dosage[chrom].dosage / analysis->dosage[chrom].dosage_sd;
        g_assert_cmpint (analysis->risk[chrom].call, !=, CALL_HIGH_RISK);
      }
      low += analysis->risk[CHROM_21].call == CALL_LOW_RISK;
      truth[i] = sample.fetal_fraction;
      used[i] = analysis->fetal_fraction.used;
      if (analysis->sex.call != SEX_NO_CALL)
        g_assert_cmpstr (sex_key (analysis->sex.call), ==, sample.fetus ? sample.fetus : "XX");
    }
    g_assert_cmpfloat_with_epsilon (stats_sd (z[0], N * N_AUTOSOMES), 1, 0.15);
    g_assert_cmpint (low, >=, N - 3);
    g_assert_cmpint (stats_count (used, N), ==, N);
    g_assert_cmpfloat (stats_mean_error (truth, used, N), <, 0.015);
  }
}

static void
test_maternal_duplication (void)
{
  Spike duplication = { .chrom = CHROM_21, .start = 20000000, .end = 22500000, .dosage = 1 };
  g_autoptr (Analysis) analysis = ANALYSE (.seed = 6, .fetal_fraction = 0.1, .maternal_segment = duplication);
  g_assert_cmpfloat (analysis->scores.chrom[CHROM_21].z[SCORE_NCV], >, GREY_TO);
  g_assert_cmpint (analysis->risk[CHROM_21].call, ==, CALL_LOW_RISK);
  assert_says (explain_condition (analysis, CHROM_21), "2.5 Mb maternal gain at 21q21.1");

  g_autoptr (Analysis) both =
      ANALYSE (.seed = 7, .fetal_fraction = 0.1, .fetus = "XX,+21", .maternal_segment = duplication);
  g_assert_cmpint (both->risk[CHROM_21].call, ==, CALL_HIGH_RISK);
}

/* Such a variant moves the chromosome's mean nearer to itself than to normal. */
static void
test_maternal_variant_of_most_of_a_chromosome (void)
{
  for (int i = 0; i < 4; i++) {
    gboolean affected = i / 2;
    Spike variant = { .chrom = CHROM_21, .start = 15000000, .end = 35000000, .dosage = i % 2 ? 1 : -1 };
    g_autoptr (Analysis) analysis =
        ANALYSE (.seed = 40 + i, .fetal_fraction = 0.1, .fetus = affected ? "XY,+21" : "XY",
                 .maternal_segment = variant);
    g_assert_cmpint (analysis->risk[CHROM_21].call, ==, affected ? CALL_HIGH_RISK : CALL_LOW_RISK);
    g_assert_cmpint (analysis->n_segments, ==, 1);
    g_assert_cmpint (analysis->segments[0].origin, ==, ORIGIN_MATERNAL);
    g_assert_cmpint (analysis->risk[CONDITION_SEGMENTS].call, ==, CALL_GREY_ZONE);
  }
}

static void
test_maternal_syndrome (void)
{
  Spike digeorge = { .chrom = 21, .start = 19000000, .end = 21500000, .dosage = -1 };
  g_autoptr (Analysis) analysis = ANALYSE (.seed = 44, .fetal_fraction = 0.1, .maternal_segment = digeorge);
  g_assert_cmpint (analysis->risk[CONDITION_SEGMENTS].call, ==, CALL_GREY_ZONE);
  assert_says (explain_condition (analysis, CONDITION_SEGMENTS), "inherited");
}

/* The two cancel in the chromosome's mean. */
static void
test_trisomy_beside_a_maternal_mosaic_loss (void)
{
  Spike loss = { .chrom = CHROM_21, .start = 14000000, .end = 30000000, .dosage = -0.22 };
  g_autoptr (Analysis) analysis =
      ANALYSE (.seed = 45, .fetal_fraction = 0.1, .fetus = "XX,+21", .maternal_segment = loss);
  g_assert_cmpint (analysis->risk[CHROM_21].call, >=, CALL_GREY_ZONE);
}

/* A mother with a trisomy in a third of her cells gives three times what this fetus could. */
static void
test_maternal_mosaic_trisomy (void)
{
  Spike mosaic = { .chrom = CHROM_21, .start = 0, .end = 48000000, .dosage = 0.35 };
  g_autoptr (Analysis) analysis =
      ANALYSE (.seed = 6, .fetal_fraction = 0.08, .fetus = "XY", .maternal_segment = mosaic);
  g_assert_cmpint (analysis->risk[CHROM_21].call, ==, CALL_GREY_ZONE);
  g_assert_cmpint (analysis->risk[CHROM_21].reason, ==, REASON_MATERNAL);
  g_assert_true (isnan (analysis->risk[CHROM_21].posterior));
}

static void
test_fetal_segments (void)
{
  Spike loss = { .chrom = 4, .start = 0, .end = 12000000, .dosage = -1 };
  g_autoptr (Analysis) analysis = ANALYSE (.seed = 8, .fetal_fraction = 0.12, .fetal_segment = loss);
  g_assert_cmpint (analysis->risk[CONDITION_SEGMENTS].call, ==, CALL_HIGH_RISK);
  g_assert_cmpint (analysis->risk[4].call, ==, CALL_LOW_RISK);
  assert_says (explain_condition (analysis, CONDITION_SEGMENTS), "Mb fetal loss at 5p15.33");

  Spike arm = { .chrom = CHROM_18, .start = 45000000, .end = 78000000, .dosage = 1 };
  g_autoptr (Analysis) partial = ANALYSE (.seed = 9, .fetal_fraction = 0.12, .fetal_segment = arm);
  g_assert_cmpint (partial->risk[CHROM_18].call, ==, CALL_GREY_ZONE);
  g_assert_cmpint (partial->risk[CHROM_18].reason, ==, REASON_PARTIAL);

  Spike nearly_all = { .chrom = CHROM_21, .start = 17000000, .end = 48000000, .dosage = 1 };
  g_autoptr (Analysis) whole = ANALYSE (.seed = 9, .fetal_fraction = 0.2, .fetal_segment = nearly_all);
  g_assert_cmpint (whole->risk[CHROM_21].call, ==, CALL_HIGH_RISK);
}

static void
test_mosaics_and_twins (void)
{
  g_autoptr (Analysis) mosaic =
      ANALYSE (.seed = 10, .fetal_fraction = 0.15, .fetus = "XY,+13", .mosaic_share = 0.4);
  g_assert_cmpint (mosaic->risk[CHROM_13].call, ==, CALL_HIGH_RISK);
  assert_says (explain_condition (mosaic, CHROM_13), "mosaic");

  g_autoptr (Analysis) twins = ANALYSE (.seed = 11, .fetal_fraction = 0.2, .fetus = "XY", .twin = "XX,+21");
  g_assert_cmpint (twins->risk[CHROM_21].call, ==, CALL_HIGH_RISK);
  g_assert_cmpint (twins->sex.call, ==, SEX_XX_XY);

  g_autoptr (Analysis) shallow = ANALYSE (.seed = 11, .reads = 1.5e6, .fetal_fraction = 0.1, .twin = "XX");
  g_assert_cmpint (shallow->risk[CHROM_21].reason, ==, REASON_LOW_FETAL_FRACTION);
  g_assert_cmpint (shallow->sex.call, ==, SEX_XX_XX);
}

static void
test_sex_chromosomes (void)
{
  for (SexCall call = SEX_XX; call <= SEX_XYY; call++) {
    g_autoptr (Analysis) analysis =
        ANALYSE (.seed = 20 + call, .fetal_fraction = 0.09, .fetus = sex_key (call));
    g_assert_cmpint (analysis->sex.call, ==, call);
    g_assert_cmpint (analysis->risk[CONDITION_SEX].call, ==,
                     sex_is_aneuploid (call) ? CALL_HIGH_RISK : CALL_LOW_RISK);
  }
  g_autoptr (Analysis) mother = ANALYSE (.seed = 12, .fetal_fraction = 0.08, .maternal_x_loss = 0.35);
  g_assert_cmpint (mother->sex.call, ==, SEX_XX);
  g_assert_cmpint (mother->risk[CONDITION_SEX].call, ==, CALL_NO_CALL);
  g_assert_cmpint (mother->risk[CONDITION_SEX].reason, ==, REASON_MATERNAL);

  Spike part = { .chrom = CHROM_X, .start = 100000000, .end = 155000000, .dosage = -0.25 };
  g_autoptr (Analysis) partial = ANALYSE (.seed = 12, .fetal_fraction = 0.09, .maternal_segment = part);
  g_assert_cmpint (partial->sex.call, ==, SEX_XX);
  g_assert_cmpint (partial->risk[CONDITION_SEX].reason, ==, REASON_PARTIAL);
  g_assert_cmpint (partial->n_segments, ==, 1);
  g_assert_cmpint (partial->segments[0].origin, !=, ORIGIN_FETAL);

  Spike long_arm = { .chrom = CHROM_X, .start = 62000000, .end = 155000000, .dosage = -1 };
  g_autoptr (Analysis) most = ANALYSE (.seed = 13, .fetal_fraction = 0.1, .fetal_segment = long_arm);
  g_assert_cmpint (most->n_segments, ==, 1);
  g_assert_cmpfloat (most->segments[0].log2_ratio, <, 0);
}

/* The short arm is lost and the long one doubled, so neither has X's normal level. */
static void
test_isochromosome_x (void)
{
  for (int i = 0; i < 6; i++) {
    double fraction = 0.06 + 0.03 * i;
    gboolean over_xxx = i % 2;
    Spike arm = over_xxx ? (Spike){ .chrom = CHROM_X, .start = 0, .end = 60000000, .dosage = -2 }
                         : (Spike){ .chrom = CHROM_X, .start = 60000000, .end = 155000000, .dosage = 2 };
    g_autoptr (Analysis) analysis = ANALYSE (.seed = 60 + i, .fetal_fraction = fraction,
                                             .fetus = over_xxx ? "XXX" : "X", .fetal_segment = arm);
    g_assert_false (sex_is_aneuploid (analysis->sex.call));
    g_assert_cmpint (analysis->risk[CONDITION_SEX].call, ==, CALL_GREY_ZONE);
    g_assert_cmpint (suggest_remedy (analysis, CONDITION_SEX), ==, REMEDY_REFER);
    assert_says (explain_condition (analysis, CONDITION_SEX), "part of chromosome X");
  }
}

/* The middle of X then differs most from the rest, but it is still the middle that is normal. */
static void
test_both_ends_of_x_are_low (void)
{
  g_auto (Clinical) clinical;
  clinical_init (&clinical);
  g_autoptr (Counts) counts =
      lab_counts (&lab, &(SimSample){ .seed = 19, .reads = LAB_READS, .fetal_fraction = 0.1 });
  for (int i = 0; i < 20; i++) {
    counts->total[counts->grid.first[CHROM_X] + i] *= 0.95F;
    counts->total[counts->grid.first[CHROM_Y] - 1 - i] *= 0.95F;
  }
  g_autoptr (Analysis) analysis = analyse (lab.reference, counts, &clinical, NULL, NULL);
  g_assert_cmpint (analysis->n_segments, >, 0);
  for (int i = 0; i < analysis->n_segments; i++)
    g_assert_cmpfloat (analysis->segments[i].log2_ratio, <, 0);
}

/* A third X lifts all of X. An end that lags is nearer to normal than the rest, but is not normal. */
static void
test_end_of_x_lags (void)
{
  Spike end = { .chrom = CHROM_X, .start = 0, .end = 25000000, .dosage = -0.3 };
  g_autoptr (Analysis) analysis =
      ANALYSE (.seed = 19, .fetal_fraction = 0.2, .fetus = "XXX", .fetal_segment = end);
  for (int i = 0; i < analysis->n_segments; i++)
    g_assert_cmpfloat (analysis->segments[i].log2_ratio, <, 0);
  g_assert_cmpfloat_with_epsilon (analysis->fetal_fraction.ffx, -0.2, 0.02);
}

static void
test_y_that_is_no_fetus (void)
{
  g_auto (Clinical) clinical;
  clinical_init (&clinical);
  g_autoptr (Counts) girl =
      lab_counts (&lab, &(SimSample){ .seed = 21, .reads = LAB_READS, .fetal_fraction = 0.15 });
  g_autoptr (Counts) man =
      lab_counts (&lab, &(SimSample){ .seed = 22, .reads = LAB_READS, .kind = SIM_ADULT_MALE });
  g_autoptr (Counts) piece = counts_copy (girl), mixed = counts_copy (girl);
  for (int i = 0, bin = girl->grid.first[CHROM_Y] + 14; i < 4; i++)
    piece->total[bin + i] += man->total[bin + i];
  for (int bin = 0; bin < grid_bins (&girl->grid); bin++) {
    mixed->total[bin] += 0.04F * man->total[bin];
    mixed->short_fragments[bin] += 0.04F * man->short_fragments[bin];
  }
  g_autoptr (Analysis) with_piece = analyse (lab.reference, piece, &clinical, NULL, NULL);
  g_assert_true (isnan (with_piece->fetal_fraction.ffy));
  g_assert_cmpint (with_piece->risk[CONDITION_SEX].call, ==, CALL_NO_CALL);
  g_autoptr (Analysis) contaminated = analyse (lab.reference, mixed, &clinical, NULL, NULL);
  g_assert_cmpint (contaminated->sex.call, ==, SEX_NO_CALL);
  assert_says (explain_condition (contaminated, CONDITION_SEX), "vanished twin");
  g_assert_cmpfloat (contaminated->fetal_fraction.excess, >, 3);
}

/* A boy whose counts leave out Y looks like monosomy X. */
static void
test_counts_without_a_sex_chromosome (void)
{
  g_auto (Clinical) clinical;
  clinical_init (&clinical);
  for (int chrom = CHROM_X; chrom <= CHROM_Y; chrom++) {
    g_autoptr (Counts) counts = lab_counts (
        &lab, &(SimSample){ .seed = 19, .reads = LAB_READS, .fetal_fraction = 0.1, .fetus = "XY" });
    for (int bin = counts->grid.first[chrom]; bin < counts->grid.first[chrom + 1]; bin++)
      counts->total[bin] = counts->forward[bin] = counts->short_fragments[bin] = 0;
    g_autoptr (Analysis) analysis = analyse (lab.reference, counts, &clinical, NULL, NULL);
    g_assert_true (isnan (chrom == CHROM_X ? analysis->fetal_fraction.ffx : analysis->fetal_fraction.ffy));
    g_assert_cmpint (analysis->sex.call, ==, chrom == CHROM_X ? SEX_XY : SEX_NO_CALL);
    g_assert_cmpint (analysis->risk[CONDITION_SEX].call, ==, CALL_NO_CALL);
    assert_says (explain_condition (analysis, CONDITION_SEX), "X or Y");
    g_assert_cmpint (analysis->risk[CHROM_21].call, ==, CALL_LOW_RISK);
    g_assert_cmpint (analysis->risk[CONDITION_SEGMENTS].call, ==, CALL_LOW_RISK);
  }
}

/* The same fraction is enough at one depth and not at another. */
static void
test_low_fraction_depends_on_depth (void)
{
  g_autoptr (Analysis) deep = ANALYSE (.seed = 13, .reads = 40e6, .fetal_fraction = 0.03, .fetus = "XY");
  g_assert_cmpfloat (deep->dosage[CHROM_21].miss_chance, <, 0.1);
  g_assert_cmpint (deep->risk[CHROM_21].call, !=, CALL_NO_CALL);
  g_autoptr (Analysis) shallow = ANALYSE (.seed = 13, .reads = 1.5e6, .fetal_fraction = 0.03, .fetus = "XY");
  g_assert_cmpint (shallow->risk[CHROM_21].reason, ==, REASON_LOW_FETAL_FRACTION);
  g_assert_cmpint (shallow->risk[CHROM_21].call, ==, CALL_NO_CALL);
  g_assert_true (isnan (shallow->risk[CHROM_21].npv));
  for (int condition = 0; condition < N_CONDITIONS; condition++)
    g_assert_cmpint (shallow->risk[condition].call, !=, CALL_LOW_RISK);
  for (int chrom = 0; chrom < N_AUTOSOMES; chrom++)
    g_assert_cmpint (suggest_remedy (shallow, chrom), ==, suggest_remedy (shallow, CHROM_21));
  g_assert_cmpint (suggest_remedy (shallow, CHROM_21), !=, REMEDY_NONE);
}

static void
test_thinning_never_flips_a_call (void)
{
  g_auto (Clinical) clinical;
  clinical_init (&clinical);
  for (int i = 0; i < 10; i++) {
    gboolean affected = i % 2;
    SimSample sample = { .seed = 30 + i,
                         .reads = LAB_READS,
                         .fetal_fraction = 0.045 + 0.005 * i,
                         .fetus = affected ? "XY,+21" : "XY" };
    g_autoptr (Counts) counts = lab_counts (&lab, &sample);
    for (int millions = 8; millions >= 1; millions /= 2) {
      g_autoptr (Counts) thinned = counts_thin (counts, millions * 1.1e6, i);
      g_autoptr (Analysis) analysis = analyse (lab.reference, thinned, &clinical, NULL, NULL);
      g_assert_cmpint (analysis->risk[CHROM_21].call, !=, affected ? CALL_LOW_RISK : CALL_HIGH_RISK);
    }
  }
}

static void
test_samples_that_get_no_call (void)
{
  Spike duplication = { .chrom = 2, .start = 10000000, .end = 15000000, .dosage = 1 };
  g_autoptr (Analysis) few =
      ANALYSE (.seed = 14, .reads = 9e5, .fetal_fraction = 0.2, .maternal_segment = duplication);
  assert_stopped (few, REASON_FEW_READS);
  g_assert_cmpint (few->n_segments, ==, 0);
  g_autoptr (Analysis) empty = ANALYSE (.seed = 14, .kind = SIM_NO_TEMPLATE, .reads = 20);
  assert_stopped (empty, REASON_FEW_READS);
  g_autoptr (Analysis) tumour = ANALYSE (.seed = 15, .fetal_fraction = 0.1, .tumour_fraction = 0.15);
  assert_stopped (tumour, REASON_TUMOUR_PATTERN);
  g_assert_cmpint (suggest_remedy (tumour, CHROM_21), ==, REMEDY_REFER);
  g_assert_cmpint (tumour->n_segments, >=, 3);
  for (int i = 0; i < tumour->n_segments; i++)
    g_assert_cmpint (tumour->segments[i].origin, !=, ORIGIN_FETAL);
  g_autoptr (Analysis) man = ANALYSE (.seed = 16, .kind = SIM_ADULT_MALE);
  assert_stopped (man, REASON_ADULT_MALE);
  g_assert_true (isnan (man->fetal_fraction.used));
  g_autoptr (Analysis) other = ANALYSE (.seed = 16, .fetal_fraction = 0.1, .other_protocol = TRUE);
  assert_stopped (other, REASON_POOR_FIT);
  g_assert_true (isnan (other->scores.chrom[CHROM_21].z[SCORE_Z]));
}

static void
test_clinical_details_and_policy (void)
{
  g_autoptr (Counts) counts = lab_counts (
      &lab, &(SimSample){ .seed = 17, .reads = LAB_READS, .fetal_fraction = 0.07, .fetus = "XY,+18" });
  g_auto (Clinical) clinical;
  clinical_init (&clinical);
  g_autoptr (Analysis) floored =
      analyse (lab.reference, counts, &clinical, &(CallPolicy){ .min_fetal_fraction = 0.1 }, NULL);
  g_assert_cmpint (floored->risk[CHROM_21].reason, ==, REASON_BELOW_FLOOR);
  g_assert_cmpint (floored->risk[CHROM_18].call, ==, CALL_HIGH_RISK);

  clinical.history = HISTORY_VANISHED_TWIN;
  g_autoptr (Analysis) vanished = analyse (lab.reference, counts, &clinical, NULL, NULL);
  g_assert_cmpint (vanished->sex.call, ==, SEX_NO_CALL);
  g_assert_true (isnan (vanished->risk[CHROM_18].ppv));

  clinical.fetuses = 3;
  g_autoptr (Analysis) triplets = analyse (lab.reference, counts, &clinical, NULL, NULL);
  assert_stopped (triplets, REASON_MANY_FETUSES);

  clinical.fetuses = 1;
  counts->filters = (CountFilters){ TRUE, 30, FALSE };
  g_autoptr (Analysis) filtered = analyse (lab.reference, counts, &clinical, NULL, NULL);
  assert_stopped (filtered, REASON_OTHER_FILTERS);

  Grid grid = grid_make (BUILD_GRCH38, 1000000);
  g_autoptr (Counts) elsewhere = counts_new (&grid);
  elsewhere->total[0] = 2e6;
  g_autoptr (Analysis) other_build = analyse (lab.reference, elsewhere, &clinical, NULL, NULL);
  assert_stopped (other_build, REASON_OTHER_BUILD);
}

static void
test_stored_reference_scores_alike (void)
{
  g_autoptr (GBytes) stored = reference_pack (lab.reference);
  Lab reopened = lab;
  g_autoptr (Reference) reference = reference_unpack (stored, NULL);
  reopened.reference = reference;
  SimSample sample = { .seed = 18, .fetal_fraction = 0.1, .fetus = "XY,+21" };
  g_autoptr (Analysis) before = lab_analyse (&lab, sample), after = lab_analyse (&reopened, sample);
  g_autoptr (GBytes) expected = analysis_pack (before), actual = analysis_pack (after);
  g_assert_true (g_bytes_equal (expected, actual));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  lab = lab_new (500000, 3, 60, 100);
  lab_train (&lab);
  g_test_add_func ("/calls/trisomies", test_trisomies);
  g_test_add_func ("/calls/trisomy-at-a-high-fraction", test_trisomy_at_a_high_fraction);
  g_test_add_func ("/calls/errors-are-honest", test_errors_are_honest);
  g_test_add_func ("/calls/maternal-duplication", test_maternal_duplication);
  g_test_add_func ("/calls/maternal-variant-of-most-of-a-chromosome",
                   test_maternal_variant_of_most_of_a_chromosome);
  g_test_add_func ("/calls/maternal-syndrome", test_maternal_syndrome);
  g_test_add_func ("/calls/trisomy-beside-a-maternal-mosaic-loss",
                   test_trisomy_beside_a_maternal_mosaic_loss);
  g_test_add_func ("/calls/maternal-mosaic-trisomy", test_maternal_mosaic_trisomy);
  g_test_add_func ("/calls/fetal-segments", test_fetal_segments);
  g_test_add_func ("/calls/mosaics-and-twins", test_mosaics_and_twins);
  g_test_add_func ("/calls/sex-chromosomes", test_sex_chromosomes);
  g_test_add_func ("/calls/isochromosome-x", test_isochromosome_x);
  g_test_add_func ("/calls/both-ends-of-x-are-low", test_both_ends_of_x_are_low);
  g_test_add_func ("/calls/end-of-x-lags", test_end_of_x_lags);
  g_test_add_func ("/calls/y-that-is-no-fetus", test_y_that_is_no_fetus);
  g_test_add_func ("/calls/counts-without-a-sex-chromosome", test_counts_without_a_sex_chromosome);
  g_test_add_func ("/calls/low-fraction-depends-on-depth", test_low_fraction_depends_on_depth);
  g_test_add_func ("/calls/thinning-never-flips-a-call", test_thinning_never_flips_a_call);
  g_test_add_func ("/calls/samples-that-get-no-call", test_samples_that_get_no_call);
  g_test_add_func ("/calls/clinical-details-and-policy", test_clinical_details_and_policy);
  g_test_add_func ("/calls/stored-reference-scores-alike", test_stored_reference_scores_alike);
  int status = g_test_run ();
  lab_clear (&lab);
  return status;
}
