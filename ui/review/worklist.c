#include "ui/review/worklist.h"

#include "base/i18n.h"
#include "ui/context-private.h"
#include "ui/review/case-pager.h"
#include "ui/review/worklist-columns.h"
#include "ui/task.h"
#include "ui/widgets.h"

struct _UiWorklist {
  AdwBin parent;
  GtkStack *stack;
  UiTable *table;
  AdwBin *empty;
  GtkEditable *search;
  const CaseList *list;
  WorklistSort sort;
  gboolean descending;

  CasePager *pager;
  char *selected;      /* the sample, which keeps the selection as the rows move */
  guint fetch;         /* the idle source that will read missing pages */
  gboolean reading;    /* a task is under way */
  gboolean asked_anew; /* that task answers another question than the rows on screen */
  gboolean
      open_first; /* Enter was pressed in the search field: opens the sample of that ID, else the first */
  gboolean wants_focus;
};

G_DEFINE_FINAL_TYPE (UiWorklist, ui_worklist, ADW_TYPE_BIN)

static gboolean
is_searching (UiWorklist *self)
{
  return *gtk_editable_get_text (self->search) != '\0';
}

static gboolean
is_shown (UiWorklist *self, WorklistColumn column)
{
  return worklist_column_shown (column, ui_may (GTK_WIDGET (self), PERMIT_LABORATORY), !self->list);
}

static void
open_row (UiWorklist *self, int position)
{
  const WorklistRow *row = self->pager ? case_pager_peek (self->pager, position) : NULL;
  if (row)
    ui_open_sample (GTK_WIDGET (self), row->sample_id);
}

static GtkWidget *
empty_state (UiWorklist *self)
{
  gboolean in_laboratory = ui_may (GTK_WIDGET (self), PERMIT_LABORATORY);
  const CaseList *list = self->list;
  if (is_searching (self)) {
    GtkWidget *state = ui_empty_state ("system-search-symbolic", _ ("No Case Matches"),
                                       _ ("Search by sample, patient ID, name or run."));
    if (list && !list->counted)
      return state;
    return ui_with_next_step (state, _ ("Search All Cases"),
                              in_laboratory ? "win.show-page('all')" : "win.show-page('signed')");
  }
  if (!list)
    return ui_empty_state ("view-grid-symbolic", _ ("No Cases in This Run"),
                           _ ("It has only run controls so far."));
  GtkWidget *state = ui_empty_state (list->icon, _ (list->empty_title), _ (list->empty_advice));
  if (!in_laboratory || list->show == SHOW_NEEDS_PERSON)
    return state;
  return ui_with_next_step (state, _ ("Add Files…"), "project.add-files");
}

static gboolean
read_rows (UiRequest *request, GError **error)
{
  return case_pager_read (request->data, request->session, error);
}

static void
show_rows (GtkWidget *widget, UiRequest *request)
{
  UiWorklist *self = UI_WORKLIST (widget);
  g_autofree char *selected = self->asked_anew ? NULL : g_strdup (self->selected);
  int before = ui_table_get_selected (self->table);
  g_clear_pointer (&self->pager, case_pager_free);
  self->pager = g_steal_pointer (&request->data);
  self->reading = FALSE;
  int n = case_pager_count (self->pager);
  ui_table_set_rows (self->table, self, n, NULL);
  adw_bin_set_child (self->empty, n ? NULL : empty_state (self));
  gtk_stack_set_visible_child (self->stack, n ? GTK_WIDGET (self->table) : GTK_WIDGET (self->empty));

  int row = self->asked_anew ? 0 : case_pager_find (self->pager, selected);
  if (n > 0 && (self->asked_anew || row != before))
    ui_table_select (self->table, row >= 0 ? row : CLAMP (before, 0, n - 1));
  if (n > 0 && self->wants_focus && gtk_widget_get_mapped (widget))
    gtk_widget_grab_focus (GTK_WIDGET (self->table));
  if (self->open_first)
    open_row (self, MAX (case_pager_find (self->pager, gtk_editable_get_text (self->search)), 0));
  self->asked_anew = self->open_first = self->wants_focus = FALSE;
}

static void
reload (GtkWidget *widget)
{
  static const UiTask task = { .failure = N_ ("Could Not List the Cases"),
                               .work = read_rows,
                               .done = show_rows,
                               .free_data = (GDestroyNotify) case_pager_free };
  UiWorklist *self = UI_WORKLIST (widget);
  g_clear_handle_id (&self->fetch, g_source_remove);
  WorklistQuery query = {
    .run = self->list ? NULL : ui_run_name (widget),
    .search = is_searching (self) ? gtk_editable_get_text (self->search) : NULL,
    .show = self->list ? self->list->show : SHOW_ALL,
    .sort = self->sort,
    .descending = self->descending,
  };
  self->reading = TRUE;
  ui_run (widget, &task, case_pager_new (&query, self->asked_anew ? NULL : self->pager));
}

static void
ask_anew (UiWorklist *self)
{
  self->asked_anew = TRUE;
  if (ui_main_window (GTK_WIDGET (self)))
    reload (GTK_WIDGET (self));
}

static gboolean
fetch_missing (gpointer data)
{
  UI_WORKLIST (data)->fetch = 0;
  reload (data);
  return G_SOURCE_REMOVE;
}

static char *
cell_text (gconstpointer rows, int position, int column, UiTone *tone)
{
  UiWorklist *self = (UiWorklist *) rows;
  const WorklistRow *row = case_pager_ask (self->pager, position);
  if (!row && !self->reading && !self->fetch)
    self->fetch = g_idle_add (fetch_missing, self);
  return row ? worklist_cell (row, column, tone) : NULL;
}

static void
note_selection (UiWorklist *self, int position)
{
  const WorklistRow *row = case_pager_peek (self->pager, position);
  g_free (self->selected);
  self->selected = row ? g_strdup (row->sample_id) : NULL;
}

static void
sort_by (UiWorklist *self, int column, gboolean descending)
{
  self->sort = column < 0 ? SORT_URGENCY : worklist_column_sort (column);
  self->descending = descending;
  ask_anew (self);
}

static void
open_first_match (UiWorklist *self)
{
  self->open_first = TRUE;
  ask_anew (self);
}

static gboolean
leave_search (UiWorklist *self, guint key)
{
  if (key == GDK_KEY_Escape)
    gtk_editable_set_text (self->search, "");
  return (key == GDK_KEY_Down || key == GDK_KEY_Escape) && gtk_widget_get_mapped (GTK_WIDGET (self->table)) &&
         gtk_widget_grab_focus (GTK_WIDGET (self->table));
}

/* Back from a case, or newly signed in, the keys should work at once. */
static void
take_focus (UiWorklist *self)
{
  self->wants_focus = !self->pager;
  if (gtk_widget_get_mapped (GTK_WIDGET (self->table)))
    gtk_widget_grab_focus (GTK_WIDGET (self->table));
}

static void
ui_worklist_unroot (GtkWidget *widget)
{
  UiWorklist *self = UI_WORKLIST (widget);
  self->reading = TRUE;
  g_clear_handle_id (&self->fetch, g_source_remove);
  GTK_WIDGET_CLASS (ui_worklist_parent_class)->unroot (widget);
}

static void
ui_worklist_finalize (GObject *object)
{
  UiWorklist *self = UI_WORKLIST (object);
  g_clear_pointer (&self->pager, case_pager_free);
  g_free (self->selected);
  G_OBJECT_CLASS (ui_worklist_parent_class)->finalize (object);
}

static void
ui_worklist_class_init (UiWorklistClass *class)
{
  G_OBJECT_CLASS (class)->finalize = ui_worklist_finalize;
  GTK_WIDGET_CLASS (class)->unroot = ui_worklist_unroot;
}

static void
ui_worklist_init (UiWorklist *self)
{
  self->table = UI_TABLE (ui_table_new (_ ("Cases"), worklist_columns, N_WORKLIST_COLUMNS, cell_text));
  self->empty = ADW_BIN (adw_bin_new ());
  self->stack = GTK_STACK (gtk_stack_new ());
  gtk_stack_add_child (self->stack, GTK_WIDGET (self->table));
  gtk_stack_add_child (self->stack, GTK_WIDGET (self->empty));
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->stack));
  g_signal_connect_swapped (self->table, "activated", G_CALLBACK (open_row), self);
  g_signal_connect_swapped (self->table, "selected", G_CALLBACK (note_selection), self);
  g_signal_connect_swapped (self->table, "sorted", G_CALLBACK (sort_by), self);
  g_signal_connect_after (self, "map", G_CALLBACK (take_focus), NULL);
  ui_watch (GTK_WIDGET (self), UI_CHANGE_PROJECT, reload);
}

GtkWidget *
ui_worklist_new (GtkSearchEntry *search)
{
  UiWorklist *self = g_object_new (UI_TYPE_WORKLIST, NULL);
  self->search = GTK_EDITABLE (search);
  g_signal_connect_object (search, "search-changed", G_CALLBACK (ask_anew), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (search, "activate", G_CALLBACK (open_first_match), self, G_CONNECT_SWAPPED);
  GtkEventController *keys = gtk_event_controller_key_new ();
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_object (keys, "key-pressed", G_CALLBACK (leave_search), self, G_CONNECT_SWAPPED);
  gtk_widget_add_controller (GTK_WIDGET (search), keys);
  return GTK_WIDGET (self);
}

/* Chosen again, a column is reversed. */
static void
sort_chosen (UiWorklist *self, GVariant *target)
{
  int column = g_variant_get_int32 (target);
  ui_table_sort (self->table, column, worklist_column_sort (column) == self->sort && !self->descending);
}

static void
make_sort_menu (GtkMenuButton *button, gpointer worklist)
{
  g_autoptr (GMenu) menu = g_menu_new ();
  for (WorklistColumn column = 0; column < N_WORKLIST_COLUMNS; column++) {
    g_autofree char *action = g_strdup_printf ("worklist.sort(%d)", column);
    if (worklist_columns[column].sortable && is_shown (worklist, column))
      g_menu_append (menu, _ (worklist_columns[column].title), action);
  }
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

GtkWidget *
ui_worklist_sort_button (UiWorklist *worklist)
{
  g_autoptr (GSimpleAction) action = g_simple_action_new ("sort", G_VARIANT_TYPE_INT32);
  g_signal_connect_swapped (action, "activate", G_CALLBACK (sort_chosen), worklist);
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();
  g_action_map_add_action (G_ACTION_MAP (actions), G_ACTION (action));
  GtkWidget *button = ui_menu_button (NULL, "view-sort-descending-symbolic", _ ("Sort"));
  gtk_widget_add_css_class (button, "flat");
  gtk_widget_insert_action_group (button, "worklist", G_ACTION_GROUP (actions));
  gtk_menu_button_set_create_popup_func (GTK_MENU_BUTTON (button), make_sort_menu, worklist, NULL);
  return button;
}

void
ui_worklist_set_list (UiWorklist *worklist, const CaseList *list)
{
  worklist->list = list;
  for (WorklistColumn column = 0; column < N_WORKLIST_COLUMNS; column++)
    ui_table_show_column (worklist->table, column, is_shown (worklist, column));
  ask_anew (worklist);
}

const char *
ui_worklist_neighbour (UiWorklist *worklist, const char *sample_id, int step)
{
  int position = worklist->pager ? case_pager_find (worklist->pager, sample_id) : -1;
  const WorklistRow *row = position < 0 ? NULL : case_pager_peek (worklist->pager, position + step);
  return row ? row->sample_id : NULL;
}

char *
ui_worklist_follow (UiWorklist *worklist, const char *sample_id)
{
  int position = worklist->pager ? case_pager_find (worklist->pager, sample_id) : -1;
  if (position < 0)
    return NULL;
  ui_table_select (worklist->table, position);
  g_autofree char *count = ui_number_text (case_pager_count (worklist->pager), 0);
  g_autofree char *number = ui_number_text (position + 1, 0);
  /* Translators: a case's place in a list: "3 of 12". */
  return g_strdup_printf (_ ("%s of %s"), number, count);
}
