/* The error of a level: counting noise, plus what held-out samples show beyond it, widened for a sample that
 * fits the controls badly. */
#pragma once

#include "base/job.h"
#include "screen/combined/levels.h"

typedef struct {
  double beyond[N_SCORED]; /* variance that no depth removes */
  double roughness;        /* likewise for 10 Mb blocks, as the rise in their roughness per unit of weight */
} Noise;

/* Scores each sample against factors fitted without its fold, into `held_out`, and learns the noise from
 * that. Samples of one `group` share a fold. FALSE only if the job is cancelled. */
gboolean noise_fit (Noise *noise, const Grid *grid, const Windows *const *samples, const gint64 *group, int n,
                    int most_factors, int seed, Levels *held_out, const Job *job, GError **error);
void noise_describe (Record *record, Noise *noise);

/* One sample's errors. */
typedef struct {
  double sd[N_SCORED];
  double block_misfit;    /* the scatter between 10 Mb blocks over the controls' at this depth */
  double misfit;          /* the larger of that and the like for whole chromosomes, where either is clear */
  double block_inflation; /* a block's variance over counting noise */
} Errors;

Errors errors_of (const Noise *noise, const Levels *levels);
