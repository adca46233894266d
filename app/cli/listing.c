/* Looking at a project: its state, the worklist and one case. */
#include "cli.h"
#include "screen/names.h"
#include "terminal.h"
#include "workflow/case.h"
#include "workflow/worklist.h"

static char *run, *search, *show_name;

static gboolean
status (Invocation *call, GError **error)
{
  ProjectState state;
  if (!session_state (call->session, &state, error))
    return FALSE;
  const struct {
    const char *name;
    int value;
  } counts[] = {
    { _ ("Users"), state.n_users },           { _ ("Controls"), state.n_controls },
    { _ ("Past samples"), state.n_training }, { _ ("Not in a reference yet"), state.n_untrained },
    { _ ("Cases"), state.n_cases },           { _ ("Waiting for analysis"), state.n_waiting },
  };
  g_autoptr (Table) table = table_new_fields ();
  for (guint i = 0; i < G_N_ELEMENTS (counts); i++) {
    table_text (table, counts[i].name);
    table_number (table, counts[i].value, 0);
  }
  table_text (table, _ ("Active reference"));
  table_take (table, state.active_reference ? number_text (state.active_reference, 0) : NULL);
  table_text (table, _ ("Approved for clinical use"));
  table_yes_no (table, state.approved);
  table_text (table, _ ("Simulated"));
  table_yes_no (table, state.simulated);
  table_print (table);
  return TRUE;
}

/* This often ends up in a log, so it holds no patient's name. */
static gboolean
print_rows (Invocation *call, const WorklistQuery *query, GError **error)
{
  g_autoptr (GPtrArray) rows = worklist_rows (call->session, query, error);
  if (!rows)
    return FALSE;
  g_autoptr (Table) table = table_new (_ ("Sample|Run|Result|Status|Fetal fraction|Million reads|Why"));
  for (guint i = 0; i < rows->len; i++) {
    const WorklistRow *row = rows->pdata[i];
    table_text (table, row->sample_id);
    table_text (table, row->run);
    table_text (table, row->status == CASE_WAITING ? NULL : call_label (row->result));
    table_text (table, case_status_label (row->status));
    table_percent (table, row->fetal_fraction);
    table_number (table, row->reads / 1e6, 1);
    table_text (table, row->why);
  }
  table_print (table);
  return TRUE;
}

gboolean
print_worklist (Invocation *call, gboolean unsigned_only, GError **error)
{
  return print_rows (call, &(WorklistQuery){ .show = unsigned_only ? SHOW_UNSIGNED : SHOW_ALL }, error);
}

static const char *
show_key (int show)
{
  static const char *const keys[N_SHOWS] = {
    [SHOW_ALL] = "all",       [SHOW_NEEDS_PERSON] = "review", [SHOW_UNSIGNED] = "unsigned",
    [SHOW_SIGNED] = "signed", [SHOW_UNTOLD] = "untold",       [SHOW_NO_OUTCOME] = "no_outcome",
  };
  return keys[show];
}

static gboolean
list (Invocation *call, GError **error)
{
  int show = choose ("--show", show_name ?: "all", show_key, N_SHOWS, error);
  return show >= 0 &&
         print_rows (call, &(WorklistQuery){ .run = run, .search = search, .show = show }, error);
}

static void
print_details (const CaseView *view)
{
  g_autoptr (Table) table = table_new_fields ();
  g_autofree char *flags = join_labels (view->flags, CHOICES (flag_label), N_FLAGS);
  table_field (table, _ ("Sample"), view->sample_id);
  table_field (table, _ ("Patient"), view->clinical.patient_name);
  table_field (table, _ ("Patient ID"), view->clinical.patient_id);
  table_field (table, _ ("Date of birth"), view->clinical.date_of_birth);
  table_field (table, _ ("Run"), view->run);
  table_field (table, _ ("Status"), case_status_label (view->status));
  table_field (table, _ ("Flags"), flags);
  table_field (table, _ ("Cannot be signed"), view->obstacle);
  table_text (table, _ ("Maternal age"));
  table_number (table, view->clinical.maternal_age, 1);
  table_text (table, _ ("Weeks"));
  table_number (table, view->clinical.gestational_weeks, 1);
  if (view->analysis) {
    table_text (table, _ ("Reads"));
    table_number (table, view->analysis->quality.reads, 0);
    table_text (table, _ ("Fetal fraction"));
    table_percent (table, view->analysis->fetal_fraction.used);
    if (!view->sex_locked)
      table_field (table, _ ("Sex chromosomes"), sex_label (view->analysis->sex.call));
  }
  for (guint i = 0; i < view->repeats->len; i++)
    table_field (table, _ ("Same pregnancy"), ((const Repeat *) view->repeats->pdata[i])->sample_id);
  if (view->message)
    table_field (table, _ ("For the patient"), view->message);
  for (guint i = 0; i < view->comments->len; i++) {
    const Comment *comment = view->comments->pdata[i];
    g_autofree char *name = g_strdup_printf (_ ("Comment by %s"), comment->login);
    table_field (table, name, comment->text);
  }
  table_print (table);
}

/* The conditions asked for, and any other that stands out. */
static void
print_conditions (const CaseView *view)
{
  g_autoptr (Table) table = table_new (_ ("Condition|Asked for|Call|Decision|Before|After|Explanation"));
  for (int condition = 0; condition < N_CONDITIONS; condition++) {
    const Risk *risk = &view->analysis->risk[condition];
    gboolean asked = (view->asked & 1 << condition) != 0;
    if (!asked && (risk->call == CALL_LOW_RISK || risk->call == CALL_NO_CALL))
      continue;
    table_take (table, condition_label (condition));
    table_yes_no (table, asked);
    table_text (table, call_label (risk->call));
    table_text (table,
                view->verdicts[condition].decided ? call_label (view->verdicts[condition].call) : NULL);
    table_take (table, chance_text (risk->prior));
    table_take (table, chance_text (risk->posterior));
    table_take (table, explain_condition (view->analysis, condition));
  }
  table_print (table);

  g_autoptr (Table) segments = table_new (_ ("Gains and losses"));
  for (int i = 0; i < view->analysis->n_segments; i++)
    table_take (segments, explain_segment (view->analysis, &view->analysis->segments[i]));
  table_print (segments);
}

static void
print_reports (const CaseView *view)
{
  g_autoptr (Table) table = table_new (_ ("Report|State|Signed|By|Countersigned by"));
  for (guint i = 0; i < view->reports->len; i++) {
    const ReportRow *row = view->reports->pdata[i];
    table_number (table, row->version, 0);
    table_text (table, report_state_label (row->state));
    table_time (table, row->signed_at);
    table_text (table, row->signed_by);
    table_text (table, row->countersigned_by);
  }
  table_print (table);
}

static gboolean
show (Invocation *call, GError **error)
{
  g_autoptr (CaseView) view = case_open (call->session, call->args[0], error);
  if (!view)
    return FALSE;
  print_details (view);
  if (view->analysis)
    print_conditions (view);
  print_reports (view);
  return TRUE;
}

const Command listing_commands[] = {
  { "status", "PROJECT", N_ ("Show what a project holds"), status, 0, 0 },
  { "list", "PROJECT", N_ ("List the cases, those that need a person first"), list, 0, 0,
    OPTIONS ({ "run", 0, 0, G_OPTION_ARG_STRING, &run, N_ ("Only the cases of this run"), "RUN" },
             { "search", 0, 0, G_OPTION_ARG_STRING, &search,
               N_ ("Only those with these words in an ID or name"), "TEXT" },
             { "show", 0, 0, G_OPTION_ARG_STRING, &show_name,
               N_ ("all (default), review, unsigned, signed, untold or no_outcome"), "WHICH" }) },
  { "show", "PROJECT SAMPLE", N_ ("Show one case, with the reasons for its calls"), show, 1, 1 },
  { NULL },
};
