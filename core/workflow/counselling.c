#include "workflow/counselling.h"

#include "base/i18n.h"
#include "workflow/free-text.h"
#include "workflow/issue.h"

#define ROW Disclosure
static const Shape disclosure_shape =
    SHAPE ("disclosures", COLUMN (told), COLUMN (note), COLUMN_AS (recorded_by, "author"), COLUMN (date),
           COLUMN (version));
#undef ROW

#define ROW OutcomeRecord
static const Shape outcome_shape = SHAPE ("outcomes", COLUMN_AS (outcome.affected, "affected"),
                                          COLUMN (method), COLUMN (date), COLUMN_AS (recorded_by, "author"));

typedef struct {
  CounsellingView view;
  ReportRow *report; /* owns the texts of the view's */
} OpenView;

/* The pregnancy that the newest report is about. After a swap that is no longer the sample's. */
static gint64
reported_pregnancy (Db *db, const Dossier *dossier)
{
  if (!dossier->withdrawal)
    return dossier->details->pregnancy;
  auto_row StoredDecision *decision = db_get (db, &decisions_table, dossier->report->decision);
  auto_row StoredAnalysis *analysis = db_get (db, &analyses_table, decision ? decision->analysis : 0);
  auto_row StoredDetails *details = db_get (db, &details_table, analysis ? analysis->details : 0);
  return details ? details->pregnancy : 0;
}

static CounsellingView *
view_from (Db *db, const Dossier *dossier)
{
  OpenView *open = g_new0 (OpenView, 1);
  CounsellingView *view = &open->view;
  g_autoptr (Policy) policy = policy_load (db, dossier->report->policy);
  open->report = report_row_load (db, dossier->report);
  char **reasons[] = { &open->report->amendment_reason, &open->report->withdrawal_reason };
  for (gsize i = 0; i < G_N_ELEMENTS (reasons); i++) {
    g_autofree char *typed = *reasons[i];
    *reasons[i] = consented_reason (dossier, typed);
  }
  view->sample_id = g_strdup (dossier->sample->sample_id);
  view->report = *open->report;
  view->amendment_pending = dossier->status == CASE_TO_AMEND;
  view->risks = policy_risk_table (db, policy);
  view->disclosures = db_all (db, &disclosure_shape, "sample", dossier->sample->id);
  view->outcomes = db_all (db, &outcome_shape, "pregnancy", reported_pregnancy (db, dossier));
  for (guint i = 0; i < view->outcomes->len; i++) {
    OutcomeRecord *record = view->outcomes->pdata[i];
    record->outcome = outcome_of (record->outcome.affected);
  }
  result_load_signed (db, dossier, &view->result);
  if (dossier->withdrawal) {
    analysis_free ((Analysis *) g_steal_pointer (&view->result.analysis));
    memset (view->result.verdicts, 0, sizeof view->result.verdicts);
  }
  return view;
}

CounsellingView *
counselling_open (Session *session, const char *sample_id, GError **error)
{
  g_autoptr (Db) db = session_read (session, PERMIT_RESULTS);
  g_autoptr (Dossier) dossier = dossier_find (db, sample_id);
  g_autoptr (CounsellingView) view = dossier && require_report (db, dossier) ? view_from (db, dossier) : NULL;
  return db_commit (db, error) && session_log_view (session, sample_id, "result", error)
             ? g_steal_pointer (&view)
             : NULL;
}

void
counselling_view_free (CounsellingView *view)
{
  if (!view)
    return;
  row_free (((OpenView *) view)->report);
  g_free (view->sample_id);
  result_clear (&view->result);
  g_clear_pointer (&view->risks, risk_table_free);
  g_ptr_array_unref (view->disclosures);
  g_ptr_array_unref (view->outcomes);
  g_free (view);
}

Finding
counselling_what_if (const CounsellingView *view, int condition, const Clinical *clinical)
{
  Risk risk = risk_given (view->risks ? view->risks : risk_table_default (), view->result.analysis, clinical,
                          condition);
  return result_finding (&view->result, condition, &risk);
}

GBytes *
counselling_handout (Session *session, const char *sample_id, GError **error)
{
  g_autoptr (Db) db = session_read (session, PERMIT_RESULTS);
  g_autoptr (Dossier) dossier = dossier_find (db, sample_id);
  if (dossier && dossier->status == CASE_TO_AMEND)
    db_fail (db, CHORION_ERROR_RULE,
             _ ("The report of %s is being amended. Wait until the new version is signed."), sample_id);
  g_autoptr (Issue) issue =
      dossier && require_current_report (db, dossier) ? issue_signed (session, db, dossier) : NULL;
  if (!db_commit (db, error) ||
      !session_log (session, PERMIT_RESULTS, ACTION_EXPORT, sample_id, "handout", error))
    return NULL;
  return handout_render (&issue->content, error);
}

/* The date as it is stored: today for NULL. It is read as a sheet's dates are. */
static char *
date_or_today (Db *db, const char *date)
{
  g_autoptr (GDateTime) now = g_date_time_new_from_unix_local (db_actor (db)->time);
  g_autofree char *today = g_date_time_format (now, "%F");
  g_auto (Clinical) reader;
  clinical_init (&reader);
  GError *error = NULL;
  clinical_set (&reader, CLINICAL_COLLECTED, text_is_blank (date) ? today : date, &error);
  if (db_take_error (db, error) && g_strcmp0 (reader.collected, today) > 0)
    db_fail (db, CHORION_ERROR_USAGE, _ ("%s is in the future. Check the date."), date);
  return g_strdup (reader.collected);
}

gboolean
disclosure_record (Session *session, const char *sample_id, const char *told, const char *date,
                   const char *note, GError **error)
{
  g_autoptr (Db) db = session_write (session, PERMIT_COUNSEL);
  g_autoptr (Dossier) dossier = dossier_find (db, sample_id);
  g_autofree char *day = date_or_today (db, date);
  if (text_is_blank (told))
    db_fail (db, CHORION_ERROR_USAGE, _ ("Say who was told."));
  if (require_short (db, told) && require_short (db, note) && require_report (db, dossier)) {
    db_add (db, &disclosures_table,
            &(StoredDisclosure){ 0, dossier->sample->id, dossier->report->version,
                                 dossier->withdrawal != NULL, told, day, text_is_blank (note) ? NULL : note,
                                 db_actor (db)->name });
    audit_log (db, ACTION_DISCLOSE, sample_id, "version %d, on %s", dossier->report->version, day);
    case_refresh (db, dossier->sample->id);
  }
  return db_commit (db, error);
}

gboolean
outcome_record (Session *session, const char *sample_id, Outcome outcome, const char *method,
                const char *date, GError **error)
{
  g_autoptr (Db) db = session_write (session, PERMIT_COUNSEL);
  g_autoptr (Dossier) dossier = dossier_find (db, sample_id);
  g_autofree char *day = date_or_today (db, date);
  if (outcome.known && text_is_blank (method))
    db_fail (db, CHORION_ERROR_USAGE,
             _ ("Say how the outcome is known, such as by amniocentesis or at birth."));
  if (dossier && dossier->withdrawal && reported_pregnancy (db, dossier) != dossier->details->pregnancy)
    db_fail (db, CHORION_ERROR_RULE,
             _ ("%s has been given to another patient. Record the outcome once its new report is signed."),
             sample_id);
  if (require_short (db, method)) {
    g_autofree char *key = outcome_key (outcome);
    db_add (db, &outcomes_table,
            &(StoredOutcome){ 0, dossier->details->pregnancy, outcome.known ? outcome.affected : NO_OUTCOME,
                              method, day, db_actor (db)->name });
    audit_log (db, ACTION_OUTCOME, sample_id, "%s, on %s", outcome.known ? key : "not known", day);
    case_refresh (db, dossier->sample->id);
  }
  return db_commit (db, error);
}
