#include "genome/gc-track.h"

void
gc_track_describe (Record *record, GcTrack *track)
{
  record_struct (record, "grid", &track->grid, grid_describe);
  record_floats (record, "gc", &track->gc, grid_bins (&track->grid));
}

void
gc_track_free (GcTrack *track)
{
  record_free (RECORD_DESCRIBE (gc_track_describe), track);
}

float *
gc_track_on (const GcTrack *track, const Grid *grid)
{
  const Grid *own = &track->grid;
  g_autofree float *bases = g_new (float, grid_bins (own));
  for (int c = 0; c < N_CHROMS; c++)
    for (int bin = own->first[c]; bin < own->first[c + 1]; bin++)
      bases[bin] = (float) grid_bin_length (own, c, bin - own->first[c]);
  return grid_mean (own, track->gc, bases, grid);
}
