/* What the files of this folder share. */
#pragma once

#include "methods/bayes-factor.h"
#include "methods/xu.h"
#include "methods/yang-svm.h"
#include "screen/published/published.h"

/* Below this fetal fraction a trisomy's scores are those of a euploid sample, so the classifier that goes
 * without the fraction is used. */
#define SVM_LOWEST_FRACTION 0.02

/* One chromosome's classifiers; either may be NULL. */
typedef struct {
  YangSvm *with_fraction, *without_fraction;
  gboolean on_spike_ins;
} Classifiers;

struct Published {
  Johansson *johansson;
  char **control_ids; /* of Johansson's controls */
  int n_controls;
  Bins fine_bins; /* Gazdarica's and Yang's */
  Gazdarica *gazdarica;
  YangBaseline yang;
  Classifiers classifiers[N_COMMON];
  Xu *xu;
  XuPriors priors;
};

/* Controls held in memory. */
typedef struct {
  Controls controls;
  const YangFeatures *details;
} Panel;

/* Fits Yang's baseline to `panel`, which is on the fine bins, and its classifiers to the panel, the cohort's
 * training samples and, where those hold too few trisomies, spike-ins. */
gboolean classifiers_fit (Published *published, const Panel *panel, const Cohort *cohort,
                          const PublishedSample *samples, int seed, PublishedSummary *summary, const Job *job,
                          GError **error);

/* Fill in the summary, from the models and their controls' own scores. Johansson's comes first and lists the
 * controls; Gazdarica's `n` are the last of them. */
void summarise_johansson (PublishedSummary *summary, const Published *published,
                          const JohanssonScores *scores);
void summarise_gazdarica (PublishedSummary *summary, const Gazdarica *gazdarica,
                          const GazdaricaScores *scores, int n, const GazdaricaSpreads *spreads);
