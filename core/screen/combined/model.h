/* The inside of a reference, for the code that builds and applies one. */
#pragma once

#include "methods/raman/densities.h"
#include "screen/combined/baseline.h"
#include "screen/combined/estimators.h"
#include "screen/combined/fraction-prior.h"
#include "screen/combined/noise.h"
#include "screen/combined/sex-dosage.h"
#include "screen/reference.h"

/* With fewer reads than this nothing is even measured. */
#define LEAST_MEASURED_READS 1e4

/* Past this misfit a sample is not like the controls, and no widening of its errors can be trusted. */
#define MOST_MISFIT 3.0

/* Nor is one whose neighbouring bins differ this many times more, in variance, than the controls' do. */
#define MOST_DISPERSION 4.0

struct Reference {
  ReferenceSummary summary;
  CountFilters filters;
  double dispersion; /* the controls' median */
  Baseline baseline;
  Factors factors;
  Noise noise;
  SexDosage sex_dosage;
  Estimators estimators;
  FractionPrior prior;
  Published *published;
};

/* The grid of the run factors. */
Grid factor_grid (const Grid *bins);

/* Whether two samples were counted alike, as far as their files say. */
gboolean filters_agree (const CountFilters *a, const CountFilters *b);

/* Whether a sample is too unlike the controls to be scored. */
gboolean fits_poorly (const Reference *reference, double dispersion, double misfit);
