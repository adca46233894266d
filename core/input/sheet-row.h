/* One row of a sheet as a sample. Private to input/. */
#pragma once

#include "input/sheet-columns.h"
#include "input/sheet.h"

typedef struct {
  const char *path, *folder;
  const CellRow *headings;
  const int *columns;
  GHashTable *files; /* from sample_files_by_id(), if the sheet has no column of files */
  const char *run;   /* for rows that name none; may be NULL */
  GPtrArray *faults; /* a message for each bad cell */
} SheetReader;

/* Always fills `row`, and adds to the reader's faults. */
void sheet_row_read (SheetReader *reader, const CellRow *cells, SheetRow *row);
gboolean sheet_row_equal (const SheetRow *a, const SheetRow *b);
void sheet_row_clear (SheetRow *row);

/* Adds a fault of the row as a whole. */
void sheet_fault (SheetReader *reader, int line, const char *format, ...) G_GNUC_PRINTF (3, 4);
