/* What a result may say. */
#include "laboratory.h"

#include <math.h>

#include "workflow/consent.h"

static const char *
signed_text (Lab *lab, Sample sample)
{
  add_one (lab, sample);
  accept_calls (lab, sample.id);
  sign (lab, sample.id);
  return pdf_text (report_of (lab, sample.id, 0));
}

static CounsellingView *
counselled (Lab *lab, const char *id)
{
  CounsellingView *opened;
  assert_works (opened = counselling_open (lab->counsellor, id, &error));
  g_test_queue_destroy ((GDestroyNotify) counselling_view_free, opened);
  return opened;
}

static Finding
finding_of (Lab *lab, const char *id, int condition)
{
  const CaseResult *result = &counselled (lab, id)->result;
  return result_finding (result, condition, &result->analysis->risk[condition]);
}

/* The words of everything that leaves for a patient: each number and hash, as any two samples differ in them,
 * becomes "#". A figure that one sex had and the other lacked would still show. */
static char *
words_released (Lab *lab, const char *id)
{
  g_autoptr (GBytes) handout = counselling_handout (lab->counsellor, id, NULL);
  g_autofree char *text = g_strconcat (pdf_text (report_of (lab, id, 0)), pdf_text (handout), NULL);
  g_autoptr (GRegex) hashes = g_regex_new ("(?<=entry)[0-9a-f ]+|[-−]?[0-9][0-9.,]*", 0, 0, NULL);
  return g_regex_replace_literal (hashes, text, -1, 0, "#", 0, NULL);
}

static void
assert_same_words (Lab *lab, const char *details, int first)
{
  char *words[2];
  for (int male = 0; male < 2; male++) {
    g_autofree char *id = g_strdup_printf ("%d", first + male);
    signed_text (lab, (Sample){ id, { .fetus = male ? "XY" : "XX" }, details });
    g_assert_cmpint (counselled (lab, id)->result.analysis->sex.call, ==, SEX_NO_CALL);
    words[male] = words_released (lab, id);
    g_test_queue_free (words[male]);
  }
  g_assert_cmpstr (words[0], ==, words[1]);
}

static void
test_nothing_tells_the_sexes_apart (void)
{
  Lab *lab = lab_new ();
  assert_same_words (lab, NULL, 10);
  set_policy (lab, "annex=on");
  assert_same_words (lab, "sex_chromosomes=sca", 20);
  set_policy (lab, "sex_locked=on");
  assert_same_words (lab, "sex_chromosomes=yes", 30);
}

static void
test_sex_with_consent_and_lock (void)
{
  Lab *lab = lab_new ();
  assert_has (signed_text (lab, (Sample){ "boy", MALE, "sex_chromosomes=yes" }), "Male");
  assert_has (signed_text (lab, (Sample){ "S", { .fetus = "XXY" }, "sex_chromosomes=sca" }), "XXY");
  assert_lacks (signed_text (lab, (Sample){ "T", { .fetus = "XXY" } }), "XXY");
  assert_has (exported (lab->system, EXPORT_JSON), "XY");
  g_assert_cmpint (result_sex (&counselled (lab, "boy")->result), ==, SEX_XY);
  g_assert_cmpint (counselled (lab, "S")->result.analysis->sex.call, ==, SEX_XXY);
  correct (lab, "S", "sex_chromosomes=no");
  g_assert_cmpint (counselled (lab, "S")->result.analysis->sex.call, ==, SEX_NO_CALL);

  set_policy (lab, "sex_locked=on");
  for (int format = 0; format < N_EXPORT_FORMATS; format++) {
    assert_lacks (exported (lab->system, format), "XY");
    assert_lacks (exported (lab->system, format), "ffy");
  }
  const CaseView *boy = view (lab, "boy");
  g_assert_true (boy->analysis->sex.call == SEX_NO_CALL && isnan (boy->analysis->fetal_fraction.ffy));
  g_assert_true (isnan (boy->profile->log2_ratio[boy->profile->grid.first[CHROM_X] + 10]));
  g_assert_cmpint (counselled (lab, "boy")->result.analysis->sex.call, ==, SEX_NO_CALL);
  assert_refused (RULE, export_report_pdf (lab->manager, "boy", 0, &error));
  g_autoptr (GArray) points = cohort_points (lab->geneticist, NULL, NULL);
  for (guint i = 0; i < points->len; i++)
    g_assert_true (!g_array_index (points, PlotCase, i).sex &&
                   isnan (g_array_index (points, PlotCase, i).ffx));
}

static void
test_only_what_was_asked (void)
{
  Lab *lab = lab_new ();
  set_policy (lab, "annex=on");
  const char *text = signed_text (lab, (Sample){ "S", { .fetus = "XX,+18" }, "screen_type=21" });
  assert_has (text, "Trisomy 21");
  assert_lacks (text, "risomy 18");
  assert_lacks (exported (lab->counsellor, EXPORT_LIS), "high_risk");
  assert_has (exported (lab->system, EXPORT_JSON), "high_risk");
  g_assert_true (isnan (counselled (lab, "S")->result.analysis->dosage[CHROM_18].dosage));
  const WorklistRow *row = keep_rows (worklist_rows (lab->counsellor, &(WorklistQuery){ 0 }, NULL))->pdata[0];
  g_assert_true (row->result == CALL_LOW_RISK && isnan (row->fetal_fraction) && !row->why);
}

static void
test_cut_segments (void)
{
  const Segment segments[] = { { 4, 0, 9000000, -0.07, -11, ORIGIN_FETAL },
                               { CHROM_21, 20000000, 22000000, 0.5, 30, ORIGIN_MATERNAL },
                               { CHROM_X, 0, 9000000, -0.07, -9, ORIGIN_FETAL } };
  static const struct {
    int screened;
    gboolean maternal_findings;
    SexConsent sex;
    int kept;
  } consents[] = { { SCREEN_BASIC, FALSE, SEX_CONSENT_YES, 0 },
                   { SCREEN_BASIC, TRUE, SEX_CONSENT_NO, 1 },
                   { SCREEN_GENOME_WIDE, FALSE, SEX_CONSENT_ANEUPLOIDY, 1 },
                   { SCREEN_GENOME_WIDE, TRUE, SEX_CONSENT_YES, 3 } };
  for (gsize i = 0; i < G_N_ELEMENTS (consents); i++) {
    g_autoptr (Analysis) analysis = analysis_new ();
    analysis->segments = g_memdup2 (segments, sizeof segments);
    analysis->n_segments = G_N_ELEMENTS (segments);
    g_autoptr (Profile) profile = g_new (Profile, 1);
    profile->grid = grid_make (BUILD_GRCH37, 1000000);
    profile->log2_ratio = g_new0 (float, grid_bins (&profile->grid));
    Clinical clinical = { .screened = consents[i].screened,
                          .maternal_findings = consents[i].maternal_findings,
                          .sex_chromosomes = consents[i].sex };
    consent_cut (analysis, profile, &clinical, FALSE);
    g_assert_cmpint (analysis->n_segments, ==, consents[i].kept);
    g_assert_cmpint (!isnan (profile->log2_ratio[profile->grid.first[CHROM_21] + 21]), ==,
                     clinical.maternal_findings);
    g_assert_false (isnan (profile->log2_ratio[profile->grid.first[CHROM_21] + 22]));
  }
}

/* From single reads and few males, only a male's fetal fraction can be measured. */
static void
test_unmeasured_fetal_fraction (void)
{
  Lab *lab = lab_new ();
  for (int i = 13; i < N_CONTROLS; i += 2) {
    g_autofree char *id = g_strdup_printf ("control%d", i);
    correct (lab, id, "reuse=no");
  }
  train (lab);
  assert_works (reference_approve (lab->manager, 0, &error));
  add (lab, "S", MALE);
  g_assert_cmpint (view (lab, "S")->flags, ==, 1 << FLAG_UNMEASURED_FETAL_FRACTION);
  set_policy (lab, "accept_unmeasured_ff=on");
  g_assert_cmpint (worklist_count (lab->manager, &(WorklistQuery){ .show = SHOW_NEEDS_PERSON }, NULL), ==, 0);
  sign (lab, "S");
  g_assert_true (isnan (counselled (lab, "S")->result.analysis->fetal_fraction.used));
  assert_same_words (lab, NULL, 10);
  /* Only a male's low fetal fraction is known to be enough for more reads to settle. */
  signed_text (lab, (Sample){ "low", { .fetus = "XY", .fetal_fraction = 0.035, .reads = 5e6 } });
  g_assert_cmpint (result_remedy (&counselled (lab, "low")->result), !=, REMEDY_RESEQUENCE);
  set_policy (lab, "sex_locked=on");
  assert_verifies (lab->system);
  set_policy (lab, "sex_locked=off");
  assert_verifies (lab->system);

  /* Routine cases are updated in bulk. Verifying works each one out afresh. */
  add (lab, "ready", MALE);
  add (lab, "repeat", MALE, "patient_id=P-S;patient_name=Patient S");
  add (lab, "failed", SHALLOW);
  add (lab, "high", TRISOMY_21);
  add (lab, "decided", TRISOMY_21);
  accept_calls (lab, "decided");
  gint64 token = view (lab, "ready")->token;
  set_policy (lab, "accept_unmeasured_ff=off");
  assert_verifies (lab->system);
  assert_has (try_to_sign (lab, "ready", token), "has changed");
  set_policy (lab, "accept_unmeasured_ff=on");
  assert_verifies (lab->system);
}

static void
test_no_result (void)
{
  Lab *lab = lab_new ();
  const char *first = signed_text (lab, (Sample){ "first", SHALLOW, "patient_id=7;patient_name=Her" });
  for (const char *const *word = IDS ("No result", "counselling", "ultrasound", "diagnostic test"); *word;
       word++)
    assert_has (first, *word);
  assert_lacks (first, "Low risk");
  g_assert_cmpint (result_remedy (&counselled (lab, "first")->result), !=, REMEDY_REFER);
  assert_lacks (exported (lab->system, EXPORT_LIS), "low_risk");

  add (lab, "second", SHALLOW, "patient_id=7;patient_name=Her");
  g_assert_true (view (lab, "second")->failed_before);
  assert_refused (RULE, case_decide (lab->geneticist, "second", TOKEN_ANY, CHROM_21,
                                     (Verdict){ TRUE, CALL_NO_CALL, REMEDY_REDRAW }, "again", &error));
  assert_works (case_decide (lab->geneticist, "second", TOKEN_ANY, ALL_CONDITIONS,
                             (Verdict){ TRUE, CALL_NO_CALL, REMEDY_REFER }, NULL, &error));
  sign (lab, "second");
  g_assert_cmpint (result_remedy (&counselled (lab, "second")->result), ==, REMEDY_REFER);
}

static void
test_tumour (void)
{
  Lab *lab = lab_new ();
  assert_lacks (signed_text (lab, (Sample){ "S", { .tumour_fraction = 0.15 } }), "Low risk");
  g_assert_true (view (lab, "S")->flags >> FLAG_TUMOUR_PATTERN & 1);
  g_assert_cmpint (result_remedy (&counselled (lab, "S")->result), ==, REMEDY_REFER);
  assert_works (export_reports (lab->manager, NULL, test_scratch ("out"), NULL, new_batch (), NULL, &error));
  g_autoptr (VerifiedReport) letter = verify_report (lab->system, test_scratch ("out/S-letter.pdf"), NULL);
  g_assert_true (letter->letter);
  g_autoptr (GBytes) stored = export_letter_pdf (lab->geneticist, "S", 0, NULL);
  g_assert_true (g_bytes_equal (stored, file_bytes (test_scratch ("out/S-letter.pdf"))));
  g_autoptr (GBytes) draft = letter_draft (lab->geneticist, "S", NULL);
  assert_has (pdf_text (draft), "this letter is not a diagnosis");
  assert_has (pdf_text (draft), "Draft, not signed");
  signed_text (lab, (Sample){ "ordinary" });
  assert_refused (NOT_FOUND, letter_draft (lab->geneticist, "ordinary", &error));
  assert_refused (NOT_FOUND, export_letter_pdf (lab->geneticist, "ordinary", 0, &error));
}

static void
test_chances (void)
{
  Lab *lab = lab_new ();
  signed_text (lab, (Sample){ "own", TRISOMY_21, "maternal_age=42" });
  signed_text (lab, (Sample){ "donor", TRISOMY_21, "maternal_age=42;donor_age=24" });
  signed_text (lab, (Sample){ "supplied", TRISOMY_21, "prior_21=1:50" });
  signed_text (lab,
               (Sample){ "vanished", { .fetus = "XY,+21" }, "history=vanished_twin;sex_chromosomes=yes" });
  signed_text (lab, (Sample){ "triplets", .details = "fetuses=3" });
  Finding own = finding_of (lab, "own", CHROM_21);
  g_assert_cmpfloat (finding_of (lab, "donor", CHROM_21).before, <, own.before / 10);
  g_assert_cmpfloat_with_epsilon (finding_of (lab, "supplied", CHROM_21).before, 0.02, 1e-9);
  g_assert_true (isnan (finding_of (lab, "vanished", CHROM_21).ppv));
  g_assert_cmpint (result_sex (&counselled (lab, "vanished")->result), ==, SEX_NO_CALL);
  g_assert_cmpint (finding_of (lab, "triplets", CHROM_21).call, ==, CALL_NO_CALL);

  const CounsellingView *shown = counselled (lab, "own");
  gint64 revision = session_revision (lab->system);
  Clinical younger = *shown->result.clinical;
  g_assert_cmpfloat_with_epsilon (counselling_what_if (shown, CHROM_21, &younger).ppv, own.ppv, 1e-12);
  younger.maternal_age = 20;
  g_assert_cmpfloat (counselling_what_if (shown, CHROM_21, &younger).ppv, <, own.ppv);
  g_assert_cmpint (session_revision (lab->system), ==, revision);

  assert_works (report_amend (lab->geneticist, "own", TOKEN_ANY, "reviewed again", &error));
  assert_works (case_decide (lab->geneticist, "own", TOKEN_ANY, CHROM_18, (Verdict){ TRUE, CALL_HIGH_RISK },
                             "why", &error));
  g_assert_cmpint (finding_of (lab, "own", CHROM_18).call, ==, CALL_LOW_RISK);
  sign (lab, "own");
  Finding overridden = finding_of (lab, "own", CHROM_18);
  g_assert_true (overridden.call == CALL_HIGH_RISK && isnan (overridden.after) && isnan (overridden.ppv));
}

static void
test_headline_hides_nothing (void)
{
  Lab *lab = lab_new ();
  add (lab, "S", TRISOMY_21);
  assert_works (case_decide (lab->geneticist, "S", TOKEN_ANY, CHROM_18, (Verdict){ TRUE, CALL_GREY_ZONE },
                             "why", &error));
  accept_calls (lab, "S");
  sign (lab, "S");
  assert_has (pdf_text (report_of (lab, "S", 0)), "no clear answer for: Trisomy 18. The other conditions");
}

/* A trisomy in one twin shows at that twin's share of the fetal fraction. */
static void
test_twins (void)
{
  Lab *lab = lab_new ();
  signed_text (lab, (Sample){ "S",
                              { .fetal_fraction = 0.2, .fetus = "XX", .twin = "XX,+21", .twin_share = 0.4 },
                              "fetuses=2" });
  Finding findings[N_CONDITIONS];
  g_assert_cmpint (result_findings (&counselled (lab, "S")->result, findings), ==, N_COMMON);
  g_assert_cmpint (findings[0].call, ==, CALL_HIGH_RISK);
}

static void
test_consent_taken_back (void)
{
  Lab *lab = lab_new ();
  signed_text (lab, (Sample){ "S", { .fetus = "XXY" }, "sex_chromosomes=yes" });
  correct (lab, "S", "sex_chromosomes=no");
  assert_refused (RULE, export_report_pdf (lab->counsellor, "S", 0, &error));
  Batch *batch = new_batch ();
  assert_works (export_reports (lab->manager, NULL, test_scratch ("out"), NULL, batch, NULL, &error));
  assert_has (batch->problems[0], "more than the patient now agrees to");
  g_assert_false (g_file_test (test_scratch ("out/S.pdf"), G_FILE_TEST_EXISTS));
  const WorklistRow *row = keep_rows (worklist_rows (lab->counsellor, &(WorklistQuery){ 0 }, NULL))->pdata[0];
  g_assert_cmpint (row->result, ==, CALL_LOW_RISK);
  sign (lab, "S");
  assert_works (export_reports (lab->manager, NULL, test_scratch ("out"), NULL, batch, NULL, &error));
  assert_lacks (pdf_text (file_bytes (test_scratch ("out/S-v2.pdf"))), "XXY");
}

/* The lock updates routine cases in bulk. Verifying works each one out afresh. */
static void
test_lock_keeps_the_worklist_true (void)
{
  Lab *lab = lab_new ();
  const char *yes = "sex_chromosomes=yes";
  add (lab, "routine", MALE, yes);
  add (lab, "finding", { .fetus = "XXY" }, yes);
  signed_text (lab, (Sample){ "signed", MALE, yes });
  signed_text (lab, (Sample){ "signed finding", { .fetus = "XXY" }, yes });
  import_one (lab, (Sample){ "waiting", MALE, yes });
  gint64 token = view (lab, "routine")->token;
  set_policy (lab, "sex_locked=on");
  assert_verifies (lab->system);
  assert_has (try_to_sign (lab, "routine", token), "has changed");
  sign (lab, "routine");
  set_policy (lab, "sex_locked=off");
  assert_verifies (lab->system);
}

static void
test_sex_chromosomes_of_twins (void)
{
  Lab *lab = lab_new ();
  const char *details = "fetuses=2;sex_chromosomes=yes";
  add (lab, "S", { .fetal_fraction = 0.25, .fetus = "XY", .twin = "XY" }, details);
  import_one (lab, (Sample){ "waiting", .details = details });
  g_assert_cmpint (view (lab, "S")->flags, ==, 0);
  sign (lab, "S");
  const char *text = pdf_text (report_of (lab, "S", 0));
  assert_has (text, "Low risk for all conditions tested");
  assert_has (text, "was not assessed");
  g_assert_cmpint (result_sex (&counselled (lab, "S")->result), ==, SEX_XY_XY);
  assert_lacks (exported (lab->system, EXPORT_LIS), "no_call");

  set_policy (lab, "sex_locked=on");
  assert_refused (RULE, export_report_pdf (lab->manager, "S", 0, &error));
  set_policy (lab, "sex_locked=off");
  assert_verifies (lab->system);
}

static void
test_told_sex_no_longer_holds (void)
{
  Lab *lab = lab_new ();
  signed_text (lab, (Sample){ "told", MALE, "sex_chromosomes=yes" });
  signed_text (lab, (Sample){ "untold", MALE });
  assert_works (analyse_samples (lab->system, IDS ("told", "untold"), NULL, new_batch (), &error));
  g_assert_cmpint (view (lab, "told")->status, ==, CASE_SIGNED);
  g_autofree char *sql = g_strdup_printf ("UPDATE analyses SET sex = %d WHERE id > 2", SEX_XX);
  run_sql (lab->path, sql);
  g_assert_cmpint (view (lab, "told")->status, ==, CASE_TO_AMEND);
  g_assert_cmpint (view (lab, "untold")->status, ==, CASE_SIGNED);
}

/* To look mosaic, a change must be small beside a fetal fraction that is known. */
static void
test_mosaic_without_a_fetal_fraction (void)
{
  g_auto (Clinical) clinical;
  clinical_init (&clinical);
  g_autoptr (Analysis) analysis = analysis_new ();
  analysis->risk[CHROM_21].reason = REASON_LIKELY_MOSAIC;
  consent_cut (analysis, NULL, &clinical, FALSE);
  g_assert_cmpint (analysis->risk[CHROM_21].reason, ==, REASON_WEAK_EVIDENCE);
}

void
add_consent_tests (void)
{
  g_test_add_func ("/consent/told-sex-no-longer-holds", test_told_sex_no_longer_holds);
  g_test_add_func ("/consent/mosaic-without-a-fetal-fraction", test_mosaic_without_a_fetal_fraction);
  g_test_add_func ("/consent/sex-chromosomes-of-twins", test_sex_chromosomes_of_twins);
  g_test_add_func ("/consent/taken-back", test_consent_taken_back);
  g_test_add_func ("/consent/lock-keeps-the-worklist-true", test_lock_keeps_the_worklist_true);
  g_test_add_func ("/consent/nothing-tells-the-sexes-apart", test_nothing_tells_the_sexes_apart);
  g_test_add_func ("/consent/sex-with-consent-and-lock", test_sex_with_consent_and_lock);
  g_test_add_func ("/consent/only-what-was-asked", test_only_what_was_asked);
  g_test_add_func ("/consent/cut-segments", test_cut_segments);
  g_test_add_func ("/consent/unmeasured-fetal-fraction", test_unmeasured_fetal_fraction);
  g_test_add_func ("/consent/no-result", test_no_result);
  g_test_add_func ("/consent/tumour", test_tumour);
  g_test_add_func ("/consent/headline-hides-nothing", test_headline_hides_nothing);
  g_test_add_func ("/consent/twins", test_twins);
  g_test_add_func ("/consent/chances", test_chances);
}
