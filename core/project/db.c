#include "project/db-private.h"

#include "base/i18n.h"

/* SQLite's own handler backs off to a tenth of a second, and so misses the gaps in another's long job. */
#define RETRY_MICROSECONDS 2000
#define MAX_RETRIES 15000

struct Project {
  char *path;
  GAsyncQueue *idle;
  gsize transactions;
  int moved; /* the path no longer leads to the file that was opened */
};

static void
disconnect (gpointer data)
{
  Db *db = data;
  g_hash_table_unref (db->statements);
  sqlite3_close (db->sqlite);
  g_array_unref (db->unlogged);
  g_free (db);
}

Project *
project_new (const char *path)
{
  Project *project = g_new (Project, 1);
  *project = (Project){ g_canonicalize_filename (path, NULL), g_async_queue_new_full (disconnect) };
  return project;
}

void
project_free (Project *project)
{
  if (!project)
    return;
  g_async_queue_unref (project->idle);
  g_free (project->path);
  g_free (project);
}

const char *
project_path (const Project *project)
{
  return project->path;
}

gboolean
db_ok (const Db *db)
{
  return !db->error;
}

gsize
db_serial (const Db *db)
{
  return db->serial;
}

gboolean
db_take_error (Db *db, GError *error)
{
  if (db->error)
    g_clear_error (&error);
  else
    db->error = error;
  return db_ok (db);
}

gboolean
db_fail (Db *db, ChorionError code, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  db_take_error (db, g_error_new_valist (CHORION_ERROR, code, format, arguments));
  va_end (arguments);
  return FALSE;
}

gboolean
db_fail_damaged (Db *db, const char *where)
{
  return db_fail (db, CHORION_ERROR_DAMAGED, _ ("%s is damaged (%s). Restore it from a backup."),
                  db->project->path, where);
}

gboolean
db_fail_read_only (Db *db)
{
  return db_fail (db, CHORION_ERROR_STORAGE,
                  _ ("%s is read-only. To change it, you need permission to write the file and its folder."),
                  db->project->path);
}

gboolean
db_check (Db *db, int code)
{
  const char *path = db->project->path;
  switch (code & 0xff) {
  case SQLITE_OK:
  case SQLITE_ROW:
  case SQLITE_DONE:
    return db_ok (db);
  case SQLITE_BUSY:
    return db_fail (db, CHORION_ERROR_STORAGE, _ ("%s is kept busy by another program. Try again shortly."),
                    path);
  case SQLITE_FULL:
    return db_fail (db, CHORION_ERROR_STORAGE,
                    _ ("The disk that holds %s is full. Free some space and try again."), path);
  case SQLITE_READONLY:
    return db_fail_read_only (db);
  case SQLITE_NOTADB:
    return db_fail (db, CHORION_ERROR_INPUT, _ ("%s is not a Chorion project. Choose a .chorion file."),
                    path);
  case SQLITE_CORRUPT:
  case SQLITE_ERROR: /* a table or column is missing */
  case SQLITE_CONSTRAINT:
    return db_fail_damaged (db, sqlite3_errmsg (db->sqlite));
  default:
    return db_fail (
        db, CHORION_ERROR_STORAGE,
        _ ("%s cannot be read or written (%s). Check the disk and your permissions, and try again."), path,
        sqlite3_errstr (code));
  }
}

static int
wait_for_lock (gpointer data, int tries)
{
  const Db *db = data;
  if (db->access == DB_PEEK || tries >= MAX_RETRIES)
    return FALSE;
  g_usleep (RETRY_MICROSECONDS);
  return TRUE;
}

static void
finalise (gpointer statement)
{
  sqlite3_finalize (statement);
}

/* A connection to a file that was replaced would take the new file's journal for its own, and undo it. */
static void
check_not_moved (Db *db)
{
  int moved = FALSE;
  if (db_ok (db))
    sqlite3_file_control (db->sqlite, "main", SQLITE_FCNTL_HAS_MOVED, &moved);
  if (moved)
    g_atomic_int_set (&db->project->moved, TRUE);
  if (g_atomic_int_get (&db->project->moved)) {
    g_clear_error (&db->error);
    db_fail (db, CHORION_ERROR_STORAGE,
             _ ("%s was moved, deleted or replaced while it was open. Open the project again."),
             db->project->path);
  }
}

/* The rollback journal, which is SQLite's default, is safe on a network share. */
static Db *
connect_to (Project *project, DbAccess access)
{
  Db *db = g_new (Db, 1);
  *db = (Db){ .project = project,
              .access = access,
              .statements = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, finalise),
              .unlogged = g_array_new (FALSE, FALSE, sizeof (RowRange)) };
  db_check (db,
            sqlite3_open_v2 (project->path, &db->sqlite, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, NULL));
  check_not_moved (db);
  if (!db_ok (db))
    return db;
  sqlite3_busy_handler (db->sqlite, wait_for_lock, db);
  /* The schema's triggers only stop other programs' slips. One that somebody added could change a record
   * before the audit trail vouches for it. */
  sqlite3_db_config (db->sqlite, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
  db_add_functions (db);
  db_run_script (db, "PRAGMA foreign_keys = ON; PRAGMA trusted_schema = OFF; PRAGMA secure_delete = ON;"
                     "PRAGMA temp_store = MEMORY; PRAGMA synchronous = EXTRA; PRAGMA cache_size = -16000;"
                     "PRAGMA page_size = 16384");
  return db;
}

Db *
db_begin (Project *project, DbAccess access)
{
  Db *db = g_async_queue_try_pop (project->idle);
  if (db)
    check_not_moved (db);
  else
    db = connect_to (project, access);
  db->access = access;
  db->serial = g_atomic_pointer_add (&project->transactions, 1) + 1;
  db->actor = (Actor){ 0 };
  if (access != DB_BARE)
    db_run (db, access == DB_WRITE ? "BEGIN IMMEDIATE" : "BEGIN");
  return db;
}

gboolean
db_commit (Db *db, GError **error)
{
  g_assert (db->error || db->unlogged->len == 0);
  if (db_ok (db) && db->access != DB_BARE)
    db_run (db, "COMMIT");
  if (db->error)
    g_propagate_error (error, g_error_copy (db->error));
  return db_ok (db);
}

/* A connection that has failed is closed, which rolls it back. */
void
db_release (Db *db)
{
  if (db_ok (db) && !sqlite3_get_autocommit (db->sqlite))
    db_run (db, "ROLLBACK");
  g_array_set_size (db->unlogged, 0);
  if (db_ok (db)) {
    g_async_queue_push_front (db->project->idle, db);
  } else {
    g_error_free (db->error);
    disconnect (db);
  }
}

void
db_begin_part (Db *db)
{
  db_run (db, "SAVEPOINT part");
}

GError *
db_end_part (Db *db)
{
  if (g_error_matches (db->error, CHORION_ERROR, CHORION_ERROR_STORAGE) ||
      g_error_matches (db->error, CHORION_ERROR, CHORION_ERROR_DAMAGED))
    return NULL;
  GError *error = g_steal_pointer (&db->error);
  if (error) {
    db_run (db, "ROLLBACK TO part");
    g_array_set_size (db->unlogged, 0);
  }
  db_run (db, "RELEASE part");
  return error;
}

Actor *
db_actor (Db *db)
{
  return &db->actor;
}

Value
value_integer (gint64 integer)
{
  return (Value){ VALUE_INT64, .integer = integer };
}

Value
value_real (double real)
{
  return (Value){ VALUE_REAL, .real = real };
}

Value
value_text (const char *text)
{
  return (Value){ VALUE_TEXT, .pointer = text };
}

Value
value_bytes (GBytes *bytes)
{
  return (Value){ VALUE_BYTES, .pointer = bytes };
}

static int
bind (sqlite3_stmt *statement, int place, const Value *value)
{
  GBytes *bytes = (GBytes *) value->pointer;
  if (value->type == VALUE_INT64)
    return sqlite3_bind_int64 (statement, place, value->integer);
  if (value->type == VALUE_REAL)
    return sqlite3_bind_double (statement, place, value->real);
  if (value->type == VALUE_TEXT || !bytes)
    return sqlite3_bind_text (statement, place, value->pointer, -1, SQLITE_STATIC);
  return sqlite3_bind_blob64 (statement, place, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes),
                              SQLITE_STATIC);
}

sqlite3_stmt *
db_prepare (Db *db, const Value *query)
{
  const char *sql = query[0].pointer;
  if (!db_ok (db))
    return NULL;
  sqlite3_stmt *statement = g_hash_table_lookup (db->statements, sql);
  if (!statement) {
    if (!db_check (db, sqlite3_prepare_v3 (db->sqlite, sql, -1, SQLITE_PREPARE_PERSISTENT, &statement, NULL)))
      return NULL;
    g_hash_table_insert (db->statements, g_strdup (sql), statement);
  }
  /* A query put together from parts may leave its last arguments unused. */
  for (int i = 1; query[i].type != VALUE_END && i <= sqlite3_bind_parameter_count (statement); i++)
    db_check (db, bind (statement, i, &query[i]));
  return statement;
}

gboolean
db_step (Db *db, sqlite3_stmt *statement)
{
  int code = db_ok (db) ? sqlite3_step (statement) : SQLITE_DONE;
  if (code == SQLITE_ROW)
    return TRUE;
  db_check (db, code);
  sqlite3_reset (statement);
  return FALSE;
}

gint64
db_run_query (Db *db, const Value *query)
{
  sqlite3_stmt *statement = db_prepare (db, query);
  gint64 first = db_step (db, statement) ? sqlite3_column_int64 (statement, 0) : 0;
  sqlite3_reset (statement);
  return first;
}

GArray *
db_numbers_query (Db *db, const Value *query)
{
  GArray *numbers = g_array_new (FALSE, FALSE, sizeof (gint64));
  for (sqlite3_stmt *statement = db_prepare (db, query); db_step (db, statement);) {
    gint64 number = sqlite3_column_int64 (statement, 0);
    g_array_append_val (numbers, number);
  }
  return numbers;
}

void
db_run_script (Db *db, const char *script)
{
  if (db_ok (db))
    db_check (db, sqlite3_exec (db->sqlite, script, NULL, NULL, NULL));
}
