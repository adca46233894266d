/* Correcting where a sample is filed: its role, run, lot and instrument, and a run control's expected result.
 */
#pragma once

#include "workflow/exports.h"

/* Applies "KEY=VALUE" assignments to the named samples, or to all of a run, its controls included. The keys
 * are role, run, lot, instrument and expected, with a sheet's values. Changes all the samples or none.
 *
 * No reference or report changes, and a sample that has had a report stays a case. It needs PERMIT_CURATE
 * once the project has users, and a geneticist if it touches a run that is held. The batch's notes say what
 * is left to do. */
gboolean samples_refile (Session *session, const Selection *selection, const char *const *assignments,
                         const char *reason, Batch *batch, GError **error);
