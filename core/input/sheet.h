/* The samples to import, from a sample sheet, a folder or a single file. */
#pragma once

#include "input/clinical.h"

typedef struct {
  char *sample_id;
  char *file; /* absolute; it may not exist, which counts_read() reports for that sample alone */
  SampleRole role;
  char *run, *lot, *instrument; /* NULL if not given */
  Clinical clinical;
  Outcome outcome;  /* never known for a run control or a no-template control */
  Outcome expected; /* of a run control, from its `expected` or `outcome` cell; euploid if both are empty */
  int unstated;     /* a bit for each ClinicalField that has no column, and that no other column gives */
  int line;         /* in the sheet, from 1; 0 without a sheet */
} SheetRow;

typedef struct {
  char *path;
  gboolean is_sheet; /* FALSE for a folder or a single file, whose rows are cases with no clinical details */
  SheetRow *rows;    /* at least one, each with its own sample ID */
  int n_rows;
  GStrv ignored_columns; /* headings that mean nothing here, to show to the user; never NULL */
} Sheet;

/* Reads a sheet (CSV, TSV, xlsx, Illumina), or lists a folder's alignments and count tables (subfolders
 * aside) or one such file as cases named after their files. The error names every bad cell, up to ten. */
Sheet *sheet_read (const char *path, GError **error);

/* The sheet as Chorion understood it: tab-separated, with every column, and absolute paths. It reads back as
 * the same rows. Free with g_free(). */
char *sheet_format (const Sheet *sheet);

void sheet_free (Sheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Sheet, sheet_free)
