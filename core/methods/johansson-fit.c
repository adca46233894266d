/* Fits Johansson's methods: one baseline to all the controls and, with `split`, one to all but each fold. */
#include "methods/johansson-private.h"

#include "methods/variation.h"
#include "stats/summary.h"

/* Baseline 0 has every control, and baseline k leaves out fold k − 1. */
#define MAX_BASELINES (1 + N_CONTROL_FOLDS)

typedef struct {
  Johansson *johansson;
  const Controls *controls;
  const JohanssonOptions *options;
  int n_baselines;
  JohanssonBaseline baselines[MAX_BASELINES];
  BinSums sums[N_CONTROL_FOLDS];
  JohanssonTotals *totals; /* controls × MAX_BASELINES: each has χ² weights of its own */
} Fit;

static gboolean
has_fold (int baseline, int fold)
{
  return baseline != fold + 1;
}

static JohanssonTotals *
totals_of (const Fit *fit, int control, int baseline)
{
  return &fit->totals[control * MAX_BASELINES + baseline];
}

static gboolean
sum_fold (int fold, gpointer data, GError **error)
{
  Fit *fit = data;
  for (int i = 0; i < fit->controls->n; i++)
    if (fit->controls->folds[i] == fold) {
      g_autofree float *corrected = johansson_correct (fit->johansson, fit->controls->counts[i], NULL);
      bin_sums_add (&fit->sums[fold], corrected, fit->johansson->bins.n);
    }
  return TRUE;
}

static gboolean
weigh_bins (int baseline, gpointer data, GError **error)
{
  Fit *fit = data;
  BinSums sums = { 0 };
  for (int fold = 0; fold < N_CONTROL_FOLDS; fold++)
    if (has_fold (baseline, fold))
      bin_sums_merge (&sums, &fit->sums[fold], fit->johansson->bins.n);
  fit->baselines[baseline].chi2_weights = chi2_weights (&sums, fit->johansson->bins.n);
  bin_sums_clear (&sums);
  return TRUE;
}

static gboolean
total_control (int control, gpointer data, GError **error)
{
  Fit *fit = data;
  g_autofree float *forward = NULL;
  g_autofree float *corrected = johansson_correct (fit->johansson, fit->controls->counts[control], &forward);
  for (int k = 0; k < fit->n_baselines; k++)
    *totals_of (fit, control, k) =
        johansson_totals (&fit->johansson->bins.grid, corrected, forward, fit->baselines[k].chi2_weights);
  return TRUE;
}

static void
fit_fractions (JohanssonBaseline *baseline, const StrandFractions *strands, int n, int chrom)
{
  g_autofree double *fractions = g_new (double, n);
  double forward = 0;
  for (int i = 0; i < n; i++) {
    fractions[i] = strands[i].of[2 * chrom] + strands[i].of[2 * chrom + 1];
    forward += strands[i].of[2 * chrom];
  }
  baseline->mean_fraction[chrom] = stats_mean (fractions, n);
  baseline->median_fraction[chrom] = stats_median (fractions, n);
  baseline->strand_share.of[2 * chrom] = forward > 0 ? forward / stats_sum (fractions, n) : 0;
  baseline->strand_share.of[2 * chrom + 1] = 1 - baseline->strand_share.of[2 * chrom];
}

static gboolean
fit_baseline (int index, gpointer data, GError **error)
{
  Fit *fit = data;
  JohanssonBaseline *baseline = &fit->baselines[index];
  g_autofree StrandFractions *strands = g_new (StrandFractions, fit->controls->n);
  g_autofree ChromReads *fractions = g_new (ChromReads, fit->controls->n);
  baseline->patterns = g_new (ChromReads, fit->controls->n);
  int n = 0;
  for (int i = 0; i < fit->controls->n; i++)
    if (has_fold (index, fit->controls->folds[i])) {
      const JohanssonTotals *totals = totals_of (fit, i, index);
      strands[n] = totals->strands;
      fractions[n] = totals->fractions;
      baseline->patterns[n++] = match_pattern (&totals->reads);
    }
  baseline->n_controls = n;
  for (int c = 0; c < N_AUTOSOMES; c++) {
    fit_fractions (baseline, strands, n, c);
    baseline->denominators[c] = ncv_best_denominators (fractions, n, c, fit->options->ncv_max);
    baseline->mean_ncv[c] = ncv_mean_ratio (fractions, n, c, baseline->denominators[c]);
  }
  rbz_fit (strands, n, baseline->rbz);
  return TRUE;
}

static void
measure_cvs (Johansson *johansson, const JohanssonExcess *excess, int n)
{
  g_autofree double *values = g_new (double, n);
  for (int c = 0; c < N_AUTOSOMES; c++)
    for (int s = 0; s < N_JOHANSSON_SCORES; s++) {
      for (int i = 0; i < n; i++)
        values[i] = excess[i].of[c][s];
      johansson->cv[c][s] =
          s == JOHANSSON_MAD_Z ? stats_mad (values, n) : stats_sd (values, n) / (1 + stats_mean (values, n));
    }
}

static int
scoring_baseline (const Fit *fit, int control)
{
  return fit->options->split ? 1 + fit->controls->folds[control] : 0;
}

static void
score_controls (const Fit *fit, JohanssonScores *scores)
{
  int n = fit->controls->n;
  g_autofree JohanssonExcess *excess = g_new (JohanssonExcess, n);
  g_autofree double *matches = g_new (double, n);
  for (int i = 0; i < n; i++) {
    int k = scoring_baseline (fit, i);
    const JohanssonBaseline *baseline = &fit->baselines[k];
    excess[i] = johansson_excess (baseline, totals_of (fit, i, k));
    ChromReads pattern = match_pattern (&totals_of (fit, i, k)->reads);
    matches[i] = match_score (&pattern, baseline->patterns, baseline->n_controls, k == 0 ? i : -1, NULL);
  }
  measure_cvs (fit->johansson, excess, n);
  fit->johansson->match_qc_cutoff = match_cutoff (matches, n);
  for (int i = 0; scores && i < n; i++) {
    const JohanssonTotals *totals = totals_of (fit, i, scoring_baseline (fit, i));
    johansson_standardise (fit->johansson, &excess[i], &totals->reads, &scores[i]);
    scores[i].match_qc = matches[i];
    for (int k = 0; k < N_BEST_MATCHES; k++)
      scores[i].best_matches[k] = -1;
  }
}

static gboolean
run_fit (Fit *fit, const Job *job, GError **error)
{
  if (fit->options->chi2 && !(job_for_each (job, NULL, N_CONTROL_FOLDS, sum_fold, fit, error) &&
                              job_for_each (job, NULL, fit->n_baselines, weigh_bins, fit, error)))
    return FALSE;
  return job_for_each (job, NULL, fit->controls->n, total_control, fit, error) &&
         job_for_each (job, NULL, fit->n_baselines, fit_baseline, fit, error);
}

Johansson *
johansson_fit (const Controls *controls, const GcTrack *gc, const JohanssonOptions *options,
               JohanssonScores *control_scores, const Job *job, GError **error)
{
  g_autoptr (Johansson) johansson = g_new0 (Johansson, 1);
  bins_init (&johansson->bins, &controls->counts[0]->grid, options->gc == GC_NONE ? NULL : gc);
  johansson->gc = options->gc;
  johansson->stranded = TRUE;
  for (int i = 0; i < controls->n && johansson->stranded; i++)
    johansson->stranded = johansson_has_strands (controls->counts[i]);
  if (options->peak)
    bins_drop_peaks (&johansson->bins, controls);

  g_autofree JohanssonTotals *totals = g_new (JohanssonTotals, controls->n * MAX_BASELINES);
  Fit fit = { johansson, controls, options, options->split ? MAX_BASELINES : 1, .totals = totals };
  gboolean ok = run_fit (&fit, job, error);
  if (ok)
    score_controls (&fit, control_scores);
  johansson->baseline = fit.baselines[0];
  for (int fold = 0; fold < N_CONTROL_FOLDS; fold++) {
    bin_sums_clear (&fit.sums[fold]);
    g_free (fit.baselines[1 + fold].chi2_weights);
    g_free (fit.baselines[1 + fold].patterns);
  }
  return ok ? g_steal_pointer (&johansson) : NULL;
}
