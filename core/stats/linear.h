/* Small dense systems. Matrices are row-major. Each function returns FALSE if the system is singular. */
#pragma once

#include <glib.h>

/* Solves a·x = b for a symmetric positive-definite n × n `a`, of which only the lower triangle is read. `b`
 * becomes x, and `a` is overwritten. */
gboolean spd_solve (double *a, double *b, int n);

/* Replaces such a matrix by its whole inverse. `log_determinant`, of `a` as given, may be NULL. */
gboolean spd_invert (double *a, int n, double *log_determinant);

/* Fits y ≈ x·beta for an n × p `x`; add a column of ones for an intercept. `weights` may be NULL. Rows with
 * no weight or a NAN `y` are left out. `covariance` may be NULL, or receives the p × p (XᵀWX)⁻¹. */
gboolean least_squares (const double *x, const double *y, const double *weights, int n, int p, double *beta,
                        double *covariance);
