#include "ui/review/deciding.h"

#include "base/i18n.h"
#include "screen/names.h"
#include "ui/form.h"
#include "ui/review/case-commands.h"

static gboolean
accept_calls (UiRequest *request, GError **error)
{
  return case_accept (request->session, request->sample_id, request->token, error);
}

void
ui_accept_calls (GtkWidget *widget)
{
  static const UiTask task = { .changes = TRUE,
                               .failure = N_ ("Could Not Record the Decision"),
                               .work = accept_calls };
  ui_run (widget, &task, NULL);
}

/* The options of the form's second row: these, in the order of `offered_calls`, and then taking a verdict
 * back. */
static const Call offered_calls[] = { CALL_LOW_RISK, CALL_GREY_ZONE, CALL_HIGH_RISK, CALL_NO_CALL };
#define UNDECIDED ((int) G_N_ELEMENTS (offered_calls))

/* The case as it was when the form opened. The form's conditions are the first `n`, and then all of them. */
typedef struct {
  int n;
  struct {
    int condition;
    Call computed;
    Verdict verdict;
    char *reason;
  } choices[N_CONDITIONS];
  AdwComboRow *condition_row, *call_row, *remedy_row;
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
  int which = ui_answer_number (request, "condition"), option = ui_answer_number (request, "call");
  Verdict verdict = { 0 };
  if (option != UNDECIDED)
    verdict =
        (Verdict){ TRUE, offered_calls[option], MAX (ui_answer_number (request, "remedy"), REMEDY_NONE) };
  int condition = which < deciding->n ? deciding->choices[which].condition : ALL_CONDITIONS;
  return case_decide (request->session, request->sample_id, request->token, condition, verdict,
                      ui_answer (request, "reason"), error);
}

static const char *
option_title (Call call, gboolean computed)
{
  static const char *const titles[N_CALLS][2] = {
    [CALL_LOW_RISK] = { N_ ("Override: low risk"), N_ ("Accept: low risk") },
    [CALL_GREY_ZONE] = { N_ ("Override: inconclusive"), N_ ("Accept: inconclusive") },
    [CALL_HIGH_RISK] = { N_ ("Override: high risk"), N_ ("Accept: high risk") },
    [CALL_NO_CALL] = { N_ ("No result"), N_ ("Accept: no result") },
  };
  return _ (titles[call][computed]);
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
call_chosen (Deciding *deciding)
{
  guint option = adw_combo_row_get_selected (deciding->call_row);
  gboolean decided = option < UNDECIDED;
  Call call = offered_calls[decided ? option : 0];
  gtk_widget_set_visible (GTK_WIDGET (deciding->remedy_row),
                          decided && (call == CALL_GREY_ZONE || call == CALL_NO_CALL));
  gtk_widget_set_visible (deciding->reason_row, decided);
  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (deciding->reason_row),
                                 is_computed (deciding, call) ? _ ("Remark (optional)") : _ ("Reason"));
}

static void
condition_chosen (Deciding *deciding)
{
  int which = adw_combo_row_get_selected (deciding->condition_row);
  Verdict verdict = { TRUE, CALL_NO_CALL };
  if (which < deciding->n)
    verdict = deciding->choices[which].verdict;
  Call call = verdict.decided ? verdict.call : deciding->choices[which].computed;
  g_autoptr (GtkStringList) options = gtk_string_list_new (NULL);
  int chosen = 0;
  for (int i = 0; i < UNDECIDED; i++) {
    gtk_string_list_append (options,
                            option_title (offered_calls[i], is_computed (deciding, offered_calls[i])));
    chosen = offered_calls[i] == call ? i : chosen;
  }
  if (verdict.decided)
    gtk_string_list_append (options, _ ("Leave undecided"));
  adw_combo_row_set_model (deciding->call_row, G_LIST_MODEL (options));
  adw_combo_row_set_selected (deciding->call_row, chosen);
  adw_combo_row_set_selected (deciding->remedy_row, verdict.remedy);
  const char *reason = which < deciding->n ? deciding->choices[which].reason : NULL;
  gtk_editable_set_text (GTK_EDITABLE (deciding->reason_row), reason ? reason : "");
  call_chosen (deciding);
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
  deciding->call_row = ADW_COMBO_ROW (ui_form_add_choice (form, "call", _ ("Decision"), NULL, 0));
  deciding->remedy_row = ADW_COMBO_ROW (ui_form_add_choice (form, "remedy", _ ("Next step"), remedies, 0));
  deciding->reason_row = ui_form_add_text (form, "reason", _ ("Reason"), NULL, UI_OPTIONAL);
  condition_chosen (deciding);
  g_signal_connect_swapped (deciding->condition_row, "notify::selected", G_CALLBACK (condition_chosen),
                            deciding);
  g_signal_connect_swapped (deciding->call_row, "notify::selected", G_CALLBACK (call_chosen), deciding);
  GtkWidget *start = GTK_WIDGET (deciding->call_row);
  ui_form_present (form);
  gtk_widget_grab_focus (start);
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
