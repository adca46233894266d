#include "methods/raman/densities.h"

#include <math.h>

#include "stats/summary.h"

#define MAX_FFX 0.4
#define OUTLIER_SD 3
#define MIN_SAMPLES 10
#define MIN_RATIO_SD 0.02
#define MAX_RATIO 3 /* beyond this, the divisor is noise around 0 */

double
twin_ratio (double ffy, double preface)
{
  return preface > 0 ? ffy / preface : NAN;
}

int
twin_males (double ratio)
{
  return isnan (ratio) ? -1 : (ratio > 0.25) + (ratio > 0.75);
}

double
density1 (double ffy, double ffx, double preface)
{
  return twin_ratio ((ffy + ffx) / 2, preface);
}

double
density2 (double ffy, double ffx)
{
  return ffy - ffx;
}

/* Female, mixed and male. */
static Mixture
fit_sexes (double *ratios, int n)
{
  for (int i = 0; i < n; i++)
    if (fabs (ratios[i]) > MAX_RATIO)
      ratios[i] = NAN;
  if (stats_count (ratios, n) < MIN_SAMPLES)
    return (Mixture){ 0 };
  return mixture_fit (ratios, n, 3, (double[]){ 0, 0.5, 1 }, MIN_RATIO_SD);
}

Densities
densities_fit (const double *ffy, const double *ffx, const double *preface, const gboolean *twins, int n)
{
  g_autofree double *ratio = g_new (double, n);
  g_autofree double *first = g_new (double, n);
  g_autofree double *second = g_new (double, n);
  for (int i = 0; i < n; i++) {
    double x = fabs (ffx[i]) <= MAX_FFX ? ffx[i] : NAN;
    ratio[i] = twins[i] ? twin_ratio (ffy[i], preface[i]) : NAN;
    first[i] = density1 (ffy[i], x, preface[i]);
    second[i] = density2 (ffy[i], x);
  }
  Densities densities = { fit_sexes (ratio, n), fit_sexes (first, n) };

  /* The median and the MAD, so that the outliers sought do not widen the curve that is to find them. */
  double sd = stats_mad (second, n);
  if (stats_count (second, n) >= MIN_SAMPLES && sd > 0)
    densities.density2 = (Mixture){ 1, { 1 }, { stats_median (second, n) }, { sd } };
  return densities;
}

gboolean
densities_outlier (const Densities *densities, double ffy, double ffx)
{
  const Mixture *curve = &densities->density2;
  return curve->n > 0 && fabs (density2 (ffy, ffx) - curve->mean[0]) > OUTLIER_SD * curve->sd[0];
}
