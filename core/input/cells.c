#include "input/cells.h"

#include <csv.h>

#include "base/error.h"
#include "base/i18n.h"

static void
clear_row (gpointer row)
{
  g_ptr_array_unref (((CellRow *) row)->cells);
}

GArray *
cells_new (void)
{
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (CellRow));
  g_array_set_clear_func (rows, clear_row);
  return rows;
}

int
cells_count (const GArray *rows)
{
  const CellRow *last = rows->len > 0 ? &g_array_index (rows, CellRow, rows->len - 1) : NULL;
  return last ? last->cells_before + (int) last->cells->len : 0;
}

gboolean
fail_large_sheet (GError **error, const char *path)
{
  return fail (
      error, CHORION_ERROR_LIMIT,
      _ ("%s has more than the limit of %d rows, %d columns or %d cells. Split it into smaller sheets."),
      path, MAX_SHEET_ROWS, MAX_SHEET_COLUMNS, MAX_SHEET_CELLS);
}

gboolean
cells_add (GArray *rows, int line, int column, const char *text, const char *path, GError **error)
{
  g_autofree char *bare = g_strstrip (g_strdup (text));
  if (!*bare)
    return TRUE;
  gboolean new_row = rows->len == 0 || g_array_index (rows, CellRow, rows->len - 1).line != line;
  if (column >= MAX_SHEET_COLUMNS || (new_row && rows->len == MAX_SHEET_ROWS) ||
      cells_count (rows) >= MAX_SHEET_CELLS)
    return fail_large_sheet (error, path);
  if (new_row)
    g_array_append_vals (rows,
                         &(CellRow){ line, cells_count (rows), g_ptr_array_new_with_free_func (g_free) }, 1);
  GPtrArray *cells = g_array_index (rows, CellRow, rows->len - 1).cells;
  g_ptr_array_set_size (cells, MAX ((int) cells->len, column + 1));
  g_free (cells->pdata[column]);
  cells->pdata[column] = g_steal_pointer (&bare);
  return TRUE;
}

const char *
cell_at (const CellRow *row, int column)
{
  return column >= 0 && column < (int) row->cells->len && row->cells->pdata[column]
             ? row->cells->pdata[column]
             : "";
}

typedef struct {
  const char *path;
  GArray *rows;
  int line, row_line, column; /* `row_line` is where the row began: a quoted cell may hold line ends */
  GError *error;
} Csv;

static void
on_cell (void *text, size_t length, void *data)
{
  Csv *csv = data;
  if (length > 0 && !csv->error)
    cells_add (csv->rows, csv->row_line, csv->column, text, csv->path, &csv->error);
  csv->column++;
}

static void
on_row (int terminator, void *data)
{
  Csv *csv = data;
  csv->row_line = csv->line + 1;
  csv->column = 0;
}

GArray *
cells_from_csv (const char *path, const char *text, gsize size, char separator, GError **error)
{
  g_autoptr (GArray) rows = cells_new ();
  Csv csv = { .path = path, .rows = rows, .line = 1, .row_line = 1 };
  struct csv_parser parser;
  csv_init (&parser, CSV_APPEND_NULL | CSV_REPALL_NL);
  csv_set_delim (&parser, separator);
  csv_set_blk_size (&parser, 1 << 16);
  /* Line by line, to know the line; and with a last line end, after which only an open quote leaves a row
   * open. */
  for (const char *at = text; at < text + size && !csv.error; csv.line++) {
    gsize length = strcspn (at, "\r\n");
    csv_parse (&parser, at, length, on_cell, on_row, &csv);
    csv_parse (&parser, "\n", 1, on_cell, on_row, &csv);
    at += length + (at[length] == '\r' && at[length + 1] == '\n' ? 2 : 1);
  }
  csv_free (&parser);
  if (!csv.error && csv.row_line != csv.line)
    fail (&csv.error, CHORION_ERROR_INPUT,
          _ ("%s, line %d: a quotation mark is never closed. Close it or remove it."), path, csv.row_line);
  if (!csv.error)
    return g_steal_pointer (&rows);
  g_propagate_error (error, csv.error);
  return NULL;
}
