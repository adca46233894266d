#include "stats/proportion.h"

#define MATHLIB_STANDALONE
#include <Rmath.h>

Proportion
proportion_of (int hits, int n)
{
  if (n < 1)
    return (Proportion){ NAN, NAN, NAN };
  return (Proportion){
    .estimate = (double) hits / n,
    .low = hits == 0 ? 0 : qbeta (0.025, hits, n - hits + 1, 1, 0),
    .high = hits == n ? 1 : qbeta (0.975, hits + 1, n - hits, 1, 0),
  };
}
