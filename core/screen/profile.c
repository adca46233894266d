#include "screen/profile.h"

#include <math.h>

/* Ratios are stored as 16-bit steps, which are far finer than their noise. */
#define STEPS_PER_UNIT 4096.0F
#define ABSENT G_MININT16

typedef struct {
  Grid grid;
  gint16 *steps;
} StoredProfile;

static void
stored_describe (Record *r, StoredProfile *stored)
{
  record_struct (r, "grid", &stored->grid, grid_describe);
  record_shorts (r, "steps", &stored->steps, grid_bins (&stored->grid));
}

void
profile_free (Profile *profile)
{
  if (profile)
    g_free (profile->log2_ratio);
  g_free (profile);
}

GBytes *
profile_pack (const Profile *profile)
{
  int n = grid_bins (&profile->grid);
  g_autofree gint16 *steps = g_new (gint16, n);
  for (int bin = 0; bin < n; bin++) {
    float step = profile->log2_ratio[bin] * STEPS_PER_UNIT;
    steps[bin] = isnan (step) ? ABSENT : lrintf (CLAMP (step, -G_MAXINT16, G_MAXINT16));
  }
  return record_save (RECORD_DESCRIBE (stored_describe), &(StoredProfile){ profile->grid, steps });
}

Profile *
profile_unpack (GBytes *bytes, GError **error)
{
  StoredProfile *stored = record_load (RECORD_DESCRIBE (stored_describe), sizeof *stored, bytes, error);
  if (!stored)
    return NULL;
  int n = grid_bins (&stored->grid);
  Profile *profile = g_new (Profile, 1);
  *profile = (Profile){ stored->grid, g_new (float, n) };
  for (int bin = 0; bin < n; bin++)
    profile->log2_ratio[bin] = stored->steps[bin] == ABSENT ? NAN : stored->steps[bin] / STEPS_PER_UNIT;
  record_free (RECORD_DESCRIBE (stored_describe), stored);
  return profile;
}
