#include "project/file.h"

#include <fcntl.h>
#include <glib/gstdio.h>

#include "base/i18n.h"
#include "project/db-private.h"
#include "project/rows.h"
#include "resources/migrations.h"

#define APPLICATION_ID 0x43484f52 /* "CHOR" */
#define PAGES_PER_STEP 256
/* A larger file would take too long to check at each opening. Its damage shows on reading, or on verifying.
 */
#define CHECKED_ON_OPENING (64 << 20)

/* A file in the making, under a temporary name beside its own. */
typedef struct {
  const char *path;
  char *temporary;
} Draft;

static void
draft_clear (Draft *draft)
{
  if (draft->temporary)
    g_unlink (draft->temporary);
  g_free (draft->temporary);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Draft, draft_clear)

static gboolean
draft_start (Draft *draft, GError **error)
{
  if (g_file_test (draft->path, G_FILE_TEST_EXISTS))
    return fail (error, CHORION_ERROR_STORAGE,
                 _ ("%s exists already, and is left as it is. Choose another name."), draft->path);
  g_autofree char *name = g_strconcat (draft->path, ".XXXXXX.partial", NULL);
  int descriptor = g_mkstemp_full (name, O_RDWR, 0600);
  if (descriptor < 0)
    return fail (error, CHORION_ERROR_STORAGE, _ ("%s cannot be created (%s). Choose another folder."),
                 draft->path, g_strerror (errno));
  draft->temporary = g_steal_pointer (&name);
  return g_close (descriptor, error);
}

static gboolean
draft_finish (const Draft *draft, GError **error)
{
  g_autoptr (GFile) from = g_file_new_for_path (draft->temporary);
  g_autoptr (GFile) to = g_file_new_for_path (draft->path);
  return g_file_move (from, to, G_FILE_COPY_NONE, NULL, NULL, NULL, error);
}

GStrv
project_migrations (void)
{
  g_autoptr (GStrvBuilder) scripts = g_strv_builder_new ();
  for (int version = 1;; version++) {
    g_autofree char *name = g_strdup_printf ("/org/chorion/migrations/%d.sql", version);
    g_autoptr (GBytes) script = g_resource_lookup_data (migrations_get_resource (), name, 0, NULL);
    if (!script)
      return g_strv_builder_end (scripts);
    g_strv_builder_add (scripts, g_bytes_get_data (script, NULL));
  }
}

static void
migrate (Db *db, const char *const *migrations)
{
  for (gint64 v = db_run (db, "PRAGMA user_version"); v < g_strv_length ((GStrv) migrations); v++) {
    g_autofree char *stamp =
        g_strdup_printf ("PRAGMA application_id = %d; PRAGMA user_version = %d", APPLICATION_ID, (int) v + 1);
    db_run_script (db, migrations[v]);
    db_run_script (db, stamp);
  }
}

gboolean
project_create (const char *path, void (*fill) (Db *db, gpointer data), gpointer data, GError **error)
{
  g_auto (Draft) draft = { path };
  g_auto (GStrv) migrations = project_migrations ();
  if (!draft_start (&draft, error))
    return FALSE;
  g_autoptr (Project) project = project_new (draft.temporary);
  g_autoptr (Db) db = db_begin (project, DB_WRITE);
  migrate (db, (const char *const *) migrations);
  fill (db, data);
  return db_commit (db, error) && draft_finish (&draft, error);
}

/* 0 on failure. */
static int
read_version (Project *project, int newest, GError **error)
{
  if (!g_file_test (project_path (project), G_FILE_TEST_IS_REGULAR))
    return fail (error, CHORION_ERROR_NOT_FOUND,
                 _ ("There is no project file at %s. Check the name, or create the project."),
                 project_path (project));
  g_autoptr (Db) db = db_begin (project, DB_READ);
  int version = db_run (db, "PRAGMA user_version");
  if (db_run (db, "PRAGMA application_id") != APPLICATION_ID || version < 1)
    db_check (db, SQLITE_NOTADB);
  if (version > newest)
    db_fail (
        db, CHORION_ERROR_STORAGE,
        _ ("%s was written by a newer version of Chorion, and is left as it is. Update Chorion to open it."),
        project_path (project));
  if (db_run (db, "PRAGMA page_count") * db_run (db, "PRAGMA page_size") <= CHECKED_ON_OPENING &&
      db_run (db, "SELECT 1 FROM pragma_quick_check WHERE quick_check != 'ok'"))
    db_fail_damaged (db, "quick_check");
  return db_commit (db, error) ? version : 0;
}

/* An earlier backup may be of an earlier state, so it is neither reused nor replaced. */
static gboolean
back_up_version (Project *project, int version, GError **error)
{
  g_autofree char *path = g_strdup_printf ("%s.v%d.backup", project_path (project), version);
  for (int n = 2; g_file_test (path, G_FILE_TEST_EXISTS); n++) {
    g_free (path);
    path = g_strdup_printf ("%s.v%d-%d.backup", project_path (project), version, n);
  }
  return project_copy (project, path, NULL, NULL, NULL, error);
}

static gboolean
upgrade (Project *project, int version, const char *const *migrations, GError **error)
{
  if (project_is_read_only (project))
    return fail (
        error, CHORION_ERROR_STORAGE,
        _ ("%s is from an older version of Chorion and is read-only. Open a copy that can be updated."),
        project_path (project));
  if (!back_up_version (project, version, error))
    return FALSE;
  g_autoptr (Db) db = db_begin (project, DB_WRITE);
  migrate (db, migrations);
  return db_commit (db, error);
}

Project *
project_open_with (const char *path, const char *const *migrations, GError **error)
{
  g_autoptr (Project) project = project_new (path);
  int newest = g_strv_length ((GStrv) migrations);
  int version = read_version (project, newest, error);
  if (!version || (version < newest && !upgrade (project, version, migrations, error)))
    return NULL;
  return g_steal_pointer (&project);
}

Project *
project_open (const char *path, GError **error)
{
  g_auto (GStrv) migrations = project_migrations ();
  return project_open_with (path, (const char *const *) migrations, error);
}

Project *
project_open_as_it_is (const char *path, GError **error)
{
  g_auto (GStrv) migrations = project_migrations ();
  g_autoptr (Project) project = project_new (path);
  return read_version (project, g_strv_length (migrations), error) ? g_steal_pointer (&project) : NULL;
}

/* The journal needs the folder. */
gboolean
project_is_read_only (Project *project)
{
  g_autofree char *folder = g_path_get_dirname (project_path (project));
  g_autoptr (Db) db = db_begin (project, DB_BARE);
  return !db_ok (db) || sqlite3_db_readonly (db->sqlite, "main") || g_access (folder, W_OK) != 0;
}

GStrv
db_tables (Db *db, const char *except)
{
  g_autofree char *sql = g_strdup_printf (
      "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*' AND name NOT IN (%s)",
      except);
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  for (sqlite3_stmt *row = db_prepare (db, QUERY (sql)); db_step (db, row);)
    g_strv_builder_add (names, (const char *) sqlite3_column_text (row, 0));
  return g_strv_builder_end (names);
}

/* Checking a table of large values would keep writers waiting for minutes. The audit trail's digests cover
 * every byte of those, a few rows at a time. */
static GStrv
tables_to_check (Project *project, GError **error)
{
  g_autoptr (Db) db = db_begin (project, DB_READ);
  g_auto (GStrv) tables =
      db_tables (db, "'counts', 'profiles', 'analysis_results', 'report_files', 'reference_models'");
  return db_commit (db, error) ? g_steal_pointer (&tables) : NULL;
}

static gboolean
check_triggers (Project *project, GError **error)
{
  g_auto (GStrv) migrations = project_migrations ();
  g_autofree char *schema = g_strjoinv ("", migrations);
  g_autoptr (Db) db = db_begin (project, DB_READ);
  const char *sql = "SELECT name FROM sqlite_schema WHERE type = 'trigger' AND NOT instr(?, sql)";
  for (sqlite3_stmt *row = db_prepare (db, QUERY (sql, schema)); db_step (db, row);)
    db_fail (db, CHORION_ERROR_DAMAGED,
             _ ("Another program has added the trigger “%s” to %s. Find out who did, and restore the project "
                "from a backup."),
             sqlite3_column_text (row, 0), project_path (project));
  return db_commit (db, error);
}

gboolean
project_check (Project *project, const Job *job, GError **error)
{
  g_auto (GStrv) tables = check_triggers (project, error) ? tables_to_check (project, error) : NULL;
  for (int t = 0; tables && tables[t]; t++) {
    job_report (job, _ ("Checking the file"), (double) t / g_strv_length (tables));
    g_autoptr (Db) db = db_begin (project, DB_READ);
    if (db_run (db, "SELECT 1 FROM pragma_integrity_check(?) WHERE integrity_check != 'ok'", tables[t]) ||
        db_run (db, "SELECT 1 FROM pragma_foreign_key_check(?)", tables[t]))
      db_fail_damaged (db, tables[t]);
    if (!db_commit (db, error) || !job_continue (job, error))
      return FALSE;
  }
  return tables != NULL;
}

/* SQLite starts again whenever another connection writes. The steps then grow, so that a busy project is
 * still copied in the end. */
static int
copy_pages (sqlite3_backup *backup, const Job *job)
{
  int code = SQLITE_OK;
  for (int step = PAGES_PER_STEP, copied = 0; code == SQLITE_OK && job_continue (job, NULL);) {
    code = sqlite3_backup_step (backup, step);
    int pages = sqlite3_backup_pagecount (backup), before = copied;
    copied = pages - sqlite3_backup_remaining (backup);
    if (copied <= before)
      step = MIN (step, G_MAXINT / 2) * 2;
    job_report (job, _ ("Copying the project"), (double) copied / MAX (pages, 1));
  }
  return code;
}

static gboolean
copy_into (Project *project, const char *path, const Job *job, GError **error)
{
  g_autoptr (Project) copy = project_new (path);
  g_autoptr (Db) from = db_begin (project, DB_BARE);
  g_autoptr (Db) to = db_begin (copy, DB_BARE);
  if (!db_commit (from, error) || !db_commit (to, error))
    return FALSE;
  sqlite3_backup *backup = sqlite3_backup_init (to->sqlite, "main", from->sqlite, "main");
  int code = backup ? copy_pages (backup, job) : sqlite3_errcode (to->sqlite);
  sqlite3_backup_finish (backup);
  db_check (to, code);
  return db_commit (to, error) && job_continue (job, error);
}

static gboolean
bring_up_to_date (const char *path, GError **error)
{
  g_auto (GStrv) migrations = project_migrations ();
  g_autoptr (Project) project = project_new (path);
  g_autoptr (Db) db = db_begin (project, DB_WRITE);
  migrate (db, (const char *const *) migrations);
  return db_commit (db, error);
}

gboolean
project_copy (Project *project, const char *path, ProjectAccept accept, gconstpointer data, const Job *job,
              GError **error)
{
  g_auto (Draft) draft = { path };
  return draft_start (&draft, error) && copy_into (project, draft.temporary, job, error) &&
         (!accept ||
          (bring_up_to_date (draft.temporary, error) && accept (draft.temporary, data, job, error))) &&
         draft_finish (&draft, error);
}
