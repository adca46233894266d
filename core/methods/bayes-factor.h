/* The Bayes factor of Xu et al. 2018, Genetics in Medicine 20:817, with priors learnt from fetal fractions.
 */
#pragma once

#include "base/record.h"

typedef struct {
  double a, b;
} Beta;

/* All NAN where the samples do not show both sexes. */
typedef struct {
  double cut; /* between the fractions of female and of male fetuses */
  Beta g0;    /* female: how far a dosage strays with no trisomy */
  Beta g1;    /* male */
  Beta g2;    /* both: the prior under a trisomy */
} XuPriors;

/* `fractions` come from X and Y, so they lie near 0, on either side, for a female fetus. NANs are skipped. */
XuPriors xu_priors_fit (const double *fractions, int n);
void xu_priors_describe (Record *record, XuPriors *priors);

/* log10 of ∫N(x; h, σ) g2(h) dh over ∫N(x; h, σ) g0(h) dh, for a trisomy. `dosage` is the signed x; negate it
 * for a monosomy. A deficit never gets more than a dosage of 0 does. */
double xu_log10_bayes_factor (const XuPriors *priors, double dosage, double sd);

/* The paper's τ, which is its PPV, and one less its NPV. Both it and `prior` are probabilities. */
double xu_posterior (double log10_bayes_factor, double prior);
