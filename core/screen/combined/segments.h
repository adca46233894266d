/* Finds gains and losses of parts of chromosomes, and tells from each one's height whose it is. */
#pragma once

#include "screen/analysis.h"
#include "screen/combined/evidence.h"
#include "screen/combined/noise.h"
#include "stats/segmentation.h"

#define LARGE_SEGMENT 10000000

/* Fills the analysis's segments, named regions, `smallest_segment` and the evidence for CONDITION_SEGMENTS.
 * `euploid_x` is the level of X that goes with the sample's Y, or NAN. The limits of detection are those of a
 * change with `assured_dosage`. Masks in `coverage` each segment that was not masked yet, and returns whether
 * there was one. */
gboolean segments_find (Coverage *coverage, const Factors *factors, const Levels *levels,
                        const Errors *errors, const Expected *expected, double euploid_x,
                        double assured_dosage, Analysis *analysis);

/* A stretch of a chromosome's bins of `grid`, whose mean has the error `sd`. */
Segment segment_of (const Grid *grid, int chrom, const Stretch *stretch, double sd, Origin origin);

/* Puts an array of Segment, which it takes, in genome order and in place of the analysis's own. */
void segments_give (Analysis *analysis, GArray *segments);
