/* For workflow/ alone: analyses stored samples under the present policy, loading each reference once. */
#pragma once

#include "workflow/dossier.h"
#include "workflow/stored.h"

typedef struct Scorer Scorer;

Scorer *scorer_new (Session *session, Db *db);
void scorer_free (Scorer *scorer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Scorer, scorer_free)

/* Any thread. `profile` may be NULL. */
Analysis *scorer_analyse (Scorer *scorer, int reference, const Counts *counts, const Clinical *clinical,
                          Profile **profile, GError **error);

/* An analysis that is ready to store. */
typedef struct Scored Scored;

/* Any thread. Uses the latest reference that does not hold the sample's reads. */
Scored *scorer_score (Scorer *scorer, const StoredSample *sample, const Clinical *clinical, GError **error);

/* Adds and logs it, as made from the version `details`. */
void scored_store (Db *db, const Scored *scored, const StoredSample *sample, gint64 details);
void scored_free (Scored *scored);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Scored, scored_free)
