#include "screen/combined/levels.h"

#include <math.h>

#include "stats/linear.h"
#include "stats/summary.h"

/* The factors' scores, then the intercept. */
#define MAX_TERMS (MAX_FACTORS + 1)

/* A chromosome this far off no longer counts as normal when the others are measured. */
#define ABERRANT_Z 3.5
#define MOST_ABERRANT 10

#define BLOCK_SIZE 10000000

/* One chromosome's normal equations. The intercept's row holds the weighted sums of the loadings. */
typedef struct {
  double matrix[MAX_TERMS][MAX_TERMS], right[MAX_TERMS];
} Equations;

static double
window_weight (const Factors *factors, const Windows *windows, int window)
{
  return windows->weight[window] / (1 + factors->extra[window] * windows->weight[window]);
}

static void
sum_equations (const Factors *factors, const Windows *windows, int chrom, Equations *equations)
{
  int n = factors->n;
  for (int window = factors->grid.first[chrom]; window < factors->grid.first[chrom + 1]; window++) {
    double terms[MAX_TERMS], weight = window_weight (factors, windows, window);
    for (int k = 0; k < n; k++)
      terms[k] = factors->loadings[window * n + k];
    terms[n] = 1;
    for (int i = 0; i <= n; i++) {
      equations->right[i] += weight * terms[i] * (windows->shift[window] - factors->mean[window]);
      for (int j = 0; j <= i; j++)
        equations->matrix[i][j] += weight * terms[i] * terms[j];
    }
  }
}

/* Solves for the terms when each chromosome that is `aberrant` has a level of its own. */
static gboolean
solve (const Equations *equations, int n, const gboolean *aberrant, double *covariance, double *terms)
{
  int size = n + 1;
  double right[MAX_TERMS] = { 0 };
  for (int i = 0; i < size * size; i++)
    covariance[i] = i % (size + 1) == 0 && i / size < n;
  for (int chrom = 0; chrom < N_SCORED; chrom++) {
    const Equations *e = &equations[chrom];
    const double *sums = e->matrix[n];
    double centring = aberrant[chrom] && sums[n] > 0 ? 1 / sums[n] : 0;
    for (int i = 0; i < size; i++) {
      right[i] += e->right[i] - centring * sums[i] * e->right[n];
      for (int j = 0; j <= i; j++)
        covariance[i * size + j] += e->matrix[i][j] - centring * sums[i] * sums[j];
    }
  }
  if (!spd_invert (covariance, size, NULL))
    return FALSE;
  for (int i = 0; i < size; i++) {
    terms[i] = 0;
    for (int j = 0; j < size; j++)
      terms[i] += covariance[i * size + j] * right[j];
  }
  return TRUE;
}

/* The level that a chromosome gets when it is given one of its own. For one that helped to fit the terms,
 * that is its residual over one less its leverage. */
static void
measure (const Equations *e, int n, gboolean aberrant, const double *covariance, const double *terms,
         double *level, double *variance)
{
  const double *sums = e->matrix[n];
  double weight = sums[n], residual = e->right[n], spread = 0;
  for (int i = 0; i <= n; i++) {
    residual -= sums[i] * terms[i];
    for (int j = 0; j <= n; j++)
      spread += sums[i] * covariance[i * (n + 1) + j] * sums[j];
  }
  double information = aberrant ? weight * weight / (weight + spread) : weight - spread;
  *variance = information > 0 ? 1 / information : NAN;
  *level = information > 0 ? residual / (aberrant ? weight : information) : NAN;
}

double
trimmed_mean_square (double *squares, int n)
{
  /* The mean of chi-squared with one degree of freedom, below its 80% point. */
  const double kept = 0.8, kept_mean = 0.4377;
  int known = 0, n_kept = 0;
  for (int i = 0; i < n; i++)
    if (!isnan (squares[i]))
      squares[known++] = squares[i];
  double limit = known ? stats_quantile_in_place (squares, known, kept) : NAN, sum = 0;
  for (int i = 0; i < known; i++) {
    sum += squares[i] <= limit ? squares[i] : 0;
    n_kept += squares[i] <= limit;
  }
  return sum / n_kept / kept_mean;
}

/* Compares each block with the next but one, so that a real gain or loss only shows at its ends. */
static double
roughness_of (const Factors *factors, const Windows *windows, const double *scores)
{
  const Grid *grid = &factors->grid;
  Grid blocks = grid_coarsen (grid, BLOCK_SIZE);
  int n = grid_autosomal_bins (&blocks);
  g_autofree double *sums = g_new0 (double, n), *weights = g_new0 (double, n), *squares = g_new (double, n);
  int n_squares = 0;
  for (int chrom = 0; chrom < N_AUTOSOMES; chrom++) {
    for (int window = grid->first[chrom]; window < grid->first[chrom + 1]; window++) {
      int block = coarse_bin (grid, chrom, window, &blocks);
      double weight = window_weight (factors, windows, window);
      sums[block] += weight * (windows->shift[window] - factors_predict (factors, window, scores));
      weights[block] += weight;
    }
    for (int a = blocks.first[chrom], b = a + 2; b < blocks.first[chrom + 1]; a++, b++)
      if (weights[a] > 0 && weights[b] > 0)
        squares[n_squares++] =
            pow (sums[a] / weights[a] - sums[b] / weights[b], 2) / (1 / weights[a] + 1 / weights[b]);
  }
  return trimmed_mean_square (squares, n_squares);
}

Levels
levels_fit (const Factors *factors, const Windows *windows)
{
  int n = factors->n;
  g_autofree Equations *equations = g_new0 (Equations, N_SCORED);
  Levels levels = { 0 };
  for (int chrom = 0; chrom < N_SCORED; chrom++) {
    sum_equations (factors, windows, chrom, &equations[chrom]);
    levels.weight += chrom < N_AUTOSOMES ? equations[chrom].matrix[n][n] : 0;
    levels.level[chrom] = levels.variance[chrom] = NAN;
  }

  gboolean aberrant[N_SCORED] = { [CHROM_X] = TRUE };
  double covariance[MAX_TERMS * MAX_TERMS], terms[MAX_TERMS] = { 0 };
  for (int round = 0; round <= MOST_ABERRANT && solve (equations, n, aberrant, covariance, terms); round++) {
    int worst = -1;
    double worst_z = ABERRANT_Z;
    for (int chrom = 0; chrom < N_SCORED; chrom++) {
      measure (&equations[chrom], n, aberrant[chrom], covariance, terms, &levels.level[chrom],
               &levels.variance[chrom]);
      double z = fabs (levels.level[chrom]) / sqrt (levels.variance[chrom]);
      if (!aberrant[chrom] && z > worst_z) {
        worst = chrom;
        worst_z = z;
      }
    }
    if (worst < 0)
      break;
    aberrant[worst] = TRUE;
  }
  memcpy (levels.scores, terms, n * sizeof (double));
  levels.intercept = terms[n];
  levels.roughness = roughness_of (factors, windows, levels.scores);
  return levels;
}
