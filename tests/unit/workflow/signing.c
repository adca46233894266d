/* What may be signed. */
#include "laboratory.h"

static void
test_flags (void)
{
  static const struct {
    Sample sample;
    Flag flag;
  } cases[] = {
    { { "high", TRISOMY_21 }, FLAG_HIGH_RISK },
    { { "absent", SHALLOW }, FLAG_NO_CALL },
    { { "age", .details = "maternal_age=" }, FLAG_MISSING_AGE },
    { { "gestation", .details = "gestational_age=" }, FLAG_MISSING_GESTATION },
    { { "fetuses", .details = "fetuses=" }, FLAG_MISSING_FETUSES },
    { { "early", .details = "gestational_age=9+6" }, FLAG_EARLY },
    { { "history", .details = "history=ultrasound_finding" }, FLAG_HISTORY },
    { { "lot", .details = "lot=L2" }, FLAG_NEW_LOT },
  };
  Lab *lab = lab_new ();
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    const char *id = cases[i].sample.id;
    add_one (lab, cases[i].sample);
    g_assert_true (view (lab, id)->flags >> cases[i].flag & 1);
    g_assert_cmpint (view (lab, id)->status, ==, CASE_TO_REVIEW);
    assert_has (try_to_sign (lab, id, TOKEN_ANY), flag_label (cases[i].flag));
    accept_calls (lab, id);
    g_assert_null (view (lab, id)->obstacle);
  }
  add (lab, "ten weeks", .details = "gestational_age=10+0;lot=L1");
  add (lab, "not asked for", { .fetus = "XX,+7" });
  g_assert_cmpint (view (lab, "ten weeks")->flags | view (lab, "not asked for")->flags, ==, 0);
  sign (lab, "high");
}

/* Somewhere between no trisomy and a full one lies a grey zone. */
static void
test_grey_zone (void)
{
  Lab *lab = lab_new ();
  for (int i = 1; i < 12; i++) {
    g_autofree char *id = g_strdup_printf ("S%d", i);
    add (lab, id, { .fetus = "XX,+18", .mosaic_share = 0.04 * i });
    if (view (lab, id)->analysis->risk[CHROM_18].call != CALL_GREY_ZONE)
      continue;
    assert_has (try_to_sign (lab, id, TOKEN_ANY), "Grey zone");
    accept_calls (lab, id);
    sign (lab, id);
    for (const char *const *word = IDS ("nconclusive", "counselling", "ultrasound", "diagnostic test"); *word;
         word++)
      assert_has (pdf_text (report_of (lab, id, 0)), *word);
    return;
  }
  g_assert_not_reached ();
}

static void
test_two_identifiers (void)
{
  Lab *lab = lab_new ();
  add (lab, "S", .details = "patient_name=");
  assert_has (try_to_sign (lab, "S", TOKEN_ANY), "two patient identifiers");
  correct (lab, "S", "date_of_birth=1995-02-03");
  sign (lab, "S");
}

static void
test_decisions (void)
{
  Lab *lab = lab_new ();
  add (lab, "S", TRISOMY_21);
  Verdict low = { TRUE, CALL_LOW_RISK };
  assert_refused (RULE, case_decide (lab->geneticist, "S", TOKEN_ANY, CHROM_21, low, " ", &error));
  assert_refused (RULE, case_decide (lab->geneticist, "S", TOKEN_ANY, 6, low, "not asked for", &error));
  assert_works (case_decide (lab->geneticist, "S", TOKEN_ANY, CHROM_18, low, NULL, &error));
  assert_has (try_to_sign (lab, "S", TOKEN_ANY), "flagged");

  assert_works (case_decide (lab->geneticist, "S", TOKEN_ANY, CHROM_21, low, "an internal reason", &error));
  g_assert_cmpint (view (lab, "S")->status, ==, CASE_READY);
  assert_works (case_decide (lab->geneticist, "S", TOKEN_ANY, CHROM_21, (Verdict){ 0 }, NULL, &error));
  g_assert_cmpint (view (lab, "S")->status, ==, CASE_TO_REVIEW);
  assert_works (case_decide (lab->geneticist, "S", TOKEN_ANY, ALL_CONDITIONS,
                             (Verdict){ TRUE, CALL_NO_CALL, REMEDY_REDRAW }, "an internal reason", &error));
  assert_works (case_comment (lab->geneticist, "S", "an internal note", &error));
  sign (lab, "S");
  assert_lacks (pdf_text (report_of (lab, "S", 0)), "internal");
  assert_has (exported (lab->system, EXPORT_JSON), "\"call\":\"high_risk\",\"decision\":\"no_call\"");
  assert_lacks (exported (lab->system, EXPORT_LIS), "_risk");
  assert_refused (RULE, case_decide (lab->geneticist, "S", TOKEN_ANY, CHROM_21, low, "too late", &error));
}

static void
test_stale_view (void)
{
  Lab *lab = lab_new ();
  add (lab, "S", TRISOMY_21);
  CaseView *shown = view (lab, "S");
  assert_works (case_comment (lab->manager, "S", "first thought", &error));
  assert_works (case_comment (lab->manager, "S", "second thought", &error));
  g_assert_cmpint (view (lab, "S")->token, ==, shown->token);
  g_assert_cmpint (view (lab, "S")->comments->len, ==, 1);
  g_assert_cmpstr (((Comment *) view (lab, "S")->comments->pdata[0])->text, ==, "second thought");

  assert_works (analyse_samples (lab->system, IDS ("S"), NULL, new_batch (), &error));
  assert_refused (STALE, case_accept (lab->geneticist, "S", shown->token, NULL, &error));
  assert_refused (STALE, case_correct (lab->geneticist, "S", shown->token, &shown->clinical, "why", &error));
  accept_calls (lab, "S");
  shown = view (lab, "S");
  assert_works (case_decide (open_as (lab->path, "geneticist"), "S", shown->token, CHROM_21,
                             (Verdict){ TRUE, CALL_LOW_RISK }, "another window", &error));
  assert_has (try_to_sign (lab, "S", shown->token), "has changed");
}

static void
test_void_decisions (void)
{
  Lab *lab = lab_new ();
  add (lab, "S", { .seed = 9, .fetus = "XX,+21" });
  double prior = view (lab, "S")->analysis->risk[CHROM_21].prior;
  accept_calls (lab, "S");
  correct (lab, "S", "maternal_age=42");
  g_assert_cmpint (view (lab, "S")->status, ==, CASE_TO_REVIEW);
  g_assert_cmpfloat (view (lab, "S")->analysis->risk[CHROM_21].prior, >, 5 * prior);

  accept_calls (lab, "S");
  import_one (lab, (Sample){ "same reads", { .seed = 9, .fetus = "XX,+21" } });
  g_assert_cmpint (view (lab, "S")->status, ==, CASE_TO_REVIEW);
}

static void
test_lots (void)
{
  Lab *lab = lab_new ();
  add (lab, "S", .details = "lot=L2");
  assert_refused (RULE, lot_accept (lab->manager, "L2", "", &error));
  assert_refused (NOT_FOUND, lot_accept (lab->manager, "L3", "compared", &error));
  assert_works (lot_accept (lab->manager, "L2", "compared", &error));
  g_assert_cmpint (worklist_count (lab->manager, &(WorklistQuery){ .show = SHOW_NEEDS_PERSON }, NULL), ==, 0);
  const LotRow *lot = keep_rows (lots_list (lab->manager, NULL))->pdata[0];
  g_assert_cmpstr (lot->accepted_by, ==, "Demo Manager");
}

static int
holds_of (Lab *lab, const char *run)
{
  g_autoptr (RunOverview) overview = run_overview (lab->geneticist, run, NULL);
  return overview->row.held ? overview->row.holds : 0;
}

static void
test_run_controls (void)
{
  Lab *lab = lab_new ();
  add (lab, "S");
  add (lab, "elsewhere", .details = "run=R2");
  add (lab, "clean", { .kind = SIM_NO_TEMPLATE, .reads = 500 }, "role=ntc");
  import_one (lab, (Sample){ "positive", TRISOMY_21, "role=run_control;outcome=T21" });
  g_assert_cmpint (holds_of (lab, "R1"), ==, 1 << HOLD_CONTROL_WAITING);
  add (lab, "negative", .details = "role=run_control");
  g_assert_cmpint (holds_of (lab, "R1"), ==, 0);
  assert_refused (RULE, run_release (lab->geneticist, "R1", "in advance", &error));
  assert_has (try_to_sign (lab, "negative", TOKEN_ANY), "not a case");

  add (lab, "missed", .details = "role=run_control;outcome=T21");
  g_assert_cmpint (holds_of (lab, "R1"), ==, 1 << HOLD_CONTROL_FAILED);
  assert_has (view (lab, "S")->obstacle, "held");
  assert_has (try_to_sign (lab, "S", TOKEN_ANY), "A run control failed");
  assert_refused (RULE, sign_run (lab->geneticist, "R1", PASSWORD, NULL, new_batch (), &error));
  sign (lab, "elsewhere");
  assert_refused (RULE, run_release (lab->geneticist, "R1", NULL, &error));
  assert_works (run_release (lab->geneticist, "R1", "the wrong tube was used", &error));
  g_assert_cmpint (holds_of (lab, "R1"), ==, 0);

  add (lab, "dirty", { .kind = SIM_NO_TEMPLATE, .reads = 4e5 }, "role=ntc");
  g_assert_cmpint (holds_of (lab, "R1"), ==, 1 << HOLD_CONTROL_FAILED | 1 << HOLD_NTC_READS);
  assert_works (run_release (lab->geneticist, "R1", "index hopping", &error));
  sign (lab, "S");
}

static void
test_run_limits_and_signing_together (void)
{
  Lab *lab = lab_new ();
  for (int i = 0; i < 11; i++) {
    g_autofree char *id = g_strdup_printf ("S%d", i);
    import_one (lab, (Sample){ id, { .reads = i < 8 ? 3e5 : READS } });
  }
  add (lab, "high", TRISOMY_21);
  accept_calls (lab, "high");
  g_assert_cmpint (holds_of (lab, "R1"), ==, 1 << HOLD_FEW_READS | 1 << HOLD_MANY_NO_CALLS);
  assert_works (run_release (lab->geneticist, "R1", "one plate failed", &error));
  Batch *batch = new_batch ();
  assert_works (sign_run (lab->geneticist, "R1", PASSWORD, NULL, batch, &error));
  g_assert_true (batch->done == 3 && !batch->problems);
  const RunRow *run = keep_rows (runs_list (lab->manager, NULL))->pdata[0];
  g_assert_true (run->n_cases == 12 && run->n_signed == 3 && run->n_ready == 1 && run->n_need_person == 8);
}

static void
test_fractions_that_read_high (void)
{
  Lab *lab = lab_new ();
  for (const char *const *id = IDS ("boy1", "boy2", "boy3"); *id; id++)
    add (lab, *id, MALE);
  add (lab, "girl");
  g_assert_cmpint (run_sql (lab->path, "SELECT count(fraction_excess) FROM cases"), ==, 3);
  run_sql (lab->path, "UPDATE cases SET fraction_excess = 7 WHERE sample_id = 'boy1'");
  g_assert_cmpint (holds_of (lab, "R1"), ==, 0);
  run_sql (lab->path, "UPDATE cases SET fraction_excess = 7 WHERE sample_id = 'boy2'");
  g_assert_cmpint (holds_of (lab, "R1"), ==, 1 << HOLD_FRACTIONS_READ_HIGH);
  assert_has (try_to_sign (lab, "girl", TOKEN_ANY), "read higher than Y");
}

static void
test_not_validated (void)
{
  Lab *lab = lab_new ();
  for (const char *const *id = IDS ("before", "after", "language"); *id; id++)
    add (lab, *id);
  g_autoptr (GBytes) draft = report_draft (lab->geneticist, "before", NULL);
  g_autofree char *draft_text = g_utf8_strdown (pdf_text (draft), -1);
  assert_has (draft_text, "draft");
  sign (lab, "before");
  assert_works (reference_approve (lab->manager, 0, &error));
  sign (lab, "after");
  set_policy (lab, "approved_languages=");
  sign (lab, "language");
  for (const char *const *id = IDS ("before", "after", "language"); *id; id++) {
    g_autofree char *text = g_utf8_strdown (pdf_text (report_of (lab, *id, 0)), -1);
    assert_holds (text, "not validated for clinical use", !g_str_equal (*id, "after"), *id);
    assert_has (text, "simulated");
  }
}

static void
test_policy_changed_since_analysis (void)
{
  Lab *lab = lab_new ();
  add (lab, "S");
  accept_calls (lab, "S");
  set_policy (lab, "min_fetal_fraction=0.2");
  assert_has (try_to_sign (lab, "S", TOKEN_ANY), "Analyse this sample again");
  assert_works (analyse_samples (lab->system, IDS ("S"), NULL, new_batch (), &error));
  assert_has (try_to_sign (lab, "S", TOKEN_ANY), "No call");
}

static void
test_message_for_the_patient (void)
{
  Lab *lab = lab_new ();
  add (lab, "S", TRISOMY_21);
  assert_refused (DENIED, case_set_message (lab->manager, "S", TOKEN_ANY, "Ring us", &error));
  assert_works (case_set_message (lab->geneticist, "S", TOKEN_ANY, "Void words", &error));
  correct (lab, "S", "maternal_age=41");
  g_assert_null (view (lab, "S")->message);

  gint64 token = view (lab, "S")->token;
  assert_works (case_set_message (lab->geneticist, "S", token, "Ring <b>us</b>", &error));
  assert_works (case_comment (lab->geneticist, "S", "Internal note", &error));
  assert_has (try_to_sign (lab, "S", token), "has changed");
  assert_has (try_to_sign (lab, "S", TOKEN_ANY), "flagged");
  accept_calls (lab, "S");
  sign (lab, "S");
  assert_has (pdf_text (report_of (lab, "S", 0)), "Ring <b>us</b>");
  assert_lacks (pdf_text (report_of (lab, "S", 0)), "Internal note");
  assert_refused (RULE, case_set_message (lab->geneticist, "S", TOKEN_ANY, "Too late", &error));
}

void
add_signing_tests (void)
{
  g_test_add_func ("/signing/policy-changed-since-analysis", test_policy_changed_since_analysis);
  g_test_add_func ("/signing/message-for-the-patient", test_message_for_the_patient);
  g_test_add_func ("/signing/flags", test_flags);
  g_test_add_func ("/signing/grey-zone", test_grey_zone);
  g_test_add_func ("/signing/two-identifiers", test_two_identifiers);
  g_test_add_func ("/signing/decisions", test_decisions);
  g_test_add_func ("/signing/stale-view", test_stale_view);
  g_test_add_func ("/signing/void-decisions", test_void_decisions);
  g_test_add_func ("/signing/lots", test_lots);
  g_test_add_func ("/signing/run-controls", test_run_controls);
  g_test_add_func ("/signing/run-limits-and-signing-together", test_run_limits_and_signing_together);
  g_test_add_func ("/signing/fractions-that-read-high", test_fractions_that_read_high);
  g_test_add_func ("/signing/not-validated", test_not_validated);
}
