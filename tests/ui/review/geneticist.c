/* A geneticist's day, in the real window. */
#include "ui/harness/drive.h"
#include "ui/harness/fixture.h"
#include "workflow/audit.h"
#include "workflow/case.h"
#include "workflow/demo/cases.h"
#include "workflow/policy.h"
#include "workflow/worklist.h"

static CaseView *
stored_case (Session *session, const char *sample_id)
{
  g_autoptr (GError) error = NULL;
  CaseView *view = case_open (session, sample_id, &error);
  g_assert_no_error (error);
  g_test_queue_destroy ((GDestroyNotify) case_view_free, view);
  return view;
}

static VerifiedReport *
verified (Session *session, const char *path)
{
  g_autoptr (GError) error = NULL;
  VerifiedReport *report = verify_report (session, path, &error);
  g_assert_no_error (error);
  g_test_queue_destroy ((GDestroyNotify) verified_report_free, report);
  return report;
}

static void
open_case (const char *sample_id)
{
  g_autofree char *action = g_strdup_printf ("win.open-sample('%s')", sample_id);
  drive_action (action);
}

static void
assert_summary_fits (void)
{
  GtkAdjustment *scroll =
      gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (drive_find ("summary_scroller")));
  g_assert_cmpfloat (gtk_adjustment_get_upper (scroll), <=, gtk_adjustment_get_page_size (scroll));
}

static void
sign_with (const char *password)
{
  drive_type ("Your password", password);
  drive_click ("Sign");
}

static void
test_case_to_signed_pdf (void)
{
  const char *project = fixture_demo ();
  drive_open (project);
  drive_expect (DEMO_PASSWORD);
  drive_check_screen ("sign-in");
  drive_sign_in ("geneticist", "not the password");
  g_assert_false (drive_shows ("SIM-T21"));
  drive_click ("Clinical geneticist");
  drive_check_screen ("worklist");

  drive_open_row ("SIM-T21");
  drive_expect ("PPV");
  drive_check_screen ("summary");
  assert_summary_fits ();
  g_assert_false (drive_has ("Sign…"));
  drive_type ("Your comment", "Raised along its <b>length</b>");
  drive_click ("Accept Calls");
  drive_action ("case.message");
  drive_type ("Message", "Please ring us");
  drive_click ("Save");
  drive_expect ("For the patient: “Please ring us”");
  drive_click ("Preview Report");
  drive_find ("Page of the document");
  drive_check_screen ("draft");

  drive_click ("Sign…");
  sign_with ("not the password");
  g_assert_true (drive_has ("Your password"));
  drive_check_screen ("sign");
  sign_with (DEMO_PASSWORD);
  drive_answer_chooser (test_scratch ("reports"), NULL);
  drive_click ("Save Report…");
  drive_expect ("Saved SIM-T21.pdf");

  Session *session = fixture_session (project, "manager");
  g_assert_cmpint (verified (session, test_scratch ("reports/SIM-T21.pdf"))->state, ==, REPORT_CURRENT);
  const Comment *comment = stored_case (session, "SIM-T21")->comments->pdata[0];
  g_assert_cmpstr (comment->text, ==, "Raised along its <b>length</b>");

  drive_click ("Summary");
  drive_action ("case.amend");
  drive_type ("Reason, which the next report prints", "Karyotype of the mother received");
  drive_click ("Amend");
  drive_action ("case.decide");
  drive_click ("Inconclusive");
  drive_choose ("Next step", "Refer");
  drive_click ("Record");
  drive_expect ("needs a reason");
  drive_type ("Reason", "The mother is a mosaic");
  drive_check_screen ("decide");
  drive_click ("Record");
  drive_expect ("Overridden");
  g_assert_false (drive_shows ("PPV"));
  drive_check_screen ("overridden");
  drive_click ("Sign…");
  drive_expect ("Next step: Refer");
  drive_expect ("Reason for the amendment: “Karyotype of the mother received”");
  sign_with (DEMO_PASSWORD);
  g_assert_cmpint (verified (session, test_scratch ("reports/SIM-T21.pdf"))->state, ==, REPORT_SUPERSEDED);

  drive_action ("case.withdraw");
  drive_type ("Reason, which the next report prints", "Tubes swapped");
  drive_click ("Withdraw");
  drive_action ("case.reassign");
  drive_type ("ID of the other sample", "SIM-T18");
  drive_type ("How the swap was found", "Labels");
  const char *other_patient = stored_case (session, "SIM-T18")->clinical.patient_id;
  drive_click ("Reassign");
  g_assert_cmpstr (stored_case (session, "SIM-T21")->clinical.patient_id, ==, other_patient);
  drive_click ("Report");
  drive_click ("Version 2: Withdrawn");
  drive_expect ("Tubes swapped");
  drive_click ("History");
  drive_expect ("The mother is a mosaic");
  drive_check_screen ("history");
}

static void
read_letter (void)
{
  drive_click ("Its Letter to the Clinician");
  const char *text = gtk_picture_get_alternative_text (GTK_PICTURE (drive_find ("Page of the document")));
  g_assert_nonnull (strstr (text, "clinician"));
  g_assert_null (strstr (text, "Non-invasive prenatal screening report"));
}

static void
test_letter_is_seen (void)
{
  fixture_open_as ("geneticist");
  open_case ("SIM-TUMOUR");
  drive_click ("Accept Calls");
  drive_click ("Preview Report");
  read_letter ();
  drive_check_screen ("letter");
  drive_click ("Sign…");
  drive_expect ("You also sign a letter");
  sign_with (DEMO_PASSWORD);
  drive_expect ("Version 1");
  read_letter ();

  open_case ("SIM-T21");
  drive_click ("Report");
  g_assert_false (drive_has ("Its Letter to the Clinician"));
}

static void
test_identifiers_come_first (void)
{
  fixture_open_as ("geneticist");
  open_case ("SIM-T21");
  g_assert_false (drive_has ("Add Missing Details…"));
  drive_action ("case.correct");
  drive_type ("Reason for the correction", "Not this patient’s");
  drive_type ("Patient name", "");
  drive_type ("Date of birth (such as 1990-12-31)", "");
  drive_click ("Save");
  drive_expect ("Add them before you decide");
  drive_click ("Add Missing Details…");
  drive_type ("Reason for the correction", "From the request form");
  drive_type ("Patient name", "Made-up Patient");
  drive_click ("Save");
  drive_expect ("Decide on it before signing");
}

static void
save_with_reason (void)
{
  drive_type ("Reason for the correction", "The sheet was wrong");
  drive_click ("Save");
}

static void
test_refiling (void)
{
  Session *session = fixture_session (fixture_open_as ("geneticist"), "manager");
  open_case ("SIM-T21");
  drive_action ("case.refile");
  save_with_reason ();
  drive_expect ("Nothing has been changed");
  drive_type ("Reagent lot", "L9");
  drive_check_screen ("refile");
  drive_click ("Save");
  drive_expect ("Refiled 1 sample");
  drive_expect ("L9");
  drive_click ("History");
  drive_expect ("The sheet was wrong");

  drive_keys ("Escape");
  drive_action ("win.show-run('DEMO-RUN-5')");
  drive_action ("project.refile-run");
  drive_type ("Run", "Renamed");
  save_with_reason ();
  drive_cell ("SIM-T21");
  g_assert_cmpstr (stored_case (session, "SIM-T18")->run, ==, "Renamed");
  g_assert_cmpstr (stored_case (session, "SIM-T21")->lot, ==, "L9");

  drive_action ("project.refile");
  drive_type ("Sample IDs, separated by commas", "SIM-T18, SIM-T13");
  drive_choose ("Role", sample_role_label (ROLE_RUN_CONTROL));
  drive_type ("Expected result (such as euploid or T21)", "T18");
  save_with_reason ();
  drive_expect ("This run is held");
  g_assert_cmpint (stored_case (session, "SIM-T13")->role, ==, ROLE_RUN_CONTROL);
}

static void
test_keyboard_review (void)
{
  const char *project = fixture_demo ();
  drive_open (project);
  drive_keys_text ("geneticist\n" DEMO_PASSWORD "\n");
  drive_keys ("ctrl+question");
  drive_expect ("Accept the computed calls");
  drive_check_screen ("shortcuts");
  drive_keys ("Escape Return");
  drive_expect ("1 of ");
  drive_keys ("alt+Down");
  drive_expect ("2 of ");
  drive_keys ("Escape Down Return");
  drive_expect ("3 of ");
  drive_keys ("ctrl+Return");
  drive_expect ("Ready for a geneticist to sign");

  /* SIM-TWINS-T21 matches too, and is listed first. */
  drive_keys ("Escape ctrl+f");
  drive_keys_text ("SIM-TWINS\n");
  drive_expect ("2 of 2");

  drive_keys ("Escape ctrl+f ctrl+a");
  drive_keys_text ("sim-t18\n");
  drive_keys ("alt+2 ctrl+m");
  drive_keys_text ("Seen");
  drive_keys ("ctrl+d alt+n");
  drive_keys_text ("Clotted tube\n");
  drive_keys ("ctrl+s");
  drive_keys_text (DEMO_PASSWORD "\n");
  drive_expect ("was signed by");

  const CaseView *view = stored_case (fixture_session (project, "manager"), "SIM-T18");
  g_assert_cmpint (view->status, ==, CASE_SIGNED);
  g_assert_cmpint (view->verdicts[CHROM_18].call, ==, CALL_NO_CALL);
  g_assert_cmpstr (view->reasons[CHROM_18], ==, "Clotted tube");
  g_assert_cmpstr (((const Comment *) view->comments->pdata[0])->text, ==, "Seen");
}

static void
test_changes_from_elsewhere (void)
{
  Session *elsewhere = fixture_session (fixture_open_as ("geneticist"), "geneticist");
  open_case ("SIM-T13");
  drive_action ("case.decide");
  g_assert_true (case_accept (elsewhere, "SIM-T13", TOKEN_ANY, NULL, NULL));
  drive_click ("Low risk");
  drive_type ("Reason", "Decided on an old view");
  drive_click ("Record");
  drive_expect ("changed since");
  drive_click ("Cancel");
  drive_expect ("Accepted");
  g_assert_cmpint (stored_case (elsewhere, "SIM-T13")->verdicts[CHROM_13].call, ==, CALL_HIGH_RISK);

  drive_action ("case.correct");
  drive_type ("Reason for the correction", "Dating scan");
  drive_type ("Gestational age (such as 12+3)", "99+1");
  drive_click ("Save");
  drive_expect ("is not a gestational age");
  drive_check_screen ("correct");
  drive_type ("Gestational age (such as 12+3)", "13+2");
  drive_click ("Save");
  drive_expect ("13 weeks, 2 days");
  g_assert_false (drive_shows ("Accepted"));
}

static void
test_lock (void)
{
  Session *manager = fixture_session (fixture_open_as ("geneticist"), "manager");
  open_case ("SIM-REDRAW");
  drive_click ("Compare");
  drive_expect ("SIM-FIRST-DRAW");
  drive_check_screen ("repeats");
  drive_action ("case.decide");
  drive_type ("Remark (optional)", "Half a thought");

  g_assert_true (policy_set (manager, (const char *const[]){ "idle_minutes=5", NULL }, NULL));
  drive_pass_time (6);
  drive_expect ("Locked");
  g_assert_false (drive_shows ("SIM-"));
  drive_check_screen ("locked");
  g_assert_true (policy_set (manager, (const char *const[]){ "idle_minutes=0", NULL }, NULL));
  drive_keys_text (DEMO_PASSWORD "\n");
  drive_expect ("Half a thought");

  drive_keys ("Escape");
  drive_action ("main.lock");
  drive_click ("Genetic counsellor");
  drive_expect ("SIM-SIGNED-T21");
  g_assert_false (drive_shows ("SIM-REDRAW") || drive_has ("Add Files…"));
  drive_check_screen ("counsellor-list");
  drive_open_row ("SIM-SIGNED-T21");
  g_assert_false (drive_has ("Summary") || drive_has ("Sign…"));
}

static void
test_sign_run (void)
{
  Session *session = fixture_session (fixture_open_as ("geneticist"), "manager");
  const char *run = stored_case (session, "SIM-LOW-RISK")->run;
  drive_click (run);
  drive_check_screen ("run");
  drive_click ("Sign Low-Risk Cases…");
  drive_expect ("SIM-LOW-RISK");
  g_assert_false (drive_shows ("SIM-T21"));
  drive_check_screen ("sign-run");
  sign_with (DEMO_PASSWORD);
  g_autoptr (GPtrArray) rows = worklist_rows (session, &(WorklistQuery){ .run = run }, NULL);
  g_assert_cmpuint (rows->len, >, 10);
  for (guint i = 0; i < rows->len; i++) {
    const WorklistRow *row = rows->pdata[i];
    g_assert_cmpint (row->status, ==, row->flags ? CASE_TO_REVIEW : CASE_SIGNED);
  }
}

static void
test_every_summary (void)
{
  Session *manager = fixture_session (fixture_open_as ("geneticist"), "manager");
  for (const DemoCase *item = demo_cases; item->sample_id; item++) {
    open_case (item->sample_id);
    drive_check_screen (item->sample_id);
    assert_summary_fits ();
  }
  open_case ("SIM-XXY");
  drive_expect ("Klinefelter");
  g_assert_true (policy_set (manager, (const char *const[]){ "sex_locked=on", NULL }, NULL));
  drive_expect ("Low risk for all");
  g_assert_false (drive_shows ("XXY (") || drive_shows ("Male"));

  open_case ("SIM-BLANK-7");
  drive_expect ("gets no report");
  g_assert_false (drive_has ("Accept Calls") || drive_has ("Sign…"));
  drive_check_screen ("run-control");
}

static void
test_second_failure (void)
{
  Session *session = fixture_session (fixture_open_as ("geneticist"), "geneticist");
  open_case ("SIM-LOW-FF");
  drive_expect ("A new sample in two weeks");

  const Clinical *patient = &stored_case (session, "SIM-FIRST-DRAW")->clinical;
  g_assert_true (case_correct (session, "SIM-LOW-FF", TOKEN_ANY, patient, "Same patient", NULL));
  g_assert_true (case_link_repeat (session, "SIM-LOW-FF", "SIM-FIRST-DRAW", NULL));
  drive_expect ("refer, rather than draw blood again");
  g_assert_false (drive_shows ("A new sample in two weeks"));
  drive_check_screen ("second-failure");
  assert_summary_fits ();
}

static void
assert_listed_before (const char *first, const char *second)
{
  graphene_rect_t above, below;
  GtkWidget *window = GTK_WIDGET (drive_top_window ());
  g_assert_true (gtk_widget_compute_bounds (drive_cell (first), window, &above));
  g_assert_true (gtk_widget_compute_bounds (drive_cell (second), window, &below));
  g_assert_cmpfloat (above.origin.y, <, below.origin.y);
}

static void
test_worklist (void)
{
  fixture_open_as ("geneticist");
  drive_type ("Search", "run-5");
  drive_keys ("ctrl+f Down");
  assert_listed_before ("SIM-T21", "SIM-DONOR-EGG");
  drive_action ("worklist.sort(0)");
  assert_listed_before ("SIM-DONOR-EGG", "SIM-T21");
  drive_action ("worklist.sort(0)");
  assert_listed_before ("SIM-T21", "SIM-T18");

  drive_type ("Search", "past-t21");
  drive_expect ("No Case Matches");
  drive_check_screen ("no-match");
  drive_click ("Search All Cases");
  drive_open_row ("SIM-PAST-T21");
  drive_expect ("1 of 1");
  g_assert_false (drive_has ("Accept Calls") || drive_has ("Sign…"));
  drive_check_screen ("signed");
}

int
main (int argc, char **argv)
{
  drive_init (&argc, &argv);
  g_test_add_func ("/geneticist/letter-is-seen", test_letter_is_seen);
  g_test_add_func ("/geneticist/identifiers-come-first", test_identifiers_come_first);
  g_test_add_func ("/geneticist/refiling", test_refiling);
  g_test_add_func ("/geneticist/case-to-signed-pdf", test_case_to_signed_pdf);
  g_test_add_func ("/geneticist/keyboard", test_keyboard_review);
  g_test_add_func ("/geneticist/changes-from-elsewhere", test_changes_from_elsewhere);
  g_test_add_func ("/geneticist/worklist", test_worklist);
  g_test_add_func ("/geneticist/lock", test_lock);
  g_test_add_func ("/geneticist/sign-run", test_sign_run);
  g_test_add_func ("/geneticist/second-failure", test_second_failure);
  g_test_add_func ("/geneticist/every-summary", test_every_summary);
  return g_test_run ();
}
