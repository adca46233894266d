/* Sequencing runs and reagent lots, and which of them a sample is filed under. */
#include "workflow/runs.h"
#include "cli.h"
#include "terminal.h"
#include "workflow/filing.h"

static char *reason, *whole_run;
static char **assignments;

static gboolean
print_run (Invocation *call, const char *name, GError **error)
{
  g_autoptr (RunOverview) run = run_overview (call->session, name, error);
  if (!run)
    return FALSE;
  g_autoptr (Table) table = table_new_fields ();
  g_autofree char *holds = join_labels (run->row.holds, CHOICES (hold_label), N_HOLDS);
  table_field (table, _ ("Run"), run->row.name);
  table_field (table, _ ("Lots"), run->lots);
  table_field (table, _ ("Instruments"), run->instruments);
  table_text (table, _ ("Median reads"));
  table_number (table, run->median_reads, 0);
  table_text (table, _ ("Median fetal fraction"));
  table_percent (table, run->median_fetal_fraction);
  table_text (table, _ ("No-call rate"));
  table_percent (table, run->no_call_rate);
  table_text (table, _ ("Positive rate"));
  table_percent (table, run->positive_rate);
  table_text (table, _ ("Held"));
  table_yes_no (table, run->row.held);
  table_field (table, _ ("Findings"), holds);
  table_field (table, _ ("Released by"), run->released_by);
  table_field (table, _ ("Reason"), run->release_reason);
  table_print (table);

  g_autoptr (Table) controls = table_new (_ ("Control|Passed|Finding"));
  for (guint i = 0; i < run->controls->len; i++) {
    const RunControl *control = run->controls->pdata[i];
    table_text (controls, control->sample_id);
    table_yes_no (controls, control->passed);
    table_text (controls, control->text);
  }
  table_print (controls);
  return TRUE;
}

static gboolean
runs (Invocation *call, GError **error)
{
  if (call->n_args > 0)
    return print_run (call, call->args[0], error);
  g_autoptr (GPtrArray) rows = runs_list (call->session, error);
  if (!rows)
    return FALSE;
  g_autoptr (Table) table = table_new (_ ("Run|Imported|Cases|Waiting|To review|Ready|Signed|Held for"));
  for (guint i = 0; i < rows->len; i++) {
    const RunRow *row = rows->pdata[i];
    table_text (table, row->name);
    table_time (table, row->imported);
    const int counts[] = { row->n_cases, row->n_waiting, row->n_need_person, row->n_ready, row->n_signed };
    for (guint k = 0; k < G_N_ELEMENTS (counts); k++)
      table_number (table, counts[k], 0);
    table_take (table, row->held ? join_labels (row->holds, CHOICES (hold_label), N_HOLDS) : NULL);
  }
  table_print (table);
  return TRUE;
}

static gboolean
release (Invocation *call, GError **error)
{
  return require (reason, "--reason", error) && run_release (call->session, call->args[0], reason, error);
}

static gboolean
lots (Invocation *call, GError **error)
{
  g_autoptr (GPtrArray) rows = lots_list (call->session, error);
  if (!rows)
    return FALSE;
  g_autoptr (Table) table = table_new (_ ("Lot|Samples|First used|Accepted|By|Reason"));
  for (guint i = 0; i < rows->len; i++) {
    const LotRow *row = rows->pdata[i];
    table_text (table, row->name);
    table_number (table, row->n_samples, 0);
    table_time (table, row->first_used);
    table_time (table, row->accepted);
    table_text (table, row->accepted_by);
    table_text (table, row->reason);
  }
  table_print (table);
  return TRUE;
}

static gboolean
accept_lot (Invocation *call, GError **error)
{
  return require (reason, "--reason", error) && lot_accept (call->session, call->args[0], reason, error);
}

static gboolean
refile (Invocation *call, GError **error)
{
  if ((call->n_args > 0) == (whole_run != NULL))
    return fail (error, CHORION_ERROR_USAGE, _ ("Name the samples to refile, or give --run."));
  g_auto (Batch) batch = { 0 };
  if (!require (assignments, "--set", error) || !require (reason, "--reason", error) ||
      !samples_refile (call->session, &(Selection){ whole_run ? NULL : call->args, whole_run },
                       (const char *const *) assignments, reason, &batch, error))
    return FALSE;
  say (ngettext ("Refiled %d sample.", "Refiled %d samples.", batch.done), batch.done);
  report_batch (call, &batch);
  return TRUE;
}

const Command run_commands[] = {
  { "runs", "PROJECT [RUN]", N_ ("List the runs, or show one with its controls"), runs, 0, 1 },
  { "release", "PROJECT RUN --reason TEXT", N_ ("Record why a held run may go on"), release, 1, 1,
    OPTIONS (REASON_OPTION (reason)) },
  { "lots", "PROJECT", N_ ("List the reagent lots"), lots, 0, 0 },
  { "accept-lot", "PROJECT LOT --reason TEXT", N_ ("Accept a new reagent lot"), accept_lot, 1, 1,
    OPTIONS (REASON_OPTION (reason)) },
  { "refile", "PROJECT SAMPLE...|--run RUN --set KEY=VALUE --reason TEXT",
    N_ ("Correct the role, run, lot or instrument of samples"), refile, 0, ANY_NUMBER,
    OPTIONS ({ "set", 0, 0, G_OPTION_ARG_STRING_ARRAY, &assignments,
               N_ ("role, run, lot, instrument or a run control's expected"), "KEY=VALUE" },
             { "run", 0, 0, G_OPTION_ARG_STRING, &whole_run,
               N_ ("Every sample of this run, its controls too"), "RUN" },
             REASON_OPTION (reason)),
    N_ ("No reference or report changes. A sample that has had a report stays a case.") },
  { NULL },
};
