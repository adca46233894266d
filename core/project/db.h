/* One transaction on a project file.
 *
 * The first error sticks: from then on every query does nothing and finds nothing, and db_commit() returns
 * that error. A run of queries therefore needs one check, at its end. Releasing a Db that was not committed
 * undoes it. Keep it short: while it is open, others wait to write. */
#pragma once

#include "base/error.h"

/* The file, with a pool of connections. Any thread may begin a transaction. */
typedef struct Project Project;
typedef struct Db Db;

typedef enum {
  DB_READ,
  DB_PEEK, /* a read that fails rather than waits */
  DB_WRITE,
  DB_BARE, /* no transaction, for SQLite's own backup */
} DbAccess;

/* Checks nothing: see project/file.h. */
Project *project_new (const char *path);
void project_free (Project *project);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Project, project_free)

const char *project_path (const Project *project);

/* Never NULL. */
Db *db_begin (Project *project, DbAccess access);
gboolean db_commit (Db *db, GError **error);
void db_release (Db *db);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Db, db_release)

gboolean db_ok (const Db *db);

/* A number, never 0, that no other transaction of this project has. */
gsize db_serial (const Db *db);

/* Both keep an earlier error, and return whether there is still none. db_take_error() accepts NULL. */
gboolean db_fail (Db *db, ChorionError code, const char *format, ...) G_GNUC_PRINTF (3, 4);
gboolean db_take_error (Db *db, GError *error);

/* The same, with the usual messages. */
gboolean db_fail_damaged (Db *db, const char *where);
gboolean db_fail_read_only (Db *db);

/* A part that can fail alone. db_end_part() undoes it and returns its error, unless the fault is the file's:
 * that stays with the transaction. */
void db_begin_part (Db *db);
GError *db_end_part (Db *db);

/* Who is acting, and when. The strings are borrowed. */
typedef struct {
  const char *login, *name;
  gint64 time;
} Actor;

Actor *db_actor (Db *db);

/* Queries. The macros take SQL and up to five arguments: integers, doubles, strings or GBytes. */

typedef enum {
  VALUE_END,
  VALUE_INT, /* also an enum or a gboolean */
  VALUE_INT64,
  VALUE_REAL, /* NAN is NULL */
  VALUE_TEXT,
  VALUE_BYTES,
} ValueType;

typedef struct {
  ValueType type;
  gint64 integer;
  double real;
  gconstpointer pointer;
} Value;

Value value_integer (gint64 integer);
Value value_real (double real);
Value value_text (const char *text);
Value value_bytes (GBytes *bytes);

/* clang-format off */
#define VALUE(x) \
  _Generic ((x), char *: value_text, const char *: value_text, double: value_real, GBytes *: value_bytes, \
            default: value_integer) (x)
#define VALUES_1(a) VALUE (a)
#define VALUES_2(a, ...) VALUE (a), VALUES_1 (__VA_ARGS__)
#define VALUES_3(a, ...) VALUE (a), VALUES_2 (__VA_ARGS__)
#define VALUES_4(a, ...) VALUE (a), VALUES_3 (__VA_ARGS__)
#define VALUES_5(a, ...) VALUE (a), VALUES_4 (__VA_ARGS__)
#define VALUES_6(a, ...) VALUE (a), VALUES_5 (__VA_ARGS__)
#define VALUES_PICK(a, b, c, d, e, f, name, ...) name
#define QUERY(...) \
  ((const Value[]){ VALUES_PICK (__VA_ARGS__, VALUES_6, VALUES_5, VALUES_4, VALUES_3, VALUES_2, VALUES_1, ) \
                    (__VA_ARGS__), { VALUE_END } })
/* clang-format on */

/* Runs a statement, and returns the first column of its first row, or 0. */
#define db_run(db, ...) db_run_query (db, QUERY (__VA_ARGS__))
gint64 db_run_query (Db *db, const Value *query);

/* The first column of each row, as a GArray of gint64. */
#define db_numbers(db, ...) db_numbers_query (db, QUERY (__VA_ARGS__))
GArray *db_numbers_query (Db *db, const Value *query);

void db_run_script (Db *db, const char *script);
