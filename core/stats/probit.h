/* Probit regression: the chance of a hit is Φ(intercept + slope · x). */
#pragma once

#include <glib.h>

/* The x at which the chance reaches a level. */
typedef struct {
  double x, sd;
} Dose;

/* As MASS::dose.p on a binomial glm. A normal prior of SD `slope_sd` on the slope, which may be INFINITY,
 * keeps the fit finite where x parts the hits from the misses cleanly. NANs unless there are both, and the
 * chance rises with x. */
Dose probit_dose (const double *x, const gboolean *hit, int n, double slope_sd, double chance);
