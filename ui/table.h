/* A scrolling table of any length. It asks for a cell's text only when the cell is about to be shown.
 *
 * Signals: "activated" (int row), for a double click or Enter; "selected" (int row, −1 for none); and
 * "sorted" (int column, gboolean descending), for a click on a sortable heading, upon which the owner
 * reorders its rows. */
#pragma once

#include "ui/badge.h"

typedef struct {
  const char *title; /* marked with N_() */
  int width;         /* in characters, at least; it grows to twice that to fit its text */
  gboolean expand, numeric, badge, sortable;
} UiColumn;

/* Returns the text of a cell, which the table frees; NULL leaves it empty. In a badge column, set `tone` too.
 */
typedef char *(*UiCellText) (gconstpointer rows, int row, int column, UiTone *tone);

#define UI_TYPE_TABLE (ui_table_get_type ())
G_DECLARE_FINAL_TYPE (UiTable, ui_table, UI, TABLE, AdwBin)

/* `name` is the accessible name. `columns` must outlive the table. */
GtkWidget *ui_table_new (const char *name, const UiColumn *columns, int n_columns, UiCellText cell_text);

/* Shows `n` rows, keeping the scroll position. The table frees `rows` with `free_rows`, unless that is NULL.
 */
void ui_table_set_rows (UiTable *table, gpointer rows, int n, GDestroyNotify free_rows);
gpointer ui_table_get_rows (UiTable *table);

/* The selected row, or −1. Selecting scrolls to the row. */
int ui_table_get_selected (UiTable *table);
void ui_table_select (UiTable *table, int row);

/* Sorts as a click on the heading would. A column of −1 removes the arrow, and is reported as −1. */
void ui_table_sort (UiTable *table, int column, gboolean descending);
void ui_table_show_column (UiTable *table, int column, gboolean visible);
