/* What can be added to a signed report: an amendment, a withdrawal or a countersignature. */
#include "base/i18n.h"
#include "workflow/issue.h"
#include "workflow/pipeline.h"
#include "workflow/signer.h"
#include "workflow/signing.h"

gboolean
report_amend (Session *session, const char *sample_id, gint64 token, const char *reason, GError **error)
{
  g_autoptr (Db) db = session_write (session, PERMIT_DECIDE);
  g_autoptr (Dossier) dossier = dossier_claim (db, sample_id, token);
  if (dossier && require_current_report (db, dossier) && require_reason (db, reason)) {
    db_add (db, &amendments_table, &(StoredAmendment){ 0, dossier->report->id, reason });
    audit_log (db, ACTION_AMEND, sample_id, "version %d: %s", dossier->report->version, reason);
    case_refresh (db, dossier->sample->id);
  }
  return db_commit (db, error);
}

gboolean
report_withdraw (Session *session, const char *sample_id, gint64 token, const char *reason, GError **error)
{
  g_autoptr (Db) db = session_write (session, PERMIT_DECIDE);
  g_autoptr (Dossier) dossier = dossier_claim (db, sample_id, token);
  if (dossier && require_current_report (db, dossier) && require_reason (db, reason)) {
    db_add (db, &withdrawals_table,
            &(StoredWithdrawal){ 0, dossier->report->id, db_last_id (db, decisions_table.table), reason });
    audit_log (db, ACTION_WITHDRAW, sample_id, "version %d: %s", dossier->report->version, reason);
    case_refresh (db, dossier->sample->id);
  }
  return db_commit (db, error);
}

typedef struct {
  Signer *signer;
  const char *const *sample_ids;
} Work;

/* The case, or NULL if its report is countersigned already or the transaction has failed. */
static Dossier *
find_uncountersigned (Db *db, const char *sample_id)
{
  g_autoptr (Dossier) dossier = dossier_find (db, sample_id);
  if (!dossier || !require_current_report (db, dossier))
    return NULL;
  auto_row StoredCountersignature *present =
      db_latest (db, &countersignatures_table, "report", dossier->report->id);
  if (!present && dossier->status == CASE_TO_AMEND)
    db_fail (db, CHORION_ERROR_RULE,
             _ ("The report of %s is being amended. Countersign the new version once it is signed."),
             sample_id);
  return present || !db_ok (db) ? NULL : g_steal_pointer (&dossier);
}

static gpointer
prepare_countersignature (int index, gpointer data, const Job *job, GError **error)
{
  const Work *work = data;
  g_autoptr (Db) db = session_begin (work->signer->session, DB_READ);
  g_autoptr (Dossier) dossier = find_uncountersigned (db, work->sample_ids[index]);
  g_autoptr (GBytes) pdf = dossier ? report_pdf_load (db, dossier->report) : NULL;
  if (!db_commit (db, error) || !pdf)
    return NULL;
  g_autoptr (GDateTime) time = g_date_time_new_from_unix_local (db_actor (db)->time);
  g_autoptr (GBytes) whole =
      signer_sign (work->signer, pdf, MEANING_COUNTERSIGNATURE, dossier->policy->language, time, error);
  if (!whole)
    return NULL;
  gsize kept = g_bytes_get_size (pdf);
  StoredCountersignature *row = row_new (&countersignatures_table);
  *row = (StoredCountersignature){ 0, dossier->report->id, work->signer->user->id, db_actor (db)->time,
                                   g_bytes_new_from_bytes (whole, kept, g_bytes_get_size (whole) - kept) };
  return row;
}

static gboolean
store_countersignature (Db *db, int index, gpointer item, gpointer data)
{
  const char *sample_id = ((const Work *) data)->sample_ids[index];
  const StoredCountersignature *row = item;
  g_autoptr (Dossier) dossier = find_uncountersigned (db, sample_id);
  if (!dossier)
    return FALSE;
  if (dossier->report->id != row->report)
    return db_fail (db, CHORION_ERROR_STALE, _ ("%s has changed since it was shown. Look at it again."),
                    sample_id);
  db_add (db, &countersignatures_table, row);
  audit_log (db, ACTION_COUNTERSIGN, sample_id, "version %d", dossier->report->version);
  case_refresh (db, dossier->sample->id);
  return TRUE;
}

gboolean
reports_countersign (Session *session, const char *const *sample_ids, const char *password, const Job *job,
                     Batch *batch, GError **error)
{
  g_autoptr (Signer) signer = signer_new (session, PERMIT_MANAGE, password, error);
  Pipeline pipeline = { _ ("Countersigning"),
                        PERMIT_MANAGE,
                        g_strv_length ((GStrv) sample_ids),
                        &(Work){ signer, sample_ids },
                        prepare_countersignature,
                        store_countersignature,
                        row_free };
  return signer && pipeline_run (signer->session, &pipeline, job, batch, error);
}
