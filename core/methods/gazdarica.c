#include "methods/gazdarica.h"

#include <math.h>

#include "stats/summary.h"

#define CONTROLS_PER_COMPONENT 5

/* Of the controls' median depth. The first leaves them as they are. */
static const double depth_shares[N_ADAVAR_DEPTHS] = { INFINITY, 0.7, 0.5, 0.35, 0.25 };

/* A sample against a baseline. Everything but `reads` is relative to the expected ratio. */
typedef struct {
  double reads;
  double fixed_excess[N_AUTOSOMES], adaptive_excess[N_AUTOSOMES];
  double counting_variance[N_AUTOSOMES]; /* equation 3, squared */
} Measurement;

/* Returns the corrected counts over their chromosome's mean. A trisomy leaves no trace in these, so
 * components that are measured on them cannot remove one. */
static float *
correct (const Bins *bins, const Counts *counts, ChromReads *fractions, double *reads)
{
  float *profile = bins_take (bins, counts->total);
  bins_subtract_curve (bins, profile);
  *reads = bins_sum_chroms (bins, profile, fractions->of);
  for (int c = 0; c < N_AUTOSOMES; c++) {
    int from = bins->grid.first[c], to = bins->grid.first[c + 1], used = 0;
    for (int b = from; b < to; b++)
      used += bins->used[b];
    float scale = fractions->of[c] > 0 ? used / fractions->of[c] : 0;
    for (int b = from; b < to; b++)
      profile[b] *= scale;
    fractions->of[c] = *reads > 0 ? fractions->of[c] / *reads : NAN;
  }
  return profile;
}

static void
remove_components (const GazdaricaBaseline *baseline, const double *scores, ChromReads *fractions)
{
  for (int k = 0; baseline->pca && k < baseline->pca->k; k++)
    for (int c = 0; c < N_AUTOSOMES; c++)
      fractions->of[c] -= scores[k] * baseline->effects[k][c];
}

static Measurement
measure (const GazdaricaBaseline *baseline, const Bins *bins, const Counts *counts)
{
  Measurement result;
  ChromReads fractions;
  double scores[GAZDARICA_COMPONENTS] = { 0 };
  g_autofree float *profile = correct (bins, counts, &fractions, &result.reads);
  if (baseline->pca)
    pca_project (baseline->pca, profile, scores);
  remove_components (baseline, scores, &fractions);
  for (int c = 0; c < N_AUTOSOMES; c++) {
    double ratio = ncv_ratio (&fractions, c, baseline->denominators[c]), n = result.reads;
    double q1 = baseline->mean_fractions.of[c];
    double q2 = ncv_denominator (&baseline->mean_fractions, baseline->denominators[c]);
    result.fixed_excess[c] = ratio / baseline->mean_ratio[c] - 1;
    result.adaptive_excess[c] = ratio * q2 / q1 - 1 - 1 / (q2 * n); /* equation 2 */
    result.counting_variance[c] = (1 / q1 + 1 / q2) / n;
  }
  return result;
}

static double
finite_or_nan (double value)
{
  return isfinite (value) ? value : NAN;
}

static void
standardise (const Gazdarica *gazdarica, const Measurement *sample, GazdaricaScores *scores)
{
  for (int c = 0; c < N_AUTOSOMES; c++) {
    double adaptive_cv = hypot (sqrt (sample->counting_variance[c]), gazdarica->extra_cv[c]); /* equation 5 */
    scores->excess[c] = finite_or_nan (sample->fixed_excess[c]);
    scores->fixvar[c] = finite_or_nan (sample->fixed_excess[c] / gazdarica->fixed_cv[c]);
    scores->adavar[c] = finite_or_nan (sample->adaptive_excess[c] / adaptive_cv);
  }
}

void
gazdarica_apply (const Gazdarica *gazdarica, const Bins *bins, const Counts *counts, GazdaricaScores *scores)
{
  Measurement sample = measure (&gazdarica->baseline, bins, counts);
  standardise (gazdarica, &sample, scores);
}

typedef struct {
  const Controls *controls;
  const Bins *bins;
  const Thinning *thinning;
  float **profiles;
  ChromReads *fractions;
  GazdaricaBaseline baselines[N_CONTROL_FOLDS + 1]; /* each without its fold; the last has every control */
  double median_reads;
  Measurement *held_out; /* controls × depths */
} Fit;

static gboolean
correct_control (int control, gpointer data, GError **error)
{
  Fit *fit = data;
  double reads;
  fit->profiles[control] =
      correct (fit->bins, fit->controls->counts[control], &fit->fractions[control], &reads);
  return TRUE;
}

/* Finds the components and their effects, and takes these out of the controls' `fractions`. Their scores are
 * uncorrelated, so each effect is a simple regression. */
static void
fit_components (GazdaricaBaseline *baseline, const float *profiles, int n, int n_bins, ChromReads *fractions)
{
  int wanted = MIN (n / CONTROLS_PER_COMPONENT, GAZDARICA_COMPONENTS);
  if (wanted == 0)
    return;
  Pca *pca = baseline->pca = pca_fit (profiles, n, n_bins, wanted);
  g_autofree double *scores = g_new0 (double, n *GAZDARICA_COMPONENTS);
  for (int i = 0; i < n; i++) {
    double *own = &scores[i * GAZDARICA_COMPONENTS];
    pca_project (pca, profiles + (gsize) i * n_bins, own);
    for (int k = 0; k < pca->k; k++)
      for (int c = 0; c < N_AUTOSOMES; c++)
        baseline->effects[k][c] += own[k] * (fractions[i].of[c] - baseline->mean_fractions.of[c]) /
                                   ((n - 1) * pca->sd[k] * pca->sd[k]);
  }
  for (int i = 0; i < n; i++)
    remove_components (baseline, &scores[i * GAZDARICA_COMPONENTS], &fractions[i]);
}

static gboolean
fit_baseline (int left_out, gpointer data, GError **error)
{
  Fit *fit = data;
  GazdaricaBaseline *baseline = &fit->baselines[left_out];
  int n = 0, n_bins = fit->bins->n;
  g_autofree float *profiles = g_new (float, (gsize) fit->controls->n *n_bins);
  g_autofree ChromReads *fractions = g_new (ChromReads, fit->controls->n);
  for (int i = 0; i < fit->controls->n; i++)
    if (fit->controls->folds[i] != left_out) {
      memcpy (profiles + (gsize) n * n_bins, fit->profiles[i], n_bins * sizeof (float));
      fractions[n++] = fit->fractions[i];
    }
  for (int i = 0; i < n; i++)
    for (int c = 0; c < N_AUTOSOMES; c++)
      baseline->mean_fractions.of[c] += fractions[i].of[c] / n;
  fit_components (baseline, profiles, n, n_bins, fractions);
  for (int c = 0; c < N_AUTOSOMES; c++) {
    baseline->denominators[c] = ncv_best_denominators (fractions, n, c, MAX_DENOMINATORS);
    baseline->mean_ratio[c] = ncv_mean_ratio (fractions, n, c, baseline->denominators[c]);
  }
  return TRUE;
}

static gboolean
measure_held_out (int index, gpointer data, GError **error)
{
  Fit *fit = data;
  int control = index / N_ADAVAR_DEPTHS, depth = index % N_ADAVAR_DEPTHS;
  const Counts *counts = fit->controls->counts[control];
  guint64 seed = (guint64) fit->thinning->seed << 32 | (guint64) index;
  g_autoptr (Counts) thinned =
      depth > 0 ? fit->thinning->thin (counts, depth_shares[depth] * fit->median_reads, seed) : NULL;
  fit->held_out[index] =
      measure (&fit->baselines[fit->controls->folds[control]], fit->bins, thinned ? thinned : counts);
  return TRUE;
}

static void
fit_spreads (Gazdarica *gazdarica, const Measurement *held_out, int n, int chrom, GazdaricaSpreads *spreads)
{
  g_autofree double *values = g_new (double, n);
  for (int i = 0; i < n; i++)
    values[i] = held_out[i * N_ADAVAR_DEPTHS].fixed_excess[chrom];
  gazdarica->fixed_cv[chrom] = stats_sd (values, n);

  double counting[N_ADAVAR_DEPTHS] = { 0 }, extra = 0;
  for (int d = 0; d < N_ADAVAR_DEPTHS; d++) {
    double observed = 0;
    for (int i = 0; i < n; i++) {
      const Measurement *control = &held_out[i * N_ADAVAR_DEPTHS + d];
      observed += control->adaptive_excess[chrom] * control->adaptive_excess[chrom] / n;
      counting[d] += control->counting_variance[chrom] / n;
    }
    spreads->observed_cv[chrom][d] = sqrt (observed);
    extra += (observed - counting[d]) / N_ADAVAR_DEPTHS;
  }
  gazdarica->extra_cv[chrom] = extra < 0 ? 0 : sqrt (extra);
  for (int d = 0; d < N_ADAVAR_DEPTHS; d++)
    spreads->adavar_cv[chrom][d] = finite_or_nan (hypot (sqrt (counting[d]), gazdarica->extra_cv[chrom]));
}

static void
score_controls (Gazdarica *gazdarica, const Fit *fit, GazdaricaScores *scores, GazdaricaSpreads *spreads)
{
  int n = fit->controls->n;
  for (int c = 0; c < N_AUTOSOMES; c++)
    fit_spreads (gazdarica, fit->held_out, n, c, spreads);
  for (int i = 0; i < n; i++)
    standardise (gazdarica, &fit->held_out[i * N_ADAVAR_DEPTHS], &scores[i]);
  /* Variance goes with one over the depth, so the harmonic mean stands for a set of depths. */
  for (int d = 0; d < N_ADAVAR_DEPTHS; d++) {
    double inverse = 0;
    for (int i = 0; i < n; i++)
      inverse += 1 / fit->held_out[i * N_ADAVAR_DEPTHS + d].reads;
    spreads->depth[d] = n / inverse;
  }
}

Gazdarica *
gazdarica_fit (const Controls *controls, const Bins *bins, const Thinning *thinning,
               GazdaricaScores *control_scores, GazdaricaSpreads *spreads, const Job *job, GError **error)
{
  int n = controls->n;
  g_autofree double *reads = g_new (double, n);
  for (int i = 0; i < n; i++)
    reads[i] = counts_autosomal_reads (controls->counts[i]);
  g_autofree float **profiles = g_new0 (float *, n);
  g_autofree ChromReads *fractions = g_new (ChromReads, n);
  g_autofree Measurement *held_out = g_new (Measurement, n * N_ADAVAR_DEPTHS);
  Fit fit = { controls,
              bins,
              thinning,
              profiles,
              fractions,
              .median_reads = stats_median (reads, n),
              .held_out = held_out };

  /* Each baseline copies the profiles, so only two are fitted at a time. */
  Job narrow = { .cancellable = job ? job->cancellable : NULL, .threads = MIN (job_threads (job), 2) };
  gboolean ok = job_for_each (job, NULL, n, correct_control, &fit, error) &&
                job_for_each (&narrow, NULL, N_CONTROL_FOLDS + 1, fit_baseline, &fit, error) &&
                job_for_each (job, NULL, n * N_ADAVAR_DEPTHS, measure_held_out, &fit, error);

  g_autoptr (Gazdarica) gazdarica = g_new0 (Gazdarica, 1);
  gazdarica->baseline = fit.baselines[N_CONTROL_FOLDS];
  if (ok)
    score_controls (gazdarica, &fit, control_scores, spreads);
  for (int fold = 0; fold < N_CONTROL_FOLDS; fold++)
    g_clear_pointer (&fit.baselines[fold].pca, pca_free);
  for (int i = 0; i < n; i++)
    g_free (profiles[i]);
  return ok ? g_steal_pointer (&gazdarica) : NULL;
}

void
gazdarica_describe (Record *record, Gazdarica *gazdarica)
{
  GazdaricaBaseline *baseline = &gazdarica->baseline;
  record_pointer (record, "pca", &baseline->pca, pca_describe);
  record_require (record, "pca", !baseline->pca || baseline->pca->k <= GAZDARICA_COMPONENTS);
  record_fixed_doubles (record, "effects", (double *) baseline->effects, GAZDARICA_COMPONENTS * N_AUTOSOMES);
  record_fixed_doubles (record, "mean_fractions", baseline->mean_fractions.of, N_AUTOSOMES);
  record_fixed_ints (record, "denominators", baseline->denominators, N_AUTOSOMES, 0, (1 << N_AUTOSOMES) - 1);
  record_fixed_doubles (record, "mean_ratio", baseline->mean_ratio, N_AUTOSOMES);
  record_fixed_doubles (record, "fixed_cv", gazdarica->fixed_cv, N_AUTOSOMES);
  record_fixed_doubles (record, "extra_cv", gazdarica->extra_cv, N_AUTOSOMES);
}

void
gazdarica_free (Gazdarica *gazdarica)
{
  record_free (RECORD_DESCRIBE (gazdarica_describe), gazdarica);
}
