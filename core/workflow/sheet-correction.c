/* A sheet that is imported again, with other details. It corrects a case that no geneticist has acted on. */
#include <math.h>

#include "base/i18n.h"
#include "workflow/consent.h"
#include "workflow/correction.h"
#include "workflow/patients.h"
#include "workflow/pipeline.h"

typedef struct {
  Session *session;
  Scorer *scorer;
  const GPtrArray *rows;
  GStrv *notes;
} Work;

typedef struct {
  Dossier *seen;
  Clinical clinical;
  gboolean outdated; /* the sheet has values that were corrected since, and nothing new */
  Scored *scored;
} Change;

static void
change_free (Change *change)
{
  dossier_free (change->seen);
  clinical_clear (&change->clinical);
  g_clear_pointer (&change->scored, scored_free);
  g_free (change);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Change, change_free)

/* A column that the sheet lacks changes nothing, and an estimated age only fills a gap. */
static void
overlay (Db *db, Clinical *clinical, const ImportRow *row)
{
  const Clinical *given = &row->clinical;
  for (int field = 0; field < N_CLINICAL_FIELDS; field++) {
    gboolean guess = field == CLINICAL_MATERNAL_AGE &&
                     (given->age_estimated || (clinical->age_estimated && isnan (given->maternal_age)));
    g_autofree char *old = clinical_text (clinical, field), *new = clinical_text (given, field);
    GError *error = NULL;
    if (!(row->unstated >> field & 1) && !guess && !g_str_equal (old, new))
      clinical_set (clinical, field, new, &error);
    db_take_error (db, error);
  }
  if (given->age_estimated && isnan (clinical->maternal_age)) {
    clinical->maternal_age = given->maternal_age;
    clinical->age_estimated = TRUE;
  }
}

/* The fields in which `clinical` agrees with some version of the sample's details. */
static int
fields_known (Db *db, const Dossier *dossier, const Clinical *clinical)
{
  g_autoptr (GPtrArray) versions = db_all (db, &details_table, "sample", dossier->sample->id);
  int known = 0;
  for (guint i = 0; i < versions->len; i++) {
    g_auto (Clinical) version;
    clinical_load (db, ((StoredDetails *) versions->pdata[i])->id, &version);
    known |= ~fields_changed (&version, clinical);
  }
  return known;
}

static gboolean
takes_consent_back (const Clinical *before, const Clinical *after)
{
  Clinical consent = *before;
  return consent_narrow (&consent, after) || before->reuse > after->reuse;
}

/* An old sheet must not undo a correction. Where it may instead be a patient's change of mind, or has news as
 * well, only a person can tell. */
static void
judge (Db *db, Change *change, int changed)
{
  const Dossier *seen = change->seen;
  const char *sample_id = seen->sample->sample_id;
  int outdated = changed & fields_known (db, seen, &change->clinical);
  g_autofree char *fields = fields_text (outdated ? outdated : changed);
  g_autoptr (GError) error = NULL;
  change->outdated = outdated == changed && !takes_consent_back (&seen->clinical, &change->clinical);
  if (change->outdated)
    return;
  if (outdated)
    db_fail (db, CHORION_ERROR_RULE,
             _ ("%s: the sheet has values that were corrected since (%s), so nothing is changed. Bring the "
                "sheet up to date, or correct the case."),
             sample_id, fields);
  else if (patient_is_another (&seen->clinical, &change->clinical))
    db_fail (db, CHORION_ERROR_RULE,
             _ ("%s is in the project as another patient’s, so nothing is changed. Check the sheet, or have "
                "a geneticist correct the case."),
             sample_id);
  else if (seen->decision || seen->report)
    db_fail (db, CHORION_ERROR_RULE,
             _ ("%s is decided or signed, so the sheet’s other details (%s) are not applied. Correct the "
                "case, and give the reason."),
             sample_id, fields);
  else if (!clinical_check (&change->clinical, &error))
    db_fail (db, CHORION_ERROR_INPUT, "%s: %s", sample_id, error->message);
}

static gpointer
prepare_change (int index, gpointer data, const Job *job, GError **error)
{
  const Work *work = data;
  const ImportRow *row = work->rows->pdata[index];
  g_autoptr (Db) db = session_begin (work->session, DB_READ);
  g_autoptr (Change) change = g_new0 (Change, 1);
  const Dossier *seen = change->seen = dossier_find (db, row->sample_id);
  int changed = 0;
  if (seen) {
    clinical_copy (&change->clinical, &seen->clinical);
    overlay (db, &change->clinical, row);
    changed = fields_changed (&seen->clinical, &change->clinical);
  }
  if (changed)
    judge (db, change, changed);
  if (!db_commit (db, error) || !changed)
    return NULL;
  if (change->outdated || !seen->analysis)
    return g_steal_pointer (&change);
  change->scored = scorer_score (work->scorer, seen->sample, &change->clinical, error);
  return change->scored ? g_steal_pointer (&change) : NULL;
}

static gboolean
store_change (Db *db, int index, gpointer item, gpointer data)
{
  const Work *work = data;
  const Change *change = item;
  const char *sample_id = change->seen->sample->sample_id;
  g_autofree char *fields = fields_text (fields_changed (&change->seen->clinical, &change->clinical));
  if (change->outdated) {
    messages_add (work->notes, _ ("%s keeps its corrections (%s), which the sheet does not have."), sample_id,
                  fields);
    return FALSE;
  }
  /* Not by the token, which correcting another sample of the pregnancy may just have changed. */
  g_autoptr (Dossier) now = dossier_find (db, sample_id);
  if (!now)
    return FALSE;
  if (now->details->id != change->seen->details->id || now->decision || now->report ||
      now->listed->analysis != change->seen->listed->analysis)
    return db_fail (db, CHORION_ERROR_STALE,
                    _ ("%s was changed while it was being imported. Import it again."), sample_id);
  require_one_identity (db, sample_id, &change->clinical);
  correction_store (db, now, &change->clinical, change->scored, "from a sample sheet");
  if (db_ok (db))
    messages_add (work->notes, _ ("%s is corrected from the sheet (%s)."), sample_id, fields);
  return TRUE;
}

gboolean
correct_from_sheet (Session *session, const GPtrArray *rows, const Job *job, Batch *batch, GError **error)
{
  g_autoptr (Db) db = session_begin (session, DB_READ);
  g_autoptr (Scorer) scorer = scorer_new (session, db);
  g_auto (Batch) own = { 0 };
  Work work = { session, scorer, rows, &batch->notes };
  Pipeline pipeline = { _ ("Correcting"), PERMIT_LABORATORY,           rows->len, &work, prepare_change,
                        store_change,     (GDestroyNotify) change_free };
  gboolean ok = db_commit (db, error) && pipeline_run (session, &pipeline, job, &own, error);
  for (char **problem = own.problems; problem && *problem; problem++) {
    messages_add (&batch->problems, "%s", *problem);
    batch->skipped--;
  }
  return ok;
}
