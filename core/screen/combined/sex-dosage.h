/* FFY and FFX as this laboratory measures them: which Y bins to trust, the scale, and the errors. */
#pragma once

#include "screen/combined/past.h"
#include "stats/line.h"

#define N_Y_PARTS 8

typedef struct {
  FfySource source;
  Grid grid, fine;
  int *trusted; /* for each Y bin of `grid`, whether it is free of other chromosomes' reads */
  FfyScale scale;
  FfyLasso *lasso;       /* on the fine bins inside trusted ones; NULL unless it beat the prior FFY */
  double female_sd;      /* of FFY in female fetuses, beyond counting */
  Line x_line;           /* X's level on FFY in males */
  double female_ffx;     /* where female fetuses lie on that line's scale */
  double least_male;     /* the lowest FFY, where no female fetuses show its zero; else NAN */
  Line parts[N_Y_PARTS]; /* each part of the trusted bins, on FFY */
} SexDosage;

/* Fills `model`, which must be zeroed, and the samples' sex and FFY. FALSE only if the job is cancelled. */
gboolean sex_dosage_fit (SexDosage *model, const Baseline *baseline, const Grid *fine, Past *const *samples,
                         int n, int seed, const Job *job, GError **error);
void sex_dosage_describe (Record *record, SexDosage *model);

gboolean sex_dosage_usable (const SexDosage *model);

/* NAN unless the model is usable, and the sample's Y is evenly covered. */
double sex_dosage_ffy (const SexDosage *model, const Signals *signals);

/* Whether so much Y could be a female's background, since the reference has seen none. */
gboolean sex_dosage_may_be_background (const SexDosage *model, double ffy);

/* The error of FFY in a sample whose true FFY is `expected`. */
double sex_dosage_ffy_sd (const SexDosage *model, const Signals *signals, double expected);

/* X's level in a euploid pregnancy of this sex and FFY; NAN where that is not known. */
double sex_dosage_x_level (const SexDosage *model, FfySex sex, double ffy);
