#include "methods/bins.h"

#include <math.h>

#include "stats/summary.h"

#define LOESS_SPAN 0.75
#define LOESS_DEGREE 2
#define GC_GROUPS 1000

/* A fit's time goes with the number of distinct values, so GC is rounded to a twentieth of a percent. */
#define LOESS_STEPS 2000

static Loess *
prepare_loess (const Bins *bins)
{
  g_autofree float *rounded = g_new (float, bins->n);
  for (int b = 0; b < bins->n; b++)
    rounded[b] = rintf (bins->gc[b] * LOESS_STEPS) / LOESS_STEPS;
  return loess_new (rounded, bins->n, LOESS_SPAN, LOESS_DEGREE);
}

void
bins_init (Bins *bins, const Grid *grid, const GcTrack *gc)
{
  int n = grid_autosomal_bins (grid);
  *bins = (Bins){ .grid = *grid, .n = n, .used = g_new (gint16, n) };
  for (int b = 0; b < n; b++)
    bins->used[b] = 1;
  if (gc) {
    bins->gc = gc_track_on (gc, grid);
    bins->loess = prepare_loess (bins);
  }
}

void
bins_describe (Record *record, Bins *bins)
{
  gboolean has_gc = bins->gc != NULL;
  record_struct (record, "grid", &bins->grid, grid_describe);
  bins->n = grid_autosomal_bins (&bins->grid);
  record_shorts (record, "used", &bins->used, bins->n);
  record_bool (record, "has_gc", &has_gc);
  if (has_gc)
    record_floats (record, "gc", &bins->gc, bins->n);
  if (!bins->gc)
    g_clear_pointer (&bins->loess, loess_free);
  else if (record_is_loading (record))
    bins->loess = prepare_loess (bins);
}

Counts *
counts_for_method (const Counts *counts, const Grid *grid, gboolean strands)
{
  if (counts->grid.bin_size > grid->bin_size)
    return NULL;
  Counts bare = { .grid = counts->grid, .total = counts->total, .forward = strands ? counts->forward : NULL };
  return counts_on (&bare, grid);
}

float *
bins_take (const Bins *bins, const float *counts)
{
  float *taken = g_new (float, bins->n);
  for (int b = 0; b < bins->n; b++)
    taken[b] = bins->used[b] ? counts[b] : 0;
  return taken;
}

static inline gboolean
is_corrected (const Bins *bins, const float *counts, int bin)
{
  return counts[bin] > 0 && bins->gc[bin] >= 0 && bins->gc[bin] <= 1;
}

/* The margin keeps 40.4% out of the group below, although its float is a little less. */
static inline int
gc_group (float gc)
{
  return (int) ((double) gc * GC_GROUPS + 5e-5);
}

void
bins_correct_by_group (const Bins *bins, float *counts)
{
  if (!bins->gc)
    return;
  double sums[GC_GROUPS + 1] = { 0 }, sizes[GC_GROUPS + 1] = { 0 }, weights[GC_GROUPS + 1];
  for (int b = 0; b < bins->n; b++)
    if (is_corrected (bins, counts, b)) {
      int group = gc_group (bins->gc[b]);
      sums[group] += counts[b];
      sizes[group]++;
    }
  double mean = stats_sum (sums, GC_GROUPS + 1) / stats_sum (sizes, GC_GROUPS + 1);
  for (int group = 0; group <= GC_GROUPS; group++)
    weights[group] = sizes[group] > 0 ? mean * sizes[group] / sums[group] : 0;
  for (int b = 0; b < bins->n; b++)
    if (is_corrected (bins, counts, b))
      counts[b] *= weights[gc_group (bins->gc[b])];
}

/* The counts that a curve is fitted to, with NAN for the others. */
static float *
curve_points (const Bins *bins, const float *counts, double *mean)
{
  float *points = g_new (float, bins->n);
  double sum = 0;
  int n = 0;
  for (int b = 0; b < bins->n; b++) {
    points[b] = NAN;
    if (is_corrected (bins, counts, b)) {
      sum += points[b] = counts[b];
      n++;
    }
  }
  *mean = n > 0 ? sum / n : NAN;
  return points;
}

void
bins_divide_by_curve (const Bins *bins, float *counts, gboolean to_median)
{
  if (!bins->gc)
    return;
  double mean;
  g_autofree float *curve = curve_points (bins, counts, &mean);
  float target = to_median ? stats_median (curve, bins->n) : mean;
  /* A parabola can dive through zero at the few bins of extreme GC. */
  float lowest = 0.1 * mean;
  loess_fit (bins->loess, curve, NULL, curve);
  for (int b = 0; b < bins->n; b++)
    if (!isnan (curve[b]))
      counts[b] *= target / MAX (curve[b], lowest);
}

void
bins_subtract_curve (const Bins *bins, float *counts)
{
  if (!bins->gc)
    return;
  double mean;
  g_autofree float *curve = curve_points (bins, counts, &mean);
  loess_fit (bins->loess, curve, NULL, curve);
  for (int b = 0; b < bins->n; b++)
    if (counts[b] > 0 && !isnan (curve[b]))
      counts[b] -= curve[b] - (float) mean;
}

double
bins_sum_chroms (const Bins *bins, const float *counts, double sums[N_AUTOSOMES])
{
  double total = 0;
  for (int c = 0; c < N_AUTOSOMES; c++) {
    double sum = 0;
    for (int b = bins->grid.first[c]; b < bins->grid.first[c + 1]; b++)
      sum += counts[b];
    total += sums[c] = sum;
  }
  return total;
}
