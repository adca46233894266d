#include "screen/combined/evidence.h"

#include <math.h>

/* About one affected placenta in eight is mosaic. */
static const Share mosaics[] = { { 1, 0.87 },     { 0.8, 0.03 },   { 0.65, 0.03 }, { 0.5, 0.03 },
                                 { 0.38, 0.025 }, { 0.28, 0.015 }, { 0 } };

/* One twin is affected, with either share of the DNA, or both are because they come from one egg. */
static const Share twin_shares[] = { { 1, 0.2 },   { 0.6, 0.15 }, { 0.5, 0.4 },
                                     { 0.4, 0.2 }, { 0.3, 0.05 }, { 0 } };
static const Share lesser_twin[] = { { 0.5, 0.3 }, { 0.42, 0.5 }, { 0.33, 0.2 }, { 0 } };

/* How far a trisomy's dosage strays from the fetal fraction, as a share of it. */
#define RELATIVE_SD 0.06

/* The chance that the fetal fraction is plain wrong, and the dosage anywhere up to one copy. */
#define ANY_DOSAGE 0.01

/* One unaffected chromosome in 200 has twice the error that it states, from a variant too small to find. */
#define STRAY 0.005
#define STRAY_WIDTH 2.0

Expected
expected_dosages (const Belief *fraction, double support, int fetuses)
{
  Belief affected = fetuses > 1 ? belief_shared (fraction, twin_shares) : *fraction;
  Expected expected = {
    .any = belief_shared (&affected, mosaics),
    .full = fetuses > 1 ? belief_shared (fraction, lesser_twin) : *fraction,
  };
  for (int i = 0; i < N_FRACTIONS; i++)
    expected.any.p[i] *= support;
  return expected;
}

double
evidence_density (const Expected *expected, double dosage, double sd)
{
  const double *dosages = belief_fractions ();
  double affected = ANY_DOSAGE * normal_below (dosage / sd);
  for (int i = 0; i < N_FRACTIONS; i++)
    if (expected->any.p[i] > 1e-12)
      affected +=
          expected->any.p[i] *
          error_density (dosage - dosages[i], hypot (sd, RELATIVE_SD * dosages[i]), STRAY, STRAY_WIDTH);
  return affected;
}

double
evidence_log10_lr (const Expected *expected, double dosage, double sd)
{
  /* A deep deficit is no evidence for a gain, however badly "unaffected" explains it. */
  double z = fmax (dosage / sd, -4), wide = z / STRAY_WIDTH;

  /* error_density() in logarithms, since a clear trisomy lies too many SD out for a double. */
  double log_unaffected = -wide * wide / 2 - log (sd * sqrt (2 * G_PI)) +
                          log (STRAY / STRAY_WIDTH + (1 - STRAY) * exp ((wide * wide - z * z) / 2));
  return (log (evidence_density (expected, z * sd, sd)) - log_unaffected) / G_LN10;
}

double
evidence_miss_chance (const Expected *expected, double sd)
{
  double chance = 0;
  for (int i = 0; i < N_FRACTIONS; i++)
    chance += expected->full.p[i] * normal_below (3 - belief_fractions ()[i] / sd);
  return chance;
}

gboolean
evidence_is_mosaic (const Expected *expected, double dosage, double sd)
{
  return dosage + 2 * sd < 0.85 * belief_quantile (&expected->full, 0.05);
}

gboolean
evidence_exceeds_fetus (const Expected *expected, double dosage, double sd)
{
  Belief any = expected->any;
  belief_normalise (&any);
  return dosage - 3 * sd > 1.2 * belief_quantile (&any, 0.99);
}
