#include "ui/review/signing.h"

#include "base/error.h"
#include "base/i18n.h"
#include "report/wording.h"
#include "screen/names.h"
#include "ui/badge.h"
#include "ui/choose.h"
#include "ui/form.h"
#include "ui/review/case-commands.h"
#include "ui/review/summary-cards.h"
#include "ui/widgets.h"
#include "workflow/exports.h"
#include "workflow/policy.h"
#include "workflow/signing.h"

void
ui_show_report (GtkWidget *widget)
{
  gtk_widget_activate_action (widget, "win.show-page", "s", "report");
}

/* For a batch of one, whose problem is the whole failure. */
static gboolean
without_problem (const Batch *batch, GError **error)
{
  return !batch->problems || fail (error, CHORION_ERROR_RULE, "%s", batch->problems[0]);
}

static gboolean
sign (UiRequest *request, GError **error)
{
  request->message = g_strdup_printf (_ ("Signed the report of %s"), request->sample_id);
  return sign_cases (request->session, &(SignRequest){ request->sample_id, request->token }, 1,
                     ui_answer (request, "password"), request->job, &request->batch, error) &&
         without_problem (&request->batch, error);
}

/* `format` has a place for `text`. */
static void
add_line (GtkWidget *card, const char *format, const char *text)
{
  gtk_box_append (GTK_BOX (card), ui_dialog_width (ui_label_take (g_strdup_printf (format, text), NULL)));
}

/* Everything on the report that the geneticist has a say in. */
static GtkWidget *
findings_card (const CaseView *view)
{
  CaseResult result = case_view_result (view);
  Finding findings[N_CONDITIONS];
  GtkWidget *card = ui_card (NULL), *grid = ui_grid_new (NULL);
  for (int i = 0, n = result_summary (&result, findings); i < n; i++) {
    GtkWidget *title = ui_label_take (finding_title (&findings[i]), NULL);
    GtkWidget *remark = ui_label (findings[i].overridden ? _ ("Overridden") : "", "dim-label");
    g_object_set (title, "hexpand", TRUE, "wrap", FALSE, NULL);
    gtk_label_set_wrap (GTK_LABEL (remark), FALSE);
    ui_grid_append_widgets (grid, title, remark,
                            ui_badge_new (ui_call_tone (findings[i].call), told_call_text (findings[i].call)),
                            NULL);
  }
  gtk_box_append (GTK_BOX (card), grid);
  if (result_remedy (&result) != REMEDY_NONE)
    add_line (card, _ ("Next step: %s"), remedy_label (result_remedy (&result)));
  if (view->amendment_reason)
    add_line (card, _ ("Reason for the amendment: “%s”"), view->amendment_reason);
  ui_append_message (card, view);
  return card;
}

void
ui_sign_case (GtkWidget *widget)
{
  static const UiTask task = { .changes = TRUE, .work = sign };
  const CaseView *view = ui_case (widget);
  g_autofree char *title = ui_case_title (widget);
  g_autofree char *text =
      g_strdup_printf (_ ("You, %s, release this result for %s. A signed report never changes."),
                       session_user_name (ui_session (widget)), title);
  UiForm *form = ui_form_new (widget, &task, NULL, _ ("Sign the Report"), text, _ ("_Sign"));
  ui_form_add_widget (form, findings_card (view));
  if (ui_needs_letter (view))
    ui_form_add_widget (
        form, ui_label (_ ("You also sign a letter to the clinician, which is on the Report page."), NULL));
  if (!view->reference_approved)
    ui_form_add_widget (form, ui_label (_ ("No manager has approved the reference, so the report will say "
                                           "that it is not validated for clinical use."),
                                        NULL));
  else if (!policy_approves_language (ui_policy (widget)))
    ui_form_add_widget (form, ui_label (_ ("No manager has approved the report’s language, so the report "
                                           "will say that it is not validated for clinical use."),
                                        NULL));
  ui_form_add_password (form, "password", _ ("Your password"));
  ui_form_present (form);
}

static gboolean
save (UiRequest *request, GError **error)
{
  g_auto (GStrv) written = NULL;
  Selection one = { (const char *const[]){ request->sample_id, NULL } };
  if (!export_reports (request->session, &one, request->paths[0], request->job, &request->batch, &written,
                       error) ||
      !without_problem (&request->batch, error))
    return FALSE;
  g_autofree char *name = g_filename_display_basename (written[0]);
  request->message =
      g_strdup_printf (written[1] ? _ ("Saved %s, and a letter to the clinician") : _ ("Saved %s"), name);
  return TRUE;
}

void
ui_save_report (GtkWidget *widget)
{
  static const UiTask task = { .changes = TRUE, .failure = N_ ("Could Not Save the Report"), .work = save };
  ui_choose (widget, &(UiChooser){ UI_CHOOSE_FOLDER, _ ("Choose a Folder for the Signed Report") }, &task,
             NULL);
}

/* `explanation` has a place for the case's title. */
static UiForm *
reason_form (GtkWidget *widget, const UiTask *task, const char *title, const char *explanation,
             const char *confirm)
{
  g_autofree char *whose = ui_case_title (widget);
  g_autofree char *text = g_strdup_printf (explanation, whose);
  UiForm *form = ui_form_new (widget, task, NULL, title, text, confirm);
  ui_form_add_text (form, "reason", _ ("Reason, which the next report prints"), NULL, UI_REQUIRED);
  return form;
}

static gboolean
amend (UiRequest *request, GError **error)
{
  return report_amend (request->session, request->sample_id, request->token, ui_answer (request, "reason"),
                       error);
}

void
ui_amend_report (GtkWidget *widget)
{
  static const UiTask task = { .changes = TRUE, .work = amend };
  UiForm *form = reason_form (widget, &task, _ ("Amend the Report"),
                              _ ("This reopens %s. The signed report is kept, and is superseded when you "
                                 "sign the new one, which will print your reason."),
                              _ ("_Amend"));
  ui_form_present (form);
}

static gboolean
withdraw (UiRequest *request, GError **error)
{
  request->message = g_strdup (_ ("Withdrawn. Tell whoever has received the report."));
  return report_withdraw (request->session, request->sample_id, request->token, ui_answer (request, "reason"),
                          error);
}

void
ui_withdraw_report (GtkWidget *widget)
{
  static const UiTask task = { .changes = TRUE, .work = withdraw };
  UiForm *form = reason_form (widget, &task, _ ("Withdraw the Report"),
                              _ ("The report of %s will be marked as withdrawn everywhere, and the case will "
                                 "need a new decision. This cannot be undone."),
                              _ ("_Withdraw"));
  ui_form_set_destructive (form);
  ui_form_present (form);
}
