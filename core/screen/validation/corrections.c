/* Johansson's models under each correction, fitted to the controls that a reference uses. */
#include "screen/validation/trial.h"

#include "base/error.h"
#include "base/i18n.h"
#include "screen/combined/model.h"
#include "screen/published/models.h"
#include "stats/folds.h"

typedef struct {
  const Cohort *cohort;
  Grid grid;
  int *samples;
  GPtrArray *counts;
} Loading;

const Member **
members_of (const ReferenceSummary *summary, const Cohort *cohort)
{
  g_autoptr (GHashTable) by_id = g_hash_table_new (g_str_hash, g_str_equal);
  for (int i = 0; i < summary->n_members; i++)
    g_hash_table_insert (by_id, summary->members[i].sample_id, &summary->members[i]);
  const Member **members = g_new (const Member *, cohort->n);
  for (int i = 0; i < cohort->n; i++)
    members[i] = g_hash_table_lookup (by_id, cohort->samples[i].sample_id);
  return members;
}

static gboolean
load_control (int control, gpointer data, GError **error)
{
  Loading *loading = data;
  int sample = loading->samples[control];
  g_autoptr (Counts) counts = loading->cohort->load (sample, loading->cohort->data, error);
  if (!counts)
    return FALSE;
  loading->counts->pdata[control] = counts_for_method (counts, &loading->grid, TRUE);
  return loading->counts->pdata[control] ||
         fail (error, CHORION_ERROR_INPUT,
               _ ("Control %s no longer fits the reference’s bins. Build a new reference."),
               loading->cohort->samples[sample].sample_id);
}

/* The track that the reference used, which may have come from the controls' reads. NULL if it had none. */
static GcTrack *
track_of (const Bins *bins)
{
  if (!bins->gc)
    return NULL;
  GcTrack *track = g_new (GcTrack, 1);
  *track = (GcTrack){ bins->grid, g_new (float, grid_bins (&bins->grid)) };
  for (int bin = 0; bin < grid_bins (&bins->grid); bin++)
    track->gc[bin] = bin < bins->n ? bins->gc[bin] : NAN;
  return track;
}

gboolean
judges_fit_corrections (Judges *judges, const Cohort *cohort, const Job *job, GError **error)
{
  const Published *published = judges->reference->published;
  g_autoptr (GcTrack) gc =
      track_of (published->johansson->bins.gc ? &published->johansson->bins : &published->fine_bins);
  const ReferenceSummary *summary = reference_summary (judges->reference);
  g_autofree const Member **members = members_of (summary, cohort);
  g_autofree int *samples = g_new (int, cohort->n);
  g_autofree gint64 *pregnancies = g_new (gint64, cohort->n);
  int n = 0;
  for (int i = 0; i < cohort->n; i++) {
    if (!members[i] || members[i]->role != ROLE_CONTROL || members[i]->state != MEMBER_USED)
      continue;
    pregnancies[n] = cohort->samples[i].pregnancy;
    samples[n++] = i;
  }
  g_autoptr (GPtrArray) counts = g_ptr_array_new_with_free_func ((GDestroyNotify) counts_free);
  g_ptr_array_set_size (counts, n);
  Loading loading = { cohort, published->johansson->bins.grid, samples, counts };
  if (!job_for_each (job, _ ("Comparing corrections"), n, load_control, &loading, error))
    return FALSE;

  g_autofree int *folds = folds_assign (pregnancies, NULL, n, N_CONTROL_FOLDS, summary->settings.seed);
  Controls controls = { (const Counts *const *) counts->pdata, n, folds };
  for (int correction = 0; correction < N_CORRECTIONS; correction++) {
    JohanssonOptions options = correction_options (correction, summary->settings.johansson);
    if (!gc && options.gc != GC_NONE)
      continue;
    judges->corrections[correction] = johansson_fit (&controls, gc, &options, NULL, job, error);
    if (!judges->corrections[correction])
      return FALSE;
  }
  return TRUE;
}

void
judges_clear (Judges *judges)
{
  for (int correction = 0; correction < N_CORRECTIONS; correction++)
    g_clear_pointer (&judges->corrections[correction], johansson_free);
}
