#include "stats/gram.h"

#include <cblas.h>
#include <lapacke.h>
#include <math.h>

#include "stats/rng.h"
#include "stats/summary.h"

#define BLOCK_COLUMNS 512
#define CHECK_EVERY 16
#define NEGLIGIBLE 1e-6 /* of the top eigenvalue: float rounding */

/* Copies up to BLOCK_COLUMNS columns, centred, and returns how many. */
static int
centred_block (const Gram *gram, int first, float *restrict block)
{
  int width = MIN (BLOCK_COLUMNS, gram->p - first);
  for (gsize i = 0; i < (gsize) gram->n; i++) {
    cblas_scopy (width, gram->x + i * gram->p + first, 1, block + i * width, 1);
    cblas_saxpy (width, -1, gram->mean + first, 1, block + i * width, 1);
  }
  return width;
}

Gram *
gram_new (const float *x, int n, int p)
{
  Gram *gram = g_new (Gram, 1);
  *gram = (Gram){ x, n, p, g_new0 (float, p), g_new0 (float, (gsize) n *n) };
  g_autofree double *sums = g_new0 (double, p);
  for (gsize i = 0; i < (gsize) n; i++)
    for (int j = 0; j < p; j++)
      sums[j] += x[i * p + j];
  for (int j = 0; n > 0 && j < p; j++)
    gram->mean[j] = (float) (sums[j] / n);

  g_autofree float *block = g_new (float, (gsize) n *BLOCK_COLUMNS);
  for (int first = 0; n > 0 && first < p; first += BLOCK_COLUMNS) {
    int width = centred_block (gram, first, block);
    cblas_ssyrk (CblasRowMajor, CblasLower, CblasNoTrans, n, width, 1, block, width, 1, gram->products, n);
  }
  return gram;
}

void
gram_free (Gram *gram)
{
  if (!gram)
    return;
  g_free (gram->mean);
  g_free (gram->products);
  g_free (gram);
}

void
gram_combine (const Gram *gram, const float *weights, int k, float *sums)
{
  if (k < 1)
    return;
  cblas_sgemm (CblasRowMajor, CblasNoTrans, CblasNoTrans, k, gram->p, gram->n, 1, weights, gram->n, gram->x,
               gram->p, 0, sums, gram->p);
  for (gsize i = 0; i < (gsize) k; i++)
    cblas_saxpy (gram->p, (float) -stats_sum (weights + i * gram->n, gram->n), gram->mean, 1,
                 sums + i * gram->p, 1);
}

void
gram_centre (const Gram *gram, const gboolean *used, float *vector)
{
  double sum = 0;
  int count = 0;
  for (int i = 0; i < gram->n; i++) {
    if (used && !used[i])
      continue;
    sum += vector[i];
    count++;
  }
  double mean = count ? sum / count : 0;
  for (int i = 0; i < gram->n; i++)
    vector[i] = !used || used[i] ? (float) (vector[i] - mean) : 0;
}

void
gram_multiply (const Gram *gram, const float *weights, float *result)
{
  memset (result, 0, gram->n * sizeof *result);
  cblas_ssymv (CblasRowMajor, CblasLower, gram->n, 1, gram->products, gram->n, weights, 1, 0, result, 1);
}

/* Lanczos iteration, with every vector kept orthogonal to those before it. */
typedef struct {
  const Gram *gram;
  const gboolean *used;
  int steps;
  GArray *basis; /* of rows of n floats */
  double *diagonal, *beside;
  Rng rng;
} Lanczos;

static float *
basis_vector (const Lanczos *lanczos, int i)
{
  return &g_array_index (lanczos->basis, float, (gsize) i * lanczos->gram->n);
}

/* Makes the vector after the first `steps` orthonormal to them. Returns its length before scaling. */
static double
orthonormalise (Lanczos *lanczos)
{
  int n = lanczos->gram->n, steps = lanczos->steps;
  float *basis = basis_vector (lanczos, 0), *vector = basis_vector (lanczos, steps);
  g_autofree float *overlap = g_new0 (float, steps + 1);
  for (int pass = 0; pass < 2; pass++) {
    gram_centre (lanczos->gram, lanczos->used, vector);
    cblas_sgemv (CblasRowMajor, CblasNoTrans, steps, n, 1, basis, n, vector, 1, 0, overlap, 1);
    cblas_sgemv (CblasRowMajor, CblasTrans, steps, n, -1, basis, n, overlap, 1, 1, vector, 1);
  }
  float length = cblas_snrm2 (n, vector, 1);
  if (length > 0)
    cblas_sscal (n, 1 / length, vector, 1);
  return length;
}

static void
start_afresh (Lanczos *lanczos)
{
  float *vector = basis_vector (lanczos, lanczos->steps);
  for (int i = 0; i < lanczos->gram->n; i++)
    vector[i] = (float) rng_normal (&lanczos->rng);
  orthonormalise (lanczos);
}

static void
advance (Lanczos *lanczos)
{
  int n = lanczos->gram->n, step = lanczos->steps++;
  g_array_set_size (lanczos->basis, (step + 2) * n);
  float *current = basis_vector (lanczos, step), *next = basis_vector (lanczos, step + 1);
  gram_multiply (lanczos->gram, current, next);
  lanczos->diagonal[step] = cblas_dsdot (n, current, 1, next, 1);
  double size = cblas_snrm2 (n, next, 1);
  lanczos->beside[step] = orthonormalise (lanczos);
  if (lanczos->beside[step] <= NEGLIGIBLE * size)
    start_afresh (lanczos);
}

/* The top `k` eigenpairs of the tridiagonal matrix so far, falling; the vectors as k × steps. */
static float *
ritz_pairs (const Lanczos *lanczos, int k, double *values)
{
  int steps = lanczos->steps, found;
  g_autofree double *diagonal = g_memdup2 (lanczos->diagonal, steps * sizeof (double));
  g_autofree double *beside = g_memdup2 (lanczos->beside, steps * sizeof (double));
  g_autofree double *rising = g_new0 (double, steps);
  g_autofree double *vectors = g_new0 (double, (gsize) k *steps);
  g_autofree int *support = g_new (int, 2 * k);
  LAPACKE_dstevr (LAPACK_COL_MAJOR, 'V', 'I', steps, diagonal, beside, 0, 0, steps - k + 1, steps, 0, &found,
                  rising, vectors, steps, support);
  float *pairs = g_new (float, (gsize) k *steps);
  for (int i = 0; i < k; i++) {
    values[i] = rising[k - 1 - i];
    for (int j = 0; j < steps; j++)
      pairs[i * steps + j] = (float) vectors[(k - 1 - i) * steps + j];
  }
  return pairs;
}

static gboolean
has_converged (const Lanczos *lanczos, int k, double tolerance, double *values)
{
  int steps = lanczos->steps;
  g_autofree float *pairs = ritz_pairs (lanczos, k, values);
  for (int i = 0; i < k; i++)
    if (fabs (lanczos->beside[steps - 1] * pairs[(i + 1) * steps - 1]) >
        tolerance * MAX (values[i], NEGLIGIBLE * values[0]))
      return FALSE;
  return TRUE;
}

int
gram_eigen (const Gram *gram, const gboolean *used, int k, double tolerance, float *vectors, double *values)
{
  int n = gram->n, dimension = -1;
  for (int i = 0; i < n; i++)
    dimension += !used || used[i];
  k = MIN (k, MIN (dimension, gram->p));
  if (k < 1)
    return 0;

  g_autoptr (GArray) basis = g_array_new (FALSE, FALSE, sizeof (float));
  g_autofree double *diagonal = g_new (double, dimension);
  g_autofree double *beside = g_new (double, dimension);
  Lanczos lanczos = { gram, used, 0, g_array_set_size (basis, n), diagonal, beside, rng_new (0, 0) };
  start_afresh (&lanczos);
  do
    advance (&lanczos);
  while (lanczos.steps < dimension &&
         (lanczos.steps < 2 * k + CHECK_EVERY || lanczos.steps % CHECK_EVERY != 0 ||
          !has_converged (&lanczos, k, tolerance, values)));

  g_autofree float *pairs = ritz_pairs (&lanczos, k, values);
  cblas_sgemm (CblasRowMajor, CblasNoTrans, CblasNoTrans, k, n, lanczos.steps, 1, pairs, lanczos.steps,
               basis_vector (&lanczos, 0), n, 0, vectors, n);
  int rank = 0;
  while (rank < k && values[rank] > NEGLIGIBLE * values[0])
    rank++;
  return rank;
}
