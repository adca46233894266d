#include "screen/combined/belief.h"

#include <math.h>

#include "stats/summary.h"

#define LEAST 0.001
#define MOST 0.7
#define LOG_STEP (log (MOST / LEAST) / (N_FRACTIONS - 1))

const double *
belief_fractions (void)
{
  static double fractions[N_FRACTIONS];
  static gsize filled;
  if (g_once_init_enter (&filled)) {
    for (int i = 0; i < N_FRACTIONS; i++)
      fractions[i] = LEAST * exp (i * LOG_STEP);
    g_once_init_leave (&filled, TRUE);
  }
  return fractions;
}

double
belief_normalise (Belief *belief)
{
  double total = stats_sum (belief->p, N_FRACTIONS);
  for (int i = 0; total > 0 && i < N_FRACTIONS; i++)
    belief->p[i] /= total;
  return total;
}

Belief
belief_times (const Belief *a, const Belief *b)
{
  Belief product;
  for (int i = 0; i < N_FRACTIONS; i++)
    product.p[i] = a->p[i] * b->p[i];
  return product;
}

static double
moment (const Belief *belief, double centre, int power)
{
  const double *fractions = belief_fractions ();
  double sum = 0;
  for (int i = 0; i < N_FRACTIONS; i++)
    sum += belief->p[i] * pow (fractions[i] - centre, power);
  return sum;
}

double
belief_mean (const Belief *belief)
{
  return moment (belief, 0, 1);
}

double
belief_sd (const Belief *belief)
{
  return sqrt (moment (belief, belief_mean (belief), 2));
}

double
belief_quantile (const Belief *belief, double p)
{
  int i = 0;
  while (i < N_FRACTIONS - 1 && (p -= belief->p[i]) > 0)
    i++;
  return belief_fractions ()[i];
}

Belief
belief_shared (const Belief *belief, const Share *shares)
{
  Belief shared = { 0 };
  for (const Share *part = shares; part->chance > 0; part++) {
    int steps = lround (log (part->share) / LOG_STEP);
    for (int i = 0; i < N_FRACTIONS; i++)
      shared.p[CLAMP (i + steps, 0, N_FRACTIONS - 1)] += part->chance * belief->p[i];
  }
  return shared;
}

double
normal_density (double x, double sd)
{
  double z = x / sd;
  return fabs (z) > 30 ? 0 : exp (-z * z / 2) / (sd * sqrt (2 * G_PI));
}

double
normal_below (double z)
{
  return erfc (-z / G_SQRT2) / 2;
}

double
error_density (double error, double sd, double stray, double wider)
{
  return (1 - stray) * normal_density (error, sd) + stray * normal_density (error, wider * sd);
}
