#include "workflow/roster.h"

#include "workflow/dossier.h"
#include "workflow/stored.h"

#define SAMPLES_PER_TRANSACTION 256

/* Y measures a male's fetal fraction, so each ordinary signed one is an example to learn from. Whatever the
 * patient asked for, it must show nothing unusual. */
static gboolean
may_teach (Db *db, const StoredCase *row)
{
  if (row->status != CASE_SIGNED || row->flags || row->calls.high || row->calls.grey || row->calls.absent ||
      row->affected > 0)
    return FALSE;
  auto_row StoredAnalysis *analysis = db_get (db, &analyses_table, row->analysis);
  return analysis && analysis->sex == SEX_XY && !analysis->calls.high && !analysis->calls.grey;
}

static gboolean
belongs (Db *db, const StoredCase *row, RosterUse use)
{
  if (row->role != ROLE_CASE)
    return TRUE;
  return use == ROSTER_TRAINING ? may_teach (db, row)
                                : row->affected != NO_OUTCOME && row->status != CASE_WITHDRAWN;
}

/* Takes the row if the sample belongs. */
static void
consider (Db *db, Roster *roster, StoredCase **row, RosterUse use)
{
  if (!belongs (db, *row, use))
    return;
  g_auto (Clinical) clinical;
  clinical_load (db, (*row)->details, &clinical);
  SampleRole role = (*row)->role == ROLE_CASE && use == ROSTER_TRAINING ? ROLE_TRAINING : (*row)->role;
  if (!clinical.reuse || (clinical.history && role != ROLE_CASE))
    return;
  CohortSample *sample = (CohortSample *) &roster->cohort.samples[roster->cohort.n++];
  *sample = (CohortSample){ (*row)->sample_id, role, (*row)->pregnancy,
                            g_memdup2 (&clinical, sizeof clinical), outcome_of ((*row)->affected) };
  clinical_init (&clinical);
  g_ptr_array_add (roster->rows, g_steal_pointer (row));
}

static Counts *
load_counts (int index, gpointer data, GError **error)
{
  const Roster *roster = data;
  const StoredCase *row = roster->rows->pdata[index];
  Counts *counts = counts_load (roster->session, row->id, error);
  if (!counts)
    g_prefix_error (error, "%s: ", row->sample_id);
  return counts;
}

static int
cases_last (gconstpointer a, gconstpointer b)
{
  return ((*(StoredCase *const *) a)->role == ROLE_CASE) - ((*(StoredCase *const *) b)->role == ROLE_CASE);
}

Roster *
roster_load (Session *session, RosterUse use, GError **error)
{
  g_autoptr (Db) listing = session_read (session, PERMIT_LABORATORY);
  g_autoptr (GPtrArray) rows = query_cohort (listing);
  if (!db_commit (listing, error))
    return NULL;
  if (use == ROSTER_VALIDATION)
    g_ptr_array_sort (rows, cases_last);
  g_autoptr (Roster) roster = g_new (Roster, 1);
  *roster = (Roster){ { g_new (CohortSample, rows->len), 0, load_counts, roster },
                      g_ptr_array_new_with_free_func (row_free),
                      session_ref (session) };
  for (guint first = 0; first < rows->len; first += SAMPLES_PER_TRANSACTION) {
    g_autoptr (Db) db = session_begin (session, DB_READ);
    for (guint i = first; i < MIN (rows->len, first + SAMPLES_PER_TRANSACTION); i++)
      consider (db, roster, (StoredCase **) &rows->pdata[i], use);
    if (!db_commit (db, error))
      return NULL;
  }
  return g_steal_pointer (&roster);
}

void
roster_free (Roster *roster)
{
  for (int i = 0; i < roster->cohort.n; i++)
    record_free (RECORD_DESCRIBE (clinical_describe), (gpointer) roster->cohort.samples[i].clinical);
  g_free ((gpointer) roster->cohort.samples);
  g_ptr_array_unref (roster->rows);
  session_unref (roster->session);
  g_free (roster);
}
