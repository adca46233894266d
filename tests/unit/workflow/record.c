/* What is kept: signed reports, the audit trail and backups. */
#include "laboratory.h"

#include <glib/gstdio.h>

#include "project/trail.h"
#include "workflow/backup.h"

static VerifiedReport *
check_pdf (Lab *lab, GBytes *pdf, GError **error)
{
  write_bytes (test_scratch ("checked.pdf"), pdf);
  VerifiedReport *verified = verify_report (lab->system, test_scratch ("checked.pdf"), error);
  g_test_queue_destroy ((GDestroyNotify) verified_report_free, verified);
  return verified;
}

static Lab *
lab_with_a_report (void)
{
  Lab *lab = lab_new ();
  add (lab, "S");
  sign (lab, "S");
  return lab;
}

static void
test_amendment (void)
{
  Lab *lab = lab_with_a_report ();
  GBytes *first = report_of (lab, "S", 1);
  g_assert_cmpint (check_pdf (lab, first, NULL)->state, ==, REPORT_CURRENT);
  assert_has (exported (lab->system, EXPORT_LIS), "P-S");

  correct (lab, "S", "maternal_age=41");
  g_assert_cmpint (view (lab, "S")->status, ==, CASE_TO_AMEND);
  assert_lacks (exported (lab->system, EXPORT_LIS), "P-S");
  g_autoptr (CounsellingView) told = counselling_open (lab->counsellor, "S", NULL);
  g_assert_true (told->amendment_pending && told->result.clinical->maternal_age == 30);
  sign (lab, "S");

  g_auto (GStrv) paths = NULL;
  assert_works (
      export_reports (lab->manager, NULL, test_scratch ("out"), NULL, new_batch (), &paths, &error));
  g_assert_cmpstrv (paths, IDS (test_scratch ("out/S-v2.pdf")));
  assert_has (pdf_text (file_bytes (paths[0])), "replaces version 1");
  assert_has (pdf_text (file_bytes (paths[0])), "the form was misread");
  g_assert_true (g_bytes_equal (first, report_of (lab, "S", 1)));
  g_assert_cmpint (check_pdf (lab, first, NULL)->state, ==, REPORT_SUPERSEDED);
  assert_refused (DENIED, export_report_pdf (lab->counsellor, "S", 1, &error));
  assert_verifies (lab->system);
}

static void
test_namesake_keeps_its_file (void)
{
  Lab *lab = lab_with_a_report ();
  import_one (lab, (Sample){ "S-v2" });
  assert_works (report_amend (lab->geneticist, "S", TOKEN_ANY, "reissued", &error));
  sign (lab, "S");
  g_auto (GStrv) paths = NULL;
  assert_works (export_reports (lab->manager, &(Selection){ IDS ("S") }, test_scratch ("out"), NULL,
                                new_batch (), &paths, &error));
  g_assert_cmpstr (paths[0], !=, test_scratch ("out/S-v2.pdf"));
}

static void
test_reanalysis_changes_the_call (void)
{
  Lab *lab = lab_with_a_report ();
  set_policy (lab, "min_fetal_fraction=0.2");
  assert_works (analyse_samples (lab->system, IDS ("S"), NULL, new_batch (), &error));
  g_assert_cmpint (view (lab, "S")->status, ==, CASE_TO_AMEND);
  assert_has (try_to_sign (lab, "S", TOKEN_ANY), "open an amendment");
  assert_refused (RULE, report_amend (lab->geneticist, "S", TOKEN_ANY, "", &error));
  assert_works (report_amend (lab->geneticist, "S", TOKEN_ANY, "a new floor", &error));
  assert_has (try_to_sign (lab, "S", TOKEN_ANY), "flagged");
}

static void
test_sample_swap (void)
{
  Lab *lab = lab_with_a_report ();
  add (lab, "T", TRISOMY_21, "maternal_age=40");
  GBytes *first = report_of (lab, "S", 1);
  assert_refused (RULE, case_reassign (lab->geneticist, "S", "T", "tubes swapped", &error));
  assert_refused (RULE,
                  case_correct (lab->geneticist, "S", TOKEN_ANY, &view (lab, "T")->clinical, "why", &error));
  assert_refused (DENIED,
                  case_correct (lab->manager, "T", TOKEN_ANY, &view (lab, "S")->clinical, "why", &error));
  assert_works (report_withdraw (lab->geneticist, "S", TOKEN_ANY, "tubes swapped", &error));
  g_assert_cmpint (check_pdf (lab, first, NULL)->state, ==, REPORT_WITHDRAWN);
  assert_has (try_to_sign (lab, "S", TOKEN_ANY), "withdrawn");
  assert_has (exported (lab->system, EXPORT_JSON), "\"withdrawn\"");
  assert_lacks (exported (lab->system, EXPORT_LIS), "P-S");
  assert_refused (RULE, counselling_handout (lab->counsellor, "S", &error));
  Batch *batch = new_batch ();
  assert_works (export_reports (lab->manager, &(Selection){ IDS ("S") }, test_scratch ("out"), NULL, batch,
                                NULL, &error));
  assert_has (batch->problems[0], "withdrawn");

  assert_works (case_reassign (lab->geneticist, "S", "T", "tubes swapped", &error));
  g_assert_cmpstr (view (lab, "S")->clinical.patient_id, ==, "P-T");
  g_assert_cmpfloat (view (lab, "T")->clinical.maternal_age, ==, 30);
  g_assert_cmpint (view (lab, "S")->flags + view (lab, "S")->repeats->len, ==, 0);
  g_autoptr (CounsellingView) told = counselling_open (lab->counsellor, "S", NULL);
  g_assert_true (told->report.state == REPORT_WITHDRAWN && !told->result.analysis);
  g_assert_cmpstr (told->result.clinical->patient_id, ==, "P-S");
  accept_calls (lab, "S");
  sign (lab, "S");
  assert_has (pdf_text (report_of (lab, "S", 2)), "P-T");
  assert_verifies (lab->system);
}

static void
test_countersignature (void)
{
  Lab *lab = lab_with_a_report ();
  GBytes *before = report_of (lab, "S", 0);
  Batch *batch = new_batch ();
  assert_works (reports_countersign (lab->manager, IDS ("S", "S"), PASSWORD, NULL, batch, &error));
  g_assert_true (batch->done == 1 && batch->skipped == 1);
  GBytes *after = report_of (lab, "S", 0);
  gsize size = g_bytes_get_size (before);
  g_assert_cmpmem (g_bytes_get_data (after, NULL), size, g_bytes_get_data (before, NULL), size);
  g_assert_cmpstr (check_pdf (lab, after, NULL)->countersigned_by, ==, "Demo Manager");
  g_assert_null (check_pdf (lab, before, NULL)->countersigned_by);

  size = g_bytes_get_size (after);
  for (int i = 0; i < 40; i++) {
    guint8 *changed = g_memdup2 (g_bytes_get_data (after, NULL), size);
    changed[(size - 1) * i / 39] ^= 1;
    g_autoptr (GBytes) forged = g_bytes_new_take (changed, size);
    assert_refused (DAMAGED, check_pdf (lab, forged, &error));
  }
}

static void
test_report_of_another_project (void)
{
  Lab *lab = lab_with_a_report ();
  Lab other = { .system = session_create (test_scratch ("other.chorion"), NULL, NULL, NULL) };
  assert_refused (DAMAGED, check_pdf (&other, report_of (lab, "S", 0), &error));
  session_unref (other.system);
}

static const char *
tampered_copy (Lab *lab, const char *sql)
{
  const char *path = test_scratch ("tampered.chorion");
  write_bytes (path, file_bytes (lab->path));
  run_sql (path, "DROP TRIGGER audit_is_not_changed; DROP TRIGGER audit_is_not_shortened; DROP TRIGGER "
                 "report_is_not_changed");
  run_sql (path, sql);
  return path;
}

static void
test_tampering (void)
{
  static const char *const changes[] = {
    "UPDATE audit SET user = 'somebody' WHERE id = 3",
    "UPDATE audit SET time = time + 1 WHERE id = (SELECT max(id) FROM audit)",
    "DELETE FROM audit WHERE action = 'sign_in'",
    "DELETE FROM audit WHERE action = 'sign'",
    "UPDATE verdicts SET call = 3",
    "UPDATE users SET role = 1",
    "UPDATE counts SET data = zeroblob(9) WHERE id = 1",
    "UPDATE report_files SET data = zeroblob(9)",
    "DELETE FROM profiles",
    "UPDATE cases SET gravity = 0 WHERE report IS NOT NULL",
    "UPDATE cases SET patient_name = 'Another' WHERE report IS NOT NULL",
    "UPDATE cases SET patient_key = 'other' WHERE report IS NOT NULL",
    "DELETE FROM cases WHERE report IS NOT NULL",
    "INSERT INTO activations VALUES (NULL, 1, 1, 'nobody', 1)",
    "UPDATE secrets SET sealed_key = (SELECT sealed_key FROM secrets WHERE login = 'manager')",
    "DELETE FROM secrets WHERE login = 'counsellor'",
    "CREATE TRIGGER added AFTER INSERT ON verdicts BEGIN UPDATE verdicts SET call = 1; END",
  };
  Lab *lab = lab_with_a_report ();
  Verification verification;
  for (gsize i = 0; i < G_N_ELEMENTS (changes); i++) {
    g_autoptr (Session) session = session_open (tampered_copy (lab, changes[i]), NULL);
    assert_refused (DAMAGED, verify_project (session, NULL, &verification, &error));
  }
}

static void
test_changed_records_are_not_used (void)
{
  Lab *lab = lab_new ();
  add (lab, "S", TRISOMY_21);
  add (lab, "T");
  run_sql (lab->path, "UPDATE analyses SET high = 0; UPDATE profiles SET crc = crc + 1 WHERE id = 2");
  assert_has (try_to_sign (lab, "S", TOKEN_ANY), "has been changed");
  assert_refused (DAMAGED, case_open (lab->geneticist, "T", &error));
}

static void
test_added_trigger_does_not_run (void)
{
  Lab *lab = lab_new ();
  add (lab, "S", TRISOMY_21);
  run_sql (lab->path,
           "CREATE TRIGGER added AFTER INSERT ON verdicts BEGIN UPDATE verdicts SET call = 1; END");
  accept_calls (lab, "S");
  g_assert_cmpint (view (lab, "S")->verdicts[CHROM_21].call, ==, CALL_HIGH_RISK);
}

/* A trail that is replayed with one entry changed is a sound chain, but not the one that the report names. */
static void
test_rewritten_trail (void)
{
  Lab *lab = lab_with_a_report ();
  const char *path = tampered_copy (lab, "UPDATE audit SET user = 'somebody' WHERE id = 3");
  g_autoptr (Project) project = project_new (path);
  g_autoptr (Db) db = db_begin (project, DB_WRITE);
  g_autofree char *hash = NULL;
  for (gint64 id = 1; id <= db_last_id (db, "audit"); id++) {
    auto_row StoredEntry *entry = db_get (db, &audit_table, id);
    g_autofree char *previous = hash;
    hash = trail_entry_hash (entry, previous);
    db_run (db, "UPDATE audit SET hash = ? WHERE id = ?", hash, id);
  }
  gint64 n;
  assert_works (db_commit (db, &error) && trail_verify (project, NULL, &n, &error));
  g_autoptr (GError) refusal = NULL;
  g_assert_false (verify_project (open_as (path, NULL), NULL, &(Verification){ 0 }, &refusal));
  assert_has (refusal->message, "rewritten");
}

static void
test_viewing_and_exporting_are_logged (void)
{
  Lab *lab = lab_with_a_report ();
  gint64 revision = session_revision (lab->system);
  view (lab, "S");
  view (lab, "S");
  counselling_view_free (counselling_open (lab->counsellor, "S", NULL));
  assert_works (export_reports (lab->manager, NULL, test_scratch ("out"), NULL, new_batch (), NULL, &error));
  exported (lab->system, EXPORT_CSV);
  g_assert_cmpint (session_revision (lab->system), ==, revision);

  g_autoptr (GOutputStream) out = g_memory_output_stream_new_resizable ();
  assert_works (export_audit (lab->manager, out, &error) &&
                g_output_stream_write_all (out, "", 1, NULL, NULL, &error));
  const char *trail = g_memory_output_stream_get_data (G_MEMORY_OUTPUT_STREAM (out));
  for (const char *const *line =
           IDS ("geneticist,view,S", "counsellor,view,S", "manager,export,S", "csv: all cases");
       *line; line++)
    assert_has (trail, *line);
  assert_lacks (trail, "Patient");
  g_assert_cmpint (audit_count (lab->manager, &(AuditQuery){ "S", "view" }, NULL), ==, 2);
}

static void
test_backup_and_restore (void)
{
  Lab *lab = lab_with_a_report ();
  const char *backup = test_scratch ("backup.chorion");
  assert_works (backup_create (lab->manager, backup, NULL, &error));
  assert_refused (STORAGE, backup_create (lab->manager, backup, NULL, &error));
  GBytes *before = file_bytes (backup);
  assert_refused (STORAGE, backup_restore (backup, lab->path, NULL, &error));
  Lab restored = { .manager = backup_restore (backup, test_scratch ("restored.chorion"), NULL, NULL) };
  g_assert_true (g_bytes_equal (report_of (&restored, "S", 0), report_of (lab, "S", 0)));
  session_unref (restored.manager);
  g_assert_true (g_bytes_equal (before, file_bytes (backup)));
  GStatBuf status;
  g_assert_no_errno (g_stat (backup, &status));
  g_assert_cmpint (status.st_mode & 0777, ==, 0600);

  assert_refused (DAMAGED, backup_restore (tampered_copy (lab, "DELETE FROM verdicts"),
                                           test_scratch ("no.chorion"), NULL, &error));
  g_assert_false (g_file_test (test_scratch ("no.chorion"), G_FILE_TEST_EXISTS));
}

void
add_record_tests (void)
{
  g_test_add_func ("/record/namesake-keeps-its-file", test_namesake_keeps_its_file);
  g_test_add_func ("/record/amendment", test_amendment);
  g_test_add_func ("/record/reanalysis-changes-the-call", test_reanalysis_changes_the_call);
  g_test_add_func ("/record/sample-swap", test_sample_swap);
  g_test_add_func ("/record/countersignature", test_countersignature);
  g_test_add_func ("/record/report-of-another-project", test_report_of_another_project);
  g_test_add_func ("/record/tampering", test_tampering);
  g_test_add_func ("/record/changed-records-are-not-used", test_changed_records_are_not_used);
  g_test_add_func ("/record/added-trigger-does-not-run", test_added_trigger_does_not_run);
  g_test_add_func ("/record/rewritten-trail", test_rewritten_trail);
  g_test_add_func ("/record/viewing-and-exporting-are-logged", test_viewing_and_exporting_are_logged);
  g_test_add_func ("/record/backup-and-restore", test_backup_and_restore);
}
