#include "workflow/study.h"

#include "base/i18n.h"
#include "workflow/roster.h"
#include "workflow/stored.h"

typedef struct {
  Study study;
  Roster *roster;
  RiskTable *risks;
} OpenStudy;

Study *
study_open (Session *session, int number, GError **error)
{
  Roster *roster = roster_load (session, ROSTER_VALIDATION, error);
  if (!roster)
    return NULL;
  OpenStudy *open = g_new0 (OpenStudy, 1);
  g_autoptr (Study) study = &open->study;
  open->roster = roster;
  study->cohort = roster->cohort;

  g_autoptr (Db) db = session_read (session, PERMIT_LABORATORY);
  study->number = reference_find (db, number);
  auto_row StoredReference *row = db_get (db, &reference_versions_table, study->number);
  g_autoptr (Policy) policy = policy_current (db);
  open->risks = policy_risk_table (db, policy);
  study->risks = open->risks ? open->risks : risk_table_default ();
  study->min_fetal_fraction = policy->min_fetal_fraction;
  study->gc = genome_load (db, row ? row->genome : 0);
  gboolean *held = g_new (gboolean, roster->cohort.n);
  study->in_reference = held;
  for (int i = 0; i < roster->cohort.n; i++) {
    const StoredCase *listed = roster->rows->pdata[i];
    auto_row StoredSample *sample = db_get (db, &samples_table, listed->id);
    held[i] = sample && (query_holds_reads (db, study->number, sample->digest) ||
                         query_holds_pregnancy (db, study->number, listed->pregnancy));
  }
  study->reference = db_commit (db, error) ? reference_load (session, study->number, error) : NULL;
  return study->reference ? g_steal_pointer (&study) : NULL;
}

void
study_free (Study *study)
{
  OpenStudy *open = (OpenStudy *) study;
  if (!study)
    return;
  reference_free ((Reference *) study->reference);
  gc_track_free ((GcTrack *) study->gc);
  g_free ((gpointer) study->in_reference);
  g_clear_pointer (&open->risks, risk_table_free);
  roster_free (open->roster);
  g_free (open);
}

gboolean
study_store_result (Session *session, int number, GBytes *result, GError **error)
{
  g_autoptr (Db) db = session_write (session, PERMIT_LABORATORY);
  number = reference_find (db, number);
  db_add (db, &validations_table, &(StoredValidation){ 0, number, db_actor (db)->time, result });
  audit_log (db, ACTION_VALIDATE, NULL, "reference %d", number);
  return db_commit (db, error);
}

GBytes *
study_load_result (Session *session, int number, gint64 *created, GError **error)
{
  g_autoptr (Db) db = session_read (session, PERMIT_LABORATORY);
  number = reference_find (db, number);
  auto_row StoredValidation *row = db_latest (db, &validations_table, "reference", number);
  if (!row)
    db_fail (db, CHORION_ERROR_NOT_FOUND, _ ("Reference %d has not been validated yet. Validate it first."),
             number);
  else if (created)
    *created = row->time;
  return db_commit (db, error) ? g_bytes_ref (row->result) : NULL;
}
