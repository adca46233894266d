/* Clinical details in words, translated. Free each `char *` with g_free(). */
#pragma once

#include "input/clinical.h"

#define N_HISTORIES 5

const char *sex_consent_title (SexConsent consent);

/* For History flag 1 << `bit`. */
const char *history_title (int bit);

/* "21, 18, 13" or "Genome-wide". */
char *screened_text (const Clinical *clinical);

/* NULL if there is nothing in it. */
char *history_text (const Clinical *clinical);
