/* Circular binary segmentation (Olshen et al. 2004) for values whose noise is known. A weight is one over the
 * value's variance. A value with no weight, or a NAN, is masked: stretches run across it, and never start or
 * end on it. The best stretch is found exactly, by branch and bound. */
#pragma once

#include <glib.h>

typedef struct {
  int start, end; /* end excluded */
  double mean;    /* weighted */
  double weight;  /* the sum: the mean's variance is one over this */
  double z;
} Stretch;

/* The mean of what is left of `whole` without `part`. */
static inline double
stretch_rest_mean (const Stretch *whole, const Stretch *part)
{
  return (whole->mean * whole->weight - part->mean * part->weight) / (whole->weight - part->weight);
}

/* The stretch that differs most from the rest of the values; its `z` is that difference over its error. Where
 * it reaches an end, so that the rest is a stretch too, it is the lighter of the two. FALSE if no |z| reaches
 * `min_z`; the higher that is, the quicker the search. */
gboolean stretch_against_rest (const float *values, const float *weights, int n, double min_z, Stretch *best);

/* Likewise, against a known level of 0: `z` is mean × √weight. `sign` is 1 for a raised stretch, −1 for a
 * lowered one, 0 for either. */
gboolean stretch_against_zero (const float *values, const float *weights, int n, double min_z, int sign,
                               Stretch *best);

/* The mean of the values; or, if a stretch differs from the rest by `min_z`, that of the heavier of the
 * two. It is the lighter one's if that has a tenth of the weight and is under half as far from `expected`,
 * which may be NAN. NAN without any weight. */
double segmentation_base_level (const float *values, const float *weights, int n, double min_z,
                                double expected);

/* Splits for as long as a stretch differs from the rest of its piece by `min_z`, and joins neighbours within
 * 3 SD of each other. Returns every Stretch in order, each `z` against 0; none if all values are masked. */
GArray *segmentation_find (const float *values, const float *weights, int n, double min_z);
