/* A sample's copy-number profile at about 100 kb, for showing and exporting. Stored apart from its analysis.
 */
#pragma once

#include "genome/grid.h"

typedef struct {
  Grid grid;
  float
      *log2_ratio; /* against the controls, X against two copies; NAN where not assessable, as Y always is */
} Profile;

void profile_free (Profile *profile);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Profile, profile_free)

GBytes *profile_pack (const Profile *profile);
Profile *profile_unpack (GBytes *bytes, GError **error);
