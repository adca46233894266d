/* What may be seen of an analysis. Whatever reaches a patient, a counsellor or a clinical export has been
 * through consent_cut(); under the site-wide lock, everything else has been through the sex_remove functions.
 */
#pragma once

#include "screen/profile.h"
#include "screen/reference.h"

/* The conditions that a report gives, a bit for each. */
int consent_asked (const Clinical *clinical, gboolean sex_locked);

/* Whether a report may say anything of the sex chromosomes. For twins that is their sexes alone. */
gboolean consent_covers_sex (const Clinical *clinical, gboolean sex_locked);

/* Takes from `then` the consent that `now` no longer gives. Returns whether there was any. */
gboolean consent_narrow (Clinical *then, const Clinical *now);

/* Leaves only what the patient asked for, and nothing else from which the sex could be told. `profile` may be
 * NULL. */
void consent_cut (Analysis *analysis, Profile *profile, const Clinical *clinical, gboolean sex_locked);

/* Removes the sex and whatever gives it away. `profile` may be NULL. */
void sex_remove (Analysis *analysis, Profile *profile);
void sex_remove_from_summary (ReferenceSummary *summary);
