/* What the four papers on trisomy say of one sample, each under its own name. NAN is "not computed". */
#pragma once

#include "base/record.h"
#include "genome/genome.h"
#include "methods/johansson.h"
#include "methods/yang.h"

/* The papers' grey zone on a Z scale: from GREY_FROM to GREY_TO inclusive, and below −GREY_TO. */
#define GREY_FROM 2.5
#define GREY_TO 4.0

/* Scores on a Z scale. */
typedef enum {
  SCORE_Z,
  SCORE_MAD_Z,
  SCORE_NCV,
  SCORE_RBZ, /* the first of N_RBZ */
  SCORE_FIXVAR = SCORE_RBZ + N_RBZ,
  SCORE_ADAVAR,
  N_SCORES
} Score;

typedef struct {
  double z[N_SCORES];
  double yang[N_YANG_SCORES], svm_probability;
  double xu_dosage, log10_bf, log10_bf_monosomy;
} ChromScores;

typedef struct {
  ChromScores chrom[N_AUTOSOMES];
  double match_qc, match_qc_cutoff;
  char *best_matches[N_BEST_MATCHES];  /* the controls most like the sample; NULL past the last */
  gboolean svm_on_spike_ins[N_COMMON]; /* trained partly on made-up trisomies */
} Scores;

/* Everything absent. */
void scores_init (Scores *scores);
void scores_describe (Record *record, Scores *scores);

/* The mean of the RBZ models that exist, or NAN. */
double scores_mean_rbz (const ChromScores *scores);

/* "Z", "MAD-Z", "RBZ 1" and so on. */
const char *score_name (Score score);

/* What one method says of a trisomy, by its paper's own rule. */
typedef enum {
  OPINION_NONE, /* not computed */
  OPINION_LOW,
  OPINION_GREY,
  OPINION_HIGH
} Opinion;

Opinion opinion_of_z (double z);

/* High from a half; never grey. */
Opinion opinion_of_svm (double probability);

/* Grey from 10 to 1,000 inclusive. Xu sets no threshold, but marks factors over 10, and calls none under
 * 1,000 positive. */
Opinion opinion_of_bayes_factor (double log10_bf);
