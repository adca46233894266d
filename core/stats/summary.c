#include "stats/summary.h"

#include <math.h>

#define MAD_TO_SD 1.4826

static inline double
at (Numbers x, int i)
{
  return x.is_float ? ((const float *) x.values)[i] : ((const double *) x.values)[i];
}

/* A copy without the NANs; `n` becomes its length. */
static double *
known_values (Numbers x, int *n)
{
  double *known = g_new (double, *n);
  int count = 0;
  for (int i = 0; i < *n; i++) {
    known[count] = at (x, i);
    count += !isnan (known[count]);
  }
  *n = count;
  return known;
}

int
numbers_count (Numbers x, int n)
{
  int count = 0;
  for (int i = 0; i < n; i++)
    count += !isnan (at (x, i));
  return count;
}

double
numbers_sum (Numbers x, int n)
{
  double sum = 0;
  for (int i = 0; i < n; i++)
    if (!isnan (at (x, i)))
      sum += at (x, i);
  return sum;
}

double
numbers_mean (Numbers x, int n)
{
  int count = numbers_count (x, n);
  return count ? numbers_sum (x, n) / count : NAN;
}

double
numbers_sd (Numbers x, int n)
{
  double mean = numbers_mean (x, n), squares = 0;
  int count = 0;
  for (int i = 0; i < n; i++) {
    if (isnan (at (x, i)))
      continue;
    squares += (at (x, i) - mean) * (at (x, i) - mean);
    count++;
  }
  return count > 1 ? sqrt (squares / (count - 1)) : NAN;
}

/* Moves the values under `limit` to the front, without a branch to mispredict, and returns their number. */
static int
partition (double *x, int n, double limit)
{
  int below = 0;
  for (int i = 0; i < n; i++) {
    double value = x[i];
    x[i] = x[below];
    x[below] = value;
    below += value < limit;
  }
  return below;
}

/* Puts the value of rank `k` at x[k], with none smaller after it. */
static void
select_rank (double *x, int n, int k)
{
  for (guint32 draw = 1; n > 1;) {
    double three[3];
    for (int i = 0; i < 3; i++) {
      draw = draw * 1664525 + 1013904223;
      three[i] = x[(guint64) draw * n >> 32];
    }
    double pivot = MAX (MIN (three[0], three[1]), MIN (MAX (three[0], three[1]), three[2]));
    int cut = partition (x, n, pivot);
    if (cut == 0) {
      cut = isfinite (pivot) || pivot < 0 ? partition (x, n, nextafter (pivot, INFINITY)) : n;
      if (k < cut)
        return;
    }
    if (k < cut) {
      n = cut;
    } else {
      x += cut;
      n -= cut;
      k -= cut;
    }
  }
}

double
stats_quantile_in_place (double *x, int n, double p)
{
  if (n < 1)
    return NAN;
  double position = (n - 1) * CLAMP (p, 0, 1);
  int k = (int) position;
  select_rank (x, n, k);
  if (position == k)
    return x[k];
  double next = INFINITY;
  for (int i = k + 1; i < n; i++)
    next = MIN (next, x[i]);
  return next == x[k] ? next : (k + 1 - position) * x[k] + (position - k) * next;
}

double
numbers_quantile (Numbers x, int n, double p)
{
  g_autofree double *known = known_values (x, &n);
  return stats_quantile_in_place (known, n, p);
}

double
numbers_mad (Numbers x, int n)
{
  g_autofree double *known = known_values (x, &n);
  double median = stats_quantile_in_place (known, n, 0.5);
  if (!isfinite (median))
    return NAN;
  for (int i = 0; i < n; i++)
    known[i] = fabs (known[i] - median);
  return MAD_TO_SD * stats_quantile_in_place (known, n, 0.5);
}

double
numbers_correlation (Numbers x, Numbers y, int n)
{
  double mean_x = 0, mean_y = 0, xx = 0, yy = 0, xy = 0;
  for (int i = 0, count = 0; i < n; i++) {
    double dx = at (x, i) - mean_x, dy = at (y, i) - mean_y;
    if (isnan (dx + dy))
      continue;
    count++;
    mean_x += dx / count;
    mean_y += dy / count;
    xx += dx * (at (x, i) - mean_x);
    yy += dy * (at (y, i) - mean_y);
    xy += dx * (at (y, i) - mean_y);
  }
  return xx > 0 && yy > 0 ? CLAMP (xy / sqrt (xx * yy), -1, 1) : NAN;
}

double
numbers_mean_error (Numbers x, Numbers y, int n)
{
  g_autofree double *errors = g_new (double, n);
  for (int i = 0; i < n; i++)
    errors[i] = fabs (at (x, i) - at (y, i));
  return stats_mean (errors, n);
}

static int
compare_at (gconstpointer a, gconstpointer b, gpointer numbers)
{
  double first = at (*(Numbers *) numbers, *(const int *) a),
         second = at (*(Numbers *) numbers, *(const int *) b);
  if (isnan (first) || isnan (second))
    return !isnan (second) - !isnan (first);
  return (first > second) - (first < second);
}

int *
numbers_order (Numbers x, int n)
{
  int *order = g_new (int, n);
  for (int i = 0; i < n; i++)
    order[i] = i;
  g_qsort_with_data (order, n, sizeof *order, compare_at, &x);
  return order;
}
