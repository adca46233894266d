/* For workflow/ alone: stored samples as a Cohort. */
#pragma once

#include "screen/reference.h"
#include "workflow/access.h"

typedef enum {
  ROSTER_TRAINING,   /* cases that may teach come as training samples */
  ROSTER_VALIDATION, /* cases with an outcome come last, as cases */
} RosterUse;

typedef struct {
  Cohort cohort;
  GPtrArray *rows; /* StoredCase, parallel to the cohort */
  Session *session;
} Roster;

/* Leaves out those that were opted out, flagged or withdrawn. */
Roster *roster_load (Session *session, RosterUse use, GError **error);
void roster_free (Roster *roster);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Roster, roster_free)

/* Stores what was built from the roster, and returns its number or 0. `row` names the genome and the
 * software. */
int reference_store (Session *session, StoredReference row, const Reference *reference, const Roster *roster,
                     GError **error);
