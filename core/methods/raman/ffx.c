#include "methods/raman/ffx.h"

#include <math.h>

#include "stats/summary.h"

#define MIN_MALES 5
#define MIN_SLOPE_Z 4

Line
ffx_fit (const double *ffy, const double *x_ratio, int n)
{
  Line line = line_fit_robust (ffy, x_ratio, n);
  if (stats_count (ffy, n) >= MIN_MALES && line.slope < -MIN_SLOPE_Z * line.slope_sd)
    return line;
  return (Line){ NAN, NAN, NAN, NAN };
}

double
ffx_apply (const Line *line, double x_ratio)
{
  return (x_ratio - line->intercept) / line->slope;
}

double
ffx_sd (const Line *line)
{
  return line->scale / fabs (line->slope);
}
