/* Scores a sample by Johansson's methods, and stores the models. */
#include "methods/johansson-private.h"

#include <math.h>

#include "stats/summary.h"

/* An RBZ's CV is at least this many times that of counting alone. */
#define OVERDISPERSION 1.15

gboolean
johansson_has_strands (const Counts *counts)
{
  if (!counts->forward)
    return FALSE;
  double forward = stats_sum (counts->forward, grid_autosomal_bins (&counts->grid));
  double reads = counts_autosomal_reads (counts);
  return forward > 0.25 * reads && forward < 0.75 * reads;
}

float *
johansson_correct (const Johansson *johansson, const Counts *counts, float **forward)
{
  const Bins *bins = &johansson->bins;
  float *corrected = bins_take (bins, counts->total);
  if (johansson->gc == GC_BIN)
    bins_correct_by_group (bins, corrected);
  else if (johansson->gc == GC_LOESS)
    bins_divide_by_curve (bins, corrected, TRUE);
  if (forward) {
    *forward = johansson->stranded && johansson_has_strands (counts) ? g_new (float, bins->n) : NULL;
    for (int b = 0; *forward && b < bins->n; b++)
      (*forward)[b] = corrected[b] > 0 ? corrected[b] / counts->total[b] * counts->forward[b] : 0;
  }
  return corrected;
}

static double
weighted_sum (const float *counts, const float *weights, int from, int to)
{
  double sum = 0;
  for (int b = from; b < to; b++)
    sum += weights ? counts[b] * weights[b] : counts[b];
  return sum;
}

/* A strand's fraction is of all autosomal reads on that strand, halved. */
JohanssonTotals
johansson_totals (const Grid *grid, const float *corrected, const float *forward, const float *weights)
{
  JohanssonTotals totals;
  double on_forward[N_AUTOSOMES];
  for (int c = 0; c < N_AUTOSOMES; c++) {
    totals.reads.of[c] = weighted_sum (corrected, weights, grid->first[c], grid->first[c + 1]);
    on_forward[c] = forward ? weighted_sum (forward, weights, grid->first[c], grid->first[c + 1]) : 0;
  }
  double all = stats_sum (totals.reads.of, N_AUTOSOMES), all_forward = stats_sum (on_forward, N_AUTOSOMES);
  for (int c = 0; c < N_AUTOSOMES; c++) {
    double reads = totals.reads.of[c], *strands = &totals.strands.of[2 * c];
    totals.fractions.of[c] = reads / all;
    strands[0] = forward ? on_forward[c] / all_forward / 2 : reads / all;
    strands[1] = forward ? (reads - on_forward[c]) / (all - all_forward) / 2 : 0;
  }
  return totals;
}

JohanssonExcess
johansson_excess (const JohanssonBaseline *baseline, const JohanssonTotals *totals)
{
  JohanssonExcess excess;
  for (int c = 0; c < N_AUTOSOMES; c++) {
    double fraction = totals->strands.of[2 * c] + totals->strands.of[2 * c + 1], *of = excess.of[c];
    of[JOHANSSON_Z] = fraction / baseline->mean_fraction[c] - 1;
    of[JOHANSSON_MAD_Z] = fraction / baseline->median_fraction[c] - 1;
    of[JOHANSSON_NCV] = ncv_ratio (&totals->reads, c, baseline->denominators[c]) / baseline->mean_ncv[c] - 1;
    for (int m = 0; m < N_RBZ; m++) {
      double expected = rbz_predict (&baseline->rbz[c][m], &totals->strands);
      of[JOHANSSON_RBZ + m] = expected > 0 ? fraction / expected - 1 : NAN;
    }
  }
  return excess;
}

void
johansson_standardise (const Johansson *johansson, const JohanssonExcess *excess, const ChromReads *reads,
                       JohanssonScores *scores)
{
  for (int c = 0; c < N_AUTOSOMES; c++)
    for (int s = 0; s < N_JOHANSSON_SCORES; s++) {
      double cv = johansson->cv[c][s], least = s >= JOHANSSON_RBZ ? OVERDISPERSION / sqrt (reads->of[c]) : 0;
      double z = excess->of[c][s] / (cv < least ? least : cv);
      scores->z[c][s] = isfinite (z) && isfinite (least) ? z : NAN;
    }
}

void
johansson_apply (const Johansson *johansson, const Counts *counts, JohanssonScores *scores)
{
  const JohanssonBaseline *baseline = &johansson->baseline;
  const Grid *grid = &johansson->bins.grid;
  g_autoptr (Counts) moved = counts_for_method (counts, grid, johansson->stranded);
  if (!moved) /* no reads, so no scores */
    moved = counts_new (grid);
  g_autofree float *forward = NULL;
  g_autofree float *corrected = johansson_correct (johansson, moved, &forward);
  JohanssonTotals totals = johansson_totals (grid, corrected, forward, baseline->chi2_weights);
  for (int j = 0; !forward && j < N_STRAND_COLUMNS; j++)
    totals.strands.of[j] = totals.fractions.of[j / 2] * baseline->strand_share.of[j];

  JohanssonExcess excess = johansson_excess (baseline, &totals);
  johansson_standardise (johansson, &excess, &totals.reads, scores);
  ChromReads pattern = match_pattern (&totals.reads);
  scores->match_qc =
      match_score (&pattern, baseline->patterns, baseline->n_controls, -1, scores->best_matches);
}

static void
pattern_describe (Record *record, ChromReads *pattern)
{
  record_fixed_doubles (record, "of", pattern->of, N_AUTOSOMES);
}

void
johansson_describe (Record *record, Johansson *johansson)
{
  JohanssonBaseline *baseline = &johansson->baseline;
  record_struct (record, "bins", &johansson->bins, bins_describe);
  record_enum (record, "gc", &johansson->gc, N_GC_CORRECTIONS);
  record_bool (record, "stranded", &johansson->stranded);
  gboolean chi2 = baseline->chi2_weights != NULL;
  record_bool (record, "chi2", &chi2);
  if (chi2)
    record_floats (record, "chi2_weights", &baseline->chi2_weights, johansson->bins.n);
  record_fixed_doubles (record, "mean_fraction", baseline->mean_fraction, N_AUTOSOMES);
  record_fixed_doubles (record, "median_fraction", baseline->median_fraction, N_AUTOSOMES);
  record_fixed_doubles (record, "mean_ncv", baseline->mean_ncv, N_AUTOSOMES);
  record_fixed_ints (record, "denominators", baseline->denominators, N_AUTOSOMES, 0, (1 << N_AUTOSOMES) - 1);
  record_fixed_structs (record, "rbz", (RbzModel *) baseline->rbz, N_AUTOSOMES * N_RBZ, rbz_model_describe);
  record_fixed_doubles (record, "strand_share", baseline->strand_share.of, N_STRAND_COLUMNS);
  record_structs (record, "patterns", &baseline->patterns, &baseline->n_controls, pattern_describe);
  record_fixed_doubles (record, "cv", (double *) johansson->cv, N_AUTOSOMES * N_JOHANSSON_SCORES);
  record_double (record, "match_qc_cutoff", &johansson->match_qc_cutoff);
}

void
johansson_free (Johansson *johansson)
{
  record_free (RECORD_DESCRIBE (johansson_describe), johansson);
}
