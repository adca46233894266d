/* Local regression on one variable (Cleveland and Grosse 1991), with the answers of R's loess by default. */
#pragma once

#include <glib.h>

/* What depends on x alone, worked out once for any number of fits. Read-only, so threads can share it. */
typedef struct Loess Loess;

/* Points with a NAN `x` take no part. `degree` is 1 or 2; R's defaults are a span of 0.75 and degree 2. */
Loess *loess_new (const float *x, int n, double span, int degree);
void loess_free (Loess *loess);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Loess, loess_free)

/* Fits the points whose `y` is a number, as if the others were not there, and writes the curve at every x to
 * `fitted`, which may be `y`: NAN where x is, and level beyond the points fitted. `weights` may be NULL. With
 * too few points for a curve, returns FALSE and writes only NANs. */
gboolean loess_fit (const Loess *loess, const float *y, const float *weights, float *fitted);
