/* Summaries of an array of floats or of doubles: each macro takes either. NANs are skipped, the input is left
 * as it is, and too few values give NAN. */
#pragma once

#include <glib.h>

/* An array of either type, so that each summary is written once. */
typedef struct {
  const void *values;
  gboolean is_float;
} Numbers;

#define NUMBERS(x) ((Numbers){ (x), _Generic(*(x), float : TRUE, double : FALSE) })

#define stats_count(x, n) numbers_count (NUMBERS (x), n)
#define stats_sum(x, n) numbers_sum (NUMBERS (x), n) /* 0 for none */
#define stats_mean(x, n) numbers_mean (NUMBERS (x), n)
#define stats_sd(x, n) numbers_sd (NUMBERS (x), n) /* over n − 1 */
#define stats_median(x, n) numbers_quantile (NUMBERS (x), n, 0.5)
#define stats_quantile(x, n, p) numbers_quantile (NUMBERS (x), n, p) /* R's default, type 7 */
#define stats_mad(x, n) numbers_mad (NUMBERS (x), n)                 /* times 1.4826, as in R */

/* Over the pairs in which both are numbers: Pearson's r, and the mean of |x − y|. */
#define stats_correlation(x, y, n) numbers_correlation (NUMBERS (x), NUMBERS (y), n)
#define stats_mean_error(x, y, n) numbers_mean_error (NUMBERS (x), NUMBERS (y), n)

/* New indices that put the values in rising order: ties as they came, NANs last. Free with g_free(). */
#define stats_order(x, n) numbers_order (NUMBERS (x), n)

int numbers_count (Numbers x, int n);
double numbers_sum (Numbers x, int n);
double numbers_mean (Numbers x, int n);
double numbers_sd (Numbers x, int n);
double numbers_quantile (Numbers x, int n, double p);
double numbers_mad (Numbers x, int n);
double numbers_correlation (Numbers x, Numbers y, int n);
double numbers_mean_error (Numbers x, Numbers y, int n);
int *numbers_order (Numbers x, int n);

/* The quantile with no allocation. Reorders `x`, which must hold no NAN. */
double stats_quantile_in_place (double *x, int n, double p);
