/* PREFACE's models, each fitted to one training set. For preface.c. */
#pragma once

#include "methods/raman/preface.h"
#include "stats/gram.h"

typedef struct {
  const Gram *gram;
  const gboolean *used; /* the rows that inform the components */
  const double *target; /* NAN outside them, and for females */
  double ridge_penalty;
  double largest_lambda; /* where the elastic net's path starts */
  int seed;
} PrefaceTraining;

/* Sets the two penalties from the other fields: ridge's by leave-one-out. */
void preface_training_tune (PrefaceTraining *training);

/* How many settings of a model cross-validation chooses between. */
int preface_n_variants (PrefaceModel model);

/* Appends each model's variants, as Preface and before skew correction, to that model's array. */
void preface_fit_models (const PrefaceTraining *training, GPtrArray *variants[N_PREFACE_MODELS]);
