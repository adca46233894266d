#include "stats/probit.h"

#include "stats/linear.h"

#define MATHLIB_STANDALONE
#include <Rmath.h>

#define MAX_ROUNDS 200
#define SETTLED 1e-8
#define MAX_Z 8

Dose
probit_dose (const double *x, const gboolean *hit, int n, double slope_sd, double chance)
{
  /* Iteratively reweighted least squares. The prior is one more row, which observes a slope of 0. */
  g_autofree double *design = g_new0 (double, 2 * (n + 1));
  g_autofree double *response = g_new0 (double, n + 1);
  g_autofree double *weights = g_new (double, n + 1);
  int n_hits = 0;
  for (int i = 0; i < n; i++) {
    design[2 * i] = 1;
    design[2 * i + 1] = x[i];
    n_hits += hit[i] != FALSE;
  }
  design[2 * n + 1] = 1;
  weights[n] = 1 / (slope_sd * slope_sd);

  double beta[2] = { 0, 0 }, covariance[4];
  for (int round = 0; round < MAX_ROUNDS && n_hits > 0 && n_hits < n; round++) {
    for (int i = 0; i < n; i++) {
      double eta = beta[0] + beta[1] * x[i], z = CLAMP (eta, -MAX_Z, MAX_Z), density = dnorm (z, 0, 1, FALSE);
      double hits = pnorm (z, 0, 1, TRUE, FALSE), misses = pnorm (z, 0, 1, FALSE, FALSE);
      weights[i] = density * density / (hits * misses);
      response[i] = eta + (hit[i] ? misses : -hits) / density;
    }
    double next[2];
    if (!least_squares (design, response, weights, n + 1, 2, next, covariance))
      break;
    if (fabs (next[0] - beta[0]) + fabs (next[1] - beta[1]) < SETTLED && next[1] > 0) {
      double dose = (qnorm (chance, 0, 1, TRUE, FALSE) - next[0]) / next[1];
      return (Dose){ dose, sqrt (covariance[0] + 2 * dose * covariance[1] + dose * dose * covariance[3]) /
                               next[1] };
    }
    /* Half steps, since whole ones can swing to and fro round a stray miss. */
    beta[0] = (beta[0] + next[0]) / 2;
    beta[1] = (beta[1] + next[1]) / 2;
  }
  return (Dose){ NAN, NAN };
}
