#include "ui/review/correcting.h"

#include "base/error.h"
#include "base/i18n.h"
#include "ui/form.h"
#include "ui/review/case-commands.h"
#include "ui/review/clinical-labels.h"
#include "workflow/analysing.h"

static const char *const history_keys[N_HISTORIES] = { "history-0", "history-1", "history-2", "history-3",
                                                       "history-4" };

static void
clinical_free (Clinical *clinical)
{
  clinical_clear (clinical);
  g_free (clinical);
}

/* Leaves alone a field that was not edited, so that a new date of birth can give a new age. */
static gboolean
take_text (const UiRequest *request, ClinicalField field, Clinical *after, GError **error)
{
  g_autofree char *before = clinical_text (request->data, field);
  const char *answer = ui_answer (request, clinical_field_key (field));
  if (g_str_equal (before, answer ? answer : "") || clinical_set (after, field, answer ? answer : "", error))
    return TRUE;
  g_prefix_error (error, "%s: ", clinical_field_label (field));
  return FALSE;
}

static gboolean
correct (UiRequest *request, GError **error)
{
  g_auto (Clinical) after;
  clinical_copy (&after, request->data);
  for (ClinicalField field = 0; field <= CLINICAL_PRIOR_13; field++)
    if (!take_text (request, field, &after, error))
      return FALSE;
  if (!take_text (request, CLINICAL_SCREEN_TYPE, &after, error))
    return FALSE;
  after.sex_chromosomes = ui_answer_number (request, "sex");
  after.maternal_findings = ui_answer_number (request, "maternal");
  after.reuse = ui_answer_number (request, "reuse");
  after.history = 0;
  for (int bit = 0; bit < N_HISTORIES; bit++)
    after.history |= ui_answer_number (request, history_keys[bit]) << bit;
  if (clinical_equal (&after, request->data))
    return fail (error, CHORION_ERROR_USAGE, _ ("Nothing has been changed."));
  request->message = g_strdup (_ ("Details corrected"));
  return clinical_check (&after, error) && case_correct (request->session, request->sample_id, request->token,
                                                         &after, ui_answer (request, "reason"), error);
}

static void
add_text_fields (UiForm *form, const Clinical *clinical, ClinicalField first, ClinicalField last)
{
  static const char *const examples[N_CLINICAL_FIELDS] = {
    [CLINICAL_DATE_OF_BIRTH] = "1990-12-31",
    [CLINICAL_COLLECTED] = "2025-12-31",
    [CLINICAL_GESTATIONAL_AGE] = "12+3",
    [CLINICAL_PRIOR_21] = "1:250",
    [CLINICAL_PRIOR_18] = "1:250",
    [CLINICAL_PRIOR_13] = "1:250",
    [CLINICAL_SCREEN_TYPE] = "basic, genomewide, 21",
  };
  for (ClinicalField field = first; field <= last; field++) {
    g_autofree char *text = clinical_text (clinical, field);
    g_autofree char *title = examples[field] ? g_strdup_printf (_ ("%s (such as %s)"),
                                                                clinical_field_label (field), examples[field])
                                             : g_strdup (clinical_field_label (field));
    ui_form_add_text (form, clinical_field_key (field), title, text, UI_OPTIONAL);
  }
}

static void
add_consent (UiForm *form, const Clinical *clinical)
{
  const char *consents[N_SEX_CONSENTS + 1] = { NULL };
  for (SexConsent consent = 0; consent < N_SEX_CONSENTS; consent++)
    consents[consent] = sex_consent_title (consent);
  ui_form_add_group (form, _ ("What the Patient Asked For"));
  add_text_fields (form, clinical, CLINICAL_SCREEN_TYPE, CLINICAL_SCREEN_TYPE);
  ui_form_add_choice (form, "sex", clinical_field_label (CLINICAL_SEX_CHROMOSOMES), consents,
                      clinical->sex_chromosomes);
  ui_form_add_switch (form, "maternal", clinical_field_label (CLINICAL_MATERNAL_FINDINGS),
                      clinical->maternal_findings);
  ui_form_add_switch (form, "reuse", clinical_field_label (CLINICAL_REUSE), clinical->reuse);
}

void
ui_correct_details (GtkWidget *widget)
{
  static const UiTask task = { .changes = TRUE,
                               .work = correct,
                               .free_data = (GDestroyNotify) clinical_free };
  Clinical *clinical = g_new (Clinical, 1);
  clinical_copy (clinical, ui_clinical (widget));
  g_autofree char *text = g_strdup_printf (_ ("%s is analysed again with the new details. An unsigned "
                                              "decision is voided, and a signed report must be amended."),
                                           ui_sample_id (widget));
  UiForm *form = ui_form_new (widget, &task, clinical, _ ("Correct the Details"), text, _ ("_Save"));
  gtk_window_set_default_size (GTK_WINDOW (form), 560, -1);
  ui_form_add_text (form, "reason",
                    ui_case (widget)->reports->len ? _ ("Reason, which the next report prints")
                                                   : _ ("Reason for the correction"),
                    NULL, UI_REQUIRED);
  ui_form_add_group (form, _ ("Patient"));
  add_text_fields (form, clinical, CLINICAL_PATIENT_ID, CLINICAL_COLLECTED);
  ui_form_add_group (form, _ ("Pregnancy"));
  add_text_fields (form, clinical, CLINICAL_MATERNAL_AGE, CLINICAL_PRIOR_13);
  add_consent (form, clinical);
  ui_form_add_group (form, clinical_field_label (CLINICAL_HISTORY));
  for (int bit = 0; bit < N_HISTORIES; bit++)
    ui_form_add_switch (form, history_keys[bit], history_title (bit), (clinical->history >> bit) & 1);
  ui_form_present (form);
}

static gboolean
reassign (UiRequest *request, GError **error)
{
  request->message = g_strdup (_ ("The two samples have changed patients"));
  return case_reassign (request->session, request->sample_id, ui_answer (request, "other"),
                        ui_answer (request, "reason"), error);
}

void
ui_reassign_sample (GtkWidget *widget)
{
  static const UiTask task = { .changes = TRUE, .work = reassign };
  g_autofree char *title = ui_case_title (widget);
  g_autofree char *text = g_strdup_printf (_ ("%s and the other sample each take the other’s patient, and "
                                              "are analysed again. Withdraw their reports first."),
                                           title);
  UiForm *form = ui_form_new (widget, &task, NULL, _ ("Reassign After a Swap"), text, _ ("_Reassign"));
  ui_form_add_text (form, "other", _ ("ID of the other sample"), NULL, UI_REQUIRED);
  ui_form_add_text (form, "reason", _ ("How the swap was found"), NULL, UI_REQUIRED);
  ui_form_set_destructive (form);
  ui_form_present (form);
}

static gboolean
link_repeat (UiRequest *request, GError **error)
{
  const char *first = ui_answer (request, "first");
  request->message = g_strdup (first ? _ ("Linked") : _ ("The sample now has a pregnancy of its own"));
  return case_link_repeat (request->session, request->sample_id, first, error);
}

void
ui_link_repeat (GtkWidget *widget)
{
  static const UiTask task = { .changes = TRUE, .work = link_repeat };
  gboolean linked = ui_case (widget)->repeats->len > 0;
  UiForm *form = ui_form_new (
      widget, &task, NULL, _ ("Link as a Repeat"),
      linked ? _ ("Name another sample of this pregnancy, or leave the field empty to undo the present link.")
             : _ ("Name the earlier sample of which this is a redraw or a resequencing."),
      _ ("_Save"));
  ui_form_add_text (form, "first", _ ("ID of the first sample"), NULL, linked ? UI_OPTIONAL : UI_REQUIRED);
  ui_form_present (form);
}

static gboolean
analyse_again (UiRequest *request, GError **error)
{
  request->message = g_strdup (_ ("Analysed"));
  return analyse_samples (request->session, (const char *const[]){ request->sample_id, NULL }, request->job,
                          &request->batch, error);
}

void
ui_analyse_again (GtkWidget *widget)
{
  static const UiTask task = { .changes = TRUE, .progress = N_ ("Analysing"), .work = analyse_again };
  g_autofree char *text = g_strdup_printf (_ ("%s is scored against reference %d. An unsigned decision is "
                                              "voided; a signed report stays as it is."),
                                           ui_sample_id (widget), ui_state (widget)->active_reference);
  ui_form_present (ui_form_new (widget, &task, NULL, _ ("Analyse Again"), text, _ ("_Analyse")));
}
