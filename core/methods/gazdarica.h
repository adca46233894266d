/* Gazdarica et al. 2019, International Journal of Molecular Sciences 20:3414: an additive LOESS correction,
 * removal of the controls' top principal components, and an NCV whose spread is the controls' own (FIXVAR) or
 * follows the sample's depth (ADAVAR). */
#pragma once

#include "methods/bins.h"
#include "methods/ncv.h"
#include "stats/pca.h"

#define GAZDARICA_BIN_SIZE 20000
#define GAZDARICA_COMPONENTS 10
#define N_ADAVAR_DEPTHS 5

/* NAN is "not computed". */
typedef struct {
  double excess[N_AUTOSOMES]; /* equation 1's ratio over the controls' mean, less 1 */
  double fixvar[N_AUTOSOMES], adavar[N_AUTOSOMES];
} GazdaricaScores;

/* What one set of controls leads the scores to expect of a sample. */
typedef struct {
  Pca *pca;
  double effects[GAZDARICA_COMPONENTS][N_AUTOSOMES]; /* of a unit of each component, on each fraction */
  ChromReads mean_fractions;                         /* the paper's p */
  int denominators[N_AUTOSOMES];
  double mean_ratio[N_AUTOSOMES];
} GazdaricaBaseline;

typedef struct {
  GazdaricaBaseline baseline;
  double fixed_cv[N_AUTOSOMES];
  double extra_cv[N_AUTOSOMES]; /* equation 5's c, over the mean ratio */
} Gazdarica;

/* The paper's figure 4: the spread of held-out controls, as they are and then thinned more and more. */
typedef struct {
  double depth[N_ADAVAR_DEPTHS];
  double observed_cv[N_AUTOSOMES][N_ADAVAR_DEPTHS], adavar_cv[N_AUTOSOMES][N_ADAVAR_DEPTHS];
} GazdaricaSpreads;

/* How to draw a shallower sample: counts_thin(), which lives in a layer above this one. */
typedef struct {
  Counts *(*thin) (const Counts *counts, double reads, guint64 seed);
  int seed;
} Thinning;

/* The controls are on the grid of `bins`. `control_scores` receives each control's own, from a whole fit to
 * the other folds. Fails only if cancelled. */
Gazdarica *gazdarica_fit (const Controls *controls, const Bins *bins, const Thinning *thinning,
                          GazdaricaScores *control_scores, GazdaricaSpreads *spreads, const Job *job,
                          GError **error);

/* Thread-safe. `bins` are those of the fit, and `counts` is on their grid. */
void gazdarica_apply (const Gazdarica *gazdarica, const Bins *bins, const Counts *counts,
                      GazdaricaScores *scores);

void gazdarica_describe (Record *record, Gazdarica *gazdarica);
void gazdarica_free (Gazdarica *gazdarica);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Gazdarica, gazdarica_free)
