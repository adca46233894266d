/* From evidence to calls. A missed trisomy is the worst error, so doubt is grey. */
#pragma once

#include "screen/analysis.h"
#include "screen/combined/evidence.h"

/* Sets an autosome's call, reason, likelihood ratio and miss chance from its dosage, the segments and the
 * published scores. `prior` is this patient's, and `with_segments` the dosage before fetal segments were
 * masked. */
void call_autosome (Analysis *analysis, int chrom, const Expected *expected, double prior,
                    double with_segments);

/* Sets the call for CONDITION_SEGMENTS from its evidence and the segments. */
void call_segments (Analysis *analysis);

/* Whether a segment rules out a low risk. One of the mother's does if it is large or covers half a syndrome's
 * region: she passes it on one time in two, and it hides the fetus there. */
gboolean call_segment_matters (const Analysis *analysis, const Segment *segment);

#define N_CHECKING_METHODS 3

/* How many of RBZ, NCV and ADAVAR score above `z`, and how many of them exist. */
int call_methods_above (const ChromScores *scores, double z, int *n_methods);
