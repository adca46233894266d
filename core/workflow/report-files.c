/* Signed reports on their way out of the project. */
#include "base/i18n.h"
#include "report/output-file.h"
#include "workflow/consent.h"
#include "workflow/files.h"
#include "workflow/issue.h"
#include "workflow/pipeline.h"
#include "workflow/selection.h"

static void
require_consent (Db *db, const Dossier *dossier)
{
  auto_row StoredDecision *decision = db_get (db, &decisions_table, dossier->report->decision);
  auto_row StoredAnalysis *analysis = db_get (db, &analyses_table, decision ? decision->analysis : 0);
  g_auto (Clinical) as_signed;
  clinical_load (db, analysis ? analysis->details : 0, &as_signed);
  if (consent_narrow (&as_signed, &dossier->clinical))
    db_fail (db, CHORION_ERROR_RULE,
             _ ("The report of %s tells more than the patient now agrees to. A geneticist must sign the "
                "amended report."),
             dossier->sample->sample_id);
}

/* A signed PDF cannot be cut down. */
static GBytes *
load_for_release (Db *db, const Dossier *dossier, const StoredReport *report)
{
  if (dossier->policy->sex_locked && report->with_sex)
    db_fail (db, CHORION_ERROR_RULE,
             _ ("Version %d of the report of %s tells of the sex chromosomes, which this laboratory has "
                "since locked. Amend it."),
             report->version, dossier->sample->sample_id);
  return report_pdf_load (db, report);
}

static GBytes *
export_pdf (Session *session, const char *sample_id, int version, gboolean letter, GError **error)
{
  g_autoptr (Db) db = session_read (session, PERMIT_RESULTS);
  g_autoptr (Dossier) dossier = dossier_find (db, sample_id);
  if (dossier && require_report (db, dossier) && !version)
    version = dossier->report->version;
  auto_row StoredReport *report = dossier ? query_report (db, dossier->sample->id, version) : NULL;
  if (!report)
    db_fail (db, CHORION_ERROR_NOT_FOUND, _ ("The report of %s has no version %d. Check the number."),
             sample_id, version);
  /* What was withdrawn or replaced may be another patient's, or more than this one now agrees to. */
  else if (version != dossier->report->version || dossier->withdrawal)
    session_require (session, db, PERMIT_LABORATORY);
  else if (session_role (session) == USER_COUNSELLOR)
    require_consent (db, dossier);
  g_autoptr (GBytes) pdf = report ? load_for_release (db, dossier, report) : NULL;
  if (pdf && letter) {
    g_bytes_unref (pdf);
    pdf = db_get_data (db, "letter_files", report->id, report->letter_digest != NULL);
    if (!pdf)
      db_fail (db, CHORION_ERROR_NOT_FOUND, _ ("%s has no letter to the clinician."), sample_id);
  }
  g_autofree char *detail = g_strdup_printf ("%s, version %d", letter ? "letter" : "report", version);
  gboolean ok =
      db_commit (db, error) && session_log (session, PERMIT_RESULTS, ACTION_EXPORT, sample_id, detail, error);
  return ok ? g_steal_pointer (&pdf) : NULL;
}

GBytes *
export_report_pdf (Session *session, const char *sample_id, int version, GError **error)
{
  return export_pdf (session, sample_id, version, FALSE, error);
}

GBytes *
export_letter_pdf (Session *session, const char *sample_id, int version, GError **error)
{
  return export_pdf (session, sample_id, version, TRUE, error);
}

/* What became of one case. */
typedef struct {
  char *paths[2]; /* the report's and the letter's */
  GError *error;
  gboolean being_amended;
} Written;

typedef struct {
  Session *session;
  const char *folder;
  gboolean named;
  GPtrArray *cases;
  Written *written;
} Work;

/* The amended report of S must not take the name of the first report of a sample called S-v2. */
static char *
path_for (Db *db, const Work *work, const char *sample_id, int version, gboolean letter)
{
  g_autoptr (GString) suffix = g_string_new (NULL);
  if (version > 1)
    g_string_append_printf (suffix, "-v%d", version);
  if (letter)
    g_string_append (suffix, "-letter");
  g_autofree char *stem = g_strconcat (sample_id, suffix->str, NULL);
  auto_row StoredSample *namesake = suffix->len ? db_latest (db, &samples_table, "sample_id", stem) : NULL;
  g_string_append (suffix, namesake ? "%.pdf" : ".pdf");
  return folder_file (work->folder, sample_id, suffix->str);
}

static gboolean
write_report (int index, gpointer data, GError **error)
{
  const Work *work = data;
  const StoredCase *listed = work->cases->pdata[index];
  Written *written = &work->written[index];
  if (!work->named && (!listed->report || listed->withdrawn))
    return TRUE;
  g_autoptr (Db) db = session_begin (work->session, DB_READ);
  g_autoptr (Dossier) dossier = dossier_load (db, listed->id);
  if (dossier && require_current_report (db, dossier) && dossier->amendment)
    require_consent (db, dossier);
  g_autoptr (GBytes) report = db_ok (db) ? load_for_release (db, dossier, dossier->report) : NULL;
  g_autoptr (GBytes) letter =
      report ? db_get_data (db, "letter_files", dossier->report->id, dossier->report->letter_digest != NULL)
             : NULL;
  GBytes *files[] = { report, letter };
  for (int i = 0; i < 2 && files[i] && db_ok (db); i++)
    written->paths[i] = path_for (db, work, dossier->sample->sample_id, dossier->report->version, i == 1);
  if (!db_commit (db, &written->error))
    return TRUE;
  written->being_amended = dossier->status == CASE_TO_AMEND;
  for (int i = 0; i < 2 && files[i]; i++)
    if (!output_file_write (written->paths[i], files[i], error))
      return FALSE;
  return TRUE;
}

static void
account_for (const Written *written, const char *sample_id, Batch *batch, GStrvBuilder *paths)
{
  if (written->error)
    messages_add (&batch->problems, "%s", written->error->message);
  else
    ++*(written->paths[0] ? &batch->done : &batch->skipped);
  if (written->being_amended)
    messages_add (&batch->notes,
                  _ ("The report of %s is being amended. A new version will replace this one."), sample_id);
  for (int i = 0; i < 2 && written->paths[i] && !written->error; i++)
    g_strv_builder_add (paths, written->paths[i]);
}

/* Against each case, so that its history shows who took its report. */
static gboolean
log_reports (Session *session, const GPtrArray *cases, GError **error)
{
  if (session_is_read_only (session))
    return TRUE;
  g_autoptr (Db) db = session_write (session, PERMIT_RESULTS);
  for (guint i = 0; i < cases->len; i++) {
    const StoredCase *listed = cases->pdata[i];
    auto_row StoredReport *report = db_get (db, &reports_table, listed->withdrawn ? 0 : listed->report);
    if (report)
      audit_log (db, ACTION_EXPORT, listed->sample_id, "report, version %d", report->version);
  }
  return db_commit (db, error);
}

gboolean
export_reports (Session *session, const Selection *selection, const char *folder, const Job *job,
                Batch *batch, GStrv *written, GError **error)
{
  g_autoptr (GPtrArray) cases = selection_load (session, PERMIT_RESULTS, selection, error);
  if (!cases || !folder_make (folder, error) || !log_reports (session, cases, error))
    return FALSE;
  g_autofree Written *each = g_new0 (Written, cases->len);
  Work work = { session, folder, selection && selection->sample_ids, cases, each };
  gboolean ok = job_for_each (job, _ ("Exporting"), cases->len, write_report, &work, error);
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();
  for (guint i = 0; i < cases->len; i++) {
    if (ok)
      account_for (&each[i], ((StoredCase *) cases->pdata[i])->sample_id, batch, paths);
    g_clear_error (&each[i].error);
    g_free (each[i].paths[0]);
    g_free (each[i].paths[1]);
  }
  if (ok && written)
    *written = g_strv_builder_end (paths);
  return ok;
}
