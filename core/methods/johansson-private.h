/* The steps that Johansson's fit shares with its apply. */
#pragma once

#include "methods/johansson.h"

/* A sample's corrected reads. */
typedef struct {
  ChromReads reads;
  ChromReads fractions;
  StrandFractions strands;
} JohanssonTotals;

/* Observed over expected, less 1. */
typedef struct {
  double of[N_AUTOSOMES][N_JOHANSSON_SCORES];
} JohanssonExcess;

/* Whether both strands hold a fair part of the reads. */
gboolean johansson_has_strands (const Counts *counts);

/* The autosomal counts after peak and GC correction. `forward` may be NULL, or receives those of the forward
 * strand, or NULL if the sample or the controls have no strands. Free both with g_free(). */
float *johansson_correct (const Johansson *johansson, const Counts *counts, float **forward);

/* `forward` and `weights` may be NULL. */
JohanssonTotals johansson_totals (const Grid *grid, const float *corrected, const float *forward,
                                  const float *weights);

JohanssonExcess johansson_excess (const JohanssonBaseline *baseline, const JohanssonTotals *totals);

/* Fills `scores->z`. */
void johansson_standardise (const Johansson *johansson, const JohanssonExcess *excess,
                            const ChromReads *reads, JohanssonScores *scores);
