/* The names of results. A key is fixed, for files and the command line; a label or a text is translated. */
#pragma once

#include "screen/analysis.h"

const char *call_key (Call call);   /* "low_risk" */
const char *call_label (Call call); /* "Low risk" */

const char *reason_key (Reason reason);   /* "few_reads" */
const char *reason_label (Reason reason); /* "Too few reads" */

const char *sex_key (SexCall call);   /* "XX+XY" */
const char *sex_label (SexCall call); /* "One female, one male" */
gboolean sex_is_aneuploid (SexCall call);

const char *origin_key (Origin origin);
const char *origin_label (Origin origin);

const char *prior_source_label (PriorSource source); /* "maternal age and gestation" */

const char *condition_key (int condition); /* "21", "sex" or "segments" */
char *condition_label (int condition);     /* "Trisomy 21" */
int condition_parse (const char *key);     /* also reads "T21"; −1 if unknown */

/* "1 in 250", going no further out than "under 1 in 10,000" and "over 99%". NULL for NAN. */
char *chance_text (double probability);
