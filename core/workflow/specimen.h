/* A letterhead, tried out before any report carries it. */
#pragma once

#include "workflow/policy.h"

/* A one-page PDF with this policy's letterhead, logo, paper and language, and no patient or result. The
 * policy need not have been stored. */
GBytes *letterhead_specimen (const Policy *policy, GError **error);
