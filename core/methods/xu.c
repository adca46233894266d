#include "methods/xu.h"

#include <math.h>

#include "methods/maternal-cnv.h"
#include "methods/variation.h"
#include "stats/summary.h"

/* A bin's noise beyond counting, as a CV: what limits wide bins. */
#define BIN_CV 0.02F

/* A variant that fills only part of a bin escapes the HMM, so a bin this many SD out is dropped too. */
#define OUTLYING_SDS 5

/* Returns each bin's share of the corrected reads. */
static float *
correct (const Bins *bins, const Counts *counts, double *reads)
{
  double sums[N_AUTOSOMES];
  float *shares = bins_take (bins, counts->total);
  bins_divide_by_curve (bins, shares, FALSE);
  *reads = bins_sum_chroms (bins, shares, sums);
  float scale = *reads > 0 ? 1 / *reads : 0;
  for (int b = 0; b < bins->n; b++)
    shares[b] *= scale;
  return shares;
}

typedef struct {
  double observed, expected;
} Tally;

/* Sums one chromosome's bins outside the mother's variants. */
static Tally
tally_chrom (const float *observed, const float *expected, int n, int bin_size, float reads)
{
  g_autofree float *ratios = g_new (float, n);
  g_autofree float *weights = g_new (float, n);
  g_autofree guint8 *states = g_new (guint8, n);
  for (int b = 0; b < n; b++)
    ratios[b] = expected[b] > 0 ? observed[b] / expected[b] : NAN;
  float median = stats_median (ratios, n);
  for (int b = 0; b < n; b++) {
    float count = expected[b] * reads * median;
    ratios[b] = median > 0 ? ratios[b] / median : NAN;
    weights[b] = count / (1 + count * BIN_CV * BIN_CV);
  }
  maternal_cnv_states (ratios, weights, n, bin_size, states);
  Tally tally = { 0 };
  for (int b = 0; b < n; b++)
    if (states[b] == MATERNAL_NORMAL &&
        (ratios[b] - 1) * (ratios[b] - 1) * weights[b] < OUTLYING_SDS * OUTLYING_SDS) {
      tally.observed += observed[b];
      tally.expected += expected[b];
    }
  return tally;
}

/* Each chromosome is set against the others without 13, 18 and 21, so that a trisomy does not dilute itself.
 */
static void
measure (const Grid *grid, const float *observed, const float *expected, double reads, double *dosages)
{
  Tally tallies[N_AUTOSOMES];
  for (int c = 0; c < N_AUTOSOMES; c++) {
    int first = grid->first[c];
    tallies[c] =
        tally_chrom (observed + first, expected + first, grid->first[c + 1] - first, grid->bin_size, reads);
  }
  for (int c = 0; c < N_AUTOSOMES; c++) {
    Tally rest = { 0 };
    for (int other = 0; other < N_AUTOSOMES; other++)
      if (other != c && chrom_common_index (other) < 0) {
        rest.observed += tallies[other].observed;
        rest.expected += tallies[other].expected;
      }
    dosages[c] = tallies[c].expected > 0 && rest.observed > 0
                     ? 2 * tallies[c].observed / tallies[c].expected * rest.expected / rest.observed
                     : NAN;
  }
}

void
xu_apply (const Xu *xu, const Counts *counts, double dosages[N_AUTOSOMES])
{
  g_autoptr (Counts) moved = counts_for_method (counts, &xu->bins.grid, FALSE);
  if (!moved) /* no reads, so no dosages */
    moved = counts_new (&xu->bins.grid);
  double reads;
  g_autofree float *shares = correct (&xu->bins, moved, &reads);
  measure (&xu->bins.grid, shares, xu->share, reads, dosages);
  for (int c = 0; c < N_AUTOSOMES; c++)
    dosages[c] -= xu->mean[c];
}

typedef struct {
  const Xu *xu;
  const Controls *controls;
  float **shares;
  double *reads;
  double *dosages; /* autosomes × controls */
} Fit;

static gboolean
correct_control (int control, gpointer data, GError **error)
{
  Fit *fit = data;
  fit->shares[control] = correct (&fit->xu->bins, fit->controls->counts[control], &fit->reads[control]);
  return TRUE;
}

static gboolean
measure_against_others (int control, gpointer data, GError **error)
{
  Fit *fit = data;
  const Bins *bins = &fit->xu->bins;
  int n = fit->controls->n;
  g_autofree float *others = g_new (float, bins->n);
  for (int b = 0; b < bins->n; b++)
    others[b] = (n * fit->xu->share[b] - fit->shares[control][b]) / MAX (n - 1, 1);
  double dosages[N_AUTOSOMES];
  measure (&bins->grid, fit->shares[control], others, fit->reads[control], dosages);
  for (int c = 0; c < N_AUTOSOMES; c++)
    fit->dosages[c * n + control] = dosages[c];
  return TRUE;
}

Xu *
xu_fit (const Controls *controls, const GcTrack *gc, const Job *job, GError **error)
{
  int n = controls->n;
  g_autoptr (Xu) xu = g_new0 (Xu, 1);
  bins_init (&xu->bins, &controls->counts[0]->grid, gc);
  bins_drop_variable (&xu->bins, controls);
  xu->share = g_new0 (float, xu->bins.n);

  g_autofree float **shares = g_new0 (float *, n);
  g_autofree double *reads = g_new (double, n);
  g_autofree double *dosages = g_new (double, N_AUTOSOMES *n);
  Fit fit = { xu, controls, shares, reads, dosages };
  gboolean ok = job_for_each (job, NULL, n, correct_control, &fit, error);
  for (int i = 0; ok && i < n; i++)
    for (int b = 0; b < xu->bins.n; b++)
      xu->share[b] += shares[i][b] / n;
  ok = ok && job_for_each (job, NULL, n, measure_against_others, &fit, error);
  for (int c = 0; ok && c < N_AUTOSOMES; c++) {
    xu->mean[c] = stats_mean (&dosages[c * n], n);
    xu->sd[c] = stats_sd (&dosages[c * n], n);
  }
  for (int i = 0; i < n; i++)
    g_free (shares[i]);
  return ok ? g_steal_pointer (&xu) : NULL;
}

void
xu_describe (Record *record, Xu *xu)
{
  record_struct (record, "bins", &xu->bins, bins_describe);
  record_floats (record, "share", &xu->share, xu->bins.n);
  record_fixed_doubles (record, "mean", xu->mean, N_AUTOSOMES);
  record_fixed_doubles (record, "sd", xu->sd, N_AUTOSOMES);
}

void
xu_free (Xu *xu)
{
  record_free (RECORD_DESCRIBE (xu_describe), xu);
}
