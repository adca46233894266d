/* Checks a project, and reports that claim to be from it. */
#include "base/i18n.h"
#include "project/file.h"
#include "project/trail.h"
#include "report/signature.h"
#include "workflow/audit.h"
#include "workflow/files.h"
#include "workflow/issue.h"

#define SAMPLES_AT_ONCE 128

/* A stored PDF with what the project says of it. */
typedef struct {
  GBytes *pdf;
  StoredUser *signers[2]; /* the geneticist, and any manager */
  StoredEntry *entry;     /* of the decision */
} Stored;

static void
stored_clear (Stored *stored)
{
  g_bytes_unref (stored->pdf);
  row_free (stored->signers[0]);
  row_free (stored->signers[1]);
  row_free (stored->entry);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Stored, stored_clear)

static Stored
stored_load (Db *db, const StoredReport *report, gboolean letter)
{
  auto_row StoredCountersignature *counter =
      letter ? NULL : db_latest (db, &countersignatures_table, "report", report->id);
  auto_row StoredDecision *decision = db_get (db, &decisions_table, report->decision);
  return (Stored){ letter ? db_get_data (db, "letter_files", report->id, TRUE) : report_pdf_load (db, report),
                   { db_get (db, &users_table, report->signer),
                     db_get (db, &users_table, counter ? counter->signer : 0) },
                   db_get (db, &audit_table, decision ? decision->entry : 0) };
}

/* Whoever rewrote the whole audit trail could not also rewrite the hashes under the signatures. */
static gboolean
check_against (GBytes *pdf, const GPtrArray *signatures, const Stored *stored, GError **error)
{
  for (guint i = 0; i < signatures->len; i++) {
    const PdfSignature *signature = signatures->pdata[i];
    if (i >= 2 || !stored->signers[i] ||
        !g_bytes_equal (signature->certificate, stored->signers[i]->certificate))
      return fail (error, CHORION_ERROR_DAMAGED,
                   _ ("The signature of “%s” is not one that this project made."), signature->signer);
  }
  g_autofree char *anchor = audit_anchor (stored->entry->hash);
  if (!memmem (g_bytes_get_data (pdf, NULL), ((PdfSignature *) signatures->pdata[0])->length, anchor,
               strlen (anchor)))
    return fail (error, CHORION_ERROR_DAMAGED,
                 _ ("The audit trail up to entry %d has been rewritten since this report was signed. Restore "
                    "the project from a backup."),
                 (int) stored->entry->id);
  return TRUE;
}

static gboolean
check_stored (int index, gpointer session, GError **error)
{
  g_autoptr (Db) db = session_begin (session, DB_READ);
  auto_row StoredReport *report = db_get (db, &reports_table, index + 1);
  auto_row StoredSample *sample = db_get (db, &samples_table, report ? report->sample : 0);
  g_auto (Stored) stored = report ? stored_load (db, report, FALSE) : (Stored){ 0 };
  if (!db_commit (db, error))
    return FALSE;
  g_autoptr (GPtrArray) signatures = pdf_verify (stored.pdf, error);
  if (signatures && check_against (stored.pdf, signatures, &stored, error))
    return TRUE;
  g_prefix_error (error, "%s: ", sample->sample_id);
  return FALSE;
}

/* The audit trail does not vouch for the worklist, which is worked out from the records. */
static gboolean
check_listed (int step, gpointer session, GError **error)
{
  g_autoptr (Db) db = session_begin (session, DB_READ);
  gint64 first = (gint64) step * SAMPLES_AT_ONCE + 1;
  gint64 last = MIN (first + SAMPLES_AT_ONCE - 1, db_last_id (db, samples_table.table));
  for (gint64 sample = first; sample <= last; sample++)
    case_check_listed (db, sample);
  return db_commit (db, error);
}

gboolean
verify_project (Session *session, const Job *job, Verification *verification, GError **error)
{
  *verification = (Verification){ 0 };
  if (!project_check (session_project (session), job, error) ||
      !trail_verify (session_project (session), job, &verification->n_entries, error))
    return FALSE;
  g_autoptr (Db) db = session_begin (session, DB_READ);
  users_check_keys (db);
  verification->n_reports = db_last_id (db, reports_table.table);
  int steps = db_last_id (db, samples_table.table) / SAMPLES_AT_ONCE + 1;
  return db_commit (db, error) &&
         job_for_each (job, _ ("Checking the worklist"), steps, check_listed, session, error) &&
         job_for_each (job, _ ("Checking the signatures"), verification->n_reports, check_stored, session,
                       error);
}

static gboolean
starts_with (GBytes *whole, GBytes *start)
{
  gsize size = g_bytes_get_size (start);
  return size <= g_bytes_get_size (whole) &&
         memcmp (g_bytes_get_data (whole, NULL), g_bytes_get_data (start, NULL), size) == 0;
}

static VerifiedReport *
describe_report (Db *db, const StoredReport *report, gboolean letter, gboolean countersigned)
{
  auto_row StoredSample *sample = db_get (db, &samples_table, report->sample);
  auto_row ReportRow *row = report_row_load (db, report);
  VerifiedReport *verified = g_new (VerifiedReport, 1);
  *verified = (VerifiedReport){ sample ? g_strdup (sample->sample_id) : NULL,
                                row->version,
                                letter,
                                row->state,
                                g_strdup (row->signed_by),
                                countersigned ? g_strdup (row->countersigned_by) : NULL,
                                row->signed_at };
  return verified;
}

/* A signature leaves a few of its own bytes uncovered, so the file must also be exactly what was stored. */
static VerifiedReport *
verify_bytes (Session *session, GBytes *pdf, GError **error)
{
  g_autoptr (GPtrArray) signatures = pdf_verify (pdf, error);
  if (!signatures)
    return NULL;
  g_autoptr (GBytes) first = g_bytes_new_from_bytes (pdf, 0, ((PdfSignature *) signatures->pdata[0])->length);
  g_autofree char *digest = bytes_digest (first);
  g_autoptr (Db) db = session_read (session, PERMIT_RESULTS);
  auto_row StoredReport *report = db_latest (db, &reports_table, "digest", digest);
  gboolean letter = !report;
  if (letter)
    report = db_latest (db, &reports_table, "letter_digest", digest);
  g_auto (Stored) stored = report ? stored_load (db, report, letter) : (Stored){ 0 };
  if (db_ok (db) && (!report || !starts_with (stored.pdf, pdf)))
    db_fail (
        db, CHORION_ERROR_DAMAGED,
        _ ("This is not a report as this project signed it. Check the project, or export the report again."));
  g_autoptr (VerifiedReport) verified =
      report ? describe_report (db, report, letter, signatures->len > 1) : NULL;
  return db_commit (db, error) && check_against (pdf, signatures, &stored, error)
             ? g_steal_pointer (&verified)
             : NULL;
}

VerifiedReport *
verify_report (Session *session, const char *path, GError **error)
{
  g_autoptr (GBytes) pdf = file_read_up_to (path, PDF_SIZE_LIMIT, error);
  VerifiedReport *verified = pdf ? verify_bytes (session, pdf, error) : NULL;
  if (pdf && !verified)
    g_prefix_error (error, "%s: ", path);
  return verified;
}

void
verified_report_free (VerifiedReport *report)
{
  if (!report)
    return;
  g_free (report->sample_id);
  g_free (report->signed_by);
  g_free (report->countersigned_by);
  g_free (report);
}
