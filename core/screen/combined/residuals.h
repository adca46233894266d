/* A sample at about 100 kb, with GC and the run factors taken out: the profile that is shown and searched. */
#pragma once

#include "screen/combined/levels.h"
#include "screen/profile.h"

/* The profile's grid. The factors' windows are whole numbers of its bins. */
Grid profile_grid (const Grid *bins);

/* On that grid. `mask` leaves out the masked bins. */
Windows residuals_of (const Coverage *coverage, const Factors *factors, const Levels *levels, gboolean mask);

/* `x_level` is the level at which X has two copies. */
Profile *profile_of (const Coverage *coverage, const Factors *factors, const Levels *levels, double x_level);
