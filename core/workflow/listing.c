/* Keeps the table `cases` in step with the records. */
#include <math.h>

#include "base/i18n.h"
#include "project/lists.h"
#include "workflow/consent.h"
#include "workflow/dossier.h"
#include "workflow/patients.h"

const Call calls_by_gravity[N_CALLS] = { CALL_HIGH_RISK, CALL_NO_CALL, CALL_GREY_ZONE, CALL_LOW_RISK };

/* A current report speaks for the case until it is replaced, as far as the patient still agrees. */
static int
gravity_of (const Dossier *dossier)
{
  CallSets calls = dossier_has_current_report (dossier) ? dossier->report->calls : dossier->calls;
  int shown = consent_asked (&dossier->clinical, dossier->policy->sex_locked);
  if (dossier_has_current_report (dossier) && !(dossier->report->asked & shown))
    return 1;
  int sets[] = { calls.high, calls.absent, calls.grey };
  for (int gravity = 0; gravity < N_CALLS - 1; gravity++)
    if (sets[gravity] & shown)
      return gravity;
  return dossier->analysis ? N_CALLS - 1 : 1;
}

static char *
search_text (const Dossier *dossier)
{
  const Clinical *clinical = &dossier->clinical;
  g_autofree char *words =
      g_strjoin (" ", dossier->sample->sample_id, dossier->sample->run,
                 clinical->patient_id ? clinical->patient_id : "", clinical->patient_name, NULL);
  return search_fold (words);
}

static gboolean
is_told (Db *db, const Dossier *dossier)
{
  auto_row StoredDisclosure *last = db_latest (db, &disclosures_table, "sample", dossier->sample->id);
  return last && last->version == dossier->report->version &&
         last->withdrawn == (dossier->withdrawal != NULL);
}

static gboolean
same_footing (const StoredCase *a, const StoredCase *b)
{
  return a->details == b->details && a->analysis == b->analysis && a->decision == b->decision &&
         a->report == b->report && a->amendment == b->amendment && a->status == b->status &&
         a->flags == b->flags && a->asked == b->asked && a->failed_before == b->failed_before &&
         a->role == b->role;
}

/* Borrows from the dossier, and lacks the token and the folded texts. */
static StoredCase
row_for (Db *db, const Dossier *dossier)
{
  const StoredSample *sample = dossier->sample;
  const StoredAnalysis *analysis = dossier->analysis;
  auto_row StoredOutcome *outcome = db_latest (db, &outcomes_table, "pregnancy", dossier->details->pregnancy);
  auto_row StoredCountersignature *counter =
      dossier->report ? db_latest (db, &countersignatures_table, "report", dossier->report->id) : NULL;
  gboolean show_fraction = analysis && (analysis->both_sexes || !dossier->policy->sex_locked);
  return (StoredCase){
    .id = sample->id,
    .sample_id = sample->sample_id,
    .role = sample->role,
    .run = sample->run,
    .lot = sample->lot,
    .instrument = sample->instrument,
    .expected = sample->expected,
    .imported = sample->imported,
    .reads = sample->reads,
    .pregnancy = dossier->details->pregnancy,
    .patient_id = dossier->clinical.patient_id,
    .patient_name = dossier->clinical.patient_name,
    .collected = dossier->clinical.collected,
    .gestational_weeks = dossier->clinical.gestational_weeks,
    .fetal_fraction = show_fraction ? analysis->fetal_fraction : NAN,
    .fraction_excess = analysis ? analysis->fraction_excess : NAN,
    .details = dossier->details->id,
    .analysis = analysis ? analysis->id : 0,
    .decision = dossier->decision ? dossier->decision->id : 0,
    .report = dossier->report ? dossier->report->id : 0,
    .amendment = dossier->amendment ? dossier->amendment->id : 0,
    .status = dossier->status,
    .flags = dossier->flags,
    .asked = dossier->asked,
    .sex_wanted = clinical_screens (&dossier->clinical, CONDITION_SEX),
    .calls = dossier->calls,
    .gravity = gravity_of (dossier),
    .signed_at = dossier->report ? dossier->report->time : 0,
    .failed = analysis && (analysis->calls.absent & SCREEN_BASIC) == SCREEN_BASIC,
    .failed_before = dossier->failed_before,
    .version = dossier->report ? dossier->report->version : 0,
    .countersigned = counter != NULL,
    .withdrawn = dossier->withdrawal != NULL,
    .told = dossier->report && is_told (db, dossier),
    .affected = outcome ? outcome->affected : NO_OUTCOME,
  };
}

static void
list_dossier (Db *db, const Dossier *dossier)
{
  g_autofree char *key = patient_key (dossier->clinical.patient_id);
  g_autofree char *search = search_text (dossier);
  StoredCase row = row_for (db, dossier);
  row.patient_key = key;
  row.search = search;
  row.token = dossier->listed ? dossier->listed->token + !same_footing (dossier->listed, &row) : 1;
  db_put (db, &cases_table, &row);
}

/* In order, since a repeat is judged by the samples before it. */
static void
refresh_pregnancy (Db *db, gint64 pregnancy, guint fewest)
{
  g_autoptr (GPtrArray) samples = query_pregnancy (db, pregnancy);
  for (guint i = 0; samples->len >= fewest && i < samples->len; i++) {
    g_autoptr (Dossier) dossier = dossier_load (db, ((StoredCase *) samples->pdata[i])->id);
    if (dossier)
      list_dossier (db, dossier);
  }
}

void
case_refresh (Db *db, gint64 sample)
{
  g_autoptr (Dossier) dossier = dossier_load (db, sample);
  if (!dossier)
    return;
  list_dossier (db, dossier);
  refresh_pregnancy (db, dossier->details->pregnancy, 2);
  if (dossier->listed && dossier->listed->pregnancy != dossier->details->pregnancy)
    refresh_pregnancy (db, dossier->listed->pregnancy, 1);
}

void
cases_refresh (Db *db, GArray *pregnancies)
{
  for (guint i = 0; i < pregnancies->len; i++)
    refresh_pregnancy (db, g_array_index (pregnancies, gint64, i), 1);
  g_array_unref (pregnancies);
}

void
case_check_listed (Db *db, gint64 sample)
{
  g_autoptr (Dossier) dossier = dossier_load (db, sample);
  if (!dossier)
    return;
  const StoredCase *listed = dossier->listed;
  g_autofree char *key = patient_key (dossier->clinical.patient_id);
  StoredCase row = row_for (db, dossier);
  row.patient_key = key;
  if (listed) {
    row.token = listed->token;
    row.search = listed->search;
  }
  if (!listed || !rows_equal (&cases_table, listed, &row))
    db_fail (db, CHORION_ERROR_DAMAGED,
             _ ("What the worklist says of %s differs from its records. Restore the project from a backup."),
             dossier->sample->sample_id);
}
