#include "methods/match-qc.h"

#include <math.h>

#include "stats/summary.h"

#define CUTOFF_SDS 3

ChromReads
match_pattern (const ChromReads *reads)
{
  ChromReads pattern = *reads;
  for (int k = 0; k < N_COMMON; k++)
    pattern.of[common_chroms[k]] = 0;
  double total = stats_sum (pattern.of, N_AUTOSOMES);
  for (int c = 0; c < N_AUTOSOMES; c++)
    pattern.of[c] = total > 0 ? pattern.of[c] / total : NAN;
  return pattern;
}

double
match_score (const ChromReads *pattern, const ChromReads *controls, int n, int skip, int best[N_BEST_MATCHES])
{
  g_autofree double *distances = g_new (double, n);
  for (int i = 0; i < n; i++) {
    double sum = 0;
    for (int c = 0; c < N_AUTOSOMES; c++)
      sum += (pattern->of[c] - controls[i].of[c]) * (pattern->of[c] - controls[i].of[c]);
    distances[i] = i == skip ? NAN : sum;
  }
  if (best) {
    g_autofree int *order = stats_order (distances, n);
    for (int k = 0; k < N_BEST_MATCHES; k++)
      best[k] = k < n && !isnan (distances[order[k]]) ? order[k] : -1;
  }
  return stats_mean (distances, n);
}

double
match_cutoff (const double *scores, int n)
{
  return stats_mean (scores, n) + CUTOFF_SDS * stats_sd (scores, n);
}
