/* What another reference would make of the laboratory's recent cases. */
#include <math.h>

#include "base/i18n.h"
#include "stats/summary.h"
#include "workflow/consent.h"
#include "workflow/references.h"
#include "workflow/scorer.h"

#define MAX_COMPARED 192

typedef struct {
  StoredCase *row;
  Call calls[2][N_CONDITIONS]; /* before and after */
  double fraction[2];
} Pair;

typedef struct {
  Session *session;
  Scorer *scorer;
  int references[2];
  Pair pairs[MAX_COMPARED];
} Work;

static gboolean
compare_case (int index, gpointer data, GError **error)
{
  Work *work = data;
  Pair *pair = &work->pairs[index];
  g_autoptr (Db) db = session_begin (work->session, DB_READ);
  g_auto (Clinical) clinical;
  clinical_load (db, pair->row->details, &clinical);
  g_autoptr (Counts) counts =
      db_commit (db, error) ? counts_load (work->session, pair->row->id, error) : NULL;
  for (int side = 0; counts && side < 2; side++) {
    g_autoptr (Analysis) analysis =
        scorer_analyse (work->scorer, work->references[side], counts, &clinical, NULL, error);
    if (!analysis)
      return FALSE;
    pair->fraction[side] = analysis->fetal_fraction.used;
    for (int condition = 0; condition < N_CONDITIONS; condition++)
      pair->calls[side][condition] =
          pair->row->asked >> condition & 1 ? analysis->risk[condition].call : CALL_LOW_RISK;
  }
  return counts != NULL;
}

static int
choose_cases (Db *db, Work *work, const GPtrArray *cases)
{
  int n = 0;
  for (int i = (int) cases->len - 1; i >= 0 && n < MAX_COMPARED; i--) {
    StoredCase *row = cases->pdata[i];
    auto_row StoredSample *sample = db_get (db, &samples_table, row->id);
    if (sample && !query_holds_reads (db, work->references[0], sample->digest) &&
        !query_holds_reads (db, work->references[1], sample->digest))
      work->pairs[n++].row = row;
  }
  return n;
}

#define ROW CallChange
static const Shape change_shape = SHAPE (NULL, COLUMN (sample_id));

static void
tally (ReferenceComparison *comparison, const Pair *pair)
{
  guint n_before = comparison->changes->len;
  gboolean unresolved[2] = { FALSE };
  for (int condition = 0; condition < N_CONDITIONS; condition++) {
    Call before = pair->calls[0][condition], after = pair->calls[1][condition];
    unresolved[0] |= before == CALL_GREY_ZONE || before == CALL_NO_CALL;
    unresolved[1] |= after == CALL_GREY_ZONE || after == CALL_NO_CALL;
    if (before != after) {
      CallChange *change = row_new (&change_shape);
      *change = (CallChange){ g_strdup (pair->row->sample_id), condition, before, after };
      g_ptr_array_add (comparison->changes, change);
    }
  }
  comparison->n_changed += comparison->changes->len > n_before;
  comparison->unresolved[0] += unresolved[0];
  comparison->unresolved[1] += unresolved[1];
}

ReferenceComparison *
reference_compare (Session *session, int number, const Job *job, GError **error)
{
  g_autoptr (Db) db = session_read (session, PERMIT_LABORATORY);
  g_autoptr (Scorer) scorer = scorer_new (session, db);
  g_autoptr (GPtrArray) cases = query_cases (db, NULL);
  g_autofree Work *work = g_new0 (Work, 1);
  work->session = session;
  work->scorer = scorer;
  g_autoptr (ReferenceComparison) comparison = g_new0 (ReferenceComparison, 1);
  comparison->changes = g_ptr_array_new_with_free_func (row_free);
  comparison->active = work->references[0] = reference_find (db, 0);
  comparison->candidate = work->references[1] =
      reference_find (db, number ? number : db_last_id (db, reference_versions_table.table));
  int n = comparison->n_compared = choose_cases (db, work, cases);

  comparison->before =
      db_commit (db, error) ? reference_get_summary (session, comparison->active, error) : NULL;
  comparison->after =
      comparison->before ? reference_get_summary (session, comparison->candidate, error) : NULL;
  if (!comparison->after || !job_for_each (job, _ ("Comparing the references"), n, compare_case, work, error))
    return NULL;
  double shifts[MAX_COMPARED];
  for (int i = 0; i < n; i++) {
    tally (comparison, &work->pairs[i]);
    shifts[i] = work->pairs[i].fraction[1] - work->pairs[i].fraction[0];
  }
  comparison->fetal_fraction_change = n ? stats_mean (shifts, n) : NAN;
  return g_steal_pointer (&comparison);
}

void
reference_comparison_free (ReferenceComparison *comparison)
{
  if (!comparison)
    return;
  reference_summary_free (comparison->before);
  reference_summary_free (comparison->after);
  g_ptr_array_unref (comparison->changes);
  g_free (comparison);
}
