#include "screen/combined/noise.h"

#include <math.h>

#include "base/i18n.h"
#include "stats/folds.h"
#include "stats/summary.h"

/* The weight, in samples, of the belief that a chromosome is as noisy as the others. */
#define POOLING 30.0

/* Squared scores are capped, so that one aneuploid sample does not widen the error that should expose it. */
#define LARGEST_SQUARE 10.0

/* About two standard errors of the trimmed mean square, over some 250 blocks and over 22 chromosomes. */
#define BLOCK_THRESHOLD 0.25
#define CHROMOSOME_THRESHOLD 0.9

typedef struct {
  const Grid *grid;
  const Windows *const *samples;
  const int *fold;
  int n, most_factors;
  Levels *held_out;
} Folds;

static gboolean
score_fold (int fold, gpointer data, GError **error)
{
  Folds *folds = data;
  g_autofree const Windows **rest = g_new (const Windows *, folds->n);
  int n_rest = 0;
  for (int i = 0; i < folds->n; i++)
    if (folds->fold[i] != fold)
      rest[n_rest++] = folds->samples[i];
  if (n_rest == folds->n)
    return TRUE;
  Factors factors = factors_fit (folds->grid, rest, n_rest, folds->most_factors);
  for (int i = 0; i < folds->n; i++)
    if (folds->fold[i] == fold)
      folds->held_out[i] = levels_fit (&factors, folds->samples[i]);
  record_clear (RECORD_DESCRIBE (factors_describe), &factors);
  return TRUE;
}

/* The samples' mean counting variance on a chromosome, and their mean squared score given `beyond`. */
static void
observe (const Levels *levels, int n, int chrom, double beyond, double *counting, double *mean_square)
{
  g_autofree double *variances = g_new (double, n), *squares = g_new (double, n);
  for (int i = 0; i < n; i++) {
    variances[i] = levels[i].variance[chrom];
    squares[i] = pow (levels[i].level[chrom], 2) / (variances[i] + beyond);
    squares[i] = squares[i] > LARGEST_SQUARE ? LARGEST_SQUARE : squares[i];
  }
  *counting = stats_mean (variances, n);
  *mean_square = stats_mean (squares, n);
}

static void
calibrate (Noise *noise, const Levels *levels, int n)
{
  *noise = (Noise){ 0 };
  for (int round = 0; round < 8; round++) {
    double counting[N_SCORED], inflation[N_SCORED];
    for (int chrom = 0; chrom < N_SCORED; chrom++) {
      observe (levels, n, chrom, noise->beyond[chrom], &counting[chrom], &inflation[chrom]);
      inflation[chrom] *= 1 + noise->beyond[chrom] / counting[chrom];
    }
    double pooled = stats_mean (inflation, N_AUTOSOMES);
    for (int chrom = 0; chrom < N_SCORED; chrom++)
      noise->beyond[chrom] =
          fmax (counting[chrom] * ((n * inflation[chrom] + POOLING * pooled) / (n + POOLING) - 1), 0);
  }
  g_autofree double *rises = g_new (double, n);
  for (int i = 0; i < n; i++)
    rises[i] = (levels[i].roughness - 1) / levels[i].weight;
  noise->roughness = fmax (stats_median (rises, n), 0);
}

gboolean
noise_fit (Noise *noise, const Grid *grid, const Windows *const *samples, const gint64 *group, int n,
           int most_factors, int seed, Levels *held_out, const Job *job, GError **error)
{
  int n_folds = n > 300 ? 4 : 10;
  g_autofree int *fold = folds_assign (group, NULL, n, n_folds, seed);
  Folds folds = { grid, samples, fold, n, most_factors, held_out };
  if (!job_for_each (job, _ ("Measuring the noise"), n_folds, score_fold, &folds, error))
    return FALSE;
  calibrate (noise, held_out, n);
  return TRUE;
}

void
noise_describe (Record *record, Noise *noise)
{
  record_fixed_doubles (record, "beyond", noise->beyond, N_SCORED);
  record_double (record, "roughness", &noise->roughness);
}

Errors
errors_of (const Noise *noise, const Levels *levels)
{
  double squares[N_AUTOSOMES];
  for (int chrom = 0; chrom < N_AUTOSOMES; chrom++)
    squares[chrom] = pow (levels->level[chrom], 2) / (levels->variance[chrom] + noise->beyond[chrom]);
  double usual = 1 + noise->roughness * levels->weight, blocks = levels->roughness / usual;
  double block_excess = clear_excess (blocks - 1, BLOCK_THRESHOLD);
  double chromosome_excess =
      clear_excess (trimmed_mean_square (squares, N_AUTOSOMES) - 1, CHROMOSOME_THRESHOLD);
  double widening = 1 + fmax (block_excess, chromosome_excess);

  Errors errors = {
    .block_misfit = sqrt (blocks),
    .misfit = sqrt (widening > 1 ? fmax (widening, blocks) : blocks),
    .block_inflation = usual * (1 + block_excess),
  };
  for (int chrom = 0; chrom < N_SCORED; chrom++)
    errors.sd[chrom] = sqrt (widening * (levels->variance[chrom] + noise->beyond[chrom]));
  return errors;
}
