/* Principal components of a float matrix, as R's prcomp without scaling. Matrices are row-major. */
#pragma once

#include "base/record.h"

typedef struct {
  int p, k;
  float *mean;       /* p */
  float *components; /* k × p, orthonormal; the largest loading of each is positive */
  double *sd;        /* k, falling: the spread of the rows along each component */
} Pca;

/* The top `k` components of the n × p `x`, which holds no NAN; fewer if its rank is lower. Meant for a wide
 * matrix: it takes memory for n × n. */
Pca *pca_fit (const float *x, int n, int p, int k);

/* Writes a row's `pca->k` scores. A NAN in the row counts as the mean. */
void pca_project (const Pca *pca, const float *row, double *scores);

void pca_describe (Record *record, Pca *pca);
void pca_free (Pca *pca);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Pca, pca_free)
