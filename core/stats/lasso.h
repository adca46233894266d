/* The lasso and the elastic net (Friedman, Hastie and Tibshirani 2010), with the answers of glmnet's Gaussian
 * family: an intercept, standardised columns, and coefficients on the columns' own scale. */
#pragma once

#include <glib.h>

/* Fits the row-major n × p `x`, which holds no NAN, at each of the falling `lambdas`. `alpha` is 1 for the
 * lasso. Rows with a NAN `y` are left out. Returns, for each lambda, the intercept and then p coefficients.
 * Free with g_free(). */
double *lasso_path (const float *x, const double *y, int n, int p, double alpha, const double *lambdas,
                    int n_lambdas);

/* The lowest lambda at which every coefficient is 0. */
double lasso_largest_lambda (const float *x, const double *y, int n, int p, double alpha);
