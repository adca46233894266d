#include "ui/review/refiling.h"

#include "base/error.h"
#include "base/i18n.h"
#include "ui/form.h"
#include "workflow/filing.h"

enum {
  RUN,
  LOT,
  INSTRUMENT,
  EXPECTED,
  N_FIELDS
};

static const char *const keys[N_FIELDS] = { "run", "lot", "instrument", "expected" };

/* What the form showed at first. A field that is left so is not sent, since the samples may differ in it. */
typedef struct {
  gboolean whole_run;
  char *shown[N_FIELDS];
} Filing;

static void
filing_free (Filing *filing)
{
  for (int field = 0; field < N_FIELDS; field++)
    g_free (filing->shown[field]);
  g_free (filing);
}

gboolean
ui_may_refile (GtkWidget *widget)
{
  return ui_may (widget, ui_state (widget)->n_users ? PERMIT_CURATE : PERMIT_LABORATORY) &&
         !ui_state (widget)->read_only;
}

static GStrv
assignments_of (const UiRequest *request)
{
  const Filing *filing = request->data;
  g_autoptr (GPtrArray) assignments = g_ptr_array_new_null_terminated (0, g_free, TRUE);
  int role = ui_answer_number (request, "role") - 1;
  if (role >= 0)
    g_ptr_array_add (assignments, g_strconcat ("role=", sample_role_key (role), NULL));
  for (int field = 0; field < N_FIELDS; field++) {
    const char *answer = ui_answer (request, keys[field]), *shown = filing->shown[field];
    if (!g_str_equal (answer ? answer : "", shown ? shown : ""))
      g_ptr_array_add (assignments, g_strconcat (keys[field], "=", answer, NULL));
  }
  return g_strdupv ((GStrv) assignments->pdata);
}

static gboolean
refile (UiRequest *request, GError **error)
{
  const char *named = ui_answer (request, "samples");
  g_auto (GStrv) sample_ids = named ? g_regex_split_simple ("\\s*,\\s*", named, 0, 0)
                                    : g_strdupv ((char *[]){ request->sample_id, NULL });
  Selection selection = { (const char *const *) sample_ids };
  if (((const Filing *) request->data)->whole_run)
    selection = (Selection){ .run = request->run };
  g_auto (GStrv) assignments = assignments_of (request);
  if (assignments && !samples_refile (request->session, &selection, (const char *const *) assignments,
                                      ui_answer (request, "reason"), &request->batch, error))
    return FALSE;
  int n = request->batch.done;
  request->message = g_strdup_printf (ngettext ("Refiled %d sample.", "Refiled %d samples.", n), n);
  return n > 0 || fail (error, CHORION_ERROR_USAGE, _ ("Nothing has been changed."));
}

static void
follow_run (GtkWidget *widget, UiRequest *request)
{
  if (((const Filing *) request->data)->whole_run)
    gtk_widget_activate_action (widget, "win.show-run", "s", ui_answer (request, keys[RUN]) ?: "");
}

static void
role_chosen (AdwComboRow *row, GParamSpec *property, GtkWidget *expected)
{
  gtk_widget_set_visible (expected, adw_combo_row_get_selected (row) == ROLE_RUN_CONTROL + 1);
}

static void
add_role (UiForm *form)
{
  const char *roles[N_SAMPLE_ROLES + 2] = { _ ("Unchanged") };
  for (SampleRole role = 0; role < N_SAMPLE_ROLES; role++)
    roles[role + 1] = sample_role_label (role);
  GtkWidget *role = ui_form_add_choice (form, "role", _ ("Role"), roles, 0);
  GtkWidget *expected = ui_form_add_text (form, keys[EXPECTED],
                                          _ ("Expected result (such as euploid or T21)"), NULL, UI_REQUIRED);
  gtk_widget_hide (expected);
  g_signal_connect_object (role, "notify::selected", G_CALLBACK (role_chosen), expected, 0);
}

/* Takes over `filing`. */
static void
ask (GtkWidget *widget, const char *title, const char *explanation, Filing *filing, gboolean ask_which)
{
  static const UiTask task = {
    .changes = TRUE, .work = refile, .done = follow_run, .free_data = (GDestroyNotify) filing_free
  };
  UiForm *form = ui_form_new (widget, &task, filing, title, explanation, _ ("_Save"));
  if (ask_which)
    ui_form_add_text (form, "samples", _ ("Sample IDs, separated by commas"), NULL, UI_REQUIRED);
  if (!filing->whole_run)
    add_role (form);
  const char *titles[] = { _ ("Run"), _ ("Reagent lot"), _ ("Instrument") };
  for (int field = RUN; field <= INSTRUMENT; field++)
    ui_form_add_text (form, keys[field], titles[field], filing->shown[field], UI_OPTIONAL);
  ui_form_add_group (form, NULL);
  ui_form_add_text (form, "reason", _ ("Reason for the correction"), NULL, UI_REQUIRED);
  ui_form_present (form);
}

void
ui_refile_case (GtkWidget *widget)
{
  const CaseView *view = ui_case (widget);
  Filing filing = { FALSE, { g_strdup (view->run), g_strdup (view->lot), g_strdup (view->instrument) } };
  g_autofree char *text = g_strdup_printf (_ ("For %s. No report or reference changes."), view->sample_id);
  ask (widget, _ ("Correct the Role, Run or Lot"), text, g_memdup2 (&filing, sizeof filing), FALSE);
}

void
ui_refile_run (GtkWidget *widget)
{
  Filing filing = { TRUE, { g_strdup (ui_run_name (widget)) } };
  ask (widget, _ ("Correct the Run"),
       _ ("For every sample of the run, its controls too. An empty lot or instrument stays as it is."),
       g_memdup2 (&filing, sizeof filing), FALSE);
}

void
ui_refile_named (GtkWidget *widget)
{
  ask (widget, _ ("Correct the Role, Run or Lot"),
       _ ("An empty field stays as it is. No report or reference changes."), g_new0 (Filing, 1), TRUE);
}
