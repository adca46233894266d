/* Looking at references, comparing them and approving one. */
#include "workflow/references.h"
#include "cli.h"
#include "screen/names.h"
#include "terminal.h"

static int chosen;

static void
print_left_out (const ReferenceSummary *summary)
{
  g_autoptr (Table) table = table_new (_ ("Left out|Why"));
  for (const Member *member = summary->members; member < summary->members + summary->n_members; member++)
    if (member->state != MEMBER_USED)
      table_field (table, member->sample_id, member_state_label (member->state));
  table_print (table);
}

static void
print_estimators (const ReferenceSummary *summary)
{
  g_autoptr (Table) table = table_new (_ ("Fetal fraction model|Males|r|Mean error|In use"));
  for (int i = 0; i < summary->n_estimators; i++) {
    const EstimatorCheck *check = &summary->estimators[i];
    table_text (table, estimator_label (check->name));
    table_number (table, check->n, 0);
    table_number (table, check->r, 3);
    table_percent (table, check->mean_error);
    table_yes_no (table, check->chosen);
  }
  table_print (table);
}

gboolean
print_reference (Invocation *call, int number, GError **error)
{
  ProjectState state;
  g_autoptr (ReferenceSummary) summary = reference_get_summary (call->session, number, error);
  if (!summary || !session_state (call->session, &state, error))
    return FALSE;
  g_autofree char *settings = settings_to_string (&summary->settings);
  say (_ ("Reference %d on %s. Controls: %d. Past samples: %d. Settings: %s"), number,
       build_name (summary->grid.build), summary->n_controls, summary->n_training, settings);
  for (int note = 0; note < N_NOTES; note++)
    if (summary->notes & 1 << note)
      say (_ ("Note: %s"), reference_note_text (note));
  if (number > state.active_reference)
    say (_ ("Reference %d stays active until a manager approves this one."), state.active_reference);
  print_left_out (summary);
  print_estimators (summary);
  return TRUE;
}

static gboolean
list (Invocation *call, GError **error)
{
  if (chosen)
    return print_reference (call, chosen, error);
  g_autoptr (GPtrArray) rows = references_list (call->session, error);
  if (!rows)
    return FALSE;
  g_autoptr (Table) table =
      table_new (_ ("Reference|Active|Created|Approved by|Controls|Past samples|Left out|Settings"));
  for (guint i = 0; i < rows->len; i++) {
    const ReferenceRow *row = rows->pdata[i];
    table_number (table, row->number, 0);
    table_yes_no (table, row->active);
    table_time (table, row->created);
    table_text (table, row->approved_by);
    table_number (table, row->n_controls, 0);
    table_number (table, row->n_training, 0);
    table_number (table, row->n_left_out, 0);
    table_text (table, row->settings);
  }
  table_print (table);
  return TRUE;
}

static gboolean
compare (Invocation *call, GError **error)
{
  g_autoptr (ReferenceComparison) comparison = reference_compare (call->session, chosen, &call->job, error);
  if (!comparison)
    return FALSE;
  say (_ ("Reference %d against reference %d. Recent cases: %d. With a changed call: %d."),
       comparison->candidate, comparison->active, comparison->n_compared, comparison->n_changed);
  say (_ ("Grey zone or no call: %d before, %d after."), comparison->unresolved[0],
       comparison->unresolved[1]);
  g_autoptr (Table) table = table_new (_ ("Sample|Condition|Before|After"));
  for (guint i = 0; i < comparison->changes->len; i++) {
    const CallChange *change = comparison->changes->pdata[i];
    table_text (table, change->sample_id);
    table_take (table, condition_label (change->condition));
    table_text (table, call_label (change->before));
    table_text (table, call_label (change->after));
  }
  table_print (table);
  return TRUE;
}

static gboolean
approve (Invocation *call, GError **error)
{
  ProjectState state;
  if (!reference_approve (call->session, chosen, error) || !session_state (call->session, &state, error))
    return FALSE;
  say (_ ("Reference %d is approved and active."), state.active_reference);
  return TRUE;
}

static const GOptionEntry which_reference[] = {
  { "reference", 0, 0, G_OPTION_ARG_INT, &chosen, N_ ("This reference, not the newest"), "N" },
  G_OPTION_ENTRY_NULL,
};

const Command reference_commands[] = {
  { "references", "PROJECT", N_ ("List the references"), list, 0, 0,
    OPTIONS ({ "reference", 0, 0, G_OPTION_ARG_INT, &chosen, N_ ("Describe this one"), "N" }) },
  { "compare", "PROJECT", N_ ("Show what the newest reference would change"), compare, 0, 0,
    which_reference },
  { "approve", "PROJECT", N_ ("Approve the newest reference for clinical use, and make it active"), approve,
    0, 0, which_reference, N_ ("Needs a manager, once the project has users.") },
  { NULL },
};
