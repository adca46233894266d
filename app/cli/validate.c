/* Validating a reference on the laboratory's own samples. */
#include "workflow/validation/validate.h"
#include "cli.h"
#include "report/validation/tables.h"
#include "screen/names.h"
#include "terminal.h"

static int chosen;
static char *output;
static gboolean stored, everything;

static char *
cell_text (const ValidationCell *cell)
{
  return cell->interval ? g_strdup_printf ("%s (%s)", cell->value, cell->interval) : g_strdup (cell->value);
}

static void
print_table (const Validation *validation, ValidationTableKind kind, int common)
{
  g_autoptr (ValidationTable) source = validation_table (validation, kind, common);
  if (!source)
    return;
  g_auto (GStrv) titles = g_new0 (char *, source->n_columns + 1);
  for (int i = 0; i < source->n_columns; i++)
    titles[i] = cell_text (&source->cells[i]);
  g_autofree char *headings = g_strjoinv ("|", titles);
  g_autoptr (Table) table = table_new (headings);
  for (int i = source->n_columns; i < source->n_rows * source->n_columns; i++)
    table_take (table, cell_text (&source->cells[i]));

  g_autofree char *condition = condition_label (common_chroms[common]);
  say ("%s", "");
  if (kind < VALIDATION_METHODS)
    say ("%s", source->title);
  else
    say ("%s · %s", source->title, condition);
  say ("%s", source->caption);
  table_print (table);
}

static void
print_validation (const ValidationReport *report)
{
  g_autofree char *scope = validation_scope (report->validation);
  say (_ ("Validation of reference %d"), report->reference);
  if (report->simulated)
    say (_ ("Simulated data: this validates no laboratory"));
  say ("%s", scope);
  print_table (report->validation, VALIDATION_SUMMARY, 0);
  print_table (report->validation, VALIDATION_SUMMARY_KNOWN, 0);
  ValidationTableKind last = everything ? N_VALIDATION_TABLES - 1 : VALIDATION_METHODS;
  for (int common = 0; common < N_COMMON; common++)
    for (ValidationTableKind kind = VALIDATION_METHODS; kind <= last; kind++)
      print_table (report->validation, kind, common);
  say ("%s", "");
  g_auto (GStrv) cautions = validation_cautions (report->validation);
  for (char **caution = cautions; *caution; caution++)
    say (_ ("Note: %s"), *caution);
}

static gboolean
validate (Invocation *call, GError **error)
{
  if (output && !check_not_input (output, call->project, error))
    return FALSE;
  if (!stored && !validate_reference (call->session, chosen, &call->job, error))
    return FALSE;
  g_autoptr (ValidationReport) report = validation_get (call->session, chosen, error);
  if (!report)
    return FALSE;
  print_validation (report);
  return !output ||
         save_document (call, validation_pdf (call->session, report->reference, error), output, error);
}

const Command validate_commands[] = {
  { "validate", "PROJECT [-o FILE.pdf]",
    N_ ("Measure how well a reference does on the laboratory’s own samples"), validate, 0, 0,
    OPTIONS (FILE_OPTION (output),
             { "reference", 0, 0, G_OPTION_ARG_INT, &chosen, N_ ("This reference, not the newest"), "N" },
             { "all", 0, 0, G_OPTION_ARG_NONE, &everything, N_ ("Print every table, as the PDF does") },
             { "stored", 0, 0, G_OPTION_ARG_NONE, &stored,
               N_ ("Show the latest validation, without making a new one") }),
    N_ ("Scores held-out controls, trisomies spiked into them, and pregnancies with a known outcome, with "
        "every method "
        "and correction.") },
  { NULL },
};
