#include "ui/review/deciding.h"

#include "base/i18n.h"
#include "screen/names.h"
#include "ui/badge.h"
#include "ui/form.h"
#include "ui/review/case-commands.h"
#include "ui/widgets.h"

static gboolean
accept_calls (UiRequest *request, GError **error)
{
  return case_accept (request->session, request->sample_id, request->token, NULL, error);
}

void
ui_accept_calls (GtkWidget *widget)
{
  static const UiTask task = { .changes = TRUE,
                               .failure = N_ ("Could Not Record the Decision"),
                               .work = accept_calls };
  ui_run (widget, &task, NULL);
}

static gboolean
record_message (UiRequest *request, GError **error)
{
  return case_set_message (request->session, request->sample_id, request->token,
                           ui_answer (request, "message"), error);
}

void
ui_write_message (GtkWidget *widget)
{
  static const UiTask task = { .changes = TRUE, .work = record_message };
  UiForm *form = ui_form_new (widget, &task, NULL, _ ("Message for the Patient"),
                              _ ("The report prints this as you write it. Tell nothing that the patient did "
                                 "not ask for, such as the sex."),
                              _ ("_Save"));
  ui_form_add_text (form, "message", _ ("Message"), ui_case (widget)->message, UI_OPTIONAL);
  ui_form_present (form);
}

/* The form has an option for each Call, and then one that takes a verdict back. */
#define UNDECIDED N_CALLS

/* The case as it was when the form opened. The form's conditions are the first `n`, and then all of them. */
typedef struct {
  int n;
  struct {
    int condition;
    Call computed;
    Verdict verdict;
    char *reason;
  } choices[N_CONDITIONS];
  int option;
  struct {
    GtkWidget *row, *radio, *remark;
  } options[UNDECIDED + 1];
  AdwComboRow *condition_row, *remedy_row;
  GtkWidget *reason_row;
} Deciding;

static void
deciding_free (Deciding *deciding)
{
  for (int i = 0; i < deciding->n; i++)
    g_free (deciding->choices[i].reason);
  g_free (deciding);
}

static gboolean
record_verdict (UiRequest *request, GError **error)
{
  const Deciding *deciding = request->data;
  int which = ui_answer_number (request, "condition");
  Verdict verdict = { 0 };
  if (deciding->option != UNDECIDED)
    verdict = (Verdict){ TRUE, deciding->option, MAX (ui_answer_number (request, "remedy"), REMEDY_NONE) };
  int condition = which < deciding->n ? deciding->choices[which].condition : ALL_CONDITIONS;
  return case_decide (request->session, request->sample_id, request->token, condition, verdict,
                      ui_answer (request, "reason"), error);
}

static gboolean
is_computed (const Deciding *deciding, Call call)
{
  int which = adw_combo_row_get_selected (deciding->condition_row);
  for (int i = 0; i < deciding->n; i++)
    if ((which == i || which == deciding->n) && deciding->choices[i].computed != call)
      return FALSE;
  return TRUE;
}

static void
option_chosen (Deciding *deciding)
{
  for (int option = 0; option <= UNDECIDED; option++)
    if (gtk_check_button_get_active (GTK_CHECK_BUTTON (deciding->options[option].radio)))
      deciding->option = option;
  gtk_widget_set_visible (GTK_WIDGET (deciding->remedy_row),
                          deciding->option == CALL_GREY_ZONE || deciding->option == CALL_NO_CALL);
  gboolean overrides = deciding->option != UNDECIDED && !is_computed (deciding, deciding->option);
  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (deciding->reason_row),
                                 overrides ? _ ("Reason") : _ ("Remark (optional)"));
}

static void
condition_chosen (Deciding *deciding)
{
  int which = adw_combo_row_get_selected (deciding->condition_row);
  gboolean all = which == deciding->n;
  Verdict verdict = all ? (Verdict){ TRUE, CALL_NO_CALL } : deciding->choices[which].verdict;
  for (Call call = 0; call < N_CALLS; call++)
    ui_badge_set (UI_BADGE (deciding->options[call].remark), ui_call_tone (call),
                  is_computed (deciding, call) ? _ ("As computed") : NULL);
  gtk_widget_set_visible (deciding->options[UNDECIDED].row, verdict.decided);
  gtk_check_button_set_active (
      GTK_CHECK_BUTTON (
          deciding->options[verdict.decided ? verdict.call : deciding->choices[which].computed].radio),
      TRUE);
  adw_combo_row_set_selected (deciding->remedy_row, verdict.remedy);
  if (!all && deciding->choices[which].reason)
    gtk_editable_set_text (GTK_EDITABLE (deciding->reason_row), deciding->choices[which].reason);
  option_chosen (deciding);
}

static GtkWidget *
options_list (Deciding *deciding)
{
  static const struct {
    int option;
    const char *title;
  } offered[] = { { CALL_LOW_RISK, N_ ("_Low risk") },
                  { CALL_GREY_ZONE, N_ ("_Inconclusive") },
                  { CALL_HIGH_RISK, N_ ("_High risk") },
                  { CALL_NO_CALL, N_ ("_No result") },
                  { UNDECIDED, N_ ("Leave _undecided") } };
  GtkWidget *list = ui_boxed_list (), *group = NULL;
  gtk_widget_add_css_class (list, "options");
  for (gsize i = 0; i < G_N_ELEMENTS (offered); i++) {
    GtkWidget *radio = group = g_object_new (GTK_TYPE_CHECK_BUTTON, "label", _ (offered[i].title),
                                             "use-underline", TRUE, "hexpand", TRUE, "group", group, NULL);
    GtkWidget *line = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0),
              *remark = ui_badge_new (UI_TONE_PLAIN, NULL);
    gtk_box_append (GTK_BOX (line), radio);
    gtk_box_append (GTK_BOX (line), remark);
    GtkWidget *row =
        g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", line, "activatable", FALSE, "focusable", FALSE, NULL);
    gtk_list_box_append (GTK_LIST_BOX (list), row);
    g_signal_connect_swapped (radio, "toggled", G_CALLBACK (option_chosen), deciding);
    deciding->options[offered[i].option].row = row;
    deciding->options[offered[i].option].radio = radio;
    deciding->options[offered[i].option].remark = remark;
  }
  return list;
}

static AdwComboRow *
add_conditions (UiForm *form, Deciding *deciding, const CaseView *view, int first)
{
  CaseResult result = case_view_result (view);
  Finding findings[N_CONDITIONS];
  deciding->n = result_findings (&result, findings);
  g_autoptr (GPtrArray) titles = g_ptr_array_new_null_terminated (0, g_free, TRUE);
  int chosen = 0;
  for (int i = 0; i < deciding->n; i++) {
    int condition = deciding->choices[i].condition = findings[i].condition;
    deciding->choices[i].computed = view->analysis->risk[condition].call;
    deciding->choices[i].verdict = view->verdicts[condition];
    deciding->choices[i].reason = g_strdup (view->reasons[condition]);
    g_ptr_array_add (titles, condition_label (condition));
    chosen = condition == first ? i : chosen;
  }
  g_ptr_array_add (titles, g_strdup (_ ("All conditions")));
  return ADW_COMBO_ROW (
      ui_form_add_choice (form, "condition", _ ("Condition"), (const char *const *) titles->pdata, chosen));
}

void
ui_decide_condition (GtkWidget *widget, int condition)
{
  static const UiTask task = { .changes = TRUE,
                               .work = record_verdict,
                               .free_data = (GDestroyNotify) deciding_free };
  Deciding *deciding = g_new0 (Deciding, 1);
  g_autofree char *title = ui_case_title (widget);
  g_autofree char *text = g_strdup_printf (_ ("For %s. An override needs a reason, which stays in the "
                                              "laboratory’s record, and its report quotes no chance."),
                                           title);
  UiForm *form = ui_form_new (widget, &task, deciding, _ ("Decide"), text, _ ("_Record"));
  const char *remedies[N_REMEDIES + 1] = { _ ("As the evidence suggests") };
  for (Remedy remedy = REMEDY_NONE + 1; remedy < N_REMEDIES; remedy++)
    remedies[remedy] = remedy_label (remedy);
  deciding->condition_row = add_conditions (form, deciding, ui_case (widget), condition);
  ui_form_add_widget (form, options_list (deciding));
  deciding->remedy_row = ADW_COMBO_ROW (ui_form_add_choice (form, "remedy", _ ("Next step"), remedies, 0));
  deciding->reason_row = ui_form_add_text (form, "reason", _ ("Reason"), NULL, UI_OPTIONAL);
  condition_chosen (deciding);
  g_signal_connect_swapped (deciding->condition_row, "notify::selected", G_CALLBACK (condition_chosen),
                            deciding);

  ui_form_present (form);
  gtk_widget_grab_focus (deciding->reason_row);
}

void
ui_decide (GtkWidget *widget)
{
  const CaseView *view = ui_case (widget);
  CaseResult result = case_view_result (view);
  Finding findings[N_CONDITIONS];
  int n = result_findings (&result, findings), i = 0;
  while (i < n && (findings[i].call == CALL_LOW_RISK || view->verdicts[findings[i].condition].decided))
    i++;
  ui_decide_condition (widget, findings[i < n ? i : 0].condition);
}
