/* Every chromosome's level, from one regression with the run factors, so that neither soaks up the other. */
#pragma once

#include "screen/combined/factors.h"

/* A level is the shift of a chromosome's ratio: half its dosage. NAN where it has no weight. */
typedef struct {
  double level[N_SCORED];
  double variance[N_SCORED]; /* from counting, and from not knowing the scores */
  double intercept, scores[MAX_FACTORS];
  double weight;    /* of all the autosomes */
  double roughness; /* the variance left between 10 Mb blocks, over what counting explains */
} Levels;

Levels levels_fit (const Factors *factors, const Windows *windows);

/* The mean of squared standard normal values, from the smallest four fifths of them. NANs are skipped.
 * Reorders `squares`. */
double trimmed_mean_square (double *squares, int n);
