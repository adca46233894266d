/* What the files of project/ share of a connection. */
#pragma once

#include <sqlite3.h>

#include "project/db.h"

/* Rows `first` to `last` of a table. */
typedef struct {
  const char *table;
  gint64 first, last;
} RowRange;

struct Db {
  Project *project;
  sqlite3 *sqlite;
  GHashTable *statements; /* prepared, by their text */
  DbAccess access;
  gsize serial;
  GError *error;
  Actor actor;
  GArray *unlogged; /* RowRange: added since the last entry in the audit trail */
};

/* Takes SQLite's result code, and returns db_ok(). */
gboolean db_check (Db *db, int code);

/* The bound statement, or NULL. Step it until db_step() returns FALSE, or reset it. */
sqlite3_stmt *db_prepare (Db *db, const Value *query);
gboolean db_step (Db *db, sqlite3_stmt *statement);

/* Adds median() and fold(). */
void db_add_functions (Db *db);
