/* Groups among the values of one variable. NANs are skipped. */
#pragma once

#include "base/record.h"

#define MAX_MIXTURE_PARTS 3

/* A Gaussian mixture; none if `n` is 0. */
typedef struct {
  int n;
  double weight[MAX_MIXTURE_PARTS], mean[MAX_MIXTURE_PARTS], sd[MAX_MIXTURE_PARTS];
} Mixture;

/* Maximum likelihood by EM, from the means in `start` or, if that is NULL, from quantiles. No SD falls below
 * `min_sd`. A part that no value belongs to keeps its start, with no weight. None under 2 values a part. */
Mixture mixture_fit (const double *x, int n, int n_parts, const double *start, double min_sd);
double mixture_density (const Mixture *mixture, double x);
void mixture_describe (Record *record, Mixture *mixture);

typedef struct {
  double cut; /* midway between the two groups' nearest values */
  double low_mean, high_mean;
  int n_low, n_high;
} TwoMeans;

/* The split with the least sum of squares, found exactly. NANs and no members without two distinct values. */
TwoMeans two_means (const double *x, int n);
