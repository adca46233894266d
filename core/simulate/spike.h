/* In-silico samples made from real ones. Both functions only ever drop reads at random, which keeps a Poisson
 * count Poisson, so the result is as noisy as a real sample of its depth. Both are thread-safe. */
#pragma once

#include "input/counts.h"

/* New counts with about `reads` autosomal reads, or a copy if there are no more than that. */
Counts *counts_thin (const Counts *counts, double reads, guint64 seed);

/* A change of copy number. */
typedef struct {
  int chrom;
  int start, end; /* bp; both 0 for the whole chromosome */
  /* Copies above two, averaged over the plasma: the fetal fraction for a trisomy or a fetal duplication,
   * minus that for a fetal deletion, 1 − fetal fraction for a maternal duplication. At least −2. */
  double dosage;
} Spike;

/* New counts that carry the change. A gain is made by thinning everything else, which costs about `dosage` /
 * 2 of the depth. With `reads` above 0 the sample is also thinned to that many autosomal reads. */
Counts *counts_spike (const Counts *counts, const Spike *spike, double reads, guint64 seed);

/* The share of a bin that the change covers, from 0 to 1. */
double spike_overlap (const Spike *spike, const Grid *grid, int bin);
