#include "methods/yang.h"

#include <math.h>

#include "stats/summary.h"

#define WINDOW_SIZE 300000

/* With fewer bins, winsorising would leave little but their median. */
#define FEWEST_TO_WINSORISE 5

/* Moves the lowest and the highest of some bins to the next in rank: the outer fifteenths, at 20 kb. */
static void
winsorise (float *counts, const int *window, int n)
{
  float lowest = INFINITY, low = INFINITY, highest = -INFINITY, high = -INFINITY;
  for (int i = 0; i < n; i++) {
    float count = counts[window[i]], not_lowest = MAX (lowest, count), not_highest = MIN (highest, count);
    low = MIN (low, not_lowest);
    high = MAX (high, not_highest);
    lowest = MIN (lowest, count);
    highest = MAX (highest, count);
  }
  for (int i = 0; i < n; i++) {
    float raised = MAX (counts[window[i]], low);
    counts[window[i]] = MIN (raised, high);
  }
}

/* Lists the used bins so that each `width` of them make a window, and leaves out what is over at the end of a
 * chromosome. Chromosome c has windows first[c] to first[c + 1] − 1. */
static int *
list_windows (const Bins *bins, int width, int first[N_AUTOSOMES + 1])
{
  int *members = g_new (int, bins->n), n = 0;
  first[0] = 0;
  for (int c = 0; c < N_AUTOSOMES; c++) {
    for (int b = bins->grid.first[c]; b < bins->grid.first[c + 1]; b++)
      if (bins->used[b])
        members[n++] = b;
    n -= n % width;
    first[c + 1] = n / width;
  }
  return members;
}

YangDepths
yang_depths (const Bins *bins, const Counts *counts)
{
  int width = MAX ((int) lround ((double) WINDOW_SIZE / bins->grid.bin_size), 1), first[N_AUTOSOMES + 1];
  g_autofree int *members = list_windows (bins, width, first);
  int n_windows = first[N_AUTOSOMES];
  g_autofree float *corrected = bins_take (bins, counts->total);
  for (int w = 0; width >= FEWEST_TO_WINSORISE && w < n_windows; w++)
    winsorise (corrected, &members[w * width], width);
  bins_divide_by_curve (bins, corrected, FALSE);

  g_autofree double *windows = g_new0 (double, n_windows + 1);
  for (int w = 0; w < n_windows; w++)
    for (int i = 0; i < width; i++)
      windows[w] += corrected[members[w * width + i]];
  double mean = stats_mean (windows, n_windows), scale = mean > 0 ? 1 / mean : NAN;
  YangDepths depths;
  for (int c = 0; c < N_AUTOSOMES; c++) {
    int n = first[c + 1] - first[c];
    depths.mean[c] = stats_mean (windows + first[c], n) * scale;
    depths.error[c] = stats_mad (windows + first[c], n) * scale / sqrt (n);
  }
  return depths;
}

YangBaseline
yang_baseline (const YangDepths *controls, int n)
{
  YangBaseline baseline;
  g_autofree double *means = g_new (double, n);
  for (int c = 0; c < N_AUTOSOMES; c++) {
    for (int i = 0; i < n; i++)
      means[i] = controls[i].mean[c];
    baseline.mean[c] = stats_mean (means, n);
    /* The root mean square of each control's distance from the mean of the others. */
    baseline.sd[c] = stats_sd (means, n) * sqrt (n / (n - 1.0));
  }
  return baseline;
}

void
yang_baseline_describe (Record *record, YangBaseline *baseline)
{
  record_fixed_doubles (record, "mean", baseline->mean, N_AUTOSOMES);
  record_fixed_doubles (record, "sd", baseline->sd, N_AUTOSOMES);
}

YangFeatures
yang_details (const Counts *counts, const Clinical *clinical, double fetal_fraction)
{
  YangFeatures details;
  for (int s = 0; s < N_YANG_SCORES; s++)
    details.of[s] = NAN;
  details.of[YANG_FETAL_FRACTION] = fetal_fraction / (clinical ? MAX (clinical->fetuses, 1) : 1);
  details.of[YANG_PEAK_SIZE] = counts_peak_size (counts);
  details.of[YANG_AGE] = clinical ? clinical->maternal_age : NAN;
  details.of[YANG_WEEKS] = clinical ? clinical->gestational_weeks : NAN;
  return details;
}

YangFeatures
yang_features (const YangBaseline *baseline, const YangDepths *depths, int chrom, const YangFeatures *details)
{
  double mean = baseline->mean[chrom], sd = baseline->sd[chrom];
  const double expected[] = { mean, stats_median (depths->mean, N_AUTOSOMES), mean };
  const double spread[] = { sd, sd, depths->error[chrom] };
  const double factor[] = { 1, 1 + details->of[YANG_FETAL_FRACTION] / 2 };
  YangFeatures features = *details;
  for (int s = 0; s < N_YANG_SCORES; s++)
    features.of[s] =
        spread[s / 2] > 0 ? (depths->mean[chrom] - factor[s % 2] * expected[s / 2]) / spread[s / 2] : NAN;
  return features;
}
