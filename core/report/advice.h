/* What to do next, and what the test cannot do. Each is a list of translated sentences: free it with
 * g_strfreev(). */
#pragma once

#include "report/result.h"

GStrv advice_next_steps (const CaseResult *result);
GStrv advice_limitations (const CaseResult *result);

/* Where the chances before and after the test come from. */
GStrv advice_sources (const CaseResult *result);
