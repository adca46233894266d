#include "ui/manage/feed.h"

#include "base/i18n.h"
#include "ui/task.h"
#include "ui/widgets.h"

#define FIRST_ROWS 400

struct _UiFeed {
  AdwBin parent;
  const UiFeedSource *source;
  GtkStack *stack;
  UiTable *table;
  GtkWidget *empty;
  UiFeedQuery *query;
  GPtrArray *rows;
  int total;
  gboolean asked_anew;
};

G_DEFINE_FINAL_TYPE (UiFeed, ui_feed, ADW_TYPE_BIN)

typedef struct {
  const UiFeedSource *source;
  UiFeedQuery *query;
  int total;
} Reading;

UiFeedQuery *
ui_feed_query_copy (const UiFeedQuery *query)
{
  UiFeedQuery copy = { g_strdup (query->search), g_strdup (query->run), query->narrow, query->limit };
  return g_memdup2 (&copy, sizeof copy);
}

void
ui_feed_query_free (UiFeedQuery *query)
{
  g_free (query->search);
  g_free (query->run);
  g_free (query);
}

static void
reading_free (gpointer reading)
{
  ui_feed_query_free (((Reading *) reading)->query);
  g_free (reading);
}

static gboolean
read_rows (UiRequest *request, GError **error)
{
  Reading *reading = request->data;
  request->result = reading->source->read (request->session, reading->query, &reading->total, error);
  return request->result != NULL;
}

static void
explain_emptiness (UiFeed *self)
{
  const UiFeedSource *source = self->source;
  gboolean filtered = self->query->search || self->query->run;
  g_object_set (self->empty, "icon-name", filtered ? "system-search-symbolic" : source->empty_icon, "title",
                filtered ? _ ("Nothing Matches") : _ (source->empty_title), "description",
                filtered ? _ ("Try fewer words, or a wider choice.") : _ (source->empty_advice), NULL);
}

/* Selecting scrolls, so a row that has not moved is left alone. `row` may be NULL. */
static void
select_again (UiFeed *self, gconstpointer row)
{
  guint position;
  if (!row || !g_ptr_array_find_with_equal_func (self->rows, row, self->source->same, &position))
    ui_table_select (self->table, -1);
  else if ((int) position != ui_table_get_selected (self->table))
    ui_table_select (self->table, position);
}

static void
show_rows (GtkWidget *widget, UiRequest *request)
{
  UiFeed *self = UI_FEED (widget);
  gconstpointer selected = self->asked_anew ? NULL : ui_feed_get_selected (self);
  GPtrArray *before = self->rows;
  self->rows = g_steal_pointer (&request->result);
  self->total = ((Reading *) request->data)->total;
  ui_table_set_rows (self->table, self, self->rows->len, NULL);
  if (self->asked_anew && self->rows->len)
    ui_table_select (self->table, 0);
  if (!self->asked_anew || !self->query->search)
    select_again (self, selected);
  g_ptr_array_unref (before);
  self->asked_anew = FALSE;
  explain_emptiness (self);
  gtk_stack_set_visible_child (self->stack, self->rows->len ? GTK_WIDGET (self->table) : self->empty);
  g_signal_emit_by_name (self, "changed");
}

void
ui_feed_reload (UiFeed *feed)
{
  static const UiTask task = { .failure = N_ ("Could Not Read the List"),
                               .work = read_rows,
                               .done = show_rows,
                               .free_data = reading_free,
                               .free_result = (GDestroyNotify) g_ptr_array_unref };
  if (!gtk_widget_get_mapped (GTK_WIDGET (feed)))
    return;
  Reading reading = { feed->source, ui_feed_query_copy (feed->query) };
  ui_run (GTK_WIDGET (feed), &task, g_memdup2 (&reading, sizeof reading));
}

void
ui_feed_ask (UiFeed *feed, const char *search, const char *run, gboolean narrow)
{
  ui_feed_query_free (feed->query);
  feed->query = ui_feed_query_copy (
      &(UiFeedQuery){ *search ? (char *) search : NULL, (char *) run, narrow, FIRST_ROWS });
  feed->asked_anew = TRUE;
  ui_feed_reload (feed);
}

static char *
cell_text (gconstpointer feed, int row, int column, UiTone *tone)
{
  UiFeed *self = (UiFeed *) feed;
  if (row >= (int) self->rows->len)
    return NULL;
  if (row == self->query->limit - 1 && self->total > self->query->limit) {
    self->query->limit *= 2;
    ui_feed_reload (self);
  }
  return self->source->cell (self->rows->pdata[row], column, tone);
}

const UiFeedQuery *
ui_feed_get_query (UiFeed *feed)
{
  return feed->query;
}

gconstpointer
ui_feed_get_selected (UiFeed *feed)
{
  int row = ui_table_get_selected (feed->table);
  return row >= 0 && row < (int) feed->rows->len ? feed->rows->pdata[row] : NULL;
}

int
ui_feed_get_total (UiFeed *feed)
{
  return feed->total;
}

static void
selected (UiFeed *self)
{
  g_signal_emit_by_name (self, "changed");
}

static void
activated (UiFeed *self, int row)
{
  ui_table_select (self->table, row);
  g_signal_emit_by_name (self, "activated");
}

void
ui_feed_set_source (UiFeed *feed, const UiFeedSource *source)
{
  feed->source = source;
  feed->table = UI_TABLE (ui_table_new (_ (source->name), source->columns, source->n_columns, cell_text));
  gtk_stack_add_child (feed->stack, GTK_WIDGET (feed->table));
  gtk_stack_add_child (feed->stack, feed->empty = adw_status_page_new ());
  g_signal_connect_object (feed->table, "selected", G_CALLBACK (selected), feed, G_CONNECT_SWAPPED);
  g_signal_connect_object (feed->table, "activated", G_CALLBACK (activated), feed, G_CONNECT_SWAPPED);
}

static void
refresh (GtkWidget *widget)
{
  ui_feed_reload (UI_FEED (widget));
}

static void
ui_feed_finalize (GObject *object)
{
  UiFeed *self = UI_FEED (object);
  ui_feed_query_free (self->query);
  g_ptr_array_unref (self->rows);
  G_OBJECT_CLASS (ui_feed_parent_class)->finalize (object);
}

static void
ui_feed_class_init (UiFeedClass *class)
{
  G_OBJECT_CLASS (class)->finalize = ui_feed_finalize;
  g_signal_new ("changed", UI_TYPE_FEED, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("activated", UI_TYPE_FEED, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
ui_feed_init (UiFeed *self)
{
  self->query = ui_feed_query_copy (&(UiFeedQuery){ .limit = FIRST_ROWS });
  self->rows = g_ptr_array_new ();
  self->stack = GTK_STACK (gtk_stack_new ());
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->stack));
  /* Viewing and exporting are logged, but are no change to the project. */
  g_signal_connect_after (self, "map", G_CALLBACK (refresh), NULL);
  ui_watch (GTK_WIDGET (self), UI_CHANGE_PROJECT, refresh);
}
