/* Rows as structs. A Shape lists a struct's fields once, and that list reads, writes and frees it. A field
 * goes with the column of its name; one that a query lacks stays zero. A gint64 of 0 is NULL in the file. */
#pragma once

#include "project/db.h"

typedef struct {
  const char *name;
  ValueType type;
  gsize offset;
  int limit; /* if not 0, a value outside 0 to limit − 1 is damage */
} Column;

typedef struct {
  const char *table; /* NULL for the result of a query */
  gsize size;
  const Column *columns;
} Shape;

/* clang-format off */
#define COLUMN_OF(Type, field, name, limit) \
  { name, \
    _Generic (((Type *) 0)->field, char *: VALUE_TEXT, const char *: VALUE_TEXT, double: VALUE_REAL, \
              GBytes *: VALUE_BYTES, gint64: VALUE_INT64, int: VALUE_INT, unsigned: VALUE_INT), \
    offsetof (Type, field), limit }

/* Within SHAPE(), with ROW defined as the struct's type. */
#define COLUMN(field) COLUMN_OF (ROW, field, #field, 0)
#define COLUMN_AS(field, name) COLUMN_OF (ROW, field, name, 0)
#define COLUMN_BELOW(field, limit) COLUMN_OF (ROW, field, #field, limit)
#define SHAPE(table, ...) { table, sizeof (ROW), (const Column[]){ __VA_ARGS__, { NULL } } }
/* clang-format on */

/* A row owns the strings and bytes of its columns. row_free() accepts NULL. */
gpointer row_new (const Shape *shape);
void row_free (gpointer row);

/* For a shape without bytes. */
gboolean rows_equal (const Shape *shape, gconstpointer a, gconstpointer b);

/* Like g_autofree, for a row. */
#define auto_row __attribute__ ((cleanup (row_cleanup)))
void row_cleanup (gpointer pointer_to_row);

/* Every row of a query, never NULL; and its first row, or NULL. */
#define db_rows(db, shape, ...) db_rows_query (db, shape, QUERY (__VA_ARGS__))
#define db_row(db, shape, ...) db_row_query (db, shape, QUERY (__VA_ARGS__))
GPtrArray *db_rows_query (Db *db, const Shape *shape, const Value *query);
gpointer db_row_query (Db *db, const Shape *shape, const Value *query);

/* The row that another names. NULL for an `id` of 0; one that is missing is damage. */
gpointer db_get (Db *db, const Shape *shape, gint64 id);

/* The newest row, or NULL; the newest with a value in a column; and all of those, newest first. */
gpointer db_newest (Db *db, const Shape *shape);
#define db_latest(db, shape, column, value) db_latest_with (db, shape, column, VALUE (value))
#define db_all(db, shape, column, value) db_all_with (db, shape, column, VALUE (value))
gpointer db_latest_with (Db *db, const Shape *shape, const char *column, Value value);
GPtrArray *db_all_with (Db *db, const Shape *shape, const char *column, Value value);

/* The newest row's number, or 0. */
gint64 db_last_id (Db *db, const char *table);

/* Appends a row and returns its number. The next entry in the audit trail vouches for it, and there must be
 * one before the commit. */
gint64 db_add (Db *db, const Shape *shape, gconstpointer row);

/* Adds or replaces a row of a table that is not append-only. */
void db_put (Db *db, const Shape *shape, gconstpointer row);

/* For the tables of large values, which carry a checksum. db_get_data() returns NULL if there is none; with
 * `needed`, that is damage.
 */
gint64 db_add_data (Db *db, const char *table, gint64 id, GBytes *data);
GBytes *db_get_data (Db *db, const char *table, gint64 id, gboolean needed);
