/* Regions whose loss or gain causes a named syndrome. Positions are 0-based, ends exclusive. */
#pragma once

#include "genome/genome.h"

typedef struct {
  int chrom, start, end;
  gboolean gain;    /* the syndrome comes from a gain, not a loss */
  const char *name; /* in English: show it through _() */
} Region;

/* All of a build's regions in genome order, never freed. `*n` is 0 for T2T-CHM13. */
const Region *regions_of (Build build, int *n);

/* The regions (const Region *) that a gain, or a loss, of this stretch overlaps. Free with
 * g_ptr_array_unref(). */
GPtrArray *regions_touched (Build build, int chrom, int start, int end, gboolean gain);
