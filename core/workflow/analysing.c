#include "workflow/analysing.h"

#include "base/i18n.h"
#include "workflow/pipeline.h"
#include "workflow/scorer.h"

typedef struct {
  Session *session;
  Scorer *scorer;
  const char *const *named;
  GPtrArray *waiting; /* StoredCase, unless samples were named */
} Work;

typedef struct {
  Dossier *dossier;
  Scored *scored;
} Item;

static void
item_free (gpointer data)
{
  Item *item = data;
  dossier_free (item->dossier);
  scored_free (item->scored);
  g_free (item);
}

static gpointer
prepare_analysis (int index, gpointer data, const Job *job, GError **error)
{
  const Work *work = data;
  const char *sample_id =
      work->named ? work->named[index] : ((StoredCase *) work->waiting->pdata[index])->sample_id;
  g_autoptr (Db) db = session_begin (work->session, DB_READ);
  g_autoptr (Dossier) dossier = dossier_find (db, sample_id);
  if (dossier && dossier->sample->role != ROLE_CASE && dossier->sample->role != ROLE_RUN_CONTROL)
    db_fail (db, CHORION_ERROR_RULE, _ ("%s has the role “%s”. Only cases and run controls are analysed."),
             sample_id, sample_role_key (dossier->sample->role));
  Scored *scored =
      db_commit (db, error) ? scorer_score (work->scorer, dossier->sample, &dossier->clinical, error) : NULL;
  return scored ? g_memdup2 (&(Item){ g_steal_pointer (&dossier), scored }, sizeof (Item)) : NULL;
}

static gboolean
store_analysis (Db *db, int index, gpointer data, gpointer work_data)
{
  const Work *work = work_data;
  const Item *item = data;
  const StoredSample *sample = item->dossier->sample;
  auto_row StoredCase *now = db_get (db, &cases_table, sample->id);
  const StoredCase *then = work->named ? item->dossier->listed : work->waiting->pdata[index];
  if (!now)
    return FALSE;
  /* Somebody else has seen to it. */
  if (!work->named && (now->analysis != then->analysis || now->decision))
    return FALSE;
  if (now->details != item->dossier->details->id || now->decision != then->decision)
    return db_fail (db, CHORION_ERROR_STALE,
                    _ ("%s was changed while it was being analysed. Analyse it again."), sample->sample_id);
  scored_store (db, item->scored, sample, now->details);
  case_refresh (db, sample->id);
  return TRUE;
}

gboolean
analyse_samples (Session *session, const char *const *sample_ids, const Job *job, Batch *batch,
                 GError **error)
{
  g_autoptr (Session) own = session_fork (session);
  g_autoptr (Db) db = session_read (own, PERMIT_LABORATORY);
  reference_find (db, 0);
  g_autoptr (Scorer) scorer = scorer_new (own, db);
  g_autoptr (GPtrArray) waiting = sample_ids ? NULL : query_waiting (db);
  Work work = { own, scorer, sample_ids, waiting };
  int n = sample_ids ? g_strv_length ((GStrv) sample_ids) : waiting->len;
  Pipeline pipeline = { _ ("Analysing"),  PERMIT_LABORATORY, n,        &work,
                        prepare_analysis, store_analysis,    item_free };
  return db_commit (db, error) && pipeline_run (own, &pipeline, job, batch, error);
}
