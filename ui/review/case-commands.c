#include "ui/review/case-commands.h"

#include "base/i18n.h"
#include "report/report.h"
#include "ui/context.h"
#include "ui/review/comment-box.h"
#include "ui/review/correcting.h"
#include "ui/review/deciding.h"
#include "ui/review/refiling.h"
#include "ui/review/signing.h"

CaseResult
case_view_result (const CaseView *view)
{
  CaseResult result = { .sample_id = view->sample_id,
                        .clinical = &view->clinical,
                        .analysis = view->analysis,
                        .sex_locked = view->sex_locked,
                        .failed_before = view->failed_before };
  memcpy (result.verdicts, view->verdicts, sizeof result.verdicts);
  return result;
}

gboolean
ui_needs_letter (const CaseView *view)
{
  CaseResult result = case_view_result (view);
  return view->analysis && letter_needed (&result);
}

char *
ui_case_title (GtkWidget *widget)
{
  const char *name = ui_clinical (widget)->patient_name;
  return name ? g_strdup_printf ("%s (%s)", ui_sample_id (widget), name) : g_strdup (ui_sample_id (widget));
}

/* The case on screen, if the user has this permit and it is a patient's; otherwise NULL. */
static const CaseView *
permitted (GtkWidget *widget, Permit permit)
{
  const CaseView *view = ui_case (widget);
  return view && view->role == ROLE_CASE && ui_may (widget, permit) ? view : NULL;
}

static gboolean
has_current_report (const CaseView *view)
{
  return view && view->reports->len > 0 &&
         ((const ReportRow *) view->reports->pdata[0])->state == REPORT_CURRENT;
}

gboolean
ui_may_decide (GtkWidget *widget)
{
  const CaseView *view = permitted (widget, PERMIT_DECIDE);
  return view && view->analysis && view->status != CASE_SIGNED &&
         (view->status != CASE_TO_AMEND || view->amendment_reason);
}

static gboolean
may_accept (GtkWidget *widget)
{
  if (!ui_may_decide (widget) || ui_case (widget)->status == CASE_READY || !ui_case (widget)->obstacle)
    return FALSE;
  const CaseView *view = ui_case (widget);
  for (int condition = 0; condition < N_CONDITIONS; condition++)
    if (view->asked & 1 << condition && !view->verdicts[condition].decided)
      return TRUE;
  return FALSE;
}

static gboolean
may_sign (GtkWidget *widget)
{
  return ui_may_decide (widget) && !ui_case (widget)->obstacle;
}

static gboolean
may_amend (GtkWidget *widget)
{
  return has_current_report (permitted (widget, PERMIT_DECIDE)) && !ui_case (widget)->amendment_reason;
}

static gboolean
may_withdraw (GtkWidget *widget)
{
  return has_current_report (permitted (widget, PERMIT_DECIDE));
}

static gboolean
may_reassign (GtkWidget *widget)
{
  return permitted (widget, PERMIT_DECIDE) != NULL;
}

static gboolean
may_curate (GtkWidget *widget)
{
  return permitted (widget, PERMIT_CURATE) != NULL;
}

static gboolean
may_refile (GtkWidget *widget)
{
  return ui_case (widget) && ui_may_refile (widget);
}

static gboolean
may_analyse (GtkWidget *widget)
{
  return ui_case (widget) && sample_role_is_scored (ui_case (widget)->role) &&
         ui_state (widget)->active_reference && !ui_state (widget)->read_only;
}

/* A counsellor, who has no view, sees only cases that have been signed. */
static gboolean
may_save (GtkWidget *widget)
{
  const CaseView *view = ui_case (widget);
  return view ? view->status == CASE_SIGNED : ui_sample_id (widget) != NULL;
}

const UiCommand case_commands[] = {
  { "accept", N_ ("Accept the computed calls"), "<Control>Return", ui_accept_calls, may_accept },
  { "decide", N_ ("Override, or give no result"), "<Control>d", ui_decide, ui_may_decide },
  { "message", N_ ("Message for the Patient"), "<Control>t", ui_write_message, ui_may_decide },
  { "comment", N_ ("Write a comment"), "<Control>m", ui_start_comment, may_curate },
  { "correct", N_ ("Correct the clinical details"), "<Control>e", ui_correct_details, may_curate },
  { "preview", N_ ("See the report"), "<Control>p", ui_show_report },
  { "sign", N_ ("Sign"), "<Control>s", ui_sign_case, may_sign },
  { "save", N_ ("Save the signed report"), "<Control><Shift>s", ui_save_report, may_save },
  { "amend", N_ ("Amend the report"), "<Control><Shift>m", ui_amend_report, may_amend },
  { "withdraw", .run = ui_withdraw_report, .available = may_withdraw },
  { "reassign", .run = ui_reassign_sample, .available = may_reassign },
  { "link", .run = ui_link_repeat, .available = may_curate },
  { "refile", .run = ui_refile_case, .available = may_refile },
  { "analyse", .run = ui_analyse_again, .available = may_analyse },
  { 0 },
};
