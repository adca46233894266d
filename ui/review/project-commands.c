#include "ui/review/project-commands.h"

#include "base/i18n.h"
#include "ui/choose.h"
#include "ui/form.h"
#include "ui/review/add-files.h"
#include "ui/review/refiling.h"
#include "ui/review/sign-run.h"
#include "ui/window-private.h"
#include "workflow/analysing.h"
#include "workflow/references.h"

gboolean
ui_may_add (GtkWidget *widget)
{
  return ui_may (widget, PERMIT_LABORATORY) && !ui_state (widget)->read_only;
}

gboolean
ui_may_analyse (GtkWidget *widget)
{
  return ui_may_add (widget) && ui_state (widget)->active_reference && ui_state (widget)->n_waiting > 0;
}

static gboolean
may_train (GtkWidget *widget)
{
  return ui_may_add (widget) && ui_state (widget)->n_controls >= MIN_CONTROLS;
}

static gboolean
may_sign_run (GtkWidget *widget)
{
  return ui_may (widget, PERMIT_DECIDE) && ui_run_name (widget);
}

static gboolean
may_refile_run (GtkWidget *widget)
{
  return ui_may_refile (widget) && ui_run_name (widget);
}

gboolean
ui_analyse_waiting (UiRequest *request, GError **error)
{
  ProjectState state;
  if (!session_state (request->session, &state, error))
    return FALSE;
  if (!state.active_reference || state.n_waiting == 0)
    return TRUE;
  request->batch.done = 0;
  if (!analyse_samples (request->session, NULL, request->job, &request->batch, error))
    return FALSE;
  int n = request->batch.done;
  g_autofree char *before = request->message;
  g_autofree char *analysed =
      g_strdup_printf (ngettext ("Analysed %d sample.", "Analysed %d samples.", n), n);
  request->message = before ? g_strjoin (" ", before, analysed, NULL) : g_steal_pointer (&analysed);
  return TRUE;
}

static void
analyse (GtkWidget *widget)
{
  static const UiTask task = { .changes = TRUE,
                               .progress = N_ ("Analysing"),
                               .failure = N_ ("Could Not Analyse"),
                               .work = ui_analyse_waiting };
  if (ui_window_is_free (widget))
    ui_run (widget, &task, NULL);
}

static gboolean
train (UiRequest *request, GError **error)
{
  int number = reference_train (request->session, request->data, request->job, error);
  ProjectState state;
  if (!number || !session_state (request->session, &state, error))
    return FALSE;
  if (state.active_reference != number) {
    request->message =
        g_strdup_printf (_ ("Built reference %d. It is used once a manager approves it."), number);
    return TRUE;
  }
  request->message = g_strdup_printf (_ ("Built reference %d."), number);
  return ui_analyse_waiting (request, error);
}

static gboolean
read_settings (UiRequest *request, GError **error)
{
  Settings *settings = request->result = g_new (Settings, 1);
  *settings = settings_default ();
  if (!ui_answer_number (request, "custom"))
    return TRUE;
  settings->johansson.gc = ui_answer_number (request, "gc");
  settings->johansson.chi2 = ui_answer_number (request, "chi2");
  settings->johansson.peak = ui_answer_number (request, "peak");
  settings->johansson.split = ui_answer_number (request, "split");
  g_autofree char *assignment = g_strconcat ("ncv_max=", ui_answer (request, "ncv_max"), NULL);
  return settings_set (settings, assignment, error);
}

/* A task of its own, so that the form closes and the window can be used meanwhile. */
static void
start_training (GtkWidget *widget, UiRequest *request)
{
  static const UiTask task = { .changes = TRUE,
                               .progress = N_ ("Building the reference"),
                               .failure = N_ ("Could Not Build the Reference"),
                               .work = train,
                               .free_data = g_free };
  ui_run (widget, &task, g_steal_pointer (&request->result));
}

static void
offer_settings (UiForm *form)
{
  JohanssonOptions usual = settings_default ().johansson;
  const char *const corrections[] = {
    [GC_BIN] = _ ("By bin"), [GC_LOESS] = _ ("LOESS"), [GC_NONE] = _ ("None"), NULL
  };
  g_autofree char *ncv_max = g_strdup_printf ("%d", usual.ncv_max);
  GtkWidget *custom = ui_form_add_switch (form, "custom", _ ("Change the settings of Z, NCV and RBZ"), FALSE);
  GtkWidget *rows[] = {
    ui_form_add_choice (form, "gc", _ ("GC correction"), corrections, usual.gc),
    ui_form_add_switch (form, "chi2", _ ("χ² variation reduction"), usual.chi2),
    ui_form_add_switch (form, "peak", _ ("Peak correction"), usual.peak),
    ui_form_add_switch (form, "split", _ ("Take the spread from held-out controls"), usual.split),
    ui_form_add_text (form, "ncv_max", _ ("Most chromosomes in an NCV denominator"), ncv_max, UI_REQUIRED),
  };
  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    g_object_bind_property (adw_action_row_get_activatable_widget (ADW_ACTION_ROW (custom)), "active",
                            rows[i], "visible", G_BINDING_SYNC_CREATE);
}

static void
ask_to_train (GtkWidget *widget)
{
  static const UiTask task = { .work = read_settings, .done = start_training, .free_result = g_free };
  if (!ui_window_is_free (widget))
    return;
  const ProjectState *state = ui_state (widget);
  g_autofree char *text = g_strdup_printf (
      state->active_reference ? _ ("Controls: %d. Training samples: %d. The present reference stays in use "
                                   "until a manager approves the new one.")
                              : _ ("Controls: %d. Training samples: %d. Any that do not fit the others are "
                                   "left out. Cases that are waiting are then analysed."),
      state->n_controls, state->n_training);
  UiForm *form = ui_form_new (widget, &task, NULL, _ ("Build a Reference"), text, _ ("_Build"));
  offer_settings (form);
  ui_form_present (form);
}

static gboolean
set_genome (UiRequest *request, GError **error)
{
  request->message = g_strdup (_ ("The next reference will use this genome"));
  return session_set_genome (request->session, request->paths[0], request->job, error);
}

static void
choose_genome (GtkWidget *widget)
{
  static const UiTask task = { .changes = TRUE,
                               .progress = N_ ("Reading the genome"),
                               .failure = N_ ("Could Not Read the Genome"),
                               .work = set_genome };
  ui_choose (widget, &(UiChooser){ UI_CHOOSE_FILE, _ ("Choose a FASTA File or a GC Table") }, &task, NULL);
}

const UiCommand project_commands[] = {
  { "add-files", N_ ("Add files"), "<Control>i", ui_add_files, ui_may_add },
  { "add-folder", .run = ui_add_folder, .available = ui_may_add },
  { "add-controls", .run = ui_add_controls, .available = ui_may_add },
  { "analyse", N_ ("Analyse the waiting samples"), "<Control>r", analyse, ui_may_analyse },
  { "train", N_ ("Build a reference"), "<Control>b", ask_to_train, may_train },
  { "genome", .run = choose_genome, .available = ui_may_add },
  { "refile", .run = ui_refile_named, .available = ui_may_refile },
  { "refile-run", .run = ui_refile_run, .available = may_refile_run },
  { "sign-run", N_ ("Sign the run’s low-risk cases"), "<Control>s", ui_sign_run, may_sign_run },
  { 0 },
};
