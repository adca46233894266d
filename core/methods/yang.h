/* The six Z-scores of Yang, Ding and Zhu 2017 (bioRxiv), and the features that they and the clinical details
 * give to its classifiers. yang-svm.h has the paper's own classifier. */
#pragma once

#include "input/clinical.h"
#include "methods/bins.h"

#define N_YANG_SCORES 6

/* A sample whose first score lies between these is in the paper's grey zone, and trains no classifier. */
#define YANG_GREY_FROM 1.96
#define YANG_GREY_TO 4.0

/* Features 0 to 5 are the scores: against the controls, the sample's other chromosomes and the sample's own
 * spread, each first for a euploid fetus and then for a trisomy at the sample's fetal fraction. */
enum {
  YANG_FETAL_FRACTION = N_YANG_SCORES,
  YANG_PEAK_SIZE,
  YANG_AGE,
  YANG_WEEKS,
  N_YANG_FEATURES
};

/* Unscaled; NAN where unknown. */
typedef struct {
  double of[N_YANG_FEATURES];
} YangFeatures;

/* One sample's winsorised and corrected depth, as a multiple of its mean. */
typedef struct {
  double mean[N_AUTOSOMES];
  double error[N_AUTOSOMES]; /* 1.4826 MAD / √windows */
} YangDepths;

/* The controls' depths. */
typedef struct {
  double mean[N_AUTOSOMES], sd[N_AUTOSOMES];
} YangBaseline;

/* Thread-safe. `counts` is on the grid of `bins`: 20 kb in the paper. */
YangDepths yang_depths (const Bins *bins, const Counts *counts);

YangBaseline yang_baseline (const YangDepths *controls, int n);
void yang_baseline_describe (Record *record, YangBaseline *baseline);

/* What all of a sample's chromosomes share, with the scores absent. `clinical` may be NULL. Of twins usually
 * one is affected, so the fetal fraction is one fetus's share. */
YangFeatures yang_details (const Counts *counts, const Clinical *clinical, double fetal_fraction);

/* `details` with one chromosome's scores filled in. */
YangFeatures yang_features (const YangBaseline *baseline, const YangDepths *depths, int chrom,
                            const YangFeatures *details);
