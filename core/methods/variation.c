#include "methods/variation.h"

#include <math.h>

#include "stats/summary.h"

#define PEAK_SDS 1.96
#define PEAK_SHARE 0.95
#define CHI2_CUTOFF 3.5

/* Against the median bin. */
#define LEAST_COVERAGE 0.25
#define MOST_COVERAGE 3.0
#define MOST_DISPERSION 2.0

static void
count_peaks (const float *counts, int n, int *peaks)
{
  double sum = 0, squares = 0;
  int filled = 0;
  for (int b = 0; b < n; b++) {
    sum += counts[b];
    squares += (double) counts[b] * counts[b];
    filled += counts[b] > 0;
  }
  if (filled < 2)
    return;
  double mean = sum / filled, limit = PEAK_SDS * sqrt ((squares - sum * mean) / (filled - 1));
  for (int b = 0; b < n; b++)
    peaks[b] += fabs (counts[b] - mean) > limit;
}

void
bins_drop_peaks (Bins *bins, const Controls *controls)
{
  const int *first = bins->grid.first;
  g_autofree int *peaks = g_new0 (int, bins->n);
  for (int i = 0; i < controls->n; i++)
    for (int c = 0; c < N_AUTOSOMES; c++)
      count_peaks (controls->counts[i]->total + first[c], first[c + 1] - first[c], peaks + first[c]);
  for (int b = 0; b < bins->n; b++)
    if (peaks[b] >= PEAK_SHARE * controls->n)
      bins->used[b] = 0;
}

static void
make_room (BinSums *sums, int n_bins)
{
  if (!sums->shares) {
    sums->shares = g_new0 (double, n_bins);
    sums->squares = g_new0 (double, n_bins);
  }
}

double
bin_sums_add (BinSums *sums, const float *counts, int n_bins)
{
  double reads = stats_sum (counts, n_bins), scale = reads > 0 ? 1 / reads : 0;
  make_room (sums, n_bins);
  sums->n_samples++;
  sums->reads += reads;
  for (int b = 0; b < n_bins; b++) {
    double share = counts[b] * scale;
    sums->shares[b] += share;
    sums->squares[b] += share * share;
  }
  return reads;
}

void
bin_sums_merge (BinSums *sums, const BinSums *more, int n_bins)
{
  make_room (sums, n_bins);
  sums->n_samples += more->n_samples;
  sums->reads += more->reads;
  for (int b = 0; more->shares && b < n_bins; b++) {
    sums->shares[b] += more->shares[b];
    sums->squares[b] += more->squares[b];
  }
}

void
bin_sums_clear (BinSums *sums)
{
  g_free (sums->shares);
  g_free (sums->squares);
  *sums = (BinSums){ 0 };
}

/* A bin's normalised count is its share times the controls' mean depth, so its χ² follows from the two sums.
 */
float *
chi2_weights (const BinSums *sums, int n_bins)
{
  float *weights = g_new (float, n_bins);
  int n = sums->n_samples;
  double df = n - 1, limit = df + CHI2_CUTOFF * sqrt (2 * MAX (df, 0));
  for (int b = 0; b < n_bins; b++) {
    double chi2 = 0;
    if (n > 1 && sums->shares[b] > 0)
      chi2 = sums->reads * (sums->squares[b] / sums->shares[b] - sums->shares[b] / n);
    weights[b] = n > 1 && chi2 > limit ? df / chi2 : 1;
  }
  return weights;
}

/* The variance over the mean of a bin's shares, without the control that lies furthest out. */
static double
trimmed_dispersion (const BinSums *sums, int bin, double lowest, double highest)
{
  int n = sums->n_samples - 1;
  double mean = sums->shares[bin] / sums->n_samples;
  double furthest = highest - mean > mean - lowest ? highest : lowest;
  double sum = sums->shares[bin] - furthest, squares = sums->squares[bin] - furthest * furthest;
  return n > 1 && sum > 0 ? (squares / sum - sum / n) * n / (n - 1) : NAN;
}

void
bins_drop_variable (Bins *bins, const Controls *controls)
{
  int n = bins->n;
  BinSums sums = { 0 };
  make_room (&sums, n);
  g_autofree float *lowest = g_new (float, n);
  g_autofree float *highest = g_new0 (float, n);
  for (int i = 0; i < controls->n; i++) {
    g_autofree float *counts = bins_take (bins, controls->counts[i]->total);
    bins_correct_by_group (bins, counts);
    float scale = 1 / fmax (bin_sums_add (&sums, counts, n), 1);
    for (int b = 0; b < n; b++) {
      float share = counts[b] * scale;
      lowest[b] = i > 0 ? MIN (lowest[b], share) : share;
      highest[b] = MAX (highest[b], share);
    }
  }

  g_autofree double *coverage = g_new (double, n);
  g_autofree double *dispersion = g_new (double, n);
  for (int b = 0; b < n; b++) {
    gboolean known = sums.shares[b] > 0 && !(bins->gc && isnan (bins->gc[b]));
    coverage[b] = known ? sums.shares[b] : NAN;
    dispersion[b] = known ? trimmed_dispersion (&sums, b, lowest[b], highest[b]) : NAN;
  }
  bin_sums_clear (&sums);

  /* With few controls a variance is so uncertain that the limit has to rise: to 5 of its SDs. */
  double limit = MAX (MOST_DISPERSION, 1 + 5 * sqrt (2.0 / controls->n)) * stats_median (dispersion, n);
  double typical = stats_median (coverage, n);
  for (int b = 0; b < n; b++)
    bins->used[b] = coverage[b] >= LEAST_COVERAGE * typical && coverage[b] <= MOST_COVERAGE * typical &&
                    dispersion[b] <= limit;
}
