/* One sample's reads per bin: all that is kept of its alignments. */
#pragma once

#include "genome/grid.h"

#define SHORT_FRAGMENT 150 /* bp, at most */
#define N_SIZES 601        /* the last class holds all longer ones */

/* How reads were chosen. A table from another program does not say: `known` is then FALSE. */
typedef struct {
  gboolean known;
  int min_mapq;
  gboolean duplicates_removed;
} CountFilters;

/* Records (of a pair, only the first read's), and why some did not count. NAN where the source does not say.
 */
typedef struct {
  double records, unmapped, secondary, qc_failed, marked_duplicates, low_mapq, unmarked_duplicates,
      other_contig;
} CountTallies;

/* The tallies by number, each under its field's name. */
#define N_TALLIES 8
const char *count_tally_key (int index);
double *count_tally (CountTallies *tallies, int index);

typedef struct {
  Grid grid;
  /* Floats, since other programs' tables may hold corrected counts; whole numbers stay exact. */
  float *total;
  float *forward;         /* NULL without strands; reverse is total − forward */
  float *short_fragments; /* NULL without pairs */
  float *gc;              /* of the reads' own bases, NAN in an empty bin; NULL if not recorded */
  double *sizes;          /* N_SIZES lengths of fragments (of reads, without pairs); NULL if not recorded */
  CountFilters filters;
  CountTallies tallies;
} Counts;

/* Zeros in `total`, and nothing optional. */
Counts *counts_new (const Grid *grid);
Counts *counts_copy (const Counts *counts);
void counts_free (Counts *counts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Counts, counts_free)

/* A copy on another grid of the same build. */
Counts *counts_on (const Counts *counts, const Grid *grid);

double counts_autosomal_reads (const Counts *counts);

/* The commonest length, or NAN. */
double counts_peak_size (const Counts *counts);

/* Names the reads, whatever file they came from: a SHA-256 of `total`, in hexadecimal. Free with
 * g_free(). */
char *counts_digest (const Counts *counts);

/* The compact, lossless form in the project file. */
GBytes *counts_pack (const Counts *counts);
Counts *counts_unpack (GBytes *bytes, GError **error);
