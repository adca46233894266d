/* The normalised chromosome value (Sehnert et al. 2011): a chromosome's reads over those of others. */
#pragma once

#include "genome/genome.h"

#define MAX_DENOMINATORS (N_AUTOSOMES - N_COMMON)

/* Reads on each autosome, or anything in proportion to them. */
typedef struct {
  double of[N_AUTOSOMES];
} ChromReads;

/* Of all sets of up to `most` autosomes without 13, 18, 21 and `chrom`, the one that gives the controls'
 * ratios the lowest CV, as a bit for each. 0 if there is none. The search is exact, and quickest for
 * `controls` that each sum to 1. */
int ncv_best_denominators (const ChromReads *controls, int n, int chrom, int most);

double ncv_denominator (const ChromReads *reads, int denominators);

/* NAN if the denominators hold no reads. */
double ncv_ratio (const ChromReads *reads, int chrom, int denominators);
double ncv_mean_ratio (const ChromReads *controls, int n, int chrom, int denominators);

/* "2 4 6", or NULL for none. Free with g_free(). */
char *ncv_denominators_text (int denominators);
