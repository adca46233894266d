/* PREFACE (Raman et al. 2019, Prenatal Diagnosis 39:925, section 3.5): the fetal fraction from the autosomes'
 * profile, learnt from male fetuses. Beside the paper's models stand ridge regression and partial least
 * squares, and cross-validation chooses. */
#pragma once

#include "base/job.h"
#include "base/record.h"

/* With fewer rows that have a target, nothing is fitted. */
#define PREFACE_MIN_MALES 20

typedef enum {
  PREFACE_NETWORK,
  PREFACE_LINEAR,
  PREFACE_ELASTIC_NET,
  PREFACE_RIDGE,
  PREFACE_PLS,
  N_PREFACE_MODELS
} PrefaceModel;

typedef struct {
  const float *features; /* n × p, row-major, with no NAN; columns are centred here, but not scaled */
  int n, p;
  const double *target; /* FFY; NAN for a row that only informs the components */
  const gint64 *group;  /* rows of one group share a fold; may be NULL */
  int seed;
} PrefaceData;

/* One model's ten-fold cross-validation. */
typedef struct {
  double *predicted;    /* for every row, from the model that did not see its fold; NULL if not fitted */
  double r, mean_error; /* over the rows with a target; `r` is NAN unless positive */
  double sd;            /* the root mean square error */
} PrefaceCheck;

/* The chosen model. */
typedef struct Preface Preface;

typedef struct {
  PrefaceCheck checks[N_PREFACE_MODELS];
  int n_males;
  Preface *model; /* NULL if none clearly beats the mean; take it with g_steal_pointer() */
  PrefaceModel chosen;

  /* A network levels off beyond the fractions that it has seen, so it reads 1% as 4%. Where it is chosen, the
   * best of the other models is kept too. */
  Preface *linear;
  PrefaceModel best_linear;
} PrefaceFit;

/* NULL only if the job is cancelled. */
PrefaceFit *preface_fit (const PrefaceData *data, const Job *job, GError **error);
void preface_fit_free (PrefaceFit *fit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PrefaceFit, preface_fit_free)

/* A NAN feature counts as the training mean. The estimate is corrected for skew as in the paper: it is the
 * mean target of the samples that get it, so it is drawn towards the cohort's mean, the more so the lower `r`
 * is. */
double preface_apply (const Preface *preface, const float *features);

struct Preface {
  int p;
  int n_neurons;  /* 0 for a linear model, which has one row of weights */
  float *mean;    /* p */
  float *weights; /* a row of p for each neuron, the components folded in */
  double bias[2], output[2], intercept;
};

void preface_describe (Record *record, Preface *preface);
void preface_free (Preface *preface);

const char *preface_model_key (PrefaceModel model); /* "network", "linear", "elastic_net", "ridge", "pls" */
