#include "stats/pca.h"

#include <cblas.h>
#include <math.h>

#include "stats/gram.h"

#define TOLERANCE 1e-5
#define MAX_COLUMNS 100000000
#define MAX_COMPONENTS 100000

Pca *
pca_fit (const float *x, int n, int p, int k)
{
  g_autoptr (Gram) gram = gram_new (x, n, p);
  k = CLAMP (k, 0, n);
  g_autofree float *vectors = g_new (float, (gsize) k *n);
  Pca *pca = g_new (Pca, 1);
  pca->p = p;
  pca->sd = g_new (double, k);
  pca->k = gram_eigen (gram, NULL, k, TOLERANCE, vectors, pca->sd);
  pca->components = g_new (float, (gsize) pca->k *p);
  gram_combine (gram, vectors, pca->k, pca->components);
  pca->mean = g_steal_pointer (&gram->mean);

  /* Rounding leaves a little of the strong components in the weak ones. */
  for (int c = 0; c < pca->k; c++) {
    float *component = pca->components + (gsize) c * p;
    for (const float *earlier = pca->components; earlier < component; earlier += p)
      cblas_saxpy (p, -cblas_sdot (p, earlier, 1, component, 1), earlier, 1, component, 1);
    double length = sqrt (cblas_dsdot (p, component, 1, component, 1));
    cblas_sscal (p, (float) copysign (1 / length, component[cblas_isamax (p, component, 1)]), component, 1);
    pca->sd[c] = length / sqrt (n - 1);
  }
  return pca;
}

void
pca_project (const Pca *pca, const float *row, double *scores)
{
  g_autofree float *centred = g_new (float, pca->p);
  for (int j = 0; j < pca->p; j++)
    centred[j] = isnan (row[j]) ? 0 : row[j] - pca->mean[j];
  for (int c = 0; c < pca->k; c++)
    scores[c] = cblas_dsdot (pca->p, centred, 1, pca->components + (gsize) c * pca->p, 1);
}

void
pca_describe (Record *record, Pca *pca)
{
  record_int (record, "p", &pca->p, 0, MAX_COLUMNS);
  record_int (record, "k", &pca->k, 0, MAX_COMPONENTS);
  record_floats (record, "mean", &pca->mean, pca->p);
  record_floats (record, "components", &pca->components, (gsize) pca->k * pca->p);
  record_doubles (record, "sd", &pca->sd, pca->k);
}

void
pca_free (Pca *pca)
{
  record_free (RECORD_DESCRIBE (pca_describe), pca);
}
