/* Signed reports, and everything else that is exported by run. */
#include "base/i18n.h"
#include "ui/commands.h"
#include "ui/manage/countersigning.h"
#include "ui/manage/exporting.h"
#include "ui/manage/pages.h"
#include "ui/manage/report-list.h"
#include "ui/manage/verified-dialog.h"
#include "ui/review/lists.h"
#include "ui/task.h"
#include "ui/widgets.h"
#include "workflow/runs.h"

#define RUNS_KEY "chorion-runs"

G_DECLARE_FINAL_TYPE (UiReportsPage, ui_reports_page, UI, REPORTS_PAGE, GtkBox)

struct _UiReportsPage {
  GtkBox parent;
  GtkDropDown *runs;
  GtkEditable *search;
  UiFeed *feed;
  GtkActionBar *bar;
  GtkLabel *selection, *count;
  GtkWidget *countersign_one, *countersign_all;
  gboolean listing_runs;
};

G_DEFINE_FINAL_TYPE (UiReportsPage, ui_reports_page, GTK_TYPE_BOX)

/* The first choice is all of them, which is NULL. */
static const char *
chosen_run (UiReportsPage *self)
{
  const GPtrArray *runs = g_object_get_data (G_OBJECT (self), RUNS_KEY);
  guint index = gtk_drop_down_get_selected (self->runs) - 1;
  return runs && index < runs->len ? ((RunRow *) runs->pdata[index])->name : NULL;
}

static void
ask_anew (UiReportsPage *self)
{
  if (!self->listing_runs)
    ui_feed_ask (self->feed, gtk_editable_get_text (self->search), chosen_run (self), FALSE);
}

static gboolean
read_runs (UiRequest *request, GError **error)
{
  return (request->result = runs_list (request->session, error)) != NULL;
}

/* A run is never removed or renamed, so the same number of them is the same list. */
static void
show_runs (GtkWidget *widget, UiRequest *request)
{
  UiReportsPage *self = UI_REPORTS_PAGE (widget);
  GPtrArray *runs = request->result, *before = g_object_get_data (G_OBJECT (self), RUNS_KEY);
  if (before && before->len == runs->len)
    return;
  g_autoptr (GtkStringList) titles = gtk_string_list_new ((const char *[]){ _ ("All Runs"), NULL });
  guint chosen = 0;
  for (guint i = 0; i < runs->len; i++) {
    const RunRow *run = runs->pdata[i];
    gtk_string_list_append (titles, run_title (run->name));
    if (g_strcmp0 (run->name, chosen_run (self)) == 0)
      chosen = i + 1;
  }
  self->listing_runs = TRUE;
  g_object_set_data_full (G_OBJECT (self), RUNS_KEY, g_steal_pointer (&request->result),
                          (GDestroyNotify) g_ptr_array_unref);
  gtk_drop_down_set_model (self->runs, G_LIST_MODEL (titles));
  gtk_drop_down_set_selected (self->runs, chosen);
  self->listing_runs = FALSE;
}

static void
refresh (GtkWidget *widget)
{
  static const UiTask task = { .work = read_runs,
                               .done = show_runs,
                               .free_result = (GDestroyNotify) g_ptr_array_unref };
  UiReportsPage *self = UI_REPORTS_PAGE (widget);
  gboolean manager = session_role (ui_session (widget)) == USER_MANAGER && ui_may (widget, PERMIT_MANAGE);
  gtk_widget_set_visible (self->countersign_one, manager);
  gtk_widget_set_visible (self->countersign_all, manager);
  ui_run (widget, &task, NULL);
}

static void
update_bar (UiReportsPage *self)
{
  int n = ui_feed_get_total (self->feed);
  g_autofree char *total = ui_number_text (n, 0);
  g_autofree char *count = g_strdup_printf (ngettext ("%s report listed", "%s reports listed", n), total);
  const WorklistRow *row = ui_feed_get_selected (self->feed);
  gtk_label_set_text (self->count, count);
  gtk_label_set_text (self->selection, row ? row->sample_id : _ ("None selected"));
  gtk_action_bar_set_revealed (self->bar, n > 0);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "reports.save-one", row && !row->withdrawn);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "reports.countersign-one",
                                 row && ui_lacks_countersignature (row));
}

static void
open_report (UiReportsPage *self)
{
  const WorklistRow *row = ui_feed_get_selected (self->feed);
  ui_open_sample (GTK_WIDGET (self), row->sample_id);
}

static void
act_on_one (GtkWidget *widget, const char *action, GVariant *target)
{
  const WorklistRow *row = ui_feed_get_selected (UI_REPORTS_PAGE (widget)->feed);
  if (g_str_equal (action, "reports.save-one"))
    ui_export_report (widget, row->sample_id);
  else
    ui_countersign_report (widget, row->sample_id);
}

static void
act_on_all (GtkWidget *widget, const char *action, GVariant *target)
{
  const UiFeedQuery *cases = ui_feed_get_query (UI_REPORTS_PAGE (widget)->feed);
  if (target)
    ui_export_data (widget, g_variant_get_string (target, NULL), cases);
  else if (g_str_equal (action, "reports.save-all"))
    ui_export_reports (widget, cases);
  else
    ui_countersign_reports (widget, cases);
}

static void
focus_search (GtkWidget *widget)
{
  gtk_widget_grab_focus (GTK_WIDGET (UI_REPORTS_PAGE (widget)->search));
}

static void
ui_reports_page_class_init (UiReportsPageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  g_type_ensure (UI_TYPE_FEED);
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("manage/reports-page.ui"));
  gtk_widget_class_bind_template_child (widget_class, UiReportsPage, runs);
  gtk_widget_class_bind_template_child (widget_class, UiReportsPage, search);
  gtk_widget_class_bind_template_child (widget_class, UiReportsPage, feed);
  gtk_widget_class_bind_template_child (widget_class, UiReportsPage, bar);
  gtk_widget_class_bind_template_child (widget_class, UiReportsPage, selection);
  gtk_widget_class_bind_template_child (widget_class, UiReportsPage, count);
  gtk_widget_class_bind_template_child (widget_class, UiReportsPage, countersign_one);
  gtk_widget_class_bind_template_child (widget_class, UiReportsPage, countersign_all);
  gtk_widget_class_bind_template_callback (widget_class, ask_anew);
  gtk_widget_class_bind_template_callback (widget_class, update_bar);
  gtk_widget_class_bind_template_callback (widget_class, open_report);
  gtk_widget_class_install_action (widget_class, "reports.save-one", NULL, act_on_one);
  gtk_widget_class_install_action (widget_class, "reports.countersign-one", NULL, act_on_one);
  gtk_widget_class_install_action (widget_class, "reports.save-all", NULL, act_on_all);
  gtk_widget_class_install_action (widget_class, "reports.countersign-all", NULL, act_on_all);
  gtk_widget_class_install_action (widget_class, "reports.export", "s", act_on_all);
}

static void
ui_reports_page_init (UiReportsPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  static const UiCommand commands[] = {
    { "verify", .run = ui_verify_files },
    { "find", NULL, "<Control>f", focus_search },
    { 0 },
  };
  g_autoptr (GtkListItemFactory) titles =
      gtk_builder_list_item_factory_new_from_resource (NULL, UI_RESOURCE ("manage/run-item.ui"));
  gtk_drop_down_set_factory (self->runs, titles);
  ui_feed_set_source (self->feed, &report_list);
  update_bar (self);
  ui_commands_install (GTK_WIDGET (self), "reports", commands);
  ui_watch (GTK_WIDGET (self), UI_CHANGE_PROJECT, refresh);
}

GtkWidget *
ui_reports_page_new (void)
{
  return g_object_new (ui_reports_page_get_type (), NULL);
}
