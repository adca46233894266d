/* The fetal fraction from chromosome X (Raman et al. 2019, section 3.6.1). */
#pragma once

#include "stats/line.h"

/* The robust line of X's ratio on FFY, which is NAN for all but male fetuses. Every field is NAN unless there
 * are five of them and the ratio clearly falls as FFY rises. Store it with line_describe(). */
Line ffx_fit (const double *ffy, const double *x_ratio, int n);

double ffx_apply (const Line *line, double x_ratio);

/* The spread of FFX around FFY in the males. */
double ffx_sd (const Line *line);
