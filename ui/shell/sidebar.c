#include "ui/shell/sidebar.h"

#include "base/i18n.h"
#include "ui/pages.h"
#include "ui/review/lists.h"
#include "ui/review/setup-page.h"
#include "ui/shell/sidebar-row.h"
#include "ui/task.h"
#include "ui/widgets.h"
#include "workflow/runs.h"

/* Until all are asked for: the newest few, and older ones that have work left. */
#define NEWEST_RUNS 4
#define MOST_RUNS 10

typedef struct {
  GPtrArray *runs; /* NULL for a counsellor */
  int counts[N_SHOWS];
} Contents;

struct _UiSidebar {
  AdwBin parent;
  GtkWidget *lists, *runs, *pages;
  GtkWidget *runs_heading, *pages_heading, *more;
  Contents *contents;
  const char *page;
  gboolean all_runs;
};

G_DEFINE_FINAL_TYPE (UiSidebar, ui_sidebar, ADW_TYPE_BIN)

static void
contents_free (Contents *contents)
{
  g_clear_pointer (&contents->runs, g_ptr_array_unref);
  g_free (contents);
}

static gboolean
read_contents (UiRequest *request, GError **error)
{
  Contents *contents = request->result = g_new0 (Contents, 1);
  for (const CaseList *list = case_lists (request->session); list->name; list++)
    if (list->counted && (contents->counts[list->show] = worklist_count (
                              request->session, &(WorklistQuery){ .show = list->show }, error)) < 0)
      return FALSE;
  return !session_may (request->session, PERMIT_LABORATORY) ||
         (contents->runs = runs_list (request->session, error));
}

static void
mark (GtkWidget *widget)
{
  UiSidebar *self = UI_SIDEBAR (widget);
  ui_sidebar_mark (self->lists, self->page);
  ui_sidebar_mark (self->pages, self->page);
  ui_sidebar_mark (self->runs, self->page ? NULL : ui_run_name (widget));
}

static void
append_run (UiSidebar *self, const RunRow *run)
{
  gboolean finished = run->n_signed == run->n_cases;
  const char *icon = run->held  ? "dialog-warning-symbolic"
                     : finished ? "emblem-ok-symbolic"
                                : "view-grid-symbolic";
  GtkWidget *row = ui_sidebar_append (self->runs, icon, run_title (run->name), run->n_need_person,
                                      "win.show-run", run->name);
  g_autofree char *state = g_strdup_printf (_ ("Signed: %d of %d. Needing a person: %d."), run->n_signed,
                                            run->n_cases, run->n_need_person);
  g_autofree char *tip =
      g_strjoin ("\n", run_title (run->name), state, run->held ? _ ("This run is held.") : NULL, NULL);
  gtk_widget_set_tooltip_text (row, tip);
  if (run->held)
    gtk_widget_add_css_class (row, "held");
}

static void
fill_runs (UiSidebar *self)
{
  GPtrArray *runs = self->contents->runs;
  guint n = runs ? runs->len : 0, shown = 0;
  ui_clear (self->runs);
  for (guint i = 0; i < n; i++) {
    const RunRow *run = runs->pdata[i];
    gboolean has_work = run->n_signed < run->n_cases && shown < MOST_RUNS;
    if (self->all_runs || i < NEWEST_RUNS || has_work || n <= NEWEST_RUNS + 1) {
      append_run (self, run);
      shown++;
    }
  }
  gtk_widget_set_visible (self->runs_heading, n > 0);
  gtk_widget_set_visible (self->runs, n > 0);
  gtk_widget_set_visible (self->more, shown < n || self->all_runs);
  gtk_button_set_label (GTK_BUTTON (self->more),
                        self->all_runs ? _ ("Show Fewer Runs") : _ ("Show All Runs"));
  mark (GTK_WIDGET (self));
}

static void
toggle_all_runs (UiSidebar *self)
{
  self->all_runs = !self->all_runs;
  fill_runs (self);
}

static void
show_contents (GtkWidget *widget, UiRequest *request)
{
  UiSidebar *self = UI_SIDEBAR (widget);
  g_clear_pointer (&self->contents, contents_free);
  self->contents = g_steal_pointer (&request->result);
  ui_clear (self->lists);
  if (ui_setup_unfinished (widget) || g_strcmp0 (self->page, setup_page.name) == 0)
    ui_sidebar_append (self->lists, setup_page.icon, _ (setup_page.title), 0, "win.show-page",
                       setup_page.name);
  for (const CaseList *list = case_lists (request->session); list->name; list++)
    ui_sidebar_append (self->lists, list->icon, _ (list->title), self->contents->counts[list->show],
                       "win.show-page", list->name);
  fill_runs (self);
}

static void
reload (GtkWidget *widget)
{
  static const UiTask task = { .work = read_contents,
                               .done = show_contents,
                               .free_result = (GDestroyNotify) contents_free };
  ui_run (widget, &task, NULL);
}

static void
fill_pages (GtkWidget *widget)
{
  UiSidebar *self = UI_SIDEBAR (widget);
  g_autoptr (GPtrArray) pages = ui_pages_offered (widget, UI_PLACE_LABORATORY);
  for (guint i = 0; i < pages->len; i++) {
    const UiPage *page = pages->pdata[i];
    ui_sidebar_append (self->pages, page->icon, _ (page->title), 0, "win.show-page", page->name);
  }
  gtk_widget_set_visible (self->pages_heading, pages->len > 0);
}

static void
ui_sidebar_finalize (GObject *object)
{
  g_clear_pointer (&UI_SIDEBAR (object)->contents, contents_free);
  G_OBJECT_CLASS (ui_sidebar_parent_class)->finalize (object);
}

static void
ui_sidebar_class_init (UiSidebarClass *class)
{
  G_OBJECT_CLASS (class)->finalize = ui_sidebar_finalize;
}

static void
ui_sidebar_init (UiSidebar *self)
{
  GtkWidget *parts[] = {
    self->lists = ui_sidebar_list_new (),
    self->runs_heading = ui_label (_ ("Runs"), "sidebar-heading"),
    self->runs = ui_sidebar_list_new (),
    self->more = ui_button (_ ("Show All Runs"), G_CALLBACK (toggle_all_runs), self),
    self->pages_heading = ui_label (_ ("Laboratory"), "sidebar-heading"),
    self->pages = ui_sidebar_list_new (),
  };
  GtkWidget *column = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++)
    gtk_box_append (GTK_BOX (column), parts[i]);
  gtk_widget_add_css_class (self->more, "flat");
  gtk_widget_add_css_class (self->more, "sidebar-more");
  gtk_widget_hide (self->more);
  adw_bin_set_child (ADW_BIN (self),
                     g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", column, "hscrollbar-policy",
                                   GTK_POLICY_NEVER, "vexpand", TRUE, NULL));
  ui_watch (GTK_WIDGET (self), 0, fill_pages);
  ui_watch (GTK_WIDGET (self), UI_CHANGE_PROJECT, reload);
  ui_watch (GTK_WIDGET (self), UI_CHANGE_RUN, mark);
}

GtkWidget *
ui_sidebar_new (void)
{
  return g_object_new (UI_TYPE_SIDEBAR, NULL);
}

void
ui_sidebar_set_page (UiSidebar *sidebar, const char *name)
{
  sidebar->page = name;
  mark (GTK_WIDGET (sidebar));
}
