/* Failed writes, several users at once, and files that cannot be used. */
#include "laboratory.h"

#include <glib/gstdio.h>
#include <sys/fsuid.h>

#include "faulty-disk.h"
#include "project/file.h"
#include "project/trail.h"
#include "workflow/backup.h"
#include "workflow/roster.h"
#include "workflow/stored.h"

typedef gboolean (*Step) (Session *session, GError **error);

/* Fails each write of `step` in turn, each time on the project as the last failure left it. The three kinds
 * of fault take turns; with -m slow, each write meets all three. `progress` counts what the step stores. */
static void
fail_every_write (const char *path, const char *login, Step step, const char *progress, int whole)
{
  g_autoptr (Session) session = session_open (path, NULL);
  if (login)
    assert_works (session_sign_in (session, login, PASSWORD, &error));
  gint64 before = run_sql (path, progress);
  int attempts = 0;
  for (int n = 1, turns = g_test_slow () ? N_FAULTS : 1;; n += ++attempts % turns == 0) {
    g_autoptr (GError) fault = NULL;
    gint64 revision = session_revision (session);
    faulty_disk_arm (attempts % N_FAULTS, n);
    gboolean worked = step (session, &fault);
    int writes = faulty_disk_disarm ();
    if (worked) {
      g_assert_cmpint (writes, <, n);
      break;
    }
    g_assert_error (fault, CHORION_ERROR, CHORION_ERROR_STORAGE);
    g_assert_cmpint (run_sql (path, "SELECT integrity_check = 'ok' FROM pragma_integrity_check"), ==, 1);
    g_assert_cmpint (run_sql (path, progress), ==, before);
    assert_verifies (session);
    /* An earlier transaction of the step went through: the next has its own writes to fail. */
    if (session_revision (session) != revision)
      n = 0, attempts = turns - 1;
  }
  g_assert_cmpint (attempts, >, 10);
  g_assert_cmpint (run_sql (path, progress), ==, before + whole);
  assert_verifies (session);
}

static gboolean
import_step (Session *session, GError **error)
{
  g_auto (Batch) batch = { 0 };
  return import_some (session, (Sample[]){ { "S" }, { "T" } }, 2, &batch, error);
}

static gboolean
analyse_step (Session *session, GError **error)
{
  g_auto (Batch) batch = { 0 };
  return analyse_samples (session, NULL, NULL, &batch, error);
}

static gboolean
sign_step (Session *session, GError **error)
{
  g_auto (Batch) batch = { 0 };
  return sign_cases (session, &(SignRequest){ "S" }, 1, PASSWORD, NULL, &batch, error);
}

/* Training writes only at its end, so the models are fitted once. */
static const Reference *fitted;

static gboolean
train_step (Session *session, GError **error)
{
  g_autoptr (Roster) roster = roster_load (session, ROSTER_TRAINING, error);
  return roster && reference_store (session, (StoredReference){ .software = "test" }, fitted, roster, error);
}

static void
test_failed_writes (void)
{
  Lab *lab = lab_new ();
  fail_every_write (lab->path, NULL, import_step, "SELECT count(*) FROM counts", 2);
  fail_every_write (lab->path, NULL, analyse_step, "SELECT count(*) FROM analyses", 2);
  fail_every_write (lab->path, "geneticist", sign_step, "SELECT count(*) FROM reports", 1);
}

static void
test_failed_training (void)
{
  Lab *lab = lab_new ();
  g_autoptr (Reference) reference = reference_load (lab->system, 1, NULL);
  fitted = reference;
  fail_every_write (lab->path, NULL, train_step, "SELECT count(*) FROM reference_models", 1);
}

static void
test_failed_migration (void)
{
  const char *path = test_scratch ("old.chorion");
  session_unref (session_create (path, NULL, NULL, NULL));
  GBytes *old = file_bytes (path);
  g_auto (GStrv) migrations = project_migrations ();
  int version = g_strv_length (migrations);
  migrations = g_renew (char *, migrations, version + 2);
  migrations[version] =
      g_strdup ("ALTER TABLE project ADD COLUMN later TEXT; CREATE TABLE later (id INTEGER PRIMARY KEY)");
  migrations[version + 1] = NULL;
  g_autofree char *backup = g_strdup_printf ("%s.v%d.backup", path, version);

  g_autoptr (Project) project = NULL;
  for (int n = 1; !project; n++) {
    g_unlink (backup);
    faulty_disk_arm (n % N_FAULTS, n);
    project = project_open_with (path, (const char *const *) migrations, NULL);
    faulty_disk_disarm ();
    g_assert_cmpint (run_sql (path, "PRAGMA user_version"), ==, version + (project != NULL));
    g_assert_true (project || g_bytes_equal (old, file_bytes (path)));
  }
  gint64 n_entries;
  assert_works (trail_verify (project, NULL, &n_entries, &error));
  assert_verifies (open_as (backup, NULL));
}

static void
assert_refused_untouched (const char *path, const char *words)
{
  GBytes *before = file_bytes (path);
  g_autoptr (GError) error = NULL;
  g_autoptr (Session) session = session_open (path, &error);
  g_assert_false (session && verify_project (session, NULL, &(Verification){ 0 }, &error));
  assert_has (error->message, path);
  assert_has (error->message, words);
  g_assert_true (g_bytes_equal (before, file_bytes (path)));
}

static void
test_replaced_while_open (void)
{
  Lab *lab = lab_new ();
  write_bytes (lab->path, file_bytes (lab->path));
  g_autoptr (Project) project = project_new (lab->path);
  g_autoptr (Db) writing = db_begin (project, DB_WRITE);
  db_run_script (writing, "PRAGMA cache_size = 1; UPDATE cases SET search = hex(zeroblob(99999))");
  for (int i = 0; i < 2; i++)
    assert_refused (STORAGE, users_list (lab->manager, &error));
  assert_works (db_commit (writing, &error));
}

static void
test_unusable_files (void)
{
  Lab *lab = lab_new ();
  const char *path = test_scratch ("unusable.chorion");
  assert_refused (NOT_FOUND, session_open (path, &error));
  g_assert_false (g_file_test (path, G_FILE_TEST_EXISTS));
  assert_refused_untouched (test_write ("empty.chorion", ""), "not a Chorion project");
  assert_refused_untouched (test_write ("sheet.csv", "sample_id,file\nS,s.bam\n"), "not a Chorion project");
  run_sql (path, "CREATE TABLE other (x); PRAGMA user_version = 1");
  assert_refused_untouched (path, "not a Chorion project");

  GBytes *whole = file_bytes (lab->path);
  gsize size = g_bytes_get_size (whole);
  write_bytes (path, whole);
  run_sql (path, "PRAGMA user_version = 999");
  assert_refused_untouched (path, "newer version");
  g_autoptr (GBytes) half = g_bytes_new_from_bytes (whole, 0, size / 2);
  write_bytes (path, half);
  assert_refused_untouched (path, "backup");
  guint8 *holed = g_memdup2 (g_bytes_get_data (whole, NULL), size);
  memset (holed + size / 2, 0, 20000);
  g_autoptr (GBytes) damaged = g_bytes_new_take (holed, size);
  write_bytes (path, damaged);
  assert_refused_untouched (path, "backup");
}

static void
test_read_only (void)
{
  Lab *lab = lab_new ();
  add (lab, "S");
  const char *path = test_scratch ("archive.chorion");
  write_bytes (path, file_bytes (lab->path));
  g_assert_no_errno (g_chmod (test_scratch (""), 0755));
  g_assert_no_errno (g_chmod (path, 0444));
  setfsuid (65534); /* permissions do not bind root */
  Lab archive = { path, .geneticist = open_as (path, "geneticist") };
  ProjectState state;
  assert_works (session_state (archive.geneticist, &state, &error));
  g_assert_true (state.read_only);
  g_assert_nonnull (view (&archive, "S")->analysis);
  assert_has (exported (archive.geneticist, EXPORT_JSON), "low_risk");
  g_autoptr (GError) refusal = NULL;
  g_assert_false (case_accept (archive.geneticist, "S", TOKEN_ANY, NULL, &refusal));
  assert_has (refusal->message, "read-only");
  setfsuid (getuid ());
  g_assert_true (g_bytes_equal (file_bytes (lab->path), file_bytes (path)));
}

#define N_WORKERS 3
#define N_EACH 4

/* Each imports samples of its own, and all of them analyse and comment on whatever there is. */
static gpointer
work (gpointer session)
{
  for (int i = 0; i < N_EACH; i++) {
    g_autofree char *id = g_strdup_printf ("%p-%d", session, i);
    g_auto (Batch) batch = { 0 };
    assert_works (import_some (session, &(Sample){ id, { .seed = i + 1 } }, 1, &batch, &error));
    assert_works (analyse_samples (session, NULL, NULL, &batch, &error));
    assert_works (case_comment (session, "shared", id, &error));
    g_assert_null (batch.problems);
  }
  return NULL;
}

static void
test_several_at_once (void)
{
  Lab *lab = lab_new ();
  add (lab, "shared");
  gint64 revision = session_revision (lab->system);
  Session *sessions[N_WORKERS] = { lab->geneticist, lab->manager, open_as (lab->path, "geneticist") };
  GThread *threads[N_WORKERS];
  for (int i = 0; i < N_WORKERS; i++)
    threads[i] = g_thread_new ("worker", work, sessions[i]);
  for (int i = 0; i < 5; i++)
    assert_verifies (lab->geneticist);
  assert_works (backup_create (lab->system, test_scratch ("meanwhile.chorion"), NULL, &error));
  for (int i = 0; i < N_WORKERS; i++)
    g_thread_join (threads[i]);
  g_assert_cmpint (session_revision (lab->system), >, revision);
  g_assert_cmpint (run_sql (lab->path, "SELECT count(*) FROM analyses"), ==, 1 + N_WORKERS * N_EACH);
  g_assert_cmpint (run_sql (lab->path, "SELECT count(*) FROM comments"), ==, N_WORKERS * N_EACH);
  assert_verifies (lab->system);
  assert_verifies (open_as (test_scratch ("meanwhile.chorion"), NULL));
}

static void
cancel_at_once (const char *stage, double fraction, gpointer cancellable)
{
  g_cancellable_cancel (cancellable);
}

static void
test_cancel (void)
{
  Lab *lab = lab_new ();
  assert_works (import_step (lab->system, &error));
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) cancelled = NULL;
  g_assert_false (analyse_samples (lab->system, NULL, &(Job){ cancellable, cancel_at_once, cancellable },
                                   new_batch (), &cancelled));
  g_assert_error (cancelled, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  assert_works (analyse_step (lab->system, &error));
  g_assert_cmpint (run_sql (lab->path, "SELECT count(*) FROM analyses"), ==, 2);
}

void
add_fault_tests (void)
{
  faulty_disk_install ();
  g_test_add_func ("/faults/writes", test_failed_writes);
  g_test_add_func ("/faults/training", test_failed_training);
  g_test_add_func ("/faults/migration", test_failed_migration);
  g_test_add_func ("/faults/unusable-files", test_unusable_files);
  g_test_add_func ("/faults/replaced-while-open", test_replaced_while_open);
  g_test_add_func ("/faults/read-only", test_read_only);
  g_test_add_func ("/faults/several-at-once", test_several_at_once);
  g_test_add_func ("/faults/cancel", test_cancel);
}
