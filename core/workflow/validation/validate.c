#include "workflow/validation/validate.h"

#include "workflow/issue.h"
#include "workflow/references.h"
#include "workflow/study.h"

gboolean
validate_reference (Session *session, int number, const Job *job, GError **error)
{
  ProjectState state;
  if (!session_state (session, &state, error))
    return FALSE;
  g_autoptr (Study) study = study_open (session, number ? number : state.newest_reference, error);
  if (!study)
    return FALSE;
  ValidationInput input = { study->reference,
                            &study->cohort,
                            study->in_reference,
                            study->gc,
                            { study->min_fetal_fraction, study->risks } };
  g_autoptr (Validation) validation = validation_run (&input, job, error);
  if (!validation)
    return FALSE;
  g_autoptr (GBytes) packed = validation_pack (validation);
  return study_store_result (session, study->number, packed, error);
}

ValidationReport *
validation_get (Session *session, int number, GError **error)
{
  ProjectState state;
  if (!session_state (session, &state, error))
    return NULL;
  g_autoptr (ValidationReport) report = g_new0 (ValidationReport, 1);
  report->reference = number ? number : state.newest_reference;
  report->simulated = state.simulated;
  g_autoptr (GBytes) packed = study_load_result (session, report->reference, &report->created, error);
  if (packed)
    report->validation = validation_unpack (packed, error);
  if (report->validation)
    report->summary = reference_get_summary (session, report->reference, error);
  return report->summary ? g_steal_pointer (&report) : NULL;
}

GBytes *
validation_pdf (Session *session, int number, GError **error)
{
  g_autoptr (ValidationReport) report = validation_get (session, number, error);
  g_autoptr (Policy) policy = report ? policy_get (session, error) : NULL;
  if (!policy)
    return NULL;
  g_autofree char *address = letterhead_address (policy);
  PageSetup setup = letterhead_setup (policy, address);
  return validation_report_render (report, &setup, error);
}
