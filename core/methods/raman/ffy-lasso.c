#include "methods/raman/ffy.h"

#include <cblas.h>
#include <math.h>

#include "base/i18n.h"
#include "stats/folds.h"
#include "stats/lasso.h"
#include "stats/summary.h"

#define LAMBDA 1e-4
#define N_FOLDS 10
#define N_STEPS 10 /* down to LAMBDA: each solution is the next one's start */
#define MAX_BINS 1000000

typedef struct {
  const FfyData *data;
  const int *folds;
  double *held_out;
  FfyLasso *whole;
} Training;

static FfyLasso *
fit_lasso (const FfyData *data, const double *target)
{
  double lambdas[N_STEPS], first = MAX (LAMBDA, stats_sd (target, data->n));
  for (int step = 0; step < N_STEPS; step++)
    lambdas[step] = first * pow (LAMBDA / first, (step + 1.0) / N_STEPS);
  g_autofree double *path = lasso_path (data->bins, target, data->n, data->n_bins, 1, lambdas, N_STEPS);
  const double *last = path + (gsize) (N_STEPS - 1) * (data->n_bins + 1);
  FfyLasso *lasso = g_new (FfyLasso, 1);
  *lasso = (FfyLasso){ data->n_bins, last[0], g_new (float, data->n_bins) };
  for (int bin = 0; bin < data->n_bins; bin++)
    lasso->beta[bin] = (float) last[1 + bin];
  return lasso;
}

/* Fold N_FOLDS holds nothing out. */
static gboolean
fit_fold (int fold, gpointer user_data, GError **error)
{
  Training *training = user_data;
  const FfyData *data = training->data;
  g_autofree double *target = g_new (double, data->n);
  for (int i = 0; i < data->n; i++)
    target[i] = training->folds[i] == fold ? NAN : data->prior[i];
  g_autoptr (FfyLasso) lasso = fit_lasso (data, target);
  for (int i = 0; i < data->n; i++)
    if (training->folds[i] == fold)
      training->held_out[i] = ffy_lasso_apply (lasso, data->bins + (gsize) i * data->n_bins);
  if (fold == N_FOLDS)
    training->whole = g_steal_pointer (&lasso);
  return TRUE;
}

static double
error_in_sex (const FfyData *data, const double *held_out, gboolean male)
{
  g_autofree double *squares = g_new (double, data->n);
  for (int i = 0; i < data->n; i++)
    squares[i] = (data->prior[i] != 0) == male ? pow (held_out[i] - data->prior[i], 2) : NAN;
  return sqrt (stats_mean (squares, data->n));
}

gboolean
ffy_lasso_fit (const FfyData *data, const Job *job, FfyLasso **lasso, double *held_out, GError **error)
{
  g_autofree gboolean *male = g_new (gboolean, data->n);
  int n_males = 0, n_females = 0;
  for (int i = 0; i < data->n; i++) {
    male[i] = data->prior[i] > 0;
    n_males += male[i];
    n_females += data->prior[i] == 0;
    held_out[i] = NAN;
  }
  *lasso = NULL;
  if (MIN (n_males, n_females) < FFY_LASSO_MIN_PER_SEX || data->n_bins < 1)
    return TRUE;

  g_autofree int *folds = folds_assign (data->group, male, data->n, N_FOLDS, data->seed);
  Training training = { data, folds, held_out };
  if (!job_for_each (job, _ ("Weighting chromosome Y"), N_FOLDS + 1, fit_fold, &training, error)) {
    ffy_lasso_free (training.whole);
    return FALSE;
  }
  *lasso = training.whole;
  (*lasso)->female_sd = error_in_sex (data, held_out, FALSE);
  (*lasso)->male_sd = error_in_sex (data, held_out, TRUE);
  return TRUE;
}

double
ffy_lasso_apply (const FfyLasso *lasso, const float *bins)
{
  return lasso->intercept + cblas_dsdot (lasso->n_bins, lasso->beta, 1, bins, 1);
}

void
ffy_lasso_describe (Record *record, FfyLasso *lasso)
{
  record_int (record, "n_bins", &lasso->n_bins, 0, MAX_BINS);
  record_double (record, "intercept", &lasso->intercept);
  record_floats (record, "beta", &lasso->beta, lasso->n_bins);
  record_double (record, "female_sd", &lasso->female_sd);
  record_double (record, "male_sd", &lasso->male_sd);
}

void
ffy_lasso_free (FfyLasso *lasso)
{
  record_free (RECORD_DESCRIBE (ffy_lasso_describe), lasso);
}
