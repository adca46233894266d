/* Straight lines. Pairs with a NAN are left out; every field is NAN if no line can be fitted. */
#pragma once

#include "base/record.h"

typedef struct {
  double intercept, slope;
  double scale; /* the residuals' SD */
  double slope_sd;
} Line;

/* Least squares. `weights` may be NULL. */
Line line_fit (const double *x, const double *y, const double *weights, int n);

/* Huber's M-estimate with the MAD as its scale, as MASS::rlm. */
Line line_fit_robust (const double *x, const double *y, int n);

void line_describe (Record *record, Line *line);
