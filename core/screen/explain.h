/* Sentences built from the evidence, translated. Each uses only what the analysis still holds, so an analysis
 * cut down to the patient's consent gives nothing else away. Free the result with g_free(). */
#pragma once

#include "screen/analysis.h"

/* Why the call is what it is. NULL for a low risk with nothing to remark on. */
char *explain_condition (const Analysis *analysis, int condition);

typedef enum {
  REMEDY_NONE,
  REMEDY_RESEQUENCE,
  REMEDY_REDRAW,
  REMEDY_REFER,
  N_REMEDIES
} Remedy;

/* What would be likely to settle a grey zone or a no-call, and a sentence on it (NULL with REMEDY_NONE). */
Remedy suggest_remedy (const Analysis *analysis, int condition);
char *explain_remedy (const Analysis *analysis, int condition);

/* After a second sample with no result, a redraw becomes a referral. */
static inline gboolean
remedy_is_ruled_out (Remedy remedy, gboolean failed_before)
{
  return remedy == REMEDY_REDRAW && failed_before;
}

/* Whether the published methods agree with the combined call on an autosome. */
char *explain_agreement (const Analysis *analysis, int chrom);

/* "A 2.1 Mb maternal gain at 21q21.1", with any named region that it touches. */
char *explain_segment (const Analysis *analysis, const Segment *segment);
