/* A wide matrix seen through the inner products of its rows, which is all that principal components, ridge
 * regression and partial least squares need. Matrices are row-major. */
#pragma once

#include <glib.h>

typedef struct {
  const float *x; /* borrowed: n × p, with no NAN */
  int n, p;
  float *mean;     /* of each column */
  float *products; /* n × n, of the centred rows; only the lower triangle is filled */
} Gram;

Gram *gram_new (const float *x, int n, int p);
void gram_free (Gram *gram);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Gram, gram_free)

/* Turns `k` weightings of the rows (k × n) into those sums of the centred rows (k × p). */
void gram_combine (const Gram *gram, const float *weights, int k, float *sums);

/* Sets the entries that are not `used` to 0, and centres the others. `used` may be NULL for all. */
void gram_centre (const Gram *gram, const gboolean *used, float *vector);

/* Each row's product with one weighting of the rows. */
void gram_multiply (const Gram *gram, const float *weights, float *result);

/* The top eigenvectors (k × n, 0 outside `used`) and eigenvalues of the products of the `used` rows, centred
 * among themselves. Stops once each residual is within `tolerance` of its eigenvalue. Returns how many there
 * are: `k`, or the rank if that is lower. */
int gram_eigen (const Gram *gram, const gboolean *used, int k, double tolerance, float *vectors,
                double *values);
