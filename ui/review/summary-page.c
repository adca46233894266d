#include "ui/review/pages.h"

#include "base/i18n.h"
#include "ui/badge.h"
#include "ui/context.h"
#include "ui/evidence/figure.h"
#include "ui/review/case-commands.h"
#include "ui/review/comment-box.h"
#include "ui/review/summary-cards.h"
#include "ui/widgets.h"

#define OVERVIEW_HEIGHT 190

#define UI_TYPE_SUMMARY_PAGE (ui_summary_page_get_type ())
G_DECLARE_FINAL_TYPE (UiSummaryPage, ui_summary_page, UI, SUMMARY_PAGE, GtkBox)

struct _UiSummaryPage {
  GtkBox parent;
  AdwBin *standing, *quality;
  GtkBox *left, *result, *side;
  GtkWidget *overview, *comments;
};

G_DEFINE_FINAL_TYPE (UiSummaryPage, ui_summary_page, GTK_TYPE_BOX)

static GtkWidget *
signed_banner (const ReportRow *report)
{
  g_autofree char *time = ui_time_text (report->signed_at);
  g_autofree char *text = g_strdup_printf (_ ("Report version %d was signed by %s, %s."), report->version,
                                           report->signed_by, time);
  return ui_banner (UI_TONE_ACCENT, text, ui_action_button (_ ("Next Case"), "frame.next", NULL));
}

/* Offered before the decision, which a correction would void. NULL if nothing that matters is blank. */
static GtkWidget *
details_button (GtkWidget *page, const CaseView *view)
{
  const int missing = 1 << FLAG_MISSING_AGE | 1 << FLAG_MISSING_GESTATION | 1 << FLAG_MISSING_FETUSES;
  gboolean blank = view->flags & missing || view->lacks_identifiers;
  return blank && ui_may (page, PERMIT_CURATE)
             ? ui_action_button (_ ("Add Missing Details…"), "case.correct", NULL)
             : NULL;
}

/* Where the case stands, and what comes next. */
static GtkWidget *
standing_banner (GtkWidget *page, const CaseView *view)
{
  if (view->role != ROLE_CASE)
    return ui_banner (UI_TONE_ACCENT, _ ("This sample is not a patient’s case, and gets no report."), NULL);
  if (view->status == CASE_SIGNED)
    return signed_banner (view->reports->pdata[0]);
  if (ui_state (page)->n_users == 0)
    return ui_banner (UI_TONE_ACCENT,
                      _ ("Deciding and signing need a geneticist, and this project has no users yet."),
                      ui_action_button (_ ("Get Started"), "win.show-page('setup')", NULL));
  if (view->lacks_identifiers)
    return ui_banner (
        UI_TONE_ACCENT,
        _ ("Signing needs two of patient ID, name and date of birth. Add them before you decide."),
        details_button (page, view));
  gboolean needs_reason =
      view->status == CASE_TO_AMEND && !view->amendment_reason && ui_may (page, PERMIT_DECIDE);
  if (view->obstacle)
    return ui_banner (UI_TONE_ACCENT, view->obstacle,
                      needs_reason ? ui_action_button (_ ("Amend…"), "case.amend", NULL)
                                   : details_button (page, view));
  g_autofree char *text = view->amendment_reason
                              ? g_strdup_printf (_ ("Ready for a geneticist to sign, as an amendment: “%s”"),
                                                 view->amendment_reason)
                              : g_strdup (_ ("Ready for a geneticist to sign."));
  return ui_banner (UI_TONE_ACCENT, text, ui_action_button (_ ("Preview Report"), "case.preview", NULL));
}

static GtkWidget *
repeats_card (const CaseView *view)
{
  g_autoptr (GString) others = g_string_new (NULL);
  for (guint i = 0; i < view->repeats->len; i++)
    g_string_append_printf (others, "%s%s", i ? ", " : "",
                            ((const Repeat *) view->repeats->pdata[i])->sample_id);
  GtkWidget *card = ui_card (NULL);
  GtkWidget *text = ui_label_take (g_strdup_printf (_ ("Also from this pregnancy: %s"), others->str), NULL);
  gtk_widget_set_hexpand (text, TRUE);
  gtk_orientable_set_orientation (GTK_ORIENTABLE (card), GTK_ORIENTATION_HORIZONTAL);
  gtk_box_append (GTK_BOX (card), text);
  gtk_box_append (GTK_BOX (card), ui_action_button (_ ("Compare"), "win.show-page('repeats')", NULL));
  return card;
}

static GtkWidget *
not_analysed (GtkWidget *page, const CaseView *view)
{
  if (!sample_role_is_scored (view->role))
    return ui_empty_state ("chorion-info-symbolic", sample_role_label (view->role),
                           _ ("This sample is not a patient’s case, and gets no report."));
  gboolean possible = ui_state (page)->active_reference > 0;
  GtkWidget *state = ui_empty_state ("content-loading-symbolic", _ ("Not Analysed"),
                                     possible ? _ ("This sample has yet to be scored against the reference.")
                                              : _ ("It can be scored once the laboratory has a reference."));
  return possible ? ui_with_next_step (state, _ ("Analyse…"), "case.analyse")
                  : ui_with_next_step (state, _ ("Get Started"), "win.show-page('setup')");
}

static void
refresh (GtkWidget *page)
{
  UiSummaryPage *self = UI_SUMMARY_PAGE (page);
  const CaseView *view = ui_case (page);
  ui_clear (GTK_WIDGET (self->result));
  adw_bin_set_child (self->standing, view && view->analysis ? standing_banner (page, view) : NULL);
  adw_bin_set_child (self->quality, view && view->analysis ? ui_quality_card (view) : NULL);
  if (!view)
    return;
  gtk_widget_set_visible (self->comments, view->comments->len > 0 || ui_may (page, PERMIT_CURATE));
  if (view->analysis) {
    gtk_box_append (self->result, ui_explanation_card (view));
    gtk_box_append (self->result, ui_conditions_card (view, ui_may_decide (page)));
  } else {
    gtk_box_append (self->result, not_analysed (page, view));
  }
  if (view->repeats->len > 0)
    gtk_box_append (self->result, repeats_card (view));
}

static void
draw_overview (GtkWidget *page)
{
  const CaseView *view = ui_case (page);
  Plot *plot = view && view->analysis ? ui_overview_plot (view) : NULL;
  ui_figure_take (UI_FIGURE (UI_SUMMARY_PAGE (page)->overview), plot, NULL);
}

static void
ui_summary_page_class_init (UiSummaryPageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("review/summary-page.ui"));
  gtk_widget_class_bind_template_child (widget_class, UiSummaryPage, standing);
  gtk_widget_class_bind_template_child (widget_class, UiSummaryPage, quality);
  gtk_widget_class_bind_template_child (widget_class, UiSummaryPage, left);
  gtk_widget_class_bind_template_child (widget_class, UiSummaryPage, result);
  gtk_widget_class_bind_template_child (widget_class, UiSummaryPage, side);
}

static void
ui_summary_page_init (UiSummaryPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_box_append (self->side, self->comments = ui_comment_box_new ());
  self->overview = ui_figure_new (OVERVIEW_HEIGHT);
  gtk_widget_set_margin_top (self->overview, 14);
  gtk_box_append (self->left, ui_if_room (self->overview));
  ui_watch (GTK_WIDGET (self), UI_CHANGE_CASE, refresh);
  ui_watch (GTK_WIDGET (self), UI_CHANGE_ANALYSIS, draw_overview);
}

GtkWidget *
ui_summary_page_new (void)
{
  return g_object_new (UI_TYPE_SUMMARY_PAGE, NULL);
}
