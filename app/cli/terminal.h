/* Results on standard output; messages and progress on standard error. Control characters in users' text are
 * replaced, so that it cannot drive the terminal. */
#pragma once

#include <gio/gio.h>

/* A line of results, and a line for the person at the terminal. */
void say (const char *format, ...) G_GNUC_PRINTF (1, 2);
void warn_user (const char *format, ...) G_GNUC_PRINTF (1, 2);

/* A JobProgress that keeps one line up to date. */
void show_progress (const char *stage, double fraction, gpointer unused);
void clear_progress (void);

/* Text in aligned columns. Cells are added row by row; NULL and NAN are shown as a dash. */
typedef struct Table Table;

/* `headings` is translated, with "|" between the columns. */
Table *table_new (const char *headings);

/* Two columns without headings: a name, then its value. */
Table *table_new_fields (void);

void table_text (Table *table, const char *text);
void table_take (Table *table, char *text);
void table_number (Table *table, double value, int decimals);
void table_percent (Table *table, double fraction);
void table_time (Table *table, gint64 time);
void table_yes_no (Table *table, gboolean yes);

/* A row of a table of fields, unless `value` is NULL. */
void table_field (Table *table, const char *name, const char *value);

/* Prints nothing if there are no rows. A blank line parts it from earlier output. */
void table_print (const Table *table);
void table_free (Table *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Table, table_free)

/* The labels of the bits that are set, separated by semicolons; NULL if none is. */
char *join_labels (int bits, const char *(*label) (int index), int n);
