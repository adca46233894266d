#include "project/rows.h"

#include <libdeflate.h>
#include <math.h>

#include "project/db-private.h"

#define MAX_COLUMNS 40

/* A row follows a pointer to its shape, so that one function frees any row. */
typedef struct {
  const Shape *shape;
  gint64 fields[];
} Box;

gpointer
row_new (const Shape *shape)
{
  Box *box = g_malloc0 (sizeof (Box) + shape->size);
  box->shape = shape;
  return box->fields;
}

void
row_free (gpointer row)
{
  if (!row)
    return;
  Box *box = (Box *) ((char *) row - offsetof (Box, fields));
  for (const Column *column = box->shape->columns; column->name; column++) {
    if (column->type == VALUE_TEXT)
      g_free (G_STRUCT_MEMBER (char *, row, column->offset));
    else if (column->type == VALUE_BYTES)
      g_bytes_unref (G_STRUCT_MEMBER (GBytes *, row, column->offset));
  }
  g_free (box);
}

void
row_cleanup (gpointer pointer_to_row)
{
  row_free (*(gpointer *) pointer_to_row);
}

static void
read_field (Db *db, sqlite3_stmt *statement, int place, const Column *column, gpointer field)
{
  gboolean null = sqlite3_column_type (statement, place) == SQLITE_NULL;
  if (column->type == VALUE_INT) {
    int value = *(int *) field = sqlite3_column_int (statement, place);
    if (column->limit && (value < 0 || value >= column->limit))
      db_fail_damaged (db, column->name);
  } else if (column->type == VALUE_INT64) {
    *(gint64 *) field = sqlite3_column_int64 (statement, place);
  } else if (column->type == VALUE_REAL) {
    *(double *) field = null ? NAN : sqlite3_column_double (statement, place);
  } else if (column->type == VALUE_TEXT) {
    *(char **) field =
        null ? NULL : g_utf8_make_valid ((const char *) sqlite3_column_text (statement, place), -1);
  } else if (!null) {
    gconstpointer data = sqlite3_column_blob (statement, place);
    *(GBytes **) field = g_bytes_new (data, sqlite3_column_bytes (statement, place));
  }
}

/* For each of the shape's columns, its place in the statement, or −1. They usually come in the same order. */
static void
match_columns (sqlite3_stmt *statement, const Shape *shape, int *places)
{
  int n = sqlite3_column_count (statement);
  for (int c = 0; shape->columns[c].name; c++) {
    places[c] = -1;
    for (int i = 0; i < n && places[c] < 0; i++)
      if (g_str_equal (sqlite3_column_name (statement, (c + i) % n), shape->columns[c].name))
        places[c] = (c + i) % n;
  }
}

GPtrArray *
db_rows_query (Db *db, const Shape *shape, const Value *query)
{
  GPtrArray *rows = g_ptr_array_new_with_free_func (row_free);
  int places[MAX_COLUMNS];
  for (sqlite3_stmt *statement = db_prepare (db, query); db_step (db, statement);) {
    if (rows->len == 0)
      match_columns (statement, shape, places);
    char *row = row_new (shape);
    g_ptr_array_add (rows, row);
    for (int c = 0; shape->columns[c].name; c++)
      if (places[c] >= 0)
        read_field (db, statement, places[c], &shape->columns[c], row + shape->columns[c].offset);
  }
  if (!db_ok (db))
    g_ptr_array_set_size (rows, 0);
  return rows;
}

gpointer
db_row_query (Db *db, const Shape *shape, const Value *query)
{
  g_autoptr (GPtrArray) rows = db_rows_query (db, shape, query);
  return rows->len ? g_ptr_array_steal_index (rows, 0) : NULL;
}

gpointer
db_get (Db *db, const Shape *shape, gint64 id)
{
  gpointer row = id ? db_latest (db, shape, "id", id) : NULL;
  if (id && !row)
    db_fail_damaged (db, shape->table);
  return row;
}

gpointer
db_newest (Db *db, const Shape *shape)
{
  return db_get (db, shape, db_last_id (db, shape->table));
}

gpointer
db_latest_with (Db *db, const Shape *shape, const char *column, Value value)
{
  g_autofree char *sql = g_strconcat ("SELECT * FROM ", shape->table, " WHERE ", column,
                                      " = ? ORDER BY rowid DESC LIMIT 1", NULL);
  return db_row_query (db, shape, (Value[]){ value_text (sql), value, { VALUE_END } });
}

GPtrArray *
db_all_with (Db *db, const Shape *shape, const char *column, Value value)
{
  g_autofree char *sql =
      g_strconcat ("SELECT * FROM ", shape->table, " WHERE ", column, " = ? ORDER BY rowid DESC", NULL);
  return db_rows_query (db, shape, (Value[]){ value_text (sql), value, { VALUE_END } });
}

gint64
db_last_id (Db *db, const char *table)
{
  g_autofree char *sql = g_strconcat ("SELECT max(id) FROM ", table, NULL);
  return db_run (db, sql);
}

static Value
field_value (const Column *column, gconstpointer row)
{
  gconstpointer field = (const char *) row + column->offset;
  switch (column->type) {
  case VALUE_INT:
    return value_integer (*(const int *) field);
  case VALUE_INT64:
    return *(const gint64 *) field ? value_integer (*(const gint64 *) field) : value_text (NULL);
  case VALUE_REAL:
    return value_real (*(const double *) field);
  default:
    return (Value){ column->type, .pointer = *(const gconstpointer *) field };
  }
}

static void
write_row (Db *db, const char *verb, const Shape *shape, gconstpointer row)
{
  Value query[MAX_COLUMNS + 2] = { 0 };
  g_autoptr (GString) sql = g_string_new (verb);
  g_string_append (g_string_append (sql, " INTO "), shape->table);
  int n = 0;
  for (; shape->columns[n].name; n++) {
    g_string_append (g_string_append (sql, n ? ", " : " ("), shape->columns[n].name);
    query[n + 1] = field_value (&shape->columns[n], row);
  }
  for (int c = 0; c < n; c++)
    g_string_append (sql, c ? ", ?" : ") VALUES (?");
  query[0] = value_text (g_string_append_c (sql, ')')->str);
  db_run_query (db, query);
}

gint64
db_add (Db *db, const Shape *shape, gconstpointer row)
{
  write_row (db, "INSERT", shape, row);
  if (!db_ok (db))
    return 0;
  gint64 id = sqlite3_last_insert_rowid (db->sqlite);
  RowRange *open = db->unlogged->len ? &g_array_index (db->unlogged, RowRange, db->unlogged->len - 1) : NULL;
  if (open && g_str_equal (open->table, shape->table) && open->last == id - 1)
    open->last = id;
  else
    g_array_append_vals (db->unlogged, &(RowRange){ shape->table, id, id }, 1);
  return id;
}

void
db_put (Db *db, const Shape *shape, gconstpointer row)
{
  write_row (db, "REPLACE", shape, row);
}

typedef struct {
  gint64 id;
  int crc;
  GBytes *data;
} DataRow;

#define ROW DataRow
static const Shape data_shape = SHAPE (NULL, COLUMN (id), COLUMN (crc), COLUMN (data));

static int
crc_of (GBytes *data)
{
  return data ? (int) libdeflate_crc32 (0, g_bytes_get_data (data, NULL), g_bytes_get_size (data)) : 0;
}

gint64
db_add_data (Db *db, const char *table, gint64 id, GBytes *data)
{
  return db_add (db, &(Shape){ table, data_shape.size, data_shape.columns },
                 &(DataRow){ id, crc_of (data), data });
}

GBytes *
db_get_data (Db *db, const char *table, gint64 id, gboolean needed)
{
  const Shape shape = { table, data_shape.size, data_shape.columns };
  auto_row DataRow *row = db_latest (db, &shape, "id", id);
  if (row ? !row->data || row->crc != crc_of (row->data) : needed)
    db_fail_damaged (db, table);
  return row && db_ok (db) ? g_steal_pointer (&row->data) : NULL;
}

static gboolean
fields_equal (ValueType type, gconstpointer a, gconstpointer b)
{
  switch (type) {
  case VALUE_INT:
    return *(const int *) a == *(const int *) b;
  case VALUE_REAL:
    return *(const double *) a == *(const double *) b ||
           (isnan (*(const double *) a) && isnan (*(const double *) b));
  case VALUE_TEXT:
    return g_strcmp0 (*(char *const *) a, *(char *const *) b) == 0;
  default:
    g_assert (type == VALUE_INT64);
    return *(const gint64 *) a == *(const gint64 *) b;
  }
}

gboolean
rows_equal (const Shape *shape, gconstpointer a, gconstpointer b)
{
  for (const Column *column = shape->columns; column->name; column++)
    if (!fields_equal (column->type, (const char *) a + column->offset, (const char *) b + column->offset))
      return FALSE;
  return TRUE;
}
