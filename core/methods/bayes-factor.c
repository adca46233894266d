#include "methods/bayes-factor.h"

#include <math.h>

#include "stats/mixture.h"
#include "stats/summary.h"

#define LEAST_FRACTION 0.001
#define MOST_FRACTION 0.6
#define FEWEST_OF_A_SEX 3

/* Two-means always finds two groups. They are the sexes only if this lies between their geometric means; the
 * paper's own cut is 0.028. */
#define SEX_DIVIDE 0.028

/* The quadrature's steps on either side of the mode, and their size. */
#define STEPS 48
#define STEP 0.125

/* Matches the mean and variance. Fractions that all sit on the floor still get some width. */
static Beta
beta_by_moments (const double *fractions, int n)
{
  double mean = stats_mean (fractions, n), sd = stats_sd (fractions, n);
  sd = MAX (sd, LEAST_FRACTION / 2);
  double size = mean * (1 - mean) / (sd * sd) - 1;
  return (Beta){ mean * size, (1 - mean) * size };
}

XuPriors
xu_priors_fit (const double *fractions, int n)
{
  g_autofree double *sizes = g_new (double, n);
  g_autofree double *logs = g_new (double, n);
  for (int i = 0; i < n; i++) {
    sizes[i] = CLAMP (fabs (fractions[i]), LEAST_FRACTION, MOST_FRACTION);
    logs[i] = log (sizes[i]);
  }
  TwoMeans sexes = two_means (logs, n);
  if (MIN (sexes.n_low, sexes.n_high) < FEWEST_OF_A_SEX || sexes.low_mean > log (SEX_DIVIDE / 2) ||
      sexes.high_mean < log (SEX_DIVIDE))
    return (XuPriors){ NAN, { NAN, NAN }, { NAN, NAN }, { NAN, NAN } };

  g_autofree double *female = g_new (double, n);
  g_autofree double *male = g_new (double, n);
  for (int i = 0; i < n; i++) {
    female[i] = logs[i] < sexes.cut ? sizes[i] : NAN;
    male[i] = logs[i] < sexes.cut ? NAN : sizes[i];
  }
  return (XuPriors){ exp (sexes.cut), beta_by_moments (female, n), beta_by_moments (male, n),
                     beta_by_moments (sizes, n) };
}

static void
beta_describe (Record *record, Beta *beta)
{
  record_double (record, "a", &beta->a);
  record_double (record, "b", &beta->b);
}

void
xu_priors_describe (Record *record, XuPriors *priors)
{
  record_double (record, "cut", &priors->cut);
  record_struct (record, "g0", &priors->g0, beta_describe);
  record_struct (record, "g1", &priors->g1, beta_describe);
  record_struct (record, "g2", &priors->g2, beta_describe);
}

/* The log of likelihood times prior, over t = logit h, where the prior has no pole. Less their constants. */
static double
log_integrand (Beta prior, double dosage, double sd, double t)
{
  double small = exp (-fabs (t)), h = (t > 0 ? 1 : small) / (1 + small), z = (dosage - h) / sd;
  return -z * z / 2 + (t > 0 ? -prior.b : prior.a) * t - (prior.a + prior.b) * log1p (small);
}

/* The integrand has one peak, as its slope falls all the way from h = 0 to 1. The trapezium rule on a sinh
 * scale around that peak converges geometrically, however far into the prior's tail the dosage lies. */
static double
log_marginal (Beta prior, double dosage, double sd)
{
  double precision = 1 / (sd * sd), low = 0, high = 1, h = 0.5;
  for (int i = 0; i < 40; i++) {
    if ((dosage - h) * precision + prior.a / h - prior.b / (1 - h) > 0)
      low = h;
    else
      high = h;
    h = (low + high) / 2;
  }
  double curvature = precision + prior.a / (h * h) + prior.b / ((1 - h) * (1 - h));
  double mode = log (h / (1 - h)), width = 1 / (h * (1 - h) * sqrt (curvature));
  double peak = log_integrand (prior, dosage, sd, mode), sum = 1, growth = 1, rate = exp (STEP);
  for (int i = 0; i < STEPS; i++) {
    growth *= rate;
    double offset = width * (growth - 1 / growth) / 2, stretch = (growth + 1 / growth) / 2;
    sum += stretch * (exp (log_integrand (prior, dosage, sd, mode - offset) - peak) +
                      exp (log_integrand (prior, dosage, sd, mode + offset) - peak));
  }
  int sign;
  double log_beta =
      lgamma_r (prior.a, &sign) + lgamma_r (prior.b, &sign) - lgamma_r (prior.a + prior.b, &sign);
  return peak + log (sum * width * STEP) - log_beta;
}

double
xu_log10_bayes_factor (const XuPriors *priors, double dosage, double sd)
{
  if (!(priors->g0.a > 0 && priors->g2.a > 0 && sd > 0 && isfinite (dosage)))
    return NAN;
  double factor = (log_marginal (priors->g2, dosage, sd) - log_marginal (priors->g0, dosage, sd)) / G_LN10;
  /* Right beside 0, g2 can be denser than g0, and a deep deficit would then speak for a trisomy. */
  return dosage < 0 ? fmin (factor, xu_log10_bayes_factor (priors, 0, sd)) : factor;
}

double
xu_posterior (double log10_bayes_factor, double prior)
{
  return 1 / (1 + pow (10, log10 ((1 - prior) / prior) - log10_bayes_factor));
}
