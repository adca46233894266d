/* Cells of comma-separated tables (RFC 4180). Each function appends a cell and a comma. */
#pragma once

#include <glib.h>

/* Text that a spreadsheet would run as a formula gets a leading apostrophe. NULL is an empty cell. */
void csv_text (GString *row, const char *text);

/* NAN is an empty cell. */
void csv_number (GString *row, double value);

/* Turns the last comma into the end of the line. */
void csv_end_row (GString *row);

/* Text for a tab-separated file, whose readers know no quoting: a tab, a line break or a double quote becomes
 * a space, and a formula or a comment gets a leading apostrophe. Nothing follows it. */
void tsv_text (GString *row, const char *text);
