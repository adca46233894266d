/* The regressions behind the regression-based Z-score (Johansson et al. 2017, equation 4). */
#pragma once

#include "base/record.h"
#include "genome/genome.h"

#define N_RBZ 4
#define N_RBZ_PREDICTORS 4
#define N_STRAND_COLUMNS (2 * N_AUTOSOMES)

/* Chromosome c's fraction is on the forward strand at 2c and on the reverse at 2c + 1. Without strands it is
 * all at 2c. */
typedef struct {
  double of[N_STRAND_COLUMNS];
} StrandFractions;

typedef struct {
  int columns[N_RBZ_PREDICTORS]; /* in the order of their selection */
  double intercept;              /* NAN if there is no model */
  double slopes[N_RBZ_PREDICTORS];
} RbzModel;

/* Forward selection. 13, 18, 21 and the target predict nothing; no column serves two of a target's models,
 * and no chromosome serves one twice. */
void rbz_fit (const StrandFractions *controls, int n, RbzModel models[N_AUTOSOMES][N_RBZ]);

/* The expected fraction of the target, both strands together. */
double rbz_predict (const RbzModel *model, const StrandFractions *sample);

/* "4F 15R 19F 7R", or "4 15 19 7" without strands. NULL if there is no model. Free with g_free(). */
char *rbz_predictors_text (const RbzModel *model, gboolean stranded);
void rbz_model_describe (Record *record, RbzModel *model);
