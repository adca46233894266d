#include "ui/table.h"

#include "base/i18n.h"
#include "plot/shared-ends.h"
#include "ui/widgets.h"

#define SAMPLED_ROWS 100
#define CELL_PADDING 18
#define WHOLE_TEXT "whole-text"

/* The list model: so many rows, each an empty object. Cells go by position, so new contents need only be
 * written into the cells that exist, which costs far less than having GTK make them again. */
#define UI_TYPE_SLOTS (ui_slots_get_type ())
G_DECLARE_FINAL_TYPE (UiSlots, ui_slots, UI, SLOTS, GObject)

struct _UiSlots {
  GObject parent;
  guint n;
};

static GType
slots_item_type (GListModel *model)
{
  return G_TYPE_OBJECT;
}

static guint
slots_length (GListModel *model)
{
  return UI_SLOTS (model)->n;
}

static gpointer
slots_item (GListModel *model, guint position)
{
  return position < UI_SLOTS (model)->n ? g_object_new (G_TYPE_OBJECT, NULL) : NULL;
}

static void
slots_model_init (GListModelInterface *interface)
{
  interface->get_item_type = slots_item_type;
  interface->get_n_items = slots_length;
  interface->get_item = slots_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (UiSlots, ui_slots, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, slots_model_init))

static void
ui_slots_class_init (UiSlotsClass *class)
{
}

static void
ui_slots_init (UiSlots *self)
{
}

static void
slots_resize (UiSlots *self, guint n)
{
  guint before = self->n, kept = MIN (before, n);
  self->n = n;
  if (n != before)
    g_list_model_items_changed (G_LIST_MODEL (self), kept, before - kept, n - kept);
}

struct _UiTable {
  AdwBin parent;
  GtkColumnView *view;
  GtkSingleSelection *selection;
  UiSlots *slots;
  const UiColumn *columns;
  UiCellText cell_text;
  gpointer rows;
  GDestroyNotify free_rows;
  GArray *ends;      /* SharedEnds: what each column leaves out, to fit */
  GHashTable *cells; /* each bound GtkListItem, and its column */
  int compared;      /* the column whose sorter was last asked */
};

G_DEFINE_FINAL_TYPE (UiTable, ui_table, ADW_TYPE_BIN)

typedef struct {
  UiTable *table;
  int index;
} Column;

static void
fill_cell (gpointer item, gpointer column, gpointer data)
{
  UiTable *self = data;
  guint row = gtk_list_item_get_position (item);
  UiTone tone = UI_TONE_PLAIN;
  g_autofree char *text =
      row < self->slots->n ? self->cell_text (self->rows, row, GPOINTER_TO_INT (column), &tone) : NULL;
  GtkWidget *child = gtk_list_item_get_child (item);
  if (UI_IS_BADGE (child)) {
    ui_badge_set (UI_BADGE (child), tone, text);
    return;
  }
  const SharedEnds *ends = &g_array_index (self->ends, SharedEnds, GPOINTER_TO_INT (column));
  g_autofree char *shown = text ? shared_ends_drop (ends, text) : NULL;
  gtk_inscription_set_text (GTK_INSCRIPTION (child), shown);
  g_object_set_data_full (G_OBJECT (child), WHOLE_TEXT, g_steal_pointer (&text), g_free);
}

static int
text_width (GtkWidget *widget, const char *text)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, text);
  int width;
  pango_layout_get_pixel_size (layout, &width, NULL);
  return width;
}

static gboolean
show_clipped_text (GtkInscription *cell, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  const char *text = g_object_get_data (G_OBJECT (cell), WHOLE_TEXT);
  gtk_tooltip_set_text (tooltip, text);
  return g_strcmp0 (text, gtk_inscription_get_text (cell)) != 0 ||
         text_width (GTK_WIDGET (cell), text) > gtk_widget_get_width (GTK_WIDGET (cell));
}

static GtkWidget *
text_cell_new (const UiColumn *column)
{
  GtkWidget *cell = g_object_new (GTK_TYPE_INSCRIPTION, "min-chars", column->width, "xalign",
                                  column->numeric ? 1.0 : 0.0, "text-overflow",
                                  column->expand ? GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END
                                                 : GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_MIDDLE,
                                  "valign", GTK_ALIGN_CENTER, "has-tooltip", TRUE, NULL);
  g_signal_connect (cell, "query-tooltip", G_CALLBACK (show_clipped_text), NULL);
  return cell;
}

static void
set_up_cell (Column *column, GtkListItem *item)
{
  const UiColumn *spec = &column->table->columns[column->index];
  gtk_list_item_set_child (item, spec->badge ? ui_badge_new (UI_TONE_PLAIN, NULL) : text_cell_new (spec));
}

static void
bind_cell (Column *column, GtkListItem *item)
{
  g_hash_table_insert (column->table->cells, item, GINT_TO_POINTER (column->index));
  fill_cell (item, GINT_TO_POINTER (column->index), column->table);
}

static void
unbind_cell (GHashTable *cells, GtkListItem *item)
{
  g_hash_table_remove (cells, item);
}

static int
note_comparison (gconstpointer a, gconstpointer b, gpointer data)
{
  Column *column = data;
  column->table->compared = column->index;
  return GTK_ORDERING_SMALLER;
}

/* GTK 4.8 does not say which heading was clicked, so see which column's sorter it asks, and which way round.
 */
static void
sorter_changed (GtkSorter *sorter, GtkSorterChange change, UiTable *self)
{
  self->compared = -1;
  GtkOrdering order = gtk_sorter_compare (sorter, self, sorter);
  g_signal_emit_by_name (self, "sorted", self->compared, order == GTK_ORDERING_LARGER);
}

static void
row_activated (UiTable *self, guint row)
{
  g_signal_emit_by_name (self, "activated", (int) row);
}

static void
selection_changed (UiTable *self)
{
  g_signal_emit_by_name (self, "selected", ui_table_get_selected (self));
}

static void
append_column (UiTable *self, int index)
{
  const UiColumn *spec = &self->columns[index];
  Column *column = g_memdup2 (&(Column){ self, index }, sizeof (Column));
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  g_object_set_data_full (G_OBJECT (factory), "column", column, g_free);
  g_signal_connect_swapped (factory, "setup", G_CALLBACK (set_up_cell), column);
  g_signal_connect_swapped (factory, "bind", G_CALLBACK (bind_cell), column);
  g_signal_connect_swapped (factory, "unbind", G_CALLBACK (unbind_cell), self->cells);

  g_autoptr (GtkColumnViewColumn) view_column = gtk_column_view_column_new (_ (spec->title), factory);
  g_object_set (view_column, "expand", spec->expand, "resizable", TRUE, NULL);
  if (spec->sortable) {
    g_autoptr (GtkSorter) sorter = GTK_SORTER (gtk_custom_sorter_new (note_comparison, column, NULL));
    gtk_column_view_column_set_sorter (view_column, sorter);
  }
  gtk_column_view_append_column (self->view, view_column);
  GtkWidget *heading = gtk_widget_get_last_child (gtk_widget_get_first_child (GTK_WIDGET (self->view)));
  if (spec->numeric)
    gtk_widget_set_halign (gtk_widget_get_first_child (heading), GTK_ALIGN_END);
}

static GtkWidget *
list_view (UiTable *self)
{
  GtkWidget *child = gtk_widget_get_first_child (GTK_WIDGET (self->view));
  while (!GTK_IS_LIST_VIEW (child))
    child = gtk_widget_get_next_sibling (child);
  return child;
}

static gboolean
ui_table_grab_focus (GtkWidget *widget)
{
  UiTable *self = UI_TABLE (widget);
  GHashTableIter cells;
  gpointer item;
  g_hash_table_iter_init (&cells, self->cells);
  while (g_hash_table_iter_next (&cells, &item, NULL))
    if ((int) gtk_list_item_get_position (item) == MAX (ui_table_get_selected (self), 0)) {
      GtkWidget *cell = gtk_widget_get_parent (gtk_list_item_get_child (item));
      return gtk_widget_grab_focus (gtk_widget_get_parent (cell));
    }
  return gtk_widget_grab_focus (list_view (self));
}

static void
ui_table_finalize (GObject *object)
{
  UiTable *self = UI_TABLE (object);
  if (self->free_rows && self->rows)
    self->free_rows (self->rows);
  g_hash_table_unref (self->cells);
  g_array_unref (self->ends);
  G_OBJECT_CLASS (ui_table_parent_class)->finalize (object);
}

static void
ui_table_class_init (UiTableClass *class)
{
  G_OBJECT_CLASS (class)->finalize = ui_table_finalize;
  GTK_WIDGET_CLASS (class)->grab_focus = ui_table_grab_focus;
  g_signal_new ("activated", UI_TYPE_TABLE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_INT);
  g_signal_new ("selected", UI_TYPE_TABLE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_INT);
  g_signal_new ("sorted", UI_TYPE_TABLE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2, G_TYPE_INT,
                G_TYPE_BOOLEAN);
}

static void
ui_table_init (UiTable *self)
{
  self->cells = g_hash_table_new (NULL, NULL);
  self->ends = g_array_new (FALSE, TRUE, sizeof (SharedEnds));
  g_array_set_clear_func (self->ends, (GDestroyNotify) shared_ends_clear);
  self->slots = g_object_new (UI_TYPE_SLOTS, NULL);
  self->selection = gtk_single_selection_new (G_LIST_MODEL (self->slots));
  g_object_set (self->selection, "autoselect", FALSE, "can-unselect", TRUE, NULL);
  self->view = GTK_COLUMN_VIEW (gtk_column_view_new (GTK_SELECTION_MODEL (self->selection)));
  g_object_set (self->view, "reorderable", FALSE, "show-row-separators", TRUE, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self->view), "numeric");
  adw_bin_set_child (ADW_BIN (self), g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->view, "hexpand",
                                                   TRUE, "vexpand", TRUE, NULL));
  g_signal_connect_swapped (self->view, "activate", G_CALLBACK (row_activated), self);
  g_signal_connect_swapped (self->selection, "selection-changed", G_CALLBACK (selection_changed), self);
  g_signal_connect (gtk_column_view_get_sorter (self->view), "changed", G_CALLBACK (sorter_changed), self);
}

GtkWidget *
ui_table_new (const char *name, const UiColumn *columns, int n_columns, UiCellText cell_text)
{
  UiTable *self = g_object_new (UI_TYPE_TABLE, NULL);
  self->columns = columns;
  self->cell_text = cell_text;
  g_array_set_size (self->ends, n_columns);
  for (int i = 0; i < n_columns; i++)
    append_column (self, i);
  ui_named (GTK_WIDGET (self->view), name);
  ui_named (list_view (self), name);
  return GTK_WIDGET (self);
}

static GPtrArray *
sample_texts (UiTable *self, int column)
{
  GPtrArray *texts = g_ptr_array_new_with_free_func (g_free);
  for (guint row = 0; row < MIN (self->slots->n, SAMPLED_ROWS); row++) {
    char *text = self->cell_text (self->rows, row, column, &(UiTone){ 0 });
    if (text)
      g_ptr_array_add (texts, text);
  }
  return texts;
}

static const char *
longest_of (const GPtrArray *texts)
{
  const char *longest = "";
  for (guint i = 0; i < texts->len; i++)
    if (g_utf8_strlen (texts->pdata[i], -1) > g_utf8_strlen (longest, -1))
      longest = texts->pdata[i];
  return longest;
}

/* A cell does not size itself to its text, which is what makes it cheap. Columns never narrow again, so that
 * they keep still during a search. */
static void
fit_columns (UiTable *self)
{
  GListModel *columns = gtk_column_view_get_columns (self->view);
  int digit = text_width (GTK_WIDGET (self->view), "0");
  for (guint i = 0; i < g_list_model_get_n_items (columns); i++) {
    const UiColumn *spec = &self->columns[i];
    g_autoptr (GtkColumnViewColumn) column = g_list_model_get_item (columns, i);
    if (spec->badge || spec->expand || !gtk_column_view_column_get_visible (column))
      continue;
    g_autoptr (GPtrArray) texts = sample_texts (self, i);
    SharedEnds *ends = &g_array_index (self->ends, SharedEnds, i);
    shared_ends_clear (ends);
    *ends = shared_ends_find (texts, 2 * spec->width);
    g_autofree char *longest = shared_ends_drop (ends, longest_of (texts));
    int wanted = MIN (text_width (GTK_WIDGET (self->view), longest) + digit, 2 * spec->width * digit);
    int given = MAX (spec->width * digit, text_width (GTK_WIDGET (self->view), _ (spec->title)));
    if (wanted > given && wanted + CELL_PADDING > gtk_column_view_column_get_fixed_width (column))
      gtk_column_view_column_set_fixed_width (column, wanted + CELL_PADDING);
  }
}

void
ui_table_set_rows (UiTable *table, gpointer rows, int n, GDestroyNotify free_rows)
{
  if (table->free_rows && table->rows)
    table->free_rows (table->rows);
  table->rows = rows;
  table->free_rows = free_rows;
  slots_resize (table->slots, n);
  fit_columns (table);
  g_hash_table_foreach (table->cells, fill_cell, table);
}

gpointer
ui_table_get_rows (UiTable *table)
{
  return table->rows;
}

int
ui_table_get_selected (UiTable *table)
{
  guint row = gtk_single_selection_get_selected (table->selection);
  return row < table->slots->n ? (int) row : -1;
}

void
ui_table_select (UiTable *table, int row)
{
  gtk_single_selection_set_selected (table->selection, row < 0 ? GTK_INVALID_LIST_POSITION : (guint) row);
  if (row >= 0)
    gtk_widget_activate_action (list_view (table), "list.scroll-to-item", "u", row);
}

void
ui_table_sort (UiTable *table, int column, gboolean descending)
{
  g_autoptr (GtkColumnViewColumn) chosen =
      column < 0 ? NULL : g_list_model_get_item (gtk_column_view_get_columns (table->view), column);
  gtk_column_view_sort_by_column (table->view, chosen, descending ? GTK_SORT_DESCENDING : GTK_SORT_ASCENDING);
}

void
ui_table_show_column (UiTable *table, int column, gboolean visible)
{
  g_autoptr (GtkColumnViewColumn) chosen =
      g_list_model_get_item (gtk_column_view_get_columns (table->view), column);
  if (!visible)
    gtk_column_view_column_set_fixed_width (chosen, -1); /* which GTK 4.8 would go on reserving */
  gtk_column_view_column_set_visible (chosen, visible);
}
