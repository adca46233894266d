/* The estimates of fetal fraction that work for either sex: PREFACE and fragment size. Both are learnt from
 * male fetuses' FFY. */
#pragma once

#include "methods/raman/preface.h"
#include "screen/combined/belief.h"
#include "screen/combined/past.h"
#include "stats/line.h"

typedef struct {
  Preface *preface;        /* NULL if none beat the mean */
  Preface *linear;         /* NULL unless `preface` is a network */
  Line preface_line;       /* held-out linear estimates on FFY */
  double preface_counting; /* the variance that counting noise gives it at FEATURE_READS */
  double depth;            /* the males' median reads, over dispersion */
  Line size_line;          /* the share of short fragments on FFY; NAN if that is no use */
  double correlation;      /* of the two lines' residuals */
} Estimators;

/* Fills `model` and the samples' estimates, and returns every PREFACE model's cross-validation. NULL only if
 * the job is cancelled. */
PrefaceFit *estimators_fit (Estimators *model, int n_features, Past *const *samples, int n, int seed,
                            const Job *job, GError **error);
void estimators_describe (Record *record, Estimators *model);

/* NAN where the model or the sample lacks what it takes. */
double estimators_preface (const Estimators *model, const Signals *signals);
double estimators_size (const Estimators *model, const Signals *signals);

/* PREFACE by its best linear model, which unlike the network follows a fraction down to nothing. */
double estimators_linear (const Estimators *model, const Signals *signals);

/* In SD, how far the higher of the sample's estimates lies over a known fraction; NAN without any. */
double estimators_excess (const Estimators *model, const Signals *signals, double fraction);

/* How well each fetal fraction explains the two estimates, either of which may be NAN. Their errors are
 * multiplied by `widening`. */
Belief estimators_likelihood (const Estimators *model, const Signals *signals, double linear, double size,
                              double widening);
