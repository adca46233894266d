#include "screen/published/scores.h"

#include <math.h>

void
scores_init (Scores *scores)
{
  ChromScores absent = {
    .svm_probability = NAN, .xu_dosage = NAN, .log10_bf = NAN, .log10_bf_monosomy = NAN
  };
  for (int s = 0; s < N_SCORES; s++)
    absent.z[s] = NAN;
  for (int s = 0; s < N_YANG_SCORES; s++)
    absent.yang[s] = NAN;
  *scores = (Scores){ .match_qc = NAN, .match_qc_cutoff = NAN };
  for (int c = 0; c < N_AUTOSOMES; c++)
    scores->chrom[c] = absent;
}

static void
chrom_scores_describe (Record *record, ChromScores *scores)
{
  record_fixed_doubles (record, "z", scores->z, N_SCORES);
  record_fixed_doubles (record, "yang", scores->yang, N_YANG_SCORES);
  record_double (record, "svm", &scores->svm_probability);
  record_double (record, "dosage", &scores->xu_dosage);
  record_double (record, "bf", &scores->log10_bf);
  record_double (record, "bf_monosomy", &scores->log10_bf_monosomy);
}

static void
match_describe (Record *record, char **sample_id)
{
  record_string (record, "id", sample_id);
}

void
scores_describe (Record *record, Scores *scores)
{
  record_fixed_structs (record, "chrom", scores->chrom, N_AUTOSOMES, chrom_scores_describe);
  record_double (record, "match_qc", &scores->match_qc);
  record_double (record, "match_qc_cutoff", &scores->match_qc_cutoff);
  record_fixed_structs (record, "best_matches", scores->best_matches, N_BEST_MATCHES, match_describe);
  record_fixed_ints (record, "svm_on_spike_ins", scores->svm_on_spike_ins, N_COMMON, 0, 1);
}

double
scores_mean_rbz (const ChromScores *scores)
{
  double sum = 0;
  int n = 0;
  for (int s = SCORE_RBZ; s < SCORE_RBZ + N_RBZ; s++)
    if (isfinite (scores->z[s])) {
      sum += scores->z[s];
      n++;
    }
  return n > 0 ? sum / n : NAN;
}

const char *
score_name (Score score)
{
  static const char *const names[N_SCORES] = { "Z",     "MAD-Z", "NCV",    "RBZ 1", "RBZ 2",
                                               "RBZ 3", "RBZ 4", "FIXVAR", "ADAVAR" };
  return names[score];
}

static Opinion
judge (double value, double grey_from, double grey_to)
{
  if (isnan (value))
    return OPINION_NONE;
  return value > grey_to ? OPINION_HIGH : value >= grey_from ? OPINION_GREY : OPINION_LOW;
}

Opinion
opinion_of_z (double z)
{
  return z < -GREY_TO ? OPINION_GREY : judge (z, GREY_FROM, GREY_TO);
}

Opinion
opinion_of_svm (double probability)
{
  Opinion opinion = judge (probability, 0.5, 0.5);
  return opinion == OPINION_GREY ? OPINION_HIGH : opinion;
}

Opinion
opinion_of_bayes_factor (double log10_bf)
{
  return judge (log10_bf, 1, 3);
}
