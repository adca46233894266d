/* Fits and applies Johansson 2017, Gazdarica 2019, Yang 2017 and Xu 2018 together. */
#pragma once

#include "base/job.h"
#include "genome/gc-track.h"
#include "methods/gazdarica.h"
#include "screen/cohort.h"
#include "screen/published/scores.h"
#include "screen/settings.h"

typedef struct Published Published;

/* What the rest of the reference has found out about one sample of the cohort. */
typedef struct {
  gboolean baseline;     /* a control that forms the baseline */
  gboolean teaches;      /* a training sample fit for use */
  double fetal_fraction; /* NAN if unknown */
  double sex_fraction;   /* Xu's h: from X and Y, so near 0 for a female fetus; NAN if unknown */
} PublishedSample;

/* A control's own scores: held out of the fit, unless the setting `split` is off. */
typedef struct {
  char *sample_id;
  double z[N_AUTOSOMES][N_SCORES];
  double match_qc;
  gboolean outlier; /* beyond 3 SD on some chromosome: NIPTeR's list */
} ControlScores;

typedef struct {
  double cv[N_SCORES], shapiro_p[N_SCORES];
  char *ncv_denominators, *rbz_predictors[N_RBZ]; /* "2 4 6" and "4F 15R 19F 7R" */
  double depth[N_ADAVAR_DEPTHS], observed_cv[N_ADAVAR_DEPTHS], adavar_cv[N_ADAVAR_DEPTHS]; /* its figure 4 */
} ChromSummary;

/* What there is to show of the fit, without the models. */
typedef struct {
  ControlScores *controls;
  int n_controls;
  ChromSummary chrom[N_AUTOSOMES];
  double match_qc_cutoff;
  int johansson_bin_size, gazdarica_bin_size, yang_bin_size; /* what the data allowed */
  gboolean stranded;
  int svm_real_trisomies[N_COMMON], svm_spike_ins[N_COMMON];
} PublishedSummary;

/* `samples` runs parallel to the cohort's. `grid` is the finest that the controls share; a sample on another
 * is moved onto it. `gc` may be NULL. Fills `summary`, which must be zeroed. */
Published *published_fit (const Cohort *cohort, const PublishedSample *samples, const Grid *grid,
                          const GcTrack *gc, const Settings *settings, PublishedSummary *summary,
                          const Job *job, GError **error);

/* Thread-safe. `counts` has the reference's build, on any grid; `fetal_fraction` may be NAN. */
void published_apply (const Published *published, const Counts *counts, const Clinical *clinical,
                      double fetal_fraction, Scores *scores);

void published_free (Published *published);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Published, published_free)

/* Describes the field `name` that points to the models. */
void published_record (Record *record, const char *name, Published **published);
void published_summary_describe (Record *record, PublishedSummary *summary);
