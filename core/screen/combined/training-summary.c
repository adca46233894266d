#include "methods/raman/ffx.h"
#include "screen/combined/training.h"
#include "stats/summary.h"

#define ENOUGH_CONTROLS 50

/* Adds how well `predicted` matches `truth`, over the samples that have both. */
static void
add_check (GArray *checks, const char *name, gboolean chosen, const double *truth, const double *predicted,
           int n)
{
  if (!predicted || isnan (stats_correlation (truth, predicted, n)))
    return;
  EstimatorCheck check = { g_strdup (name),
                           chosen,
                           stats_correlation (truth, predicted, n),
                           stats_mean_error (truth, predicted, n),
                           0,
                           g_new (float, n),
                           g_new (float, n) };
  for (int i = 0; i < n; i++) {
    if (!isnan (truth[i]) && !isnan (predicted[i])) {
      check.truth[check.n] = truth[i];
      check.predicted[check.n++] = predicted[i];
    }
  }
  g_array_append_val (checks, check);
}

static void
check_estimators (Reference *reference, Past *const *samples, int n, const PrefaceFit *preface)
{
  enum {
    KNOWN,
    FFY,
    PRIOR,
    LASSO,
    FFX,
    PREFACE,
    SIZE,
    N_COLUMNS
  };
  g_autofree double *table = g_new (double, N_COLUMNS *n);
  g_autofree gboolean *twins = g_new (gboolean, n);
  for (int i = 0; i < n; i++) {
    const Past *past = samples[i];
    double known = past_known_fraction (past);
    const double row[N_COLUMNS] = { known,
                                    past->ffy,
                                    isnan (known) ? NAN : past->ffy_prior,
                                    past->ffy_lasso,
                                    ffx_apply (&reference->sex_dosage.x_line, past->x_level),
                                    past->preface,
                                    past->size };
    for (int column = 0; column < N_COLUMNS; column++)
      table[column * n + i] = row[column];
    twins[i] = !past_is_singleton (past);
  }

  GArray *checks = g_array_new (FALSE, FALSE, sizeof (EstimatorCheck));
  for (PrefaceModel model = 0; model < N_PREFACE_MODELS; model++)
    add_check (checks, preface_model_key (model), reference->estimators.preface && model == preface->chosen,
               table, preface->checks[model].predicted, n);
  add_check (checks, "size", TRUE, table, table + SIZE * n, n);
  add_check (checks, "ffx", TRUE, table, table + FFX * n, n);
  add_check (checks, "ffy_lasso", reference->sex_dosage.lasso != NULL, table + PRIOR * n, table + LASSO * n,
             n);
  ReferenceSummary *summary = &reference->summary;
  summary->n_estimators = checks->len;
  summary->estimators = (EstimatorCheck *) g_array_free (checks, FALSE);

  Densities densities = densities_fit (table + FFY * n, table + FFX * n, table + PREFACE * n, twins, n);
  summary->twin_ratio = densities.twin_ratio;
  summary->density1 = densities.density1;
  summary->density2 = densities.density2;
}

static int
notes_of (const Training *training, const PrefaceFit *preface)
{
  const Reference *reference = training->reference;
  FfySource source = reference->sex_dosage.source;
  gboolean no_preface = sex_dosage_usable (&reference->sex_dosage) && !reference->estimators.preface;
  const gboolean applies[N_NOTES] = {
    [NOTE_NO_GC] = !training->gc,
    [NOTE_GC_FROM_READS] = training->read_gc != NULL,
    [NOTE_NO_Y] = source == FFY_NO_Y,
    [NOTE_SEXES_NOT_SEPARATED] = source == FFY_NOT_SEPARATED,
    [NOTE_MALES_ONLY] = source == FFY_MALES_ONLY,
    [NOTE_FEW_MALES] = no_preface && preface->n_males < PREFACE_MIN_MALES,
    [NOTE_PREFACE_NO_BETTER] = no_preface && preface->n_males >= PREFACE_MIN_MALES,
    [NOTE_FEW_CONTROLS] = reference->summary.n_controls < ENOUGH_CONTROLS,
  };
  int notes = 0;
  for (int note = 0; note < N_NOTES; note++)
    notes |= applies[note] << note;
  return notes;
}

void
training_summarise (Training *training, Past *const *pregnancies, int n, const PrefaceFit *preface)
{
  Reference *reference = training->reference;
  ReferenceSummary *summary = &reference->summary;
  for (int i = 0; i < training->n; i++) {
    const Candidate *candidate = &training->candidates[i];
    summary->n_controls += candidate_is (candidate, ROLE_CONTROL);
    summary->n_training += candidate_is (candidate, ROLE_TRAINING);
    if (candidate->member->state != MEMBER_USED)
      continue;
    candidate->member->ffy = candidate->past.ffy;
    candidate->member->ffx = ffx_apply (&reference->sex_dosage.x_line, candidate->past.x_level);
    candidate->member->preface = candidate->past.preface;
    candidate->member->size = candidate->past.size;
  }
  summary->measures_both_sexes =
      reference->estimators.preface || !isnan (reference->estimators.size_line.slope);
  summary->notes = notes_of (training, preface);
  check_estimators (reference, pregnancies, n, preface);
}
