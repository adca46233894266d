#pragma once

#include "report/result.h"

#include <adwaita.h>

/* One condition's chances, in figures, icon arrays and words. `supposed` marks them as a "what if". */
GtkWidget *counsel_finding_card (const CaseResult *result, const Finding *finding, gboolean supposed);
