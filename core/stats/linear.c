#include "stats/linear.h"

#include <cblas.h>
#include <lapacke.h>
#include <math.h>

/* A pivot this small against its diagonal is rounding error. */
#define SINGULAR 1e-13
#define BLOCK_ROWS 256

/* LAPACK's column-major upper triangle is our lower one. */
static gboolean
factorise (double *a, int n)
{
  g_autofree double *diagonal = g_new (double, n);
  cblas_dcopy (n, a, n + 1, diagonal, 1);
  if (n < 1 || LAPACKE_dpotrf_work (LAPACK_COL_MAJOR, 'U', n, a, n) != 0)
    return FALSE;
  for (gsize i = 0; i < (gsize) n; i++)
    if (!(a[i * n + i] * a[i * n + i] > SINGULAR * diagonal[i]))
      return FALSE;
  return TRUE;
}

gboolean
spd_solve (double *a, double *b, int n)
{
  return factorise (a, n) && LAPACKE_dpotrs_work (LAPACK_COL_MAJOR, 'U', n, 1, a, n, b, n) == 0;
}

gboolean
spd_invert (double *a, int n, double *log_determinant)
{
  if (!factorise (a, n))
    return FALSE;
  double sum = 0;
  for (gsize i = 0; i < (gsize) n; i++)
    sum += 2 * log (a[i * n + i]);
  if (log_determinant)
    *log_determinant = sum;
  LAPACKE_dpotri_work (LAPACK_COL_MAJOR, 'U', n, a, n);
  for (gsize i = 0; i < (gsize) n; i++)
    for (gsize j = 0; j < i; j++)
      a[j * n + i] = a[i * n + j];
  return TRUE;
}

gboolean
least_squares (const double *x, const double *y, const double *weights, int n, int p, double *beta,
               double *covariance)
{
  g_autofree double *normal = g_new0 (double, (gsize) p *p);
  g_autofree double *block = g_new (double, (gsize) BLOCK_ROWS *p);
  memset (beta, 0, p * sizeof *beta);
  for (int first = 0; first < n; first += BLOCK_ROWS) {
    int rows = 0;
    for (int i = first; i < MIN (n, first + BLOCK_ROWS); i++) {
      if (isnan (y[i]) || (weights && !(weights[i] > 0)))
        continue;
      double root = weights ? sqrt (weights[i]) : 1, *row = block + rows++ * p;
      for (int j = 0; j < p; j++) {
        row[j] = root * x[(gsize) i * p + j];
        beta[j] += row[j] * root * y[i];
      }
    }
    cblas_dsyrk (CblasRowMajor, CblasLower, CblasTrans, p, rows, 1, block, p, 1, normal, p);
  }
  if (covariance)
    memcpy (covariance, normal, sizeof *normal * p * p);
  return spd_solve (normal, beta, p) && (!covariance || spd_invert (covariance, p, NULL));
}
