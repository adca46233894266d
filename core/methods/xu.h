/* The chromosomal dosages of Xu et al. 2018, taken without the mother's own variants. bayes-factor.h weighs
 * them. */
#pragma once

#include "methods/bins.h"

#define XU_BIN_SIZE 100000

typedef struct {
  Bins bins;                                 /* without those that vary in the population */
  float *share;                              /* of the reads in each bin, on average */
  double mean[N_AUTOSOMES], sd[N_AUTOSOMES]; /* of the controls' dosages, each against the others */
} Xu;

/* Runs on the controls' grid. `gc` may be NULL. Fails only if cancelled. */
Xu *xu_fit (const Controls *controls, const GcTrack *gc, const Job *job, GError **error);

/* Writes the centred dosages, in copies: the fetal fraction for a trisomy. NAN is "not computed".
 * Thread-safe. `counts` is on any grid of the controls' build. */
void xu_apply (const Xu *xu, const Counts *counts, double dosages[N_AUTOSOMES]);

void xu_describe (Record *record, Xu *xu);
void xu_free (Xu *xu);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Xu, xu_free)
