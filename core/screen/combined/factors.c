#include "screen/combined/factors.h"

#include <math.h>

#include "stats/pca.h"

/* The samples as rows in which counting noise has a variance of at most 1, so that no shallow sample leads.
 */
typedef struct {
  int n, p;
  float *rows;
  float *scale;  /* the square root of each window's mean weight */
  double *noise; /* the counting variance in each column, summed over the rows */
} Standardised;

static Standardised
standardise (const Windows *const *samples, int n, int p, float *mean)
{
  Standardised x = { n, p, g_new (float, (gsize) n *p), g_new0 (float, p), g_new0 (double, p) };
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < p; j++) {
      x.scale[j] += samples[i]->weight[j];
      mean[j] += samples[i]->weight[j] * samples[i]->shift[j];
    }
  }
  for (int j = 0; j < p; j++) {
    mean[j] = x.scale[j] > 0 ? mean[j] / x.scale[j] : 0;
    x.scale[j] = sqrtf (x.scale[j] / n);
  }
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < p; j++) {
      float weight = samples[i]->weight[j], capped = MIN (weight, x.scale[j] * x.scale[j]);
      x.rows[(gsize) i * p + j] = (samples[i]->shift[j] - mean[j]) * sqrtf (capped);
      x.noise[j] += weight > 0 ? capped / weight : 0;
    }
  }
  return x;
}

/* How much of a sample component's variance is real and points its way, by the spiked covariance model
 * (Paul 2007), in units of the noise. `aspect` is columns over rows. 0 for a component that noise explains.
 */
static double
real_variance (double eigenvalue, double aspect)
{
  double edge = (1 + sqrt (aspect)) * (1 + sqrt (aspect));
  if (!(eigenvalue > 1.1 * edge))
    return 0;
  double half = (eigenvalue - 1 - aspect) / 2, spike = half + sqrt (half * half - aspect);
  return spike * (1 - aspect / (spike * spike)) / (1 + aspect / spike);
}

static void
choose_loadings (Factors *factors, const Standardised *x, const Pca *pca)
{
  double noise = 0, sizes[MAX_FACTORS];
  int columns = 0;
  for (int j = 0; j < x->p; j++) {
    noise += x->noise[j] / x->n;
    columns += x->scale[j] > 0;
  }
  noise /= columns;
  for (int k = 0; pca && k < pca->k; k++) {
    sizes[k] = sqrt (noise * real_variance (pca->sd[k] * pca->sd[k] / noise, (double) columns / (x->n - 1)));
    factors->n += sizes[k] > 0;
  }
  factors->loadings = g_new (float, (gsize) x->p * factors->n);
  for (int j = 0; j < x->p; j++)
    for (int k = 0; k < factors->n; k++)
      factors->loadings[j * factors->n + k] =
          x->scale[j] > 0 ? sizes[k] * pca->components[(gsize) k * x->p + j] / x->scale[j] : 0;
}

static void
find_extra (Factors *factors, const Standardised *x, const Pca *pca)
{
  g_autofree double *squares = g_new0 (double, x->p);
  for (int i = 0; i < x->n; i++)
    for (int j = 0; j < x->p; j++)
      squares[j] += x->rows[(gsize) i * x->p + j] * x->rows[(gsize) i * x->p + j];
  int freedom = x->n - 1 - factors->n;
  for (int j = 0; j < x->p; j++) {
    for (int k = 0; k < factors->n; k++)
      squares[j] -= (x->n - 1) * pow (pca->sd[k] * pca->components[(gsize) k * x->p + j], 2);
    /* Noise that all windows share is left to the calibration, however many samples prove it. */
    double threshold = fmax (3.5 * sqrt (2.0 / freedom), 0.4);
    if (x->scale[j] > 0)
      factors->extra[j] = clear_excess (squares[j] / x->noise[j] * x->n / freedom - 1, threshold) /
                          (x->scale[j] * x->scale[j]);
  }
}

Factors
factors_fit (const Grid *grid, const Windows *const *samples, int n, int most)
{
  int p = scored_bins (grid);
  Factors factors = { .grid = *grid, .mean = g_new0 (float, p), .extra = g_new0 (float, p) };
  Standardised x = standardise (samples, n, p, factors.mean);
  most = MIN (most, n / 3);
  g_autoptr (Pca) pca = most > 0 ? pca_fit (x.rows, n, p, most) : NULL;
  choose_loadings (&factors, &x, pca);
  find_extra (&factors, &x, pca);
  g_free (x.rows);
  g_free (x.scale);
  g_free (x.noise);
  return factors;
}

double
factors_predict (const Factors *factors, int window, const double *scores)
{
  double shift = factors->mean[window];
  for (int k = 0; k < factors->n; k++)
    shift += factors->loadings[window * factors->n + k] * scores[k];
  return shift;
}

void
factors_describe (Record *record, Factors *factors)
{
  record_struct (record, "grid", &factors->grid, grid_describe);
  record_int (record, "n", &factors->n, 0, MAX_FACTORS);
  gsize p = scored_bins (&factors->grid);
  record_floats (record, "mean", &factors->mean, p);
  record_floats (record, "loadings", &factors->loadings, p * factors->n);
  record_floats (record, "extra", &factors->extra, p);
}
