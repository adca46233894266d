/* Johansson et al. 2017, Scientific Reports 7:1838: peak, GC and χ² corrections, then Z, MAD-Z, NCV, the four
 * regression-based Z-scores and Match QC. */
#pragma once

#include "methods/bins.h"
#include "methods/match-qc.h"
#include "methods/rbz.h"

#define JOHANSSON_BIN_SIZE 50000

typedef enum {
  GC_BIN,
  GC_LOESS,
  GC_NONE,
  N_GC_CORRECTIONS
} GcCorrection;

typedef struct {
  GcCorrection gc;
  gboolean chi2, peak, split;
  int ncv_max;
} JohanssonOptions;

enum {
  JOHANSSON_Z,
  JOHANSSON_MAD_Z,
  JOHANSSON_NCV,
  JOHANSSON_RBZ, /* the first of N_RBZ */
  N_JOHANSSON_SCORES = JOHANSSON_RBZ + N_RBZ
};

/* NAN is "not computed". */
typedef struct {
  double z[N_AUTOSOMES][N_JOHANSSON_SCORES];
  double match_qc;
  int best_matches[N_BEST_MATCHES]; /* numbers of controls; −1 past the last */
} JohanssonScores;

/* What one set of controls leads each score to expect of a sample. */
typedef struct {
  float *chi2_weights; /* NULL without χ²VR */
  double mean_fraction[N_AUTOSOMES], median_fraction[N_AUTOSOMES], mean_ncv[N_AUTOSOMES];
  int denominators[N_AUTOSOMES];
  RbzModel rbz[N_AUTOSOMES][N_RBZ];
  StrandFractions strand_share; /* of each chromosome's fraction, for a sample without strands */
  ChromReads *patterns;         /* the controls', for Match QC */
  int n_controls;
} JohanssonBaseline;

typedef struct {
  Bins bins;
  GcCorrection gc;
  gboolean stranded;
  JohanssonBaseline baseline;
  double cv[N_AUTOSOMES][N_JOHANSSON_SCORES];
  double match_qc_cutoff;
} Johansson;

/* Runs on the controls' grid, which should be as near to JOHANSSON_BIN_SIZE as the data allow: see
 * counts_for_method(). `gc` may be NULL. With `split`, each control is also scored by a whole fit to the
 * other folds, χ²VR included, and these scores give the CVs; without, the folds only share out the work.
 * `control_scores` may be NULL, or receives each control's own, with no best matches. Fails only if
 * cancelled. */
Johansson *johansson_fit (const Controls *controls, const GcTrack *gc, const JohanssonOptions *options,
                          JohanssonScores *control_scores, const Job *job, GError **error);

/* Thread-safe. `counts` is on any grid of the controls' build. */
void johansson_apply (const Johansson *johansson, const Counts *counts, JohanssonScores *scores);

void johansson_describe (Record *record, Johansson *johansson);
void johansson_free (Johansson *johansson);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Johansson, johansson_free)
