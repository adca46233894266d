/* Scores cases and run controls. */
#pragma once

#include "workflow/session.h"

/* With `sample_ids` NULL, takes each sample that is neither decided nor signed and has no analysis under the
 * active reference and the present policy. A named sample is analysed afresh, which voids an unsigned
 * decision and leaves a signed report as it is.
 *
 * No sample is scored against a reference that holds its reads: a case that has become a training sample gets
 * the latest reference in use before that. FALSE only if the work had to stop. */
gboolean analyse_samples (Session *session, const char *const *sample_ids, const Job *job, Batch *batch,
                          GError **error);
