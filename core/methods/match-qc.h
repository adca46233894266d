/* Match QC (Johansson et al. 2017, equations 5 and 6): how like the controls a sample's chromosomes are. */
#pragma once

#include "methods/ncv.h"

#define N_BEST_MATCHES 5

/* Each autosome's share of the reads outside 13, 18 and 21, and 0 for those three. */
ChromReads match_pattern (const ChromReads *reads);

/* The mean squared distance from the controls' patterns, leaving out number `skip` unless that is −1. `best`
 * may be NULL, or receives the nearest controls in order, with −1 past the last. */
double match_score (const ChromReads *pattern, const ChromReads *controls, int n, int skip,
                    int best[N_BEST_MATCHES]);

/* The mean of the controls' own scores plus three SD. */
double match_cutoff (const double *scores, int n);
