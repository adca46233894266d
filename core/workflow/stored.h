/* For workflow/ alone: large values from the file. A loader that returns NULL for a value that should be
 * there has failed the transaction. */
#pragma once

#include "screen/profile.h"
#include "screen/reference.h"
#include "workflow/access.h"

/* NULL for a `genome` of 0. */
GcTrack *genome_load (Db *db, gint64 genome);

/* The whole analysis, and the one that may be shown: without sex if that is locked. `profile` may be NULL. */
Analysis *analysis_load (Db *db, gint64 analysis, Profile **profile);
Analysis *analysis_load_shown (Db *db, gint64 analysis, Profile **profile);

/* These unpack outside their own transaction, on any thread. */
Counts *counts_load (Session *session, gint64 sample, GError **error);
Reference *reference_load (Session *session, int number, GError **error);

GBytes *tallies_pack (const CountTallies *tallies);
CountTallies tallies_unpack (GBytes *bytes);

/* The active reference for a `number` of 0; otherwise checks that there is one so numbered. */
int reference_find (Db *db, int number);
