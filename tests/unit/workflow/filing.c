/* Correcting a sample's role, run and lot. */
#include "laboratory.h"

#include "workflow/filing.h"

static Batch *
refile (Session *session, const char *id, const char *assignment, GError **error)
{
  Batch *batch = new_batch ();
  return samples_refile (session, &(Selection){ IDS (id) }, IDS (assignment), "mistyped", batch, error)
             ? batch
             : NULL;
}

static ProjectState
state_of (Session *session)
{
  ProjectState state;
  assert_works (session_state (session, &state, &error));
  return state;
}

static void
test_lot_of_a_run (void)
{
  Lab *lab = lab_new ();
  add (lab, "S", .details = "lot=LI");
  add (lab, "T", .details = "lot=LI");
  g_assert_cmpint (view (lab, "S")->flags, ==, 1 << FLAG_NEW_LOT);
  const Selection run = { .run = "R1" };
  Batch *batch = new_batch ();
  assert_refused (DENIED, samples_refile (lab->system, &run, IDS ("lot=L1"), "mistyped", batch, &error));
  assert_refused (RULE, samples_refile (lab->manager, &run, IDS ("lot=L1"), " ", batch, &error));
  assert_refused (USAGE, samples_refile (lab->manager, &run, IDS ("lot=L1", "file=x"), "why", batch, &error));
  assert_works (samples_refile (lab->manager, &run, IDS ("lot=L1"), "mistyped", batch, &error));
  g_assert_cmpint (batch->done, ==, 2);
  g_assert_cmpint (view (lab, "T")->flags, ==, 0);
  g_assert_cmpint (keep_rows (lots_list (lab->manager, NULL))->len, ==, 1);

  /* The sheet with the slip does not undo it, and the corrected sheet is taken too. */
  assert_works (import_some (lab->system, &(Sample){ "S", .details = "lot=LI" }, 1, batch, &error));
  assert_has (batch->notes[0], "keeps its corrections (lot)");
  import_one (lab, (Sample){ "S", .details = "lot=L1" });
  g_assert_cmpstr (view (lab, "S")->lot, ==, "L1");
  assert_verifies (lab->system);
}

static void
test_signed_case (void)
{
  Lab *lab = lab_new ();
  add (lab, "S");
  add (lab, "T");
  sign (lab, "S");
  GBytes *report = report_of (lab, "S", 0);
  assert_refused (RULE, samples_refile (lab->geneticist, &(Selection){ IDS ("T", "S") }, IDS ("role=control"),
                                        "mistyped", new_batch (), &error));
  g_assert_cmpint (view (lab, "T")->role, ==, ROLE_CASE);
  assert_works (refile (lab->manager, "S", "run=R2", &error));
  g_assert_cmpint (worklist_count (lab->manager, &(WorklistQuery){ "R2", .show = SHOW_SIGNED }, NULL), ==, 1);
  g_assert_true (view (lab, "S")->status == CASE_SIGNED && g_bytes_equal (report, report_of (lab, "S", 0)));
  assert_verifies (lab->system);
}

static void
test_control_that_is_a_case (void)
{
  Lab *lab = lab_new ();
  assert_has (refile (lab->manager, "control3", "role=case", NULL)->notes[0], "train another");
  g_assert_cmpint (state_of (lab->system).n_untrained, ==, 1);
  Batch *batch = new_batch ();
  assert_works (analyse_samples (lab->system, NULL, NULL, batch, &error));
  assert_has (batch->problems[0], "are in the reference");

  train (lab);
  assert_works (reference_approve (lab->manager, 0, &error));
  ProjectState state = state_of (lab->system);
  g_assert_true (state.n_untrained == 0 && state.n_controls == N_CONTROLS - 1);
  assert_works (analyse_samples (lab->system, NULL, NULL, new_batch (), &error));
  g_assert_cmpint (view (lab, "control3")->reference, ==, 2);
  assert_verifies (lab->system);
}

static void
test_holds (void)
{
  Lab *lab = lab_new ();
  add (lab, "elsewhere", TRISOMY_21, "role=run_control;run=R2");
  add (lab, "C", TRISOMY_21, "role=run_control");
  add (lab, "S");
  assert_refused (DENIED, refile (lab->manager, "S", "run=R3", &error));
  assert_refused (DENIED, refile (lab->manager, "C", "expected=T21", &error));
  assert_works (run_release (lab->geneticist, "R1", "the wrong vial", &error));
  g_assert_null (view (lab, "S")->obstacle);

  /* The release knew nothing of a failed control that joins the run later. */
  assert_works (refile (lab->geneticist, "elsewhere", "run=R1", &error));
  assert_has (view (lab, "S")->obstacle, "is held");
  assert_works (refile (lab->geneticist, "elsewhere", "expected=T21", &error));
  sign (lab, "S");
  assert_verifies (lab->system);
}

static void
test_project_of_version_1 (void)
{
  const char *path = test_scratch ("old.chorion");
  g_autoptr (Session) session = session_create (path, NULL, NULL, NULL);
  assert_works (import_some (session, &(Sample){ "S", .details = "lot=L9" }, 1, new_batch (), &error));
  run_sql (path,
           "DROP TABLE refilings; DROP INDEX cases_by_lot; ALTER TABLE users DROP key_digest;"
           "ALTER TABLE cases DROP lot; ALTER TABLE cases DROP instrument; ALTER TABLE cases DROP expected;"
           "ALTER TABLE cases DROP fraction_excess; ALTER TABLE analyses DROP fraction_excess;"
           "CREATE INDEX samples_by_role ON samples (role, run);"
           "CREATE INDEX samples_by_lot ON samples (lot, imported); PRAGMA user_version = 1");
  Session *opened = open_as (path, NULL);
  assert_verifies (opened);
  g_assert_cmpstr (((LotRow *) keep_rows (lots_list (opened, NULL))->pdata[0])->name, ==, "L9");
  assert_works (refile (opened, "S", "role=control", &error));
  g_assert_cmpint (state_of (opened).n_controls, ==, 1);
}

void
add_filing_tests (void)
{
  g_test_add_func ("/filing/lot-of-a-run", test_lot_of_a_run);
  g_test_add_func ("/filing/signed-case", test_signed_case);
  g_test_add_func ("/filing/control-that-is-a-case", test_control_that_is_a_case);
  g_test_add_func ("/filing/holds", test_holds);
  g_test_add_func ("/filing/project-of-version-1", test_project_of_version_1);
}
