/* A proportion with its confidence interval. */
#pragma once

typedef struct {
  double estimate, low, high;
} Proportion;

/* `hits` of `n`, with the exact 95% interval of Clopper and Pearson, as R's binom.test. NANs if `n` is 0. */
Proportion proportion_of (int hits, int n);
