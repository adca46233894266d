/* The pattern of many large gains and losses that suggests a maternal tumour. */
#pragma once

#include "screen/analysis.h"
#include "screen/combined/noise.h"

/* Whether several chromosomes have changed, in whole or in large part. `block_misfit`, from before any
 * segment was masked, tells that from a sample that is noisy everywhere. */
gboolean tumour_is_suggested (const Analysis *analysis, const Levels *levels, const Noise *noise,
                              double block_misfit);

/* Replaces every segment that is not the mother's own variant by the large changes, all of uncertain origin.
 * So much has moved that the normal level is in doubt, so they come from circular binary segmentation. */
void tumour_list_segments (Analysis *analysis, const Coverage *coverage, const Factors *factors,
                           const Levels *levels, double block_inflation);
