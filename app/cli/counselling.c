/* Signed results as a counsellor sees them, and what a counsellor records. */
#include <math.h>

#include "cli.h"
#include "screen/names.h"
#include "terminal.h"
#include "workflow/counselling.h"

static char **assignments;
static char *output, *date, *note, *method;

static void
print_findings (const CounsellingView *view, const Clinical *clinical)
{
  Finding findings[N_CONDITIONS];
  int n = result_findings (&view->result, findings);
  g_autoptr (Table) table = table_new (_ ("Condition|Result|Before|After|Source of the first"));
  for (int i = 0; i < n; i++) {
    Finding finding = assignments ? counselling_what_if (view, findings[i].condition, clinical) : findings[i];
    table_take (table, condition_label (finding.condition));
    table_text (table, call_label (finding.call));
    table_take (table, chance_text (finding.before));
    table_take (table, chance_text (finding.after));
    table_text (table, isnan (finding.before) ? NULL : prior_source_label (finding.prior_source));
  }
  table_print (table);
}

static void
print_follow_up (const CounsellingView *view)
{
  g_autoptr (Table) told = table_new (_ ("Told|Date|Report|Recorded by|Note"));
  for (guint i = 0; i < view->disclosures->len; i++) {
    const Disclosure *row = view->disclosures->pdata[i];
    table_text (told, row->told);
    table_text (told, row->date);
    table_number (told, row->version, 0);
    table_text (told, row->recorded_by);
    table_text (told, row->note);
  }
  table_print (told);

  g_autoptr (Table) outcomes = table_new (_ ("Outcome|Date|Method|Recorded by"));
  for (guint i = 0; i < view->outcomes->len; i++) {
    const OutcomeRecord *row = view->outcomes->pdata[i];
    table_take (outcomes, outcome_key (row->outcome));
    table_text (outcomes, row->date);
    table_text (outcomes, row->method);
    table_text (outcomes, row->recorded_by);
  }
  table_print (outcomes);
}

static gboolean
counsel (Invocation *call, GError **error)
{
  g_autoptr (CounsellingView) view = counselling_open (call->session, call->args[0], error);
  if (!view)
    return FALSE;
  g_auto (Clinical) clinical = { 0 };
  clinical_copy (&clinical, view->result.clinical);
  if (!assign_clinical (&clinical, assignments, error))
    return FALSE;

  say (_ ("%s, report version %d: %s"), view->sample_id, view->report.version,
       report_state_label (view->report.state));
  if (view->amendment_pending)
    say (_ ("This report is being amended."));
  if (assignments)
    say (_ ("These chances are a “what if”. The record is unchanged."));
  if (view->result.analysis)
    print_findings (view, &clinical);
  print_follow_up (view);
  return TRUE;
}

static gboolean
handout (Invocation *call, GError **error)
{
  return require (output, "-o", error) &&
         save_document (call, counselling_handout (call->session, call->args[0], error), output, error);
}

static gboolean
told (Invocation *call, GError **error)
{
  return disclosure_record (call->session, call->args[0], call->args[1], date, note, error);
}

static gboolean
outcome (Invocation *call, GError **error)
{
  Outcome known;
  return require (method, "--method", error) && outcome_parse (call->args[1], &known, error) &&
         outcome_record (call->session, call->args[0], known, method, date, error);
}

#define DATE_OPTION                                                                                          \
  {                                                                                                          \
    "date", 0, 0, G_OPTION_ARG_STRING, &date, N_ ("When, if not today"), "YYYY-MM-DD"                        \
  }

const Command counselling_commands[] = {
  { "counsel", "PROJECT SAMPLE", N_ ("Show a signed result, with the chances before and after"), counsel, 1,
    1,
    OPTIONS ({ "set", 0, 0, G_OPTION_ARG_STRING_ARRAY, &assignments,
               N_ ("What if this cell of the sample sheet were different?"), "COLUMN=VALUE" }) },
  { "handout", "PROJECT SAMPLE -o FILE", N_ ("Write the patient's one-page handout"), handout, 1, 1,
    OPTIONS (FILE_OPTION (output)) },
  { "told", "PROJECT SAMPLE WHO", N_ ("Record who was told of the result"), told, 2, 2,
    OPTIONS (DATE_OPTION,
             { "note", 0, 0, G_OPTION_ARG_STRING, &note, N_ ("A note for the record"), "TEXT" }) },
  { "outcome", "PROJECT SAMPLE OUTCOME --method TEXT", N_ ("Record how a pregnancy turned out"), outcome, 2,
    2,
    OPTIONS ({ "method", 0, 0, G_OPTION_ARG_STRING, &method, N_ ("How it is known, such as amniocentesis"),
               "TEXT" },
             DATE_OPTION),
    N_ ("OUTCOME is as in a sample sheet: euploid, T21 and so on.") },
  { NULL },
};
