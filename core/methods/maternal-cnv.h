/* The hidden Markov model of Xu et al. 2018 that finds the mother's own copy-number variants. */
#pragma once

#include <glib.h>

typedef enum {
  MATERNAL_NORMAL,
  MATERNAL_LOSS, /* a ratio of 0.6 or less */
  MATERNAL_GAIN, /* a ratio of 1.4 or more */
  N_MATERNAL_STATES
} MaternalState;

/* Writes the likeliest MaternalState of each of one chromosome's `n` bins. `ratios` are observed over
 * expected reads: divide them by the chromosome's median first, or a trisomy at a fetal fraction over 40%
 * reads as maternal. `weights` are 1 / the variance of each ratio. A bin whose weight is not positive, or
 * whose ratio is NAN, says nothing and takes its neighbours' state. A variant that fills under half of one
 * bin is not found. */
void maternal_cnv_states (const float *ratios, const float *weights, int n, int bin_size, guint8 *states);
