/* One sample, real or altered, put to every method. For this folder only. */
#pragma once

#include "methods/yang.h"
#include "screen/validation/validation.h"

typedef enum {
  TRIAL_CONTROL,
  TRIAL_SPIKE_IN, /* at the control's own fetal fraction */
  TRIAL_SERIES,   /* at one of validation_dosages */
  TRIAL_KNOWN,
} TrialKind;

/* What one variant made of one chromosome. */
typedef struct {
  float level; /* rises in proportion to the dosage; NAN for a learner */
  float z;     /* NAN for a method with no Z scale */
  Call call;
} Reading;

typedef struct {
  TrialKind kind;
  int sample;   /* in the cohort */
  int fold;     /* the number of folds for a sample outside the reference */
  int depth;    /* below N_DEPTHS */
  int affected; /* bit c is set for a trisomy of chromosome c; a spike-in has one */
  int step;     /* in validation_dosages */
  double dosage;

  double fetal_fraction;
  Reading readings[N_COMMON][N_VARIANTS];
  YangFeatures features[N_COMMON];
} Trial;

/* A reference that has not seen the samples to be tried, and Johansson's models under each correction. */
typedef struct {
  const Reference *reference;
  Johansson *corrections[N_CORRECTIONS]; /* any may be NULL */
} Judges;

/* Fills `judges->corrections` from the controls that its reference uses, which are in `cohort`. */
gboolean judges_fit_corrections (Judges *judges, const Cohort *cohort, const Job *job, GError **error);
void judges_clear (Judges *judges);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Judges, judges_clear)

/* For each of the cohort, its entry in the summary or NULL. Free the array with g_free(). */
const Member **members_of (const ReferenceSummary *summary, const Cohort *cohort);

/* Fills in the trial's results, all but the comparators'. `counts` has been thinned and spiked as it asks. */
void trial_score (Trial *trial, const Judges *judges, const Counts *counts, const Clinical *clinical,
                  const CallPolicy *policy);

/* Whether the trial says anything of a chromosome: a spike-in speaks only for its own. */
gboolean trial_tests (const Trial *trial, int common);
gboolean trial_is_affected (const Trial *trial, int common);

Reading reading_of_probability (double probability);

/* Trains Yang's comparators for one chromosome on each fold's others, and adds their readings. */
void comparators_score (Trial *trials, int n, int n_folds, int common, int seed);
Boundaries comparators_boundaries (const Trial *trials, int n, int common, int seed);

Performance performance_of (const Trial *trials, int n, int common, int variant);
