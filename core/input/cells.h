/* A sheet as rows of text, before any meaning. Private to input/. */
#pragma once

#include <gio/gio.h>

#define MAX_SHEET_MB 32
#define MAX_SHEET_ROWS 100000
#define MAX_SHEET_COLUMNS 256
#define MAX_SHEET_CELLS 3000000

typedef struct {
  int line;
  int cells_before; /* in the rows above */
  GPtrArray *cells; /* UTF-8 without padding, up to the last that is not empty; NULL for an empty one */
} CellRow;

/* An array of CellRow, in which empty rows take no room. */
GArray *cells_new (void);

/* Adds a cell to the last row, or to a new one if `line` differs. FALSE past a limit. */
gboolean cells_add (GArray *rows, int line, int column, const char *text, const char *path, GError **error);

/* With the empty ones inside rows. */
int cells_count (const GArray *rows);

gboolean fail_large_sheet (GError **error, const char *path);

/* "" for an empty cell, and for a column of −1. */
const char *cell_at (const CellRow *row, int column);

GArray *cells_from_csv (const char *path, const char *text, gsize size, char separator, GError **error);

/* One array of rows for each worksheet. */
GPtrArray *cells_from_xlsx (const char *path, const char *data, gsize size, GError **error);
