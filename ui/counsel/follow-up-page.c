/* Who was told of a result, and how the pregnancy turned out. */
#include "base/error.h"
#include "base/i18n.h"
#include "screen/names.h"
#include "ui/counsel/counsel.h"
#include "ui/form.h"
#include "ui/widgets.h"

/* The form offers these outcomes after "none found", and a last choice for any other. */
static const int usual_conditions[] = { CHROM_21, CHROM_18, CHROM_13, CONDITION_SEX, CONDITION_SEGMENTS };

enum {
  CHOICE_UNSET,
  CHOICE_EUPLOID,
  CHOICE_USUAL,
  CHOICE_OTHER = CHOICE_USUAL + G_N_ELEMENTS (usual_conditions)
};

/* Stored in English, and translated when shown. */
static const char *const methods[] = {
  N_ ("Amniocentesis"),       N_ ("Chorionic villus sampling"), N_ ("Examination of the newborn"),
  N_ ("Test of the newborn"), N_ ("Test of pregnancy tissue"),
};

static char *
outcome_text (Outcome outcome)
{
  if (!outcome.known)
    return g_strdup (_ ("Not known"));
  GString *text = g_string_new (outcome.affected ? NULL : _ ("No chromosome condition found"));
  for (int condition = 0; condition < N_CONDITIONS; condition++) {
    g_autofree char *label = outcome.affected & 1 << condition ? condition_label (condition) : NULL;
    if (label)
      g_string_append_printf (text, "%s%s", text->len ? ", " : "", label);
  }
  return g_string_free (text, FALSE);
}

static void
add_date_field (UiForm *form)
{
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autofree char *today = g_date_time_format (now, "%F");
  ui_form_add_text (form, "date", _ ("Date (year-month-day)"), today, UI_REQUIRED);
}

static gboolean
save_disclosure (UiRequest *request, GError **error)
{
  request->message = g_strdup (_ ("Conversation recorded"));
  return disclosure_record (request->session, request->sample_id, ui_answer (request, "told"),
                            ui_answer (request, "date"), ui_answer (request, "note"), error);
}

static void
ask_disclosure (GtkWidget *page)
{
  static const UiTask task = { .changes = TRUE, .work = save_disclosure };
  UiForm *form = ui_form_new (page, &task, NULL, _ ("Record Who Was Told"), NULL, _ ("_Record"));
  ui_form_add_text (form, "told", _ ("Who was told"), _ ("The patient"), UI_REQUIRED);
  add_date_field (form);
  ui_form_add_text (form, "note", _ ("Note (optional)"), NULL, UI_OPTIONAL);
  ui_form_present (form);
}

static gboolean
save_outcome (UiRequest *request, GError **error)
{
  int choice = ui_answer_number (request, "outcome"), method = ui_answer_number (request, "method");
  if (choice == CHOICE_UNSET || method == CHOICE_UNSET)
    return fail (error, CHORION_ERROR_USAGE, _ ("Choose the outcome, and how it is known."));

  Outcome outcome = { .known = TRUE };
  if (choice == CHOICE_OTHER && !outcome_parse (ui_answer (request, "other"), &outcome, error))
    return FALSE;
  if (choice >= CHOICE_USUAL && choice < CHOICE_OTHER)
    outcome.affected = 1 << usual_conditions[choice - CHOICE_USUAL];
  request->message = g_strdup (_ ("Outcome recorded"));
  return outcome_record (request->session, request->sample_id, outcome, methods[method - 1],
                         ui_answer (request, "date"), error);
}

static void
outcome_chosen (AdwComboRow *choice, GParamSpec *property, GtkWidget *other)
{
  gtk_widget_set_visible (other, adw_combo_row_get_selected (choice) == CHOICE_OTHER);
}

/* Nothing is chosen at first: an outcome feeds the laboratory's figures, so none is recorded by default. */
static void
add_outcome_fields (UiForm *form)
{
  g_autoptr (GPtrArray) outcomes = g_ptr_array_new_null_terminated (0, g_free, TRUE);
  g_ptr_array_add (outcomes, g_strdup (_ ("Choose…")));
  g_ptr_array_add (outcomes, outcome_text ((Outcome){ .known = TRUE }));
  for (gsize i = 0; i < G_N_ELEMENTS (usual_conditions); i++)
    g_ptr_array_add (outcomes, condition_label (usual_conditions[i]));
  g_ptr_array_add (outcomes, g_strdup (_ ("Another, or several")));
  GtkWidget *choice = ui_form_add_choice (form, "outcome", _ ("Outcome"),
                                          (const char *const *) outcomes->pdata, CHOICE_UNSET);
  GtkWidget *other =
      ui_form_add_text (form, "other", _ ("Conditions, such as T16 or T21+SCA"), NULL, UI_REQUIRED);
  gtk_widget_hide (other);
  g_signal_connect_object (choice, "notify::selected", G_CALLBACK (outcome_chosen), other, 0);

  const char *labels[G_N_ELEMENTS (methods) + 2] = { _ ("Choose…") };
  for (gsize i = 0; i < G_N_ELEMENTS (methods); i++)
    labels[i + 1] = _ (methods[i]);
  ui_form_add_choice (form, "method", _ ("Known from"), labels, CHOICE_UNSET);
}

static void
ask_outcome (GtkWidget *page)
{
  static const UiTask task = { .changes = TRUE, .work = save_outcome };
  UiForm *form =
      ui_form_new (page, &task, NULL, _ ("Record Outcome"),
                   _ ("To correct an outcome, record it again. The earlier entry is kept."), _ ("_Record"));
  add_outcome_fields (form);
  add_date_field (form);
  ui_form_present (form);
}

static AdwPreferencesGroup *
make_group (GtkWidget *page, const char *title, const char *description, const char *action, GCallback ask)
{
  GtkWidget *button = ui_button (action, ask, page);
  gtk_widget_set_sensitive (button, ui_may (page, PERMIT_COUNSEL));
  return g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", title, "description", description,
                       "header-suffix", button, NULL);
}

static void
add_entry (AdwPreferencesGroup *group, const char *title, const char *subtitle, const char *date)
{
  GtkWidget *row = ui_row (title, subtitle);
  if (date)
    adw_action_row_add_suffix (ADW_ACTION_ROW (row), g_object_new (GTK_TYPE_LABEL, "label", date, NULL));
  adw_preferences_group_add (group, row);
}

static GtkWidget *
list_disclosures (GtkWidget *page, const CounsellingView *view)
{
  AdwPreferencesGroup *group =
      make_group (page, _ ("Who Was Told"),
                  _ ("Each conversation is kept with the version of the report that it was about."),
                  _ ("Record Who Was Told…"), G_CALLBACK (ask_disclosure));
  const Disclosure *newest = view->disclosures->len ? view->disclosures->pdata[0] : NULL;
  if (!newest || newest->version != view->report.version)
    add_entry (group,
               newest ? _ ("Nobody has been told of the amended report") : _ ("Nobody has been told yet"),
               NULL, NULL);
  for (guint i = 0; i < view->disclosures->len; i++) {
    const Disclosure *disclosure = view->disclosures->pdata[i];
    g_autofree char *source = g_strdup_printf (_ ("Report version %d, recorded by %s"), disclosure->version,
                                               disclosure->recorded_by);
    g_autofree char *subtitle = g_strjoin ("\n", source, disclosure->note, NULL);
    add_entry (group, disclosure->told, subtitle, disclosure->date);
  }
  return GTK_WIDGET (group);
}

static GtkWidget *
list_outcomes (GtkWidget *page, const CounsellingView *view)
{
  AdwPreferencesGroup *group =
      make_group (page, _ ("Outcome of the Pregnancy"),
                  _ ("The newest entry counts in the laboratory’s observed sensitivity and PPV."),
                  _ ("Record Outcome…"), G_CALLBACK (ask_outcome));
  if (view->outcomes->len == 0)
    add_entry (group, _ ("No outcome is known yet"), NULL, NULL);
  for (guint i = 0; i < view->outcomes->len; i++) {
    const OutcomeRecord *record = view->outcomes->pdata[i];
    g_autofree char *title = outcome_text (record->outcome);
    g_autofree char *subtitle = g_strdup_printf (
        _ ("%s, recorded by %s"),
        record->method && *record->method ? _ (record->method) : _ ("Method not given"), record->recorded_by);
    add_entry (group, title, subtitle, record->date);
  }
  return GTK_WIDGET (group);
}

static void
loaded (GtkWidget *page, UiRequest *request)
{
  const CounsellingView *view = request->result;
  if (!view) {
    adw_bin_set_child (ADW_BIN (page), counsel_unsigned_state ());
    return;
  }
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 28));
  gtk_box_append (box, list_disclosures (page, view));
  gtk_box_append (box, list_outcomes (page, view));
  adw_bin_set_child (ADW_BIN (page), ui_scrolled_page (GTK_WIDGET (box), 800));
}

static void
refresh (GtkWidget *page)
{
  static const UiTask task = { .work = counsel_load,
                               .done = loaded,
                               .free_result = (GDestroyNotify) counselling_view_free };
  adw_bin_set_child (ADW_BIN (page), NULL);
  ui_run (page, &task, NULL);
}

GtkWidget *
counsel_follow_up_page_new (void)
{
  GtkWidget *page = adw_bin_new ();
  ui_watch (page, UI_CHANGE_CASE, refresh);
  return page;
}
