/* From files to results: `init`, `import`, `train`, `analyse`, and `screen`, which is all four. */
#include <math.h>

#include "cli.h"
#include "input/sheet.h"
#include "terminal.h"
#include "workflow/analysing.h"
#include "workflow/import.h"
#include "workflow/references.h"

static char *genome, *role_name;
static char **assignments;
static gboolean preview, simulated;

static gboolean
init (Invocation *call, GError **error)
{
  if (call->user)
    warn_user (_ ("Note: %s"),
               _ ("A new project has no users yet, so the audit trail names the system account."));
  call->session = session_create (call->project, &(ProjectOptions){ genome, simulated }, &call->job, error);
  if (call->session)
    say (_ ("Created %s."), call->project);
  return call->session != NULL;
}

static gboolean
set_genome (Invocation *call, GError **error)
{
  return session_set_genome (call->session, call->args[0], &call->job, error);
}

static void
print_plan (Invocation *call, const ImportPlan *plan)
{
  g_autoptr (Table) table = table_new (_ ("Sample|Role|Run|Age|Weeks|Fetuses|File|Remark"));
  for (const ImportRow *row = plan->rows; row < plan->rows + plan->n; row++) {
    table_text (table, row->sample_id);
    table_text (table, sample_role_key (row->role));
    table_text (table, row->run);
    table_number (table, row->clinical.maternal_age, 1);
    table_number (table, row->clinical.gestational_weeks, 1);
    table_number (table, row->clinical.fetuses > 0 ? (double) row->clinical.fetuses : NAN, 0);
    table_text (table, row->file);
    table_text (table, row->problem ?: row->present ? _ ("Already in the project") : NULL);
    call->problems += row->problem != NULL;
  }
  table_print (table);
}

static gboolean
import (Invocation *call, GError **error)
{
  int role = choose ("--role", role_name ?: "case", CHOICES (sample_role_key), N_SAMPLE_ROLES, error);
  g_autoptr (ImportPlan) plan = role < 0 ? NULL : import_preview (call->session, call->args, role, error);
  if (!plan)
    return FALSE;
  report_batch (call, &(Batch){ .notes = plan->notes });
  if (preview) {
    print_plan (call, plan);
    return TRUE;
  }
  g_auto (Batch) batch = { 0 };
  gboolean ok =
      import_samples (call->session, plan, &(ImportOptions){ .genome = genome }, &call->job, &batch, error);
  report_batch (call, &batch);
  say (ngettext ("Imported %d sample.", "Imported %d samples.", batch.done), batch.done);
  if (batch.skipped > 0)
    say (ngettext ("%d was in the project already.", "%d were in the project already.", batch.skipped),
         batch.skipped);
  return ok;
}

static gboolean
read_settings (Settings *settings, GError **error)
{
  *settings = settings_default ();
  for (char **assignment = assignments; assignment && *assignment; assignment++)
    if (!settings_set (settings, *assignment, error))
      return FALSE;
  return TRUE;
}

static gboolean
train (Invocation *call, GError **error)
{
  Settings settings;
  int number =
      read_settings (&settings, error) ? reference_train (call->session, &settings, &call->job, error) : 0;
  return number > 0 && print_reference (call, number, error);
}

static gboolean
analyse_these (Invocation *call, const char *const *sample_ids, GError **error)
{
  g_auto (Batch) batch = { 0 };
  gboolean ok = analyse_samples (call->session, sample_ids, &call->job, &batch, error);
  report_batch (call, &batch);
  if (ok || batch.done > 0)
    say (ngettext ("Analysed %d sample.", "Analysed %d samples.", batch.done), batch.done);
  return ok;
}

static gboolean
analyse (Invocation *call, GError **error)
{
  return analyse_these (call, call->n_args > 0 ? call->args : NULL, error);
}

static gboolean
open_or_init (Invocation *call, GError **error)
{
  if (g_file_test (call->project, G_FILE_TEST_EXISTS)) {
    call->session = session_open (call->project, error);
    return call->session && sign_in (call, error) &&
           (!genome || session_set_genome (call->session, genome, &call->job, error));
  }
  /* A sheet that cannot be read must not leave an empty project behind. */
  for (int i = 0; i < call->n_args; i++) {
    g_autoptr (Sheet) sheet = sheet_read (call->args[i], error);
    if (!sheet)
      return FALSE;
  }
  return init (call, error);
}

static gboolean
train_if_needed (Invocation *call, const Settings *settings, GError **error)
{
  ProjectState state;
  g_autoptr (GPtrArray) references = references_list (call->session, error);
  if (!references || !session_state (call->session, &state, error))
    return FALSE;
  const ReferenceRow *newest = references->len > 0 ? references->pdata[0] : NULL;
  g_autofree char *wanted = settings_to_string (settings);
  if (newest && state.n_untrained == 0 && !state.genome_untrained &&
      (!assignments || g_str_equal (newest->settings, wanted)))
    return TRUE;
  if (newest && !assignments)
    assignments = g_strsplit (newest->settings, " ", -1);
  return train (call, error);
}

static gboolean
screen (Invocation *call, GError **error)
{
  Settings settings;
  return read_settings (&settings, error) && open_or_init (call, error) && import (call, error) &&
         train_if_needed (call, &settings, error) && analyse_these (call, NULL, error) &&
         print_worklist (call, TRUE, error);
}

#define GENOME_OPTION                                                                                        \
  {                                                                                                          \
    "genome", 0, 0, G_OPTION_ARG_FILENAME, &genome,                                                          \
        N_ ("Take GC from this genome, not from the controls' reads"), "FASTA|GC_TABLE"                      \
  }
#define SET_OPTION                                                                                           \
  {                                                                                                          \
    "set", 0, 0, G_OPTION_ARG_STRING_ARRAY, &assignments, N_ ("Change a setting of the reference"),          \
        "KEY=VALUE"                                                                                          \
  }

const Command screening_commands[] = {
  { "screen", "PROJECT SHEET", N_ ("Init, import, train and analyse, as far as needed"), screen, 1,
    ANY_NUMBER, OPTIONS (GENOME_OPTION, SET_OPTION),
    N_ ("Prints the cases that are not signed yet. It can be run again, and with each new run's sheet."),
    .no_project = TRUE },
  { "init", "PROJECT", N_ ("Create an empty project"), init, 0, 0,
    OPTIONS (GENOME_OPTION, { "simulated", 0, 0, G_OPTION_ARG_NONE, &simulated,
                              N_ ("For simulated data: every page of every report will say so") }),
    .no_project = TRUE },
  { "genome", "PROJECT FASTA|GC_TABLE", N_ ("Set the GC track of later references"), set_genome, 1, 1 },
  { "import", "PROJECT SHEET|FILE|FOLDER...", N_ ("Add samples"), import, 1, ANY_NUMBER,
    OPTIONS ({ "role", 0, 0, G_OPTION_ARG_STRING, &role_name,
               N_ ("Of files without a sheet: case (default), control, training, male, ntc or run_control"),
               "ROLE" },
             { "genome", 0, 0, G_OPTION_ARG_FILENAME, &genome, N_ ("The genome of CRAM files"), "FASTA" },
             { "preview", 0, 0, G_OPTION_ARG_NONE, &preview,
               N_ ("Show what was understood, and change nothing") }),
    N_ ("A sample that the project has, with the same reads, is skipped. Other details correct it, unless it "
        "is decided or signed. One that fails does not stop the others.") },
  { "train", "PROJECT", N_ ("Build a reference from the controls and past samples"), train, 0, 0,
    OPTIONS (SET_OPTION),
    N_ ("The first reference is active at once, a later one when approved.\n"
        "Settings, the default first: gc=bin|loess|none chi2=on|off peak=off|on ncv_max=19 split=on|off") },
  { "analyse", "PROJECT [SAMPLE...]", N_ ("Score cases against the active reference"), analyse, 0, ANY_NUMBER,
    NULL,
    N_ ("Takes the cases that are waiting. A named sample is analysed afresh, which voids an unsigned "
        "decision.") },
  { NULL },
};
