#include "screen/combined/baseline.h"

#include <math.h>

#include "base/i18n.h"
#include "screen/combined/gc-stand-in.h"
#include "stats/summary.h"

/* Against the typical bin: below is mostly gap or unmappable, and above is a collapsed repeat. */
#define LEAST_COVERAGE 0.25
#define MOST_COVERAGE 2.0

/* A bin that varies this much between women says nothing of a fetus. */
#define MOST_EXTRA_SD 0.3

/* A maternal variant in at least this share of the controls is part of the bin's normal noise. */
#define COMMON_VARIANT 0.03

double
baseline_typical_share (const Baseline *baseline)
{
  int n = grid_autosomal_bins (&baseline->grid);
  g_autofree float *shares = g_new (float, n);
  for (int bin = 0; bin < n; bin++)
    shares[bin] = baseline->share[bin] > 0 ? baseline->share[bin] : NAN;
  return stats_median (shares, n);
}

static void
pool_shares (Baseline *baseline, const float *gc, const float *const *counts, int n)
{
  int n_bins = scored_bins (&baseline->grid);
  for (int i = 0; i < n; i++) {
    float scale = 1 / (n * stats_sum (counts[i], grid_autosomal_bins (&baseline->grid)));
    for (int bin = 0; bin < n_bins; bin++)
      baseline->share[bin] += scale * counts[i][bin];
  }
  double typical = baseline_typical_share (baseline);
  for (int bin = 0; bin < n_bins; bin++) {
    double coverage = baseline->share[bin] / typical;
    if (!(coverage >= LEAST_COVERAGE && coverage <= MOST_COVERAGE) || (gc && isnan (gc[bin])))
      baseline->share[bin] = 0;
  }
}

typedef struct {
  double weight, shift, square;
  int n;
} Moments;

static void
moments_add (Moments *moments, double shift, double weight)
{
  moments->weight += weight;
  moments->shift += weight * shift;
  moments->square += weight * shift * shift;
  moments->n++;
}

typedef struct {
  Baseline *baseline;
  const float *const *counts;
  Coverage **coverages;
  int n;
} Fit;

static gboolean
measure_control (int i, gpointer data, GError **error)
{
  Fit *fit = data;
  fit->coverages[i] = coverage_new (fit->baseline, fit->counts[i]);
  return TRUE;
}

/* One woman's own variant neither moves a bin's share nor counts as its noise. */
static gboolean
refine_chromosome (int chrom, gpointer data, GError **error)
{
  Fit *fit = data;
  Baseline *baseline = fit->baseline;
  int first = baseline->grid.first[chrom], n_bins = baseline->grid.first[chrom + 1] - first;
  g_autofree Moments *all = g_new0 (Moments, n_bins), *plain = g_new0 (Moments, n_bins);
  for (int i = 0; i < fit->n; i++) {
    const Coverage *control = fit->coverages[i];
    double scale = 1 / control->curve.level[chrom];
    for (int bin = first; isfinite (scale) && bin < first + n_bins; bin++) {
      moments_add (&all[bin - first], control->ratio[bin] * scale - 1, control->weight[bin]);
      if (!control->masked[bin])
        moments_add (&plain[bin - first], control->ratio[bin] * scale - 1, control->weight[bin]);
    }
  }
  for (int i = 0; i < n_bins; i++) {
    const Moments *m = all[i].n - plain[i].n >= MAX (2, COMMON_VARIANT * fit->n) ? &all[i] : &plain[i];
    if (m->weight == 0 || m->n < 2) {
      baseline->share[first + i] = 0;
      continue;
    }
    double mean = m->shift / m->weight, chi2 = (m->square - mean * m->shift) / (m->n - 1);
    baseline->share[first + i] *= 1 + mean;
    baseline->extra[first + i] = clear_excess (chi2 - 1, 3.5 * sqrt (2.0 / (m->n - 1))) * m->n / m->weight;
  }
  return TRUE;
}

/* Variable bins side by side are one variant, so they move together: their noise does not average out. */
static void
join_variable_bins (Baseline *baseline)
{
  int n = scored_bins (&baseline->grid);
  for (int start = 0, end; start < n; start = end + 1) {
    for (end = start; end < n && baseline->extra[end] > 0;)
      end++;
    for (int bin = start; bin < end; bin++) {
      if (baseline->extra[bin] > MOST_EXTRA_SD * MOST_EXTRA_SD)
        baseline->share[bin] = 0;
      baseline->extra[bin] *= MIN (end - start, 10);
    }
  }
}

gboolean
baseline_fit (Baseline *baseline, const Grid *grid, const float *gc, const float *const *counts, int n,
              const Job *job, GError **error)
{
  int n_bins = grid_bins (grid);
  record_clear (RECORD_DESCRIBE (baseline_describe), baseline);
  *baseline = (Baseline){ *grid, g_new0 (float, n_bins), g_new0 (float, n_bins), g_new (int, n_bins) };
  for (int bin = 0; bin < n_bins; bin++)
    baseline->gc[bin] = gc_class (gc ? gc[bin] : NAN);
  pool_shares (baseline, gc, counts, n);
  if (!gc)
    gc_stand_in (baseline, counts, n);

  g_autofree Coverage **coverages = g_new0 (Coverage *, n);
  Fit fit = { baseline, counts, coverages, n };
  gboolean done = job_for_each (job, _ ("Learning the baseline"), n, measure_control, &fit, error) &&
                  job_for_each (job, NULL, N_SCORED, refine_chromosome, &fit, error);
  for (int i = 0; i < n; i++)
    g_clear_pointer (&coverages[i], coverage_free);
  join_variable_bins (baseline);
  return done;
}

void
baseline_describe (Record *record, Baseline *baseline)
{
  record_struct (record, "grid", &baseline->grid, grid_describe);
  int n = grid_bins (&baseline->grid);
  record_floats (record, "share", &baseline->share, n);
  record_floats (record, "extra", &baseline->extra, n);
  record_ints (record, "gc", &baseline->gc, n, 0, N_GC_CLASSES - 1);
}
