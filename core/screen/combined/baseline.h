/* Learns from the controls which bins can be read, and each one's share of the reads and its noise. */
#pragma once

#include "base/job.h"
#include "screen/combined/coverage.h"

/* `counts` holds `n` controls' reads on `grid`, and `gc` is on it too, or NULL. Replaces what `baseline`
 * held. FALSE only if the job is cancelled. */
gboolean baseline_fit (Baseline *baseline, const Grid *grid, const float *gc, const float *const *counts,
                       int n, const Job *job, GError **error);

/* The median share of the assessable autosomal bins; NAN without any. */
double baseline_typical_share (const Baseline *baseline);

void baseline_describe (Record *record, Baseline *baseline);
