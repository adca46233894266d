#include "ui/review/summary-cards.h"

#include "base/i18n.h"
#include "report/wording.h"
#include "screen/names.h"
#include "screen/risk.h"
#include "ui/badge.h"
#include "ui/review/case-commands.h"
#include "ui/review/deciding.h"
#include "ui/widgets.h"

#include <math.h>

#define CONDITION_KEY "condition"

/* More rows than this close up, to leave room for the figure. */
#define ROOMY_ROWS 4

/* A label over a smaller one. Takes over both texts; `small` may be NULL. */
static GtkWidget *
two_lines (GtkWidget *first, char *small)
{
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "valign",
                                 GTK_ALIGN_CENTER, "hexpand", TRUE, NULL);
  gtk_box_append (GTK_BOX (box), first);
  if (small)
    gtk_box_append (GTK_BOX (box), ui_label_take (small, "footnote"));
  return box;
}

static GtkWidget *
unbroken (char *text, const char *style)
{
  GtkWidget *label = ui_label_take (text, style);
  gtk_label_set_wrap (GTK_LABEL (label), FALSE);
  return label;
}

static void
decide_clicked (GtkWidget *button)
{
  ui_decide_condition (button, GPOINTER_TO_INT (g_object_get_data (G_OBJECT (button), CONDITION_KEY)));
}

static const char *
verdict_text (const CaseView *view, const Finding *finding)
{
  if (finding->overridden)
    return _ ("Overridden");
  return view->verdicts[finding->condition].decided ? _ ("Accepted") : NULL;
}

static GtkWidget *
verdict_cell (const CaseView *view, const Finding *finding, gboolean may_decide)
{
  const char *text = verdict_text (view, finding);
  if (!may_decide)
    return unbroken (g_strdup (text), NULL);
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "label", text ? text : _ ("Decide…"), "valign", GTK_ALIGN_CENTER,
                    "has-frame", !text && finding->call != CALL_LOW_RISK, NULL);
  g_object_set_data (G_OBJECT (button), CONDITION_KEY, GINT_TO_POINTER (finding->condition));
  g_signal_connect (button, "clicked", G_CALLBACK (decide_clicked), NULL);
  g_autofree char *title = finding_title (finding);
  g_autofree char *name = g_strdup_printf ("%s: %s", title, gtk_button_get_label (GTK_BUTTON (button)));
  return ui_named (button, name);
}

/* What stands under the call: why there is none, or what the geneticist made of it. */
static char *
call_remark (const CaseView *view, const Finding *finding)
{
  const Verdict *verdict = &view->verdicts[finding->condition];
  if (finding->overridden)
    return g_strdup_printf (_ ("Computed: %s"), call_label (view->analysis->risk[finding->condition].call));
  if (verdict->decided && verdict->remedy != REMEDY_NONE)
    return g_strdup (remedy_label (verdict->remedy));
  if (finding->condition == CONDITION_SEX && sex_is_aneuploid (view->analysis->sex.call))
    return g_strdup (sex_label (view->analysis->sex.call));
  gboolean said_under_quality = view->analysis->quality.reasons & 1 << finding->reason;
  return finding->reason == REASON_NONE || said_under_quality ? NULL
                                                              : g_strdup (reason_label (finding->reason));
}

/* Marks a common trisomy's chance before that is not from the mother's own age. */
static const char *
prior_remark (const Finding *finding)
{
  const char *remarks[N_PRIOR_SOURCES] = { [PRIOR_DONOR_AGE] = _ ("Donor’s age"),
                                           [PRIOR_SUPPLIED] = _ ("Earlier screening"),
                                           [PRIOR_POPULATION] = _ ("Population") };
  return chrom_common_index (finding->condition) >= 0 ? remarks[finding->prior_source] : NULL;
}

/* In the grey zone the geneticist gets the chance that the patient does not. */
static GtkWidget *
after_cell (const CaseView *view, const Finding *finding)
{
  double computed = view->analysis->risk[finding->condition].posterior;
  if (finding->call == CALL_GREY_ZONE && !finding->overridden && !isnan (computed) &&
      !risk_has_other_dna (&view->clinical))
    return two_lines (unbroken (chance_text (computed), NULL), g_strdup (_ ("Not on the report")));
  return two_lines (
      unbroken (chance_text (finding->after), finding->call == CALL_HIGH_RISK ? "heading" : NULL),
      finding_predictive_value (finding));
}

static void
add_finding (GtkWidget *grid, const CaseView *view, const Finding *finding, gboolean may_decide)
{
  GtkWidget *call = two_lines (ui_call_badge (finding->call), call_remark (view, finding));
  GtkWidget *before = unbroken (chance_text (finding->before), NULL);
  if (finding->prior_source != PRIOR_NONE)
    gtk_widget_set_tooltip_text (before, prior_source_label (finding->prior_source));
  ui_grid_append_widgets (grid, two_lines (ui_label_take (finding_title (finding), "heading"), NULL), call,
                          two_lines (before, g_strdup (prior_remark (finding))), after_cell (view, finding),
                          verdict_cell (view, finding, may_decide), NULL);
}

static void
add_reasons (GtkWidget *card, const CaseView *view, const Finding *findings, int n)
{
  const char *previous = NULL;
  for (int i = 0; i < n; i++) {
    const char *reason = view->reasons[findings[i].condition];
    if (!reason || g_strcmp0 (reason, previous) == 0)
      continue;
    g_autofree char *title = finding_title (&findings[i]);
    gtk_box_append (GTK_BOX (card),
                    ui_label_take (g_strdup_printf (_ ("%s: “%s”"), title, previous = reason), NULL));
  }
  g_autofree char *time = ui_time_text (view->decided_at);
  if (view->decided_by)
    gtk_box_append (
        GTK_BOX (card),
        ui_label_take (g_strdup_printf (_ ("Decided by %s, %s"), view->decided_by, time), "footnote"));
}

void
ui_append_message (GtkWidget *card, const CaseView *view)
{
  if (view->message)
    gtk_box_append (GTK_BOX (card), ui_dialog_width (ui_label_take (
                                        g_strdup_printf (_ ("For the patient: “%s”"), view->message), NULL)));
}

GtkWidget *
ui_conditions_card (const CaseView *view, gboolean may_decide)
{
  CaseResult result = case_view_result (view);
  Finding findings[N_CONDITIONS];
  int n = result_summary (&result, findings);
  GtkWidget *grid = ui_grid_new (_ ("Condition"), _ ("Call"), _ ("Chance Before"), _ ("Chance After"),
                                 _ ("Decision"), NULL);
  g_object_set (grid, "column-spacing", 12, "row-spacing", n > ROOMY_ROWS ? 4 : 8, NULL);
  gtk_widget_add_css_class (grid, "conditions");
  for (int i = 0; i < n; i++)
    add_finding (grid, view, &findings[i], may_decide);
  GtkWidget *card = ui_card (NULL);
  gtk_box_append (GTK_BOX (card), grid);
  ui_append_message (card, view);
  add_reasons (card, view, findings, n);
  return card;
}
