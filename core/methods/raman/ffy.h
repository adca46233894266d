/* The fetal fraction from chromosome Y (Raman et al. 2019, equations 1 to 3). */
#pragma once

#include "base/job.h"
#include "base/record.h"

/* Equation 1's two ends, as reads on Y over autosomal reads. */
typedef struct {
  double female; /* the background of a female fetus: 0% */
  double male;   /* an adult male: 100% */
} FfyScale;

typedef enum {
  FFY_NO_Y,          /* no reads on Y */
  FFY_NOT_SEPARATED, /* no two groups, and X does not fall as Y rises */
  FFY_FROM_ADULTS,
  FFY_FROM_X,
  FFY_MALES_ONLY, /* no female shows the background, so it is taken as 0 */
  N_FFY_SOURCES
} FfySource;

typedef enum {
  FFY_UNSURE, /* between the groups, far off the line of X on Y, or an adult */
  FFY_FEMALE,
  FFY_MALE
} FfySex;

/* Sorts `n` samples by sex and finds the scale. `y` and `x` are each chromosome's reads over autosomal reads;
 * `adult` marks adult males, and may be NULL. Without a scale, it is NAN and every sex is unsure. */
FfySource ffy_scale_fit (const double *y, const double *x, const gboolean *adult, int n, FfyScale *scale,
                         FfySex *sex);

/* Equation 1. */
double ffy_prior (const FfyScale *scale, double y);
void ffy_scale_describe (Record *record, FfyScale *scale);

/* With fewer of either sex, no lasso is fitted. */
#define FFY_LASSO_MIN_PER_SEX 10

typedef struct {
  const float *bins; /* n × n_bins, row-major: each Y bin's reads over the sample's autosomal reads */
  int n, n_bins;
  const double *prior; /* equation 1 for a male, 0 for a female, NAN for a row that is only to be predicted */
  const gint64 *group; /* rows of one group share a fold; may be NULL */
  int seed;
} FfyData;

/* Equation 3. */
typedef struct {
  int n_bins;
  double intercept;
  float *beta;
  double female_sd, male_sd; /* held out: around 0, and around the prior */
} FfyLasso;

/* Writes each row's FFY, from the model that did not see its fold, to `held_out`. With too few samples
 * `*lasso` is NULL and those are NAN. FALSE only if the job is cancelled. */
gboolean ffy_lasso_fit (const FfyData *data, const Job *job, FfyLasso **lasso, double *held_out,
                        GError **error);
double ffy_lasso_apply (const FfyLasso *lasso, const float *bins);
void ffy_lasso_describe (Record *record, FfyLasso *lasso);
void ffy_lasso_free (FfyLasso *lasso);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FfyLasso, ffy_lasso_free)
