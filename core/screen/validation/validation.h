/* How well a reference does on the laboratory's own samples: held-out controls, trisomies spiked into them,
 * and pregnancies with a known outcome. No sample is scored by a model that has seen it. See
 * docs/validation.md. */
#pragma once

#include "screen/analyse.h"

#define MIN_VALIDATION_CONTROLS 15

/* Samples as sequenced, and thinned to a half and a quarter of the controls' median. */
#define N_DEPTHS 3

/* The shares of the plasma's DNA that carry a trisomy, in the series that finds the limit of detection. */
#define N_DOSAGES 8
extern const double validation_dosages[N_DOSAGES];

typedef enum {
  METHOD_COMBINED,
  METHOD_Z, /* the first of N_CORRECTED_METHODS */
  METHOD_MAD_Z,
  METHOD_NCV,
  METHOD_RBZ,
  METHOD_FIXVAR,
  METHOD_ADAVAR,
  METHOD_BAYES,
  METHOD_SVM, /* the first of N_LEARNERS */
  METHOD_LDA,
  METHOD_QDA,
  METHOD_TREE,
  METHOD_NETWORK,
  N_METHODS
} Method;

#define N_LEARNERS (N_METHODS - METHOD_SVM)

/* Johansson's methods are also tried under each GC correction, with and without χ²VR. */
#define N_CORRECTED_METHODS 4
#define N_CORRECTIONS (2 * N_GC_CORRECTIONS)

/* A variant is a method as the reference has it, numbered as the method, or one under a correction. */
#define N_VARIANTS (N_METHODS + N_CORRECTIONS * N_CORRECTED_METHODS)

int variant_of (Method method, int correction);
JohanssonOptions correction_options (int correction, JohanssonOptions others);

const char *method_label (Method method);
const char *correction_label (int correction);

/* How often each Call was made. */
typedef struct {
  int calls[N_CALLS];
} Tally;

int tally_total (const Tally *tally);

/* Those called high or low risk. */
int tally_resolved (const Tally *tally);

/* The dosage that is called high risk 19 times in 20, with its 95% interval. NAN if the series does not show
 * it. */
typedef struct {
  double dosage, low, high;
  double over, under; /* the end of the series beyond which it lies, or NAN */
} DetectionLimit;

typedef struct {
  Tally controls;
  double spread; /* the SD of the controls' scores on a Z scale: 1 if the stated error is right */
  Tally series[N_DOSAGES];
  DetectionLimit limit;
} DepthPerformance;

/* One variant on one chromosome. The corrections are tried at the first depth only. A published method that
 * could score no sample at all has empty tallies. */
typedef struct {
  double cv; /* the controls' spread, over the score's response to a 100% rise in the chromosome's reads */
  DepthPerformance at[N_DEPTHS];
  Tally spike_ins;            /* a full trisomy at each control's own fetal fraction */
  Tally affected, unaffected; /* known outcomes */
} Performance;

/* Yang's figure 3: what each learner makes of scores 1 and 3 alone, on a square of points. */
#define BOUNDARY_SIDE 40
#define BOUNDARY_FROM (-4.0)
#define BOUNDARY_TO 12.0

typedef struct {
  double z1, z3;
  gboolean trisomy;
} BoundaryPoint;

typedef struct {
  BoundaryPoint *points;
  int n_points;
  double z3_offset; /* the controls' median of score 3, by which the square is moved along it */
  /* For each learner and each step of score 3, a row of probabilities along score 1; NAN if it has no model.
   */
  float *probability;
} Boundaries;

typedef struct {
  int n_folds;
  int n_controls, n_left_out; /* the controls tried, and those that the reference itself had refused */
  int n_known;
  int n_assumed_fractions; /* controls with no measured fetal fraction, which were spiked at 10% */
  double depth[N_DEPTHS];  /* reads; NAN if too few to call */
  Performance of[N_COMMON][N_VARIANTS];
  Boundaries boundaries[N_COMMON];
  double lowest_fraction, median_fraction, highest_fraction; /* at which the controls were spiked */
  double min_fetal_fraction;                                 /* the policy's floor; 0 or NAN for none */
} Validation;

/* "12.1 million reads". Free with g_free(). */
char *depth_label (const Validation *validation, int depth);

typedef struct {
  const Reference *reference; /* its settings are those tried */
  const Cohort *cohort;       /* the reference's samples, and any others whose outcome is known */
  const gboolean *related;    /* for each: the reference holds its reads or its pregnancy; may be NULL */
  const GcTrack *gc;          /* as given to reference_build() */
  CallPolicy policy;
  int series_size; /* spike-ins per chromosome and depth; 0 for 128 */
} ValidationInput;

Validation *validation_run (const ValidationInput *input, const Job *job, GError **error);
void validation_free (Validation *validation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Validation, validation_free)

GBytes *validation_pack (const Validation *validation);
Validation *validation_unpack (GBytes *bytes, GError **error);
