/* Signing reports, and what can happen to one afterwards. A signed report never changes. */
#pragma once

#include "workflow/case.h"

typedef struct {
  const char *sample_id;
  gint64 token; /* of a CaseView or a WorklistRow */
} SignRequest;

/* Renders, signs and stores a report for each. One that may not be signed goes to the batch's problems; with
 * TOKEN_ANY, one that is signed already is skipped. FALSE for a wrong password, or if the work had to stop.
 */
gboolean sign_cases (Session *session, const SignRequest *requests, int n, const char *password,
                     const Job *job, Batch *batch, GError **error);

/* The same for every unflagged low-risk case of a run. FALSE if the run is held. */
gboolean sign_run (Session *session, const char *run, const char *password, const Job *job, Batch *batch,
                   GError **error);

/* The PDF as it would be signed now, marked as a draft. */
GBytes *report_draft (Session *session, const char *sample_id, GError **error);

/* The same for the clinician's letter that would be signed with it; CHORION_ERROR_NOT_FOUND if none would. */
GBytes *letter_draft (Session *session, const char *sample_id, GError **error);

/* Reopens a signed case. Its next report names the old one and this reason, and supersedes it. */
gboolean report_amend (Session *session, const char *sample_id, gint64 token, const char *reason,
                       GError **error);

/* Withdraws the current report. The case then needs a new decision. */
gboolean report_withdraw (Session *session, const char *sample_id, gint64 token, const char *reason,
                          GError **error);

/* A manager appends a signature to the current report of each. Those that have one are skipped. */
gboolean reports_countersign (Session *session, const char *const *sample_ids, const char *password,
                              const Job *job, Batch *batch, GError **error);
