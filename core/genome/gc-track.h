/* The share of G and C in each bin. */
#pragma once

#include "genome/grid.h"

typedef struct {
  Grid grid;
  float *gc; /* 0 to 1; NAN where unknown */
} GcTrack;

void gc_track_describe (Record *record, GcTrack *track);
void gc_track_free (GcTrack *track);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (GcTrack, gc_track_free)

/* The track on any other grid of its build, as a mean over the known bases of each bin. Free with g_free().
 */
float *gc_track_on (const GcTrack *track, const Grid *grid);
