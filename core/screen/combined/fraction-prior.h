/* The fetal fraction to expect from a mother's weight and week, before any read is looked at. */
#pragma once

#include "screen/combined/belief.h"
#include "screen/combined/past.h"

enum {
  PRIOR_LEVEL,
  PRIOR_WEIGHT,
  PRIOR_WEEK,
  N_PRIOR_TERMS
};

/* A regression of its logarithm. */
typedef struct {
  double terms[N_PRIOR_TERMS], sd;
} FractionPrior;

/* Starts from published figures, which the laboratory's own male pregnancies soon outweigh. */
FractionPrior fraction_prior_fit (Past *const *samples, int n);

/* `scale` multiplies the expected fraction. */
Belief fraction_prior_for (const FractionPrior *prior, const Clinical *clinical, double scale);
void fraction_prior_describe (Record *record, FractionPrior *prior);
