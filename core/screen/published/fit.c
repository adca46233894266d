/* Loads the controls once, onto each paper's grid, and fits the papers to them. */
#include "screen/published/models.h"

#include <math.h>

#include "base/error.h"
#include "base/i18n.h"
#include "methods/variation.h"
#include "simulate/spike.h"
#include "stats/folds.h"

/* The newest controls are used, up to these numbers, which bound the memory: at most 0.5 MB a control for
 * Johansson, and about 3 MB for the other papers together. */
#define MOST_CONTROLS 1000
#define MOST_FINE_CONTROLS 200

typedef enum {
  GRID_JOHANSSON,
  GRID_FINE,
  GRID_XU,
  N_GRIDS
} GridUse;

typedef struct {
  const Cohort *cohort;
  const PublishedSample *samples;
  int seed;
  Grid grids[N_GRIDS];
  int n;
  int *members; /* the controls' numbers in the cohort, oldest first */
  int *folds;
  YangFeatures *details;
  Counts **counts[N_GRIDS]; /* NULL for a control that a grid does not take */
} Held;

static int
first_taken (const Held *held, GridUse use)
{
  return use == GRID_JOHANSSON ? 0 : MAX (held->n - MOST_FINE_CONTROLS, 0);
}

static Controls
controls_on (const Held *held, GridUse use)
{
  int first = first_taken (held, use);
  return (Controls){ (const Counts *const *) held->counts[use] + first, held->n - first,
                     held->folds + first };
}

static void
release (Held *held, GridUse use)
{
  for (int i = 0; held->counts[use] && i < held->n; i++)
    g_clear_pointer (&held->counts[use][i], counts_free);
  g_clear_pointer (&held->counts[use], g_free);
}

static void
held_clear (Held *held)
{
  for (GridUse use = 0; use < N_GRIDS; use++)
    release (held, use);
  g_free (held->members);
  g_free (held->folds);
  g_free (held->details);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Held, held_clear)

static void
choose_controls (Held *held)
{
  const Cohort *cohort = held->cohort;
  int surplus = -MOST_CONTROLS;
  for (int i = 0; i < cohort->n; i++)
    surplus += held->samples[i].baseline != FALSE;
  held->members = g_new (int, MOST_CONTROLS);
  g_autofree gint64 *pregnancies = g_new (gint64, MOST_CONTROLS);
  for (int i = 0; i < cohort->n; i++)
    if (held->samples[i].baseline && surplus-- <= 0) {
      pregnancies[held->n] = cohort->samples[i].pregnancy;
      held->members[held->n++] = i;
    }
  held->folds = folds_assign (pregnancies, NULL, held->n, N_CONTROL_FOLDS, held->seed);
  held->details = g_new (YangFeatures, held->n);
  for (GridUse use = 0; use < N_GRIDS; use++)
    held->counts[use] = g_new0 (Counts *, held->n);
}

static gboolean
load_control (int control, gpointer data, GError **error)
{
  Held *held = data;
  int member = held->members[control];
  const CohortSample *sample = &held->cohort->samples[member];
  g_autoptr (Counts) counts = held->cohort->load (member, held->cohort->data, error);
  if (!counts)
    return FALSE;
  held->details[control] = yang_details (counts, sample->clinical, held->samples[member].fetal_fraction);
  for (GridUse use = 0; use < N_GRIDS; use++) {
    if (control < first_taken (held, use))
      continue;
    held->counts[use][control] = counts_for_method (counts, &held->grids[use], use == GRID_JOHANSSON);
    if (!held->counts[use][control])
      return fail (error, CHORION_ERROR_INPUT,
                   _ ("Control %s has wider bins than the reference. Count it again with the other controls’ "
                      "bin size."),
                   sample->sample_id);
  }
  return TRUE;
}

static gboolean
fit_johansson (Published *published, Held *held, const GcTrack *gc, const JohanssonOptions *options,
               PublishedSummary *summary, const Job *job, GError **error)
{
  Controls controls = controls_on (held, GRID_JOHANSSON);
  g_autofree JohanssonScores *scores = g_new (JohanssonScores, held->n);
  published->johansson = johansson_fit (&controls, gc, options, scores, job, error);
  if (!published->johansson)
    return FALSE;
  published->n_controls = held->n;
  published->control_ids = g_new (char *, held->n);
  for (int i = 0; i < held->n; i++)
    published->control_ids[i] = g_strdup (held->cohort->samples[held->members[i]].sample_id);
  summarise_johansson (summary, published, scores);
  release (held, GRID_JOHANSSON);
  return TRUE;
}

static gboolean
fit_gazdarica (Published *published, const Held *held, const GcTrack *gc, PublishedSummary *summary,
               const Job *job, GError **error)
{
  Controls controls = controls_on (held, GRID_FINE);
  bins_init (&published->fine_bins, &held->grids[GRID_FINE], gc);
  bins_drop_variable (&published->fine_bins, &controls);
  summary->gazdarica_bin_size = summary->yang_bin_size = published->fine_bins.grid.bin_size;
  g_autofree GazdaricaScores *scores = g_new (GazdaricaScores, controls.n);
  GazdaricaSpreads spreads;
  published->gazdarica = gazdarica_fit (&controls, &published->fine_bins,
                                        &(Thinning){ counts_thin, held->seed }, scores, &spreads, job, error);
  if (published->gazdarica)
    summarise_gazdarica (summary, published->gazdarica, scores, controls.n, &spreads);
  return published->gazdarica != NULL;
}

static gboolean
fit_xu (Published *published, const Held *held, const GcTrack *gc, const Job *job, GError **error)
{
  g_autofree double *fractions = g_new (double, held->cohort->n);
  for (int i = 0; i < held->cohort->n; i++) {
    const PublishedSample *sample = &held->samples[i];
    fractions[i] = sample->baseline || sample->teaches ? sample->sex_fraction : NAN;
  }
  published->priors = xu_priors_fit (fractions, held->cohort->n);
  Controls controls = controls_on (held, GRID_XU);
  published->xu = xu_fit (&controls, gc, job, error);
  return published->xu != NULL;
}

Published *
published_fit (const Cohort *cohort, const PublishedSample *samples, const Grid *grid, const GcTrack *gc,
               const Settings *settings, PublishedSummary *summary, const Job *job, GError **error)
{
  g_auto (Held) held = { cohort,
                         samples,
                         settings->seed,
                         { grid_coarsen (grid, JOHANSSON_BIN_SIZE), grid_coarsen (grid, GAZDARICA_BIN_SIZE),
                           grid_coarsen (grid, XU_BIN_SIZE) } };
  choose_controls (&held);
  if (held.n == 0) {
    fail (error, CHORION_ERROR_TOO_FEW,
          _ ("There are no usable controls. Import euploid samples as controls."));
    return NULL;
  }
  if (!job_for_each (job, _ ("Reading the controls for the published methods"), held.n, load_control, &held,
                     error))
    return NULL;

  g_autoptr (Published) published = g_new0 (Published, 1);
  const char *stage = _ ("Fitting the published methods");
  job_report (job, stage, 0);
  if (!fit_johansson (published, &held, gc, &settings->johansson, summary, job, error))
    return NULL;
  job_report (job, stage, 0.2);
  if (!fit_xu (published, &held, gc, job, error))
    return NULL;
  job_report (job, stage, 0.3);
  if (!fit_gazdarica (published, &held, gc, summary, job, error))
    return NULL;
  job_report (job, stage, 1);
  int first = first_taken (&held, GRID_FINE);
  Panel panel = { controls_on (&held, GRID_FINE), held.details + first };
  if (!classifiers_fit (published, &panel, cohort, samples, settings->seed, summary, job, error))
    return NULL;
  return g_steal_pointer (&published);
}
