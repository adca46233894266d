/* What people type for a report, and what they read in the audit trail. */
#include "laboratory.h"

#include "base/i18n.h"
#include "workflow/filing.h"

static void
test_message_keeps_to_consent (void)
{
  static const struct {
    const char *id, *message;
    gboolean allowed;
  } messages[] = {
    { "basic", "Your son’s result is reassuring", FALSE },
    { "basic", "Es ist ein MÄDCHEN", FALSE },
    { "basic", "FFY was low", FALSE },
    { "basic", "Probably 45,X", FALSE },
    { "basic", "Chromosome 16 is raised", FALSE },
    { "basic", "A maternal duplication explains the score", FALSE },
    { "basic", "Verdacht auf Mikrodeletion 22q11", FALSE },
    { "basic", "This may be a tumour", FALSE },
    { "basic", "Trisomy 21 and T18 are unlikely for this reason. Ring Ms Johnson at 12 weeks.", TRUE },
    { "21", "No sign of Edwards syndrome", FALSE },
    { "21", "Sit down with your midwife to talk about trisomy 21", TRUE },
    { "sca", "No missing or extra sex chromosome was seen", TRUE },
    { "sca", "The pattern is XY", FALSE },
    { "XXY", "Klinefelter syndrome needs confirming", TRUE },
    { "all", "A boy, with no trisomy 16 and no maternal duplication", TRUE },
  };
  Lab *lab = lab_new ();
  add (lab, "basic");
  add (lab, "21", .details = "screen_type=21");
  add (lab, "sca", MALE, "sex_chromosomes=sca");
  add (lab, "XXY", { .fetus = "XXY" }, "sex_chromosomes=sca");
  add (lab, "all", MALE, "sex_chromosomes=yes;screen_type=genomewide;maternal_findings=yes");
  for (gsize i = 0; i < G_N_ELEMENTS (messages); i++)
    if (case_set_message (lab->geneticist, messages[i].id, TOKEN_ANY, messages[i].message, NULL) !=
        messages[i].allowed)
      g_error ("“%s” was judged wrongly", messages[i].message);

  set_policy (lab, "sex_locked=on");
  assert_has (try_to_sign (lab, "all", TOKEN_ANY), "says “boy”");
}

static void
test_reason_keeps_to_consent (void)
{
  Lab *lab = lab_new ();
  add (lab, "S", MALE);
  sign (lab, "S");
  assert_works (report_withdraw (lab->geneticist, "S", TOKEN_ANY, "Male, but the scan shows a girl", &error));
  g_autoptr (CounsellingView) told = counselling_open (lab->counsellor, "S", NULL);
  assert_lacks (told->report.withdrawal_reason, "girl");
  const CaseView *shown = view (lab, "S");
  assert_has (((ReportRow *) shown->reports->pdata[0])->withdrawal_reason, "girl");
  accept_calls (lab, "S");
  sign (lab, "S");
  const char *text = pdf_text (report_of (lab, "S", 2));
  assert_lacks (text, "girl");
  assert_has (text, shown->amendment_reason);
}

static void
test_worklist_asks_for_identifiers (void)
{
  Lab *lab = lab_new ();
  add (lab, "1 none", .details = "patient_id=;patient_name=");
  add (lab, "2 one", .details = "patient_name=");
  add (lab, "3 two", .details = "patient_name=;date_of_birth=1995-02-03");
  WorklistRow **rows = (WorklistRow **) keep_rows (
                           worklist_rows (lab->geneticist, &(WorklistQuery){ .sort = SORT_SAMPLE }, NULL))
                           ->pdata;
  assert_has (rows[0]->why, "two patient identifiers");
  assert_has (rows[1]->why, "two patient identifiers");
  g_assert_null (rows[2]->why);
}

static const char *
trail_in_words (Lab *lab)
{
  GString *text = g_string_new (NULL);
  GPtrArray *entries = keep_rows (audit_list (lab->manager, &(AuditQuery){ 0 }, NULL));
  for (guint i = 0; i < entries->len; i++) {
    g_autofree char *detail = audit_detail_text (entries->pdata[i]);
    g_string_append_printf (text, "%s\n", detail ?: "");
  }
  g_test_queue_free (text->str);
  return g_string_free (text, FALSE);
}

static void
test_audit_details (void)
{
  Lab *lab = lab_new ();
  set_policy (lab, "annex=on");
  add (lab, "S", TRISOMY_21);
  correct (lab, "S", "weight_kg=70;maternal_age=31");
  assert_works (
      samples_refile (lab->manager, &(Selection){ IDS ("S") }, IDS ("run=R2"), "slip", new_batch (), &error));
  assert_works (case_decide (lab->geneticist, "S", TOKEN_ANY, CHROM_21,
                             (Verdict){ TRUE, CALL_NO_CALL, REMEDY_REFER }, "version 2 (100%s)", &error));
  assert_works (case_accept (lab->geneticist, "S", TOKEN_ANY, "clear", &error));
  sign (lab, "S");
  assert_works (outcome_record (lab->counsellor, "S", (Outcome){ TRUE, 1 << CHROM_21 }, "CVS", NULL, &error));
  exported (lab->manager, EXPORT_LIS);

  const char *text = trail_in_words (lab);
  for (const char *const *line =
           IDS ("Technical annex: yes", "Run: “R1” → “R2”: slip", "Trisomy 21, on 20", "Low risk (clear)",
                "Trisomy 21: High risk → No call, Refer (version 2 (100%s))", "(Genetic counsellor): Added");
       *line; line++)
    assert_has (text, *line);
  g_assert_false (g_regex_match_simple ("_[a-z]+\\b(?!=)", text, 0, 0));
  g_auto (LanguageScope) german = language_use ("de");
  assert_has (trail_in_words (lab), "Trisomie 21: Hohes Risiko");
}

void
add_word_tests (void)
{
  g_test_add_func ("/words/message-keeps-to-consent", test_message_keeps_to_consent);
  g_test_add_func ("/words/reason-keeps-to-consent", test_reason_keeps_to_consent);
  g_test_add_func ("/words/worklist-asks-for-identifiers", test_worklist_asks_for_identifiers);
  g_test_add_func ("/words/audit-details", test_audit_details);
}
