/* The laboratory's run effects: the patterns, in windows of about 1 Mb, along which euploid samples differ.
 */
#pragma once

#include "screen/combined/coverage.h"

#define MAX_FACTORS 20

typedef struct {
  Grid grid;
  int n;
  float *mean;     /* each window's shift in the average sample */
  float *loadings; /* `n` for each window, scaled so that a sample's scores are standard normal */
  float *extra;    /* each window's variance beyond counting noise and the factors */
} Factors;

/* Keeps the principal components that stand clear of counting noise, `most` at most. */
Factors factors_fit (const Grid *grid, const Windows *const *samples, int n, int most);

/* The shift that the scores predict for a window. */
double factors_predict (const Factors *factors, int window, const double *scores);

void factors_describe (Record *record, Factors *factors);
