/* A sample's GC bias: a Poisson regression of its reads on a piecewise straight line in GC, with a free level
 * for each chromosome. Only differences within chromosomes shape the curve, so it cannot absorb a trisomy. */
#pragma once

#include "genome/genome.h"

#define N_GC_CLASSES 191

/* The autosomes and X. */
#define N_SCORED (CHROM_X + 1)

/* The class of a share of G and C; an unknown share gets a typical one. */
int gc_class (double gc);

typedef struct {
  double observed[N_SCORED][N_GC_CLASSES], expected[N_SCORED][N_GC_CLASSES];
} GcTally;

/* Observed is about expected × factor × level, with the autosomes' levels averaging 1. */
typedef struct {
  double factor[N_GC_CLASSES];
  double level[N_SCORED];
} GcCurve;

void gc_curve_fit (const GcTally *tally, GcCurve *curve);
