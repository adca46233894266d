#include "ui/validation/table-card.h"

#include "ui/widgets.h"

/* The value over its interval and counts. */
static GtkWidget *
cell_widget (const ValidationCell *cell, gboolean heading)
{
  GtkWidget *box =
      g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "hexpand", TRUE, NULL);
  gtk_box_append (GTK_BOX (box), ui_label_take (g_strdup (cell->value), heading ? "column-heading" : NULL));
  if (cell->interval) {
    GtkWidget *detail = ui_label_take (g_strjoin (" · ", cell->interval, cell->counts, NULL), "dim-label");
    gtk_widget_add_css_class (detail, "caption");
    gtk_box_append (GTK_BOX (box), detail);
  }
  return box;
}

GtkWidget *
ui_validation_table_card (const ValidationTable *table)
{
  GtkWidget *card = ui_card (table->title), *grid = ui_grid_new (NULL);
  gtk_box_append (GTK_BOX (card), ui_label (table->caption, "dim-label"));
  for (int i = 0; i < table->n_rows * table->n_columns; i++)
    gtk_grid_attach (GTK_GRID (grid), cell_widget (&table->cells[i], i < table->n_columns),
                     i % table->n_columns, i / table->n_columns, 1, 1);
  gtk_box_append (GTK_BOX (card), grid);
  return card;
}
