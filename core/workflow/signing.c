#include "workflow/signing.h"

#include "base/i18n.h"
#include "project/trail.h"
#include "report/signature.h"
#include "workflow/consent.h"
#include "workflow/decision.h"
#include "workflow/free-text.h"
#include "workflow/holds.h"
#include "workflow/issue.h"
#include "workflow/patients.h"
#include "workflow/pipeline.h"
#include "workflow/signer.h"

static char *
flags_text (int flags)
{
  GString *text = g_string_new (NULL);
  for (int flag = 0; flag < N_FLAGS; flag++)
    if (flags >> flag & 1)
      g_string_append_printf (text, "%s%s", text->len ? "; " : "", flag_label (flag));
  return g_string_free (text, FALSE);
}

gboolean
require_signable (Db *db, const Dossier *dossier)
{
  const char *sample_id = dossier->sample->sample_id;
  g_autofree char *flags = flags_text (dossier->flags);
  if (!dossier_require_open (db, dossier))
    return FALSE;
  if (dossier->analysis->policy < query_policy_for_calls (db))
    db_fail (db, CHORION_ERROR_RULE,
             _ ("%s was analysed before the lowest fetal fraction or the risk table was changed. Analyse "
                "this sample again before signing."),
             sample_id);
  else if (dossier->flags && !dossier->decided)
    db_fail (db, CHORION_ERROR_RULE, _ ("%s is flagged (%s). Decide on it before signing."), sample_id,
             flags);
  else if (dossier->withdrawal && !dossier->decided)
    db_fail (db, CHORION_ERROR_RULE,
             _ ("The report of %s is withdrawn. Decide on the case again before signing."), sample_id);
  else if (patient_lacks_identifiers (&dossier->clinical))
    db_fail (db, CHORION_ERROR_RULE,
             _ ("%s needs two patient identifiers, out of patient ID, name and date of birth. Correct its "
                "details before signing."),
             sample_id);
  return require_consented_message (db, dossier, dossier->decision ? dossier->decision->message : NULL);
}

typedef struct {
  Signer *signer;
  const SignRequest *requests;
  GArray *cleared;       /* SignRequest: those that may be signed, with their tokens once decided */
  GHashTable *seen;      /* sample IDs */
  GHashTable *free_runs; /* names, with the transaction in which each was last found not to be held */
} Work;

/* Judging a run reads all of its cases, so it is done once in each transaction. */
static gboolean
check_run (Db *db, Work *work, const char *run)
{
  gsize transaction = db_serial (db);
  if (GPOINTER_TO_SIZE (g_hash_table_lookup (work->free_runs, run)) != transaction &&
      require_run_free (db, run))
    g_hash_table_insert (work->free_runs, g_strdup (run), GSIZE_TO_POINTER (transaction));
  return db_ok (db);
}

/* A report carries the hash of its decision's entry, so an unflagged case's acceptance is recorded first. */
static gboolean
clear_case (Db *db, int index, gpointer item, gpointer data)
{
  Work *work = data;
  SignRequest request = work->requests[index];
  if (!g_hash_table_add (work->seen, (char *) request.sample_id))
    return FALSE;
  g_autoptr (Dossier) dossier = dossier_claim (db, request.sample_id, request.token);
  if (!dossier || (request.token == TOKEN_ANY && dossier->status == CASE_SIGNED) ||
      !require_signable (db, dossier) || !check_run (db, work, dossier->sample->run))
    return FALSE;
  if (!dossier->decided)
    decision_accept_rest (db, dossier, NULL);
  auto_row StoredCase *listed = db_get (db, &cases_table, dossier->sample->id);
  if (listed)
    g_array_append_vals (work->cleared, &(SignRequest){ request.sample_id, listed->token }, 1);
  return TRUE;
}

typedef struct {
  GBytes *report, *letter;
  gint64 policy, time;
  gboolean validated;
} Signed;

static void
signed_free (Signed *result)
{
  g_bytes_unref (result->report);
  g_bytes_unref (result->letter);
  g_free (result);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Signed, signed_free)

static GBytes *
render_and_sign (const Signer *signer, const ReportContent *content,
                 GBytes *(*render) (const ReportContent *, GError **), GError **error)
{
  GBytes *rendered = render (content, error);
  if (!rendered)
    return NULL;
  g_autofree char *anchor = audit_anchor (content->audit_hash);
  g_autoptr (GBytes) pdf = g_byte_array_free_to_bytes (
      g_byte_array_append (g_bytes_unref_to_array (rendered), (guint8 *) anchor, strlen (anchor)));
  return signer_sign (signer, pdf, MEANING_APPROVAL, content->setup.language, content->issued, error);
}

static gpointer
prepare_report (int index, gpointer data, const Job *job, GError **error)
{
  const Work *work = data;
  const SignRequest *request = &g_array_index (work->cleared, SignRequest, index);
  g_autoptr (Db) db = session_begin (work->signer->session, DB_READ);
  trail_check_sample (db, request->sample_id);
  g_autoptr (Dossier) dossier = dossier_claim (db, request->sample_id, request->token);
  g_autoptr (Issue) issue = dossier ? issue_next (work->signer->session, db, dossier) : NULL;
  if (!db_commit (db, error))
    return NULL;
  const ReportContent *content = &issue->content;
  gboolean with_letter = letter_needed (&content->result);
  g_autoptr (Signed) result = g_new0 (Signed, 1);
  result->policy = issue->policy->version;
  result->time = db_actor (db)->time;
  result->validated = content->reference_approved && content->language_approved;
  result->report = render_and_sign (work->signer, content, report_render, error);
  if (result->report && with_letter)
    result->letter = render_and_sign (work->signer, content, letter_render, error);
  if (result->report && (result->letter || !with_letter))
    return g_steal_pointer (&result);
  g_prefix_error (error, "%s: ", request->sample_id);
  return NULL;
}

static gboolean
store_report (Db *db, int index, gpointer item, gpointer data)
{
  Work *work = data;
  const Signed *result = item;
  const SignRequest *request = &g_array_index (work->cleared, SignRequest, index);
  g_autoptr (Dossier) dossier = dossier_claim (db, request->sample_id, request->token);
  if (!dossier || !require_signable (db, dossier) || !check_run (db, work, dossier->sample->run))
    return FALSE;
  g_autofree char *digest = bytes_digest (result->report);
  g_autofree char *letter_digest = result->letter ? bytes_digest (result->letter) : NULL;
  g_autofree char *amendment = dossier_amendment_reason (dossier);
  StoredReport row = { .sample = dossier->sample->id,
                       .version = dossier->report ? dossier->report->version + 1 : 1,
                       .decision = dossier->decision ? dossier->decision->id : 0,
                       .policy = result->policy,
                       .signer = work->signer->user->id,
                       .time = result->time,
                       .amendment = amendment,
                       .asked = dossier->asked,
                       .with_sex = consent_covers_sex (&dossier->clinical, dossier->policy->sex_locked),
                       .calls = dossier->calls,
                       .failed_before = dossier->failed_before,
                       .validated = result->validated,
                       .digest = digest,
                       .letter_digest = letter_digest };
  gint64 id = db_add (db, &reports_table, &row);
  db_add_data (db, "report_files", id, result->report);
  if (result->letter)
    db_add_data (db, "letter_files", id, result->letter);
  audit_log (db, ACTION_SIGN, request->sample_id, "version %d", row.version);
  case_refresh (db, row.sample);
  return TRUE;
}

gboolean
sign_cases (Session *session, const SignRequest *requests, int n, const char *password, const Job *job,
            Batch *batch, GError **error)
{
  g_autoptr (Signer) signer = signer_new (session, PERMIT_DECIDE, password, error);
  if (!signer)
    return FALSE;
  g_autoptr (GArray) cleared = g_array_new (FALSE, FALSE, sizeof (SignRequest));
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) free_runs = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Work work = { signer, requests, cleared, seen, free_runs };
  int done = batch->done;
  gboolean ok = pipeline_run (
      signer->session, &(Pipeline){ _ ("Checking the cases"), PERMIT_DECIDE, n, &work, NULL, clear_case },
      job, batch, error);
  batch->done = done;
  Pipeline reports = { _ ("Signing"),
                       PERMIT_DECIDE,
                       cleared->len,
                       &work,
                       prepare_report,
                       store_report,
                       (GDestroyNotify) signed_free };
  return ok && pipeline_run (signer->session, &reports, job, batch, error);
}

gboolean
sign_run (Session *session, const char *run, const char *password, const Job *job, Batch *batch,
          GError **error)
{
  g_autoptr (Db) db = session_read (session, PERMIT_DECIDE);
  require_run_free (db, run);
  g_autoptr (GPtrArray) cases = query_cases (db, run);
  g_autoptr (GArray) requests = g_array_new (FALSE, FALSE, sizeof (SignRequest));
  for (guint i = 0; i < cases->len; i++) {
    const StoredCase *row = cases->pdata[i];
    if (row->status == CASE_READY && !row->flags && !row->report &&
        calls_by_gravity[row->gravity] == CALL_LOW_RISK)
      g_array_append_vals (requests, &(SignRequest){ row->sample_id, row->token }, 1);
  }
  return db_commit (db, error) &&
         sign_cases (session, (SignRequest *) requests->data, requests->len, password, job, batch, error);
}

static GBytes *
draft (Session *session, const char *sample_id, gboolean letter, GError **error)
{
  g_autoptr (Db) db = session_read (session, PERMIT_LABORATORY);
  g_autoptr (Dossier) dossier = dossier_find (db, sample_id);
  gboolean possible = dossier && (dossier_has_current_report (dossier) || dossier_require_open (db, dossier));
  g_autoptr (Issue) issue = possible ? issue_next (session, db, dossier) : NULL;
  if (issue && letter && !letter_needed (&issue->content.result))
    db_fail (db, CHORION_ERROR_NOT_FOUND, _ ("%s has no letter to the clinician."), sample_id);
  if (!db_commit (db, error) || !session_log_view (session, sample_id, "draft", error))
    return NULL;
  issue->content.draft = TRUE;
  return (letter ? letter_render : report_render) (&issue->content, error);
}

GBytes *
report_draft (Session *session, const char *sample_id, GError **error)
{
  return draft (session, sample_id, FALSE, error);
}

GBytes *
letter_draft (Session *session, const char *sample_id, GError **error)
{
  return draft (session, sample_id, TRUE, error);
}
