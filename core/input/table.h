/* Tables of bins, `chrom start end` and values: what count tables and GC tables share. Private to input/. */
#pragma once

#include "genome/grid.h"

#define MAX_TABLE_MB 256

typedef enum {
  COLUMN_FORWARD,
  COLUMN_REVERSE,
  COLUMN_COUNT,
  COLUMN_SHORT,
  COLUMN_GC,
  N_VALUE_COLUMNS
} ValueColumn;

typedef struct {
  Grid grid;
  float *values[N_VALUE_COLUMNS]; /* NULL for a column that is not there */
  GHashTable *notes;              /* from lines `# key=value` */
} Table;

gboolean table_read (const char *path, Table *table, GError **error);
void table_clear (Table *table);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Table, table_clear)

/* Whether a file starts like a table with counts. */
gboolean file_is_count_table (const char *path);

/* Between table-parse.c, which reads the text, and table.c, which puts the rows on a grid. */

typedef struct {
  int line, chrom, start, end;
  float values[N_VALUE_COLUMNS];
} TableRow;

typedef struct {
  gboolean has[N_VALUE_COLUMNS];
  TableRow *rows; /* those of the 24 chromosomes */
  int n;
} TableRows;

/* The caller frees `rows->rows`, also after an error. */
gboolean table_parse (const char *path, const char *text, gsize size, TableRows *rows, GHashTable *notes,
                      GError **error);
