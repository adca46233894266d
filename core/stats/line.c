#include "stats/line.h"

#include <math.h>

#include "stats/summary.h"

#define HUBER_K 1.345
#define MAX_ROUNDS 50
#define SETTLED 1e-6

Line
line_fit (const double *x, const double *y, const double *weights, int n)
{
  double total = 0, mean_x = 0, mean_y = 0, xx = 0, xy = 0, yy = 0;
  int count = 0;
  for (int i = 0; i < n; i++) {
    double weight = weights ? weights[i] : 1, dx = x[i] - mean_x, dy = y[i] - mean_y;
    if (isnan (dx + dy) || !(weight > 0))
      continue;
    count++;
    total += weight;
    mean_x += dx * (weight / total);
    mean_y += dy * (weight / total);
    xx += weight * dx * (x[i] - mean_x);
    xy += weight * dx * (y[i] - mean_y);
    yy += weight * dy * (y[i] - mean_y);
  }
  if (!(xx > 0))
    return (Line){ NAN, NAN, NAN, NAN };
  double slope = xy / xx, scale = count > 2 ? sqrt (MAX (0, yy - slope * xy) / (count - 2)) : NAN;
  return (Line){ mean_y - slope * mean_x, slope, scale, scale / sqrt (xx) };
}

Line
line_fit_robust (const double *x, const double *y, int n)
{
  g_autofree double *distance = g_new (double, n);
  g_autofree double *weights = g_new (double, n);
  Line line = line_fit (x, y, NULL, n);
  for (int round = 0; round < MAX_ROUNDS && !isnan (line.scale); round++) {
    for (int i = 0; i < n; i++)
      distance[i] = fabs (y[i] - line.intercept - line.slope * x[i]);
    double scale = stats_median (distance, n) / 0.6745;
    if (scale == 0)
      return (Line){ line.intercept, line.slope, 0, 0 };
    for (int i = 0; i < n; i++)
      weights[i] = MIN (1, HUBER_K * scale / distance[i]);
    Line next = line_fit (x, y, weights, n);
    double moved =
        fabs (next.slope - line.slope) / next.slope_sd + fabs (next.intercept - line.intercept) / scale;
    line =
        (Line){ next.intercept, next.slope, scale, next.scale > 0 ? next.slope_sd * scale / next.scale : 0 };
    if (moved < SETTLED)
      break;
  }
  return line;
}

void
line_describe (Record *record, Line *line)
{
  record_double (record, "intercept", &line->intercept);
  record_double (record, "slope", &line->slope);
  record_double (record, "scale", &line->scale);
  record_double (record, "slope_sd", &line->slope_sd);
}
