#include "stats/mixture.h"

#include <math.h>

#include "stats/summary.h"

#define MAX_ROUNDS 500
#define SETTLED 1e-10 /* log likelihood gained per value */

static double
log_part (const Mixture *mixture, int part, double x)
{
  double z = (x - mixture->mean[part]) / mixture->sd[part];
  return log (mixture->weight[part] / (mixture->sd[part] * sqrt (2 * G_PI))) - z * z / 2;
}

double
mixture_density (const Mixture *mixture, double x)
{
  double sum = 0;
  for (int part = 0; part < mixture->n; part++)
    sum += exp (log_part (mixture, part, x));
  return sum;
}

/* One round of EM. Returns the mean log likelihood before it. */
static double
improve (Mixture *mixture, const double *x, int n, double min_sd)
{
  double share[MAX_MIXTURE_PARTS] = { 0 }, sum[MAX_MIXTURE_PARTS] = { 0 }, squares[MAX_MIXTURE_PARTS] = { 0 };
  double log_likelihood = 0;
  int count = 0;
  for (int i = 0; i < n; i++) {
    if (!isfinite (x[i]))
      continue;
    double logs[MAX_MIXTURE_PARTS], top = -INFINITY, total = 0;
    for (int part = 0; part < mixture->n; part++) {
      logs[part] = log_part (mixture, part, x[i]);
      top = MAX (top, logs[part]);
    }
    for (int part = 0; part < mixture->n; part++)
      total += exp (logs[part] - top);
    for (int part = 0; part < mixture->n; part++) {
      double belongs = exp (logs[part] - top) / total, offset = x[i] - mixture->mean[part];
      share[part] += belongs;
      sum[part] += belongs * offset;
      squares[part] += belongs * offset * offset;
    }
    log_likelihood += top + log (total);
    count++;
  }
  for (int part = 0; part < mixture->n; part++) {
    mixture->weight[part] = share[part] < 0.5 ? 0 : share[part] / count;
    if (mixture->weight[part] == 0)
      continue;
    double shift = sum[part] / share[part];
    mixture->mean[part] += shift;
    mixture->sd[part] = MAX (min_sd, sqrt (MAX (0, squares[part] / share[part] - shift * shift)));
  }
  return log_likelihood / count;
}

Mixture
mixture_fit (const double *x, int n, int n_parts, const double *start, double min_sd)
{
  g_return_val_if_fail (n_parts >= 1 && n_parts <= MAX_MIXTURE_PARTS, (Mixture){ 0 });
  double spread = stats_sd (x, n);
  min_sd = MAX (min_sd, 1e-6 * spread);
  if (stats_count (x, n) < 2 * n_parts || !(min_sd > 0))
    return (Mixture){ 0 };
  Mixture mixture = { .n = n_parts };
  for (int part = 0; part < n_parts; part++) {
    mixture.weight[part] = 1.0 / n_parts;
    mixture.mean[part] = start ? start[part] : stats_quantile (x, n, (part + 0.5) / n_parts);
    mixture.sd[part] = MAX (min_sd, spread / (2 * n_parts));
  }
  double before = -INFINITY;
  for (int round = 0; round < MAX_ROUNDS; round++) {
    double now = improve (&mixture, x, n, min_sd);
    if (fabs (now - before) < SETTLED)
      break;
    before = now;
  }
  return mixture;
}

void
mixture_describe (Record *record, Mixture *mixture)
{
  record_int (record, "n", &mixture->n, 0, MAX_MIXTURE_PARTS);
  record_fixed_doubles (record, "weight", mixture->weight, MAX_MIXTURE_PARTS);
  record_fixed_doubles (record, "mean", mixture->mean, MAX_MIXTURE_PARTS);
  record_fixed_doubles (record, "sd", mixture->sd, MAX_MIXTURE_PARTS);
}

TwoMeans
two_means (const double *x, int n)
{
  g_autofree int *order = stats_order (x, n);
  int count = stats_count (x, n);
  double total = stats_sum (x, n), below = 0, best = 0;
  TwoMeans split = { NAN, NAN, NAN, 0, 0 };
  for (int n_low = 1; n_low < count; n_low++) {
    double last = x[order[n_low - 1]], next = x[order[n_low]];
    below += last;
    double low = below / n_low, high = (total - below) / (count - n_low);
    double between = (high - low) * (high - low) * n_low * (count - n_low);
    if (next > last && between > best) {
      best = between;
      split = (TwoMeans){ (last + next) / 2, low, high, n_low, count - n_low };
    }
  }
  return split;
}
