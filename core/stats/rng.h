/* Seeded random numbers (xoshiro256++). A generator is a plain value: give each thread or sample its own. */
#pragma once

#include <glib.h>

typedef struct {
  guint64 state[4];
} Rng;

/* Different streams of one seed are independent. */
Rng rng_new (guint64 seed, guint64 stream);

guint64 rng_bits (Rng *rng);
double rng_uniform (Rng *rng);   /* between 0 and 1, and never either */
int rng_below (Rng *rng, int n); /* 0 to n − 1 */
double rng_normal (Rng *rng);    /* mean 0, SD 1 */
double rng_gamma (Rng *rng, double shape);
gint64 rng_poisson (Rng *rng, double mean);
gint64 rng_binomial (Rng *rng, gint64 n, double p);
void rng_shuffle (Rng *rng, int *values, int n);
