/* Scores a trial, and turns each method's score into a call. */
#include "screen/validation/trial.h"

#include <math.h>

#include "stats/summary.h"

static const Reading absent = { NAN, NAN, CALL_NO_CALL };

static const Call calls[] = {
  [OPINION_NONE] = CALL_NO_CALL,
  [OPINION_LOW] = CALL_LOW_RISK,
  [OPINION_GREY] = CALL_GREY_ZONE,
  [OPINION_HIGH] = CALL_HIGH_RISK,
};

static Reading
reading_of_z (double z)
{
  return (Reading){ (float) z, (float) z, calls[opinion_of_z (z)] };
}

Reading
reading_of_probability (double probability)
{
  return (Reading){ NAN, NAN, calls[opinion_of_svm (probability)] };
}

static Reading
reading_of_bayes_factor (const ChromScores *scores)
{
  if (isnan (scores->log10_bf))
    return absent;
  return (Reading){ (float) scores->xu_dosage, NAN, calls[opinion_of_bayes_factor (scores->log10_bf)] };
}

/* Z, MAD-Z, NCV and the mean RBZ, from scores in the order of Johansson's. */
static void
read_johansson (const double *z, Reading *readings)
{
  G_STATIC_ASSERT ((int) SCORE_RBZ == JOHANSSON_RBZ && METHOD_RBZ - METHOD_Z == JOHANSSON_RBZ);
  for (int score = 0; score < JOHANSSON_RBZ; score++)
    readings[score] = reading_of_z (z[score]);
  readings[JOHANSSON_RBZ] = reading_of_z (stats_mean (z + JOHANSSON_RBZ, N_RBZ));
}

static void
read_analysis (const Analysis *analysis, int chrom, Reading *readings)
{
  const ChromScores *scores = &analysis->scores.chrom[chrom];
  const Dosage *dosage = &analysis->dosage[chrom];
  for (int variant = 0; variant < N_VARIANTS; variant++)
    readings[variant] = absent;
  readings[METHOD_COMBINED] = (Reading){ (float) dosage->dosage, (float) (dosage->dosage / dosage->dosage_sd),
                                         analysis->risk[chrom].call };
  read_johansson (scores->z, readings + METHOD_Z);
  readings[METHOD_FIXVAR] = reading_of_z (scores->z[SCORE_FIXVAR]);
  readings[METHOD_ADAVAR] = reading_of_z (scores->z[SCORE_ADAVAR]);
  readings[METHOD_BAYES] = reading_of_bayes_factor (scores);
  readings[METHOD_SVM] = reading_of_probability (scores->svm_probability);
}

static void
read_corrections (Trial *trial, const Judges *judges, const Counts *counts)
{
  g_autoptr (Counts) coarse = counts_for_method (counts, &judges->corrections[0]->bins.grid, TRUE);
  for (int correction = 0; coarse && correction < N_CORRECTIONS; correction++) {
    if (!judges->corrections[correction])
      continue;
    JohanssonScores scores;
    johansson_apply (judges->corrections[correction], coarse, &scores);
    for (int common = 0; common < N_COMMON; common++)
      read_johansson (scores.z[common_chroms[common]],
                      trial->readings[common] + variant_of (METHOD_Z, correction));
  }
}

void
trial_score (Trial *trial, const Judges *judges, const Counts *counts, const Clinical *clinical,
             const CallPolicy *policy)
{
  g_autoptr (Analysis) analysis = analyse (judges->reference, counts, clinical, policy, NULL);
  trial->fetal_fraction = analysis->fetal_fraction.used;
  YangFeatures details = yang_details (counts, clinical, trial->fetal_fraction);
  for (int common = 0; common < N_COMMON; common++) {
    const ChromScores *scores = &analysis->scores.chrom[common_chroms[common]];
    read_analysis (analysis, common_chroms[common], trial->readings[common]);
    trial->features[common] = details;
    memcpy (trial->features[common].of, scores->yang, sizeof scores->yang);
  }
  /* A sample that the reference's own Z cannot score is no better off under another correction. */
  if (trial->depth == 0 && trial->readings[0][METHOD_Z].call != CALL_NO_CALL)
    read_corrections (trial, judges, counts);
}

gboolean
trial_is_affected (const Trial *trial, int common)
{
  return trial->affected >> common_chroms[common] & 1;
}

gboolean
trial_tests (const Trial *trial, int common)
{
  return trial->kind == TRIAL_CONTROL || trial->kind == TRIAL_KNOWN || trial_is_affected (trial, common);
}
