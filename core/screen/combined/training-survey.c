#include <math.h>

#include "base/error.h"
#include "base/i18n.h"
#include "screen/combined/training.h"
#include "stats/summary.h"

/* The combined model's bins are this wide, or as much wider as it takes to expect this many reads in one. */
#define BIN_SIZE 50000
#define LEAST_READS_PER_BIN 20
#define MAPPABLE_BASES 2.7e9

/* A sample with a smaller share of the controls' median reads is nearly empty. */
#define LEAST_DEPTH 0.1

/* Averaging more controls' reads than this no longer improves the GC track. */
#define MOST_GC_CONTROLS 32

GPtrArray *
training_with_role (const Training *training, SampleRole role)
{
  GPtrArray *chosen = g_ptr_array_new ();
  for (int i = 0; i < training->n; i++)
    if (candidate_is (&training->candidates[i], role))
      g_ptr_array_add (chosen, &training->candidates[i]);
  return chosen;
}

gboolean
training_check_controls (const Training *training, GError **error)
{
  g_autoptr (GString) left_out = g_string_new (NULL);
  int used = 0;
  for (int i = 0; i < training->n; i++) {
    const Member *member = training->candidates[i].member;
    used += candidate_is (&training->candidates[i], ROLE_CONTROL);
    if (member->role == ROLE_CONTROL && member->state != MEMBER_USED)
      g_string_append_printf (left_out, "\n%s: %s", member->sample_id, member_state_label (member->state));
  }
  if (used >= MIN_CONTROLS)
    return TRUE;
  return fail (
      error, CHORION_ERROR_TOO_FEW,
      _ ("Too few controls: a reference needs at least %d, and %d can be used. Import more euploid samples "
         "with the role “control”.%s"),
      MIN_CONTROLS, used, left_out->str);
}

static gboolean
look_at (int i, gpointer data, GError **error)
{
  Training *training = data;
  Candidate *candidate = &training->candidates[i];
  if (!candidate_is (candidate, ROLE_CONTROL))
    return TRUE;
  g_autoptr (Counts) counts = training->cohort->load (candidate->index, training->cohort->data, error);
  if (!counts)
    return FALSE;
  candidate->grid = counts->grid;
  candidate->filters = counts->filters;
  candidate->member->reads = counts_autosomal_reads (counts);
  return TRUE;
}

/* The control whose build and filters most others share. One that says how it was counted wins a tie. */
static const Candidate *
most_typical (const GPtrArray *controls)
{
  const Candidate *best = controls->pdata[0];
  for (guint i = 0, most = 0; i < controls->len; i++) {
    const Candidate *one = controls->pdata[i];
    guint votes = 0;
    for (guint j = 0; j < controls->len; j++) {
      const Candidate *other = controls->pdata[j];
      votes += one->grid.build != other->grid.build ? 0
               : one->filters.known && other->filters.known && filters_agree (&one->filters, &other->filters)
                   ? 1001
                   : 1000;
    }
    if (votes > most) {
      best = one;
      most = votes;
    }
  }
  return best;
}

MemberState
training_admit (const Training *training, const Grid *grid, const CountFilters *filters, double reads)
{
  const Reference *reference = training->reference;
  if (grid->build != reference->summary.grid.build)
    return MEMBER_OTHER_BUILD;
  if (!filters_agree (filters, &reference->filters))
    return MEMBER_OTHER_FILTERS;
  if (!grid_nests (grid, &reference->baseline.grid))
    return MEMBER_OTHER_BINS;
  return reads < fmax (LEAST_DEPTH * reference->summary.median_reads, LEAST_MEASURED_READS) ? MEMBER_FEW_READS
                                                                                            : MEMBER_USED;
}

/* Of the grids of the controls that are like `typical`, the finest that most of them add up to. */
static Grid
common_grid (const GPtrArray *controls, const Candidate *typical)
{
  Grid best = typical->grid;
  for (guint i = 0, most = 0; i < controls->len; i++) {
    const Candidate *one = controls->pdata[i];
    const Grid *grid = &one->grid;
    if (grid->build != best.build || !filters_agree (&one->filters, &typical->filters))
      continue;
    guint nested = 0;
    for (guint j = 0; j < controls->len; j++)
      nested += grid_nests (&((Candidate *) controls->pdata[j])->grid, grid);
    if (nested > most || (nested == most && grid->bin_size < best.bin_size)) {
      best = *grid;
      most = nested;
    }
  }
  return best;
}

static void
find_common_ground (Training *training)
{
  Reference *reference = training->reference;
  g_autoptr (GPtrArray) controls = training_with_role (training, ROLE_CONTROL);
  g_autofree double *reads = g_new (double, controls->len);
  for (guint i = 0; i < controls->len; i++)
    reads[i] = ((Candidate *) controls->pdata[i])->member->reads;
  const Candidate *typical = most_typical (controls);
  reference->filters = typical->filters;
  reference->summary.grid = common_grid (controls, typical);
  reference->summary.median_reads = stats_median (reads, controls->len);
  double wanted =
      LEAST_READS_PER_BIN * MAPPABLE_BASES / fmax (reference->summary.median_reads, LEAST_MEASURED_READS);
  reference->baseline.grid = grid_coarsen (&reference->summary.grid, MAX (BIN_SIZE, (int) wanted));
  for (guint i = 0; i < controls->len; i++) {
    Candidate *control = controls->pdata[i];
    control->member->state = training_admit (training, &control->grid, &control->filters, reads[i]);
  }
}

static gboolean
gc_from_reads (Training *training, GError **error)
{
  const Grid *grid = &training->reference->summary.grid;
  int n = grid_bins (grid), used = 0;
  g_autoptr (GPtrArray) controls = training_with_role (training, ROLE_CONTROL);
  g_autofree float *gc = g_new0 (float, n), *reads = g_new0 (float, n);
  for (guint i = 0; i < controls->len && used < MOST_GC_CONTROLS; i++) {
    g_autoptr (Counts) own =
        training->cohort->load (((Candidate *) controls->pdata[i])->index, training->cohort->data, error);
    if (!own || !job_continue (training->job, error))
      return FALSE;
    if (!own->gc)
      continue;
    g_autoptr (Counts) counts = counts_on (own, grid);
    for (int bin = 0; bin < n; bin++) {
      gc[bin] += isnan (counts->gc[bin]) ? 0 : counts->total[bin] * counts->gc[bin];
      reads[bin] += isnan (counts->gc[bin]) ? 0 : counts->total[bin];
    }
    used++;
  }
  if (used == 0)
    return TRUE;
  for (int bin = 0; bin < n; bin++)
    gc[bin] = reads[bin] > 0 ? gc[bin] / reads[bin] : NAN;
  training->gc = training->read_gc = g_new (GcTrack, 1);
  *training->read_gc = (GcTrack){ *grid, g_steal_pointer (&gc) };
  return TRUE;
}

gboolean
training_survey (Training *training, GError **error)
{
  if (!training_check_controls (training, error) ||
      !job_for_each (training->job, _ ("Reading the controls"), training->n, look_at, training, error))
    return FALSE;
  find_common_ground (training);
  if (!training_check_controls (training, error))
    return FALSE;
  Build build = training->reference->summary.grid.build;
  if (training->gc && training->gc->grid.build != build)
    return fail (
        error, CHORION_ERROR_INPUT,
        _ ("The genome is %s, but the controls are aligned to %s. Use the genome that they were aligned to."),
        build_name (training->gc->grid.build), build_name (build));
  return training->gc || gc_from_reads (training, error);
}
