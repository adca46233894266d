/* GC classes for a laboratory that has no GC track. */
#pragma once

#include "screen/combined/baseline.h"

/* Sets the classes from the pattern along which the `n` controls differ most. In uncorrected counts that is
 * GC bias, and it dwarfs the next pattern; where none does, the classes stay. Needs the baseline's shares. */
void gc_stand_in (Baseline *baseline, const float *const *counts, int n);
