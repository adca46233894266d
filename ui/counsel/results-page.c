/* A signed result, laid out to be talked through with the patient. */
#include "base/i18n.h"
#include "report/advice.h"
#include "report/wording.h"
#include "ui/badge.h"
#include "ui/counsel/counsel.h"
#include "ui/counsel/finding-card.h"
#include "ui/counsel/handout.h"
#include "ui/counsel/what-if.h"
#include "ui/widgets.h"

#include <math.h>

G_DECLARE_FINAL_TYPE (CounselResultsPage, counsel_results_page, COUNSEL, RESULTS_PAGE, GtkBox)

struct _CounselResultsPage {
  GtkBox parent_instance;
  AdwBin *instead, *notice, *summary, *finding, *steps;
  GtkWidget *content;
  GtkListBox *conditions;
  CounselWhatIf *what_if;

  CounsellingView *view; /* NULL unless a result is showing */
  Finding findings[N_CONDITIONS];
};

G_DEFINE_FINAL_TYPE (CounselResultsPage, counsel_results_page, GTK_TYPE_BOX)

static void
show_finding (CounselResultsPage *self)
{
  GtkListBoxRow *row = self->view ? gtk_list_box_get_selected_row (self->conditions) : NULL;
  if (!row)
    return;
  Finding finding = self->findings[gtk_list_box_row_get_index (row)];
  gboolean can_vary = !finding.group && !isnan (finding.before);
  gtk_widget_set_sensitive (GTK_WIDGET (self->what_if), can_vary);
  counsel_what_if_set_condition (self->what_if, finding.condition);

  g_auto (Clinical) supposed = { 0 };
  clinical_copy (&supposed, self->view->result.clinical);
  gboolean varied = can_vary && counsel_what_if_apply (self->what_if, &supposed);
  if (varied)
    finding = counselling_what_if (self->view, finding.condition, &supposed);
  adw_bin_set_child (self->finding, counsel_finding_card (&self->view->result, &finding, varied));
}

static void
list_conditions (CounselResultsPage *self)
{
  const CaseResult *result = &self->view->result;
  int n = result_summary (result, self->findings);
  for (const Finding *finding = self->findings; finding < self->findings + n; finding++) {
    g_autofree char *title = finding_title (finding);
    GtkWidget *row = ui_row (title, NULL);
    adw_action_row_add_suffix (ADW_ACTION_ROW (row),
                               ui_badge_new (ui_call_tone (finding->call), told_call_text (finding->call)));
    gtk_list_box_row_set_activatable (GTK_LIST_BOX_ROW (row), TRUE);
    gtk_list_box_append (self->conditions, row);
    if (finding->call == result_overall (result) && !gtk_list_box_get_selected_row (self->conditions))
      gtk_list_box_select_row (self->conditions, GTK_LIST_BOX_ROW (row));
  }
}

static GtkWidget *
make_summary (const CounsellingView *view)
{
  g_autofree char *fraction = result_fetal_fraction_text (&view->result),
                  *time = ui_time_text (view->report.signed_at);
  GString *facts = g_string_new (NULL);
  g_string_append_printf (facts, _ ("Fetal fraction: %s"), fraction);
  if (result_sex_text (&view->result))
    g_string_append_printf (g_string_append (facts, " · "), _ ("Predicted fetal sex: %s"),
                            result_sex_text (&view->result));
  g_string_append_printf (g_string_append (facts, " · "), _ ("Signed by %s, %s"), view->report.signed_by,
                          time);

  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 3));
  gtk_box_append (box, ui_label_take (result_headline (&view->result), "title-2"));
  gtk_box_append (box, ui_label_take (result_explanation (&view->result), NULL));
  gtk_box_append (box, ui_label_take (g_string_free (facts, FALSE), "dim-label"));
  return GTK_WIDGET (box);
}

static GtkWidget *
make_steps (const CaseResult *result)
{
  GtkWidget *card = ui_card (_ ("What to Do Next"));
  g_auto (GStrv) steps = advice_next_steps (result);
  for (char **step = steps; *step; step++)
    gtk_box_append (GTK_BOX (card), ui_label (*step, NULL));
  return card;
}

/* NULL if the report needs no remark. */
static char *
notice_text (const CounsellingView *view)
{
  if (view->amendment_pending)
    return g_strdup (_ ("This report is being amended. Ask the laboratory before you discuss it."));
  if (view->report.version == 1)
    return NULL;
  return g_strdup_printf (_ ("This is version %d. The earlier report is superseded: %s"),
                          view->report.version,
                          view->report.amendment_reason ? view->report.amendment_reason : "–");
}

/* Shows `instead`, which may be NULL, in place of a result. */
static void
clear (CounselResultsPage *self, GtkWidget *instead)
{
  g_clear_pointer (&self->view, counselling_view_free);
  ui_clear (GTK_WIDGET (self->conditions));
  adw_bin_set_child (self->instead, instead);
  gtk_widget_set_visible (GTK_WIDGET (self->instead), instead != NULL);
  adw_bin_set_child (self->notice, NULL);
  gtk_widget_hide (self->content);
}

static void
show_result (CounselResultsPage *self, CounsellingView *view)
{
  clear (self, NULL);
  self->view = view;
  adw_bin_set_child (self->summary, make_summary (view));
  adw_bin_set_child (self->steps, make_steps (&view->result));
  counsel_what_if_start (self->what_if, view->result.clinical);
  list_conditions (self);
  gtk_widget_show (self->content);
}

static gboolean
is_showing (const CounselResultsPage *self, const char *sample_id)
{
  return self->view && g_strcmp0 (self->view->sample_id, sample_id) == 0;
}

static void
loaded (GtkWidget *page, UiRequest *request)
{
  CounselResultsPage *self = COUNSEL_RESULTS_PAGE (page);
  const CounsellingView *view = request->result;
  if (!view) {
    clear (self, counsel_unsigned_state ());
    return;
  }
  if (view->report.state == REPORT_WITHDRAWN) {
    g_autofree char *why = g_strdup_printf (
        _ ("Do not use this result. If the patient has been told of it, contact her. The reason given: %s"),
        view->report.withdrawal_reason);
    clear (self, ui_empty_state ("dialog-warning-symbolic", _ ("Report Withdrawn"), why));
    return;
  }

  /* A signed report never changes, so reading the same one again leaves the what-if alone. */
  if (!is_showing (self, view->sample_id) || self->view->report.version != view->report.version ||
      self->view->result.sex_locked != view->result.sex_locked)
    show_result (self, g_steal_pointer (&request->result));
  g_autofree char *notice = notice_text (view);
  adw_bin_set_child (
      self->notice,
      notice ? ui_banner (view->amendment_pending ? UI_TONE_WARNING : UI_TONE_ACCENT, notice, NULL) : NULL);
}

static void
refresh (GtkWidget *page)
{
  static const UiTask task = { .work = counsel_load,
                               .done = loaded,
                               .free_result = (GDestroyNotify) counselling_view_free };
  /* One patient's result must never stand under another's name, even while loading. */
  if (!is_showing (COUNSEL_RESULTS_PAGE (page), ui_sample_id (page)))
    clear (COUNSEL_RESULTS_PAGE (page), NULL);
  ui_run (page, &task, NULL);
}

static void
handout_clicked (CounselResultsPage *self)
{
  counsel_show_handout (GTK_WIDGET (self));
}

static void
dispose (GObject *object)
{
  g_clear_pointer (&COUNSEL_RESULTS_PAGE (object)->view, counselling_view_free);
  G_OBJECT_CLASS (counsel_results_page_parent_class)->dispose (object);
}

static void
counsel_results_page_class_init (CounselResultsPageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  G_OBJECT_CLASS (class)->dispose = dispose;
  g_type_ensure (COUNSEL_TYPE_WHAT_IF);
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("counsel/results-page.ui"));
  gtk_widget_class_bind_template_child (widget_class, CounselResultsPage, instead);
  gtk_widget_class_bind_template_child (widget_class, CounselResultsPage, summary);
  gtk_widget_class_bind_template_child (widget_class, CounselResultsPage, finding);
  gtk_widget_class_bind_template_child (widget_class, CounselResultsPage, steps);
  gtk_widget_class_bind_template_child (widget_class, CounselResultsPage, notice);
  gtk_widget_class_bind_template_child (widget_class, CounselResultsPage, content);
  gtk_widget_class_bind_template_child (widget_class, CounselResultsPage, conditions);
  gtk_widget_class_bind_template_child (widget_class, CounselResultsPage, what_if);
  gtk_widget_class_bind_template_callback (widget_class, show_finding);
  gtk_widget_class_bind_template_callback (widget_class, handout_clicked);
}

static void
counsel_results_page_init (CounselResultsPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  ui_watch (GTK_WIDGET (self), UI_CHANGE_CASE, refresh);
}

GtkWidget *
counsel_results_page_new (void)
{
  return g_object_new (counsel_results_page_get_type (), NULL);
}
