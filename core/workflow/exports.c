/* Tables of cases, and files for genome browsers. */
#include "workflow/exports.h"

#include "base/i18n.h"
#include "report/output-file.h"
#include "workflow/files.h"
#include "workflow/issue.h"
#include "workflow/pipeline.h"
#include "workflow/selection.h"
#include "workflow/stored.h"

#define CASES_AT_ONCE 128

static const char *const format_keys[N_EXPORT_FORMATS] = {
  [EXPORT_JSON] = "json", [EXPORT_CSV] = "csv", [EXPORT_LIS] = "lis", [EXPORT_MULTIQC] = "multiqc"
};

/* One case of a table, owning what `item` points to. */
typedef struct {
  const StoredCase *listed;
  ExportCase item;
  const char *flags[N_FLAGS + 1];
  ReportRow *report;
  char *signed_at;
} Line;

static void
line_clear (Line *line)
{
  result_clear (&line->item.result);
  row_free (line->report);
  g_free (line->signed_at);
}

static const char *
status_key (const Dossier *dossier)
{
  if (dossier->withdrawal)
    return report_state_key (REPORT_WITHDRAWN);
  return dossier->report ? case_status_key (dossier->status) : "unsigned";
}

static void
load_technical (Db *db, const Dossier *dossier, Line *line)
{
  Clinical *clinical = g_new (Clinical, 1);
  clinical_copy (clinical, &dossier->clinical);
  line->item.result = (CaseResult){ .sample_id = g_strdup (dossier->sample->sample_id),
                                    .clinical = clinical,
                                    .analysis = analysis_load_shown (db, dossier->analysis->id, NULL),
                                    .sex_locked = dossier->policy->sex_locked };
  memcpy (line->item.result.verdicts, dossier->verdicts, sizeof dossier->verdicts);
  line->item.reference = dossier->analysis->reference;
  line->item.analysis = dossier->analysis->id;
  line->item.flags = line->flags;
  for (int flag = 0, n = 0; flag < N_FLAGS; flag++)
    if (dossier->flags >> flag & 1)
      line->flags[n++] = flag_key (flag);
}

static void
load_released (Db *db, const Dossier *dossier, Line *line)
{
  auto_row StoredAnalysis *analysis = db_get (db, &analyses_table, dossier->decision->analysis);
  g_autoptr (GDateTime) time = g_date_time_new_from_unix_utc (dossier->report->time);
  result_load_signed (db, dossier, &line->item.result);
  line->report = report_row_load (db, dossier->report);
  line->item.reference = analysis ? analysis->reference : 0;
  line->item.analysis = dossier->decision->analysis;
  line->item.report_version = dossier->report->version;
  line->item.signer = line->report->signed_by;
  line->item.signed_at = line->signed_at = time ? g_date_time_format_iso8601 (time) : NULL;
  line->item.validated = dossier->report->validated;
}

typedef struct {
  Session *session;
  ExportFormat format;
  Line *lines;
} Table;

/* A report that is being amended is known to be out of date, and is not released. */
static gboolean
load_line (int index, gpointer data, GError **error)
{
  const Table *table = data;
  Line *line = &table->lines[index];
  g_autoptr (Db) db = session_begin (table->session, DB_READ);
  g_autoptr (Dossier) dossier = dossier_load (db, line->listed->id);
  if (dossier && dossier->analysis) {
    line->item = (ExportCase){ .run = *line->listed->run ? line->listed->run : NULL,
                               .status = status_key (dossier),
                               .simulated = session_is_simulated (table->session) };
    if (table->format != EXPORT_LIS)
      load_technical (db, dossier, line);
    else if (dossier->status == CASE_SIGNED)
      load_released (db, dossier, line);
  }
  return db_commit (db, error);
}

static gboolean
export_some (Table *table, Exporter *exporter, gpointer *listed, int n, const Job *job, GError **error)
{
  g_autofree Line *lines = table->lines = g_new0 (Line, n);
  for (int i = 0; i < n; i++)
    lines[i].listed = listed[i];
  gboolean ok = job_for_each (job, NULL, n, load_line, table, error);
  for (int i = 0; i < n; i++) {
    ok = ok && (!lines[i].item.result.analysis || exporter_add (exporter, &lines[i].item, error));
    line_clear (&lines[i]);
  }
  return ok;
}

gboolean
export_cases (Session *session, ExportFormat format, const Selection *selection, GOutputStream *out,
              const Job *job, GError **error)
{
  Permit permit = format == EXPORT_LIS ? PERMIT_RESULTS : PERMIT_LABORATORY;
  g_autoptr (GPtrArray) cases = selection_load (session, permit, selection, error);
  if (!cases || !selection_log (session, permit, selection, format_keys[format], error))
    return FALSE;
  g_autoptr (Exporter) exporter = exporter_new (format, out);
  Table table = { session, format };
  for (guint first = 0; first < cases->len; first += CASES_AT_ONCE) {
    job_report (job, _ ("Exporting"), (double) first / cases->len);
    if (!export_some (&table, exporter, cases->pdata + first, MIN (CASES_AT_ONCE, cases->len - first), job,
                      error))
      return FALSE;
  }
  return exporter_finish (exporter, error);
}

static gboolean
export_track (Session *session, TrackFormat format, const StoredCase *listed, const char *folder,
              Batch *batch, GError **error)
{
  g_autoptr (Db) db = session_begin (session, DB_READ);
  g_autoptr (Profile) profile = NULL;
  g_autoptr (Analysis) analysis =
      listed->analysis ? analysis_load_shown (db, listed->analysis, &profile) : NULL;
  gboolean sex_locked = sex_is_locked (db);
  if (!db_commit (db, error))
    return FALSE;
  if (!profile) {
    messages_add (&batch->notes, _ ("%s has no profile: it is not analysed, or could not be scored."),
                  listed->sample_id);
    batch->skipped++;
    return TRUE;
  }
  g_autoptr (GBytes) track = track_render (format, listed->sample_id, analysis, profile, sex_locked);
  g_autofree char *suffix = g_strconcat (".", track_extension (format), NULL);
  g_autofree char *path = folder_file (folder, listed->sample_id, suffix);
  gboolean written = output_file_write (path, track, error);
  batch->done += written;
  return written;
}

gboolean
export_tracks (Session *session, TrackFormat format, const Selection *selection, const char *folder,
               const Job *job, Batch *batch, GError **error)
{
  g_autoptr (GPtrArray) cases = selection_load (session, PERMIT_LABORATORY, selection, error);
  gboolean ok = cases && folder_make (folder, error) &&
                selection_log (session, PERMIT_LABORATORY, selection, track_extension (format), error);
  for (guint i = 0; ok && i < cases->len; i++) {
    job_report (job, _ ("Exporting"), (double) i / cases->len);
    ok = job_continue (job, error) && export_track (session, format, cases->pdata[i], folder, batch, error);
  }
  return ok;
}

gboolean
export_note_figure (Session *session, const char *sample_id, const char *title, GError **error)
{
  g_autofree char *detail = g_strconcat ("figure: ", title, NULL);
  return session_log (session, PERMIT_RESULTS, ACTION_EXPORT, sample_id, detail, error);
}
