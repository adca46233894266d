/* Counts from and to files. */
#pragma once

#include "base/job.h"
#include "input/counts.h"

#define ALIGNMENT_BIN_SIZE 5000

typedef struct {
  int bin_size; /* of counted alignments; a table keeps its own */
  int min_mapq;
  gboolean remove_duplicates; /* marked and unmarked */
  gboolean read_gc;           /* record the reads' own GC; needless, and slow for CRAM, given a GC track */
  gboolean allow_empty;       /* for a no-template control: no countable read is no error */
  const char *fasta;          /* the genome that a CRAM was written against, or NULL; a GC table is ignored */
} CountOptions;

CountOptions count_options_default (void);

/* Reads a local BAM, CRAM, SAM or count table, told apart by content. `options` may be NULL. An alignment is
 * counted on the job's threads, with progress. Without its genome a CRAM gives no `gc`, and a paired one may
 * be refused. */
Counts *counts_read (const char *path, const CountOptions *options, const Job *job, GError **error);

/* The count table as text. */
GBytes *counts_format_table (const Counts *counts);

/* Writes the table whole or not at all, for its owner alone, with gzip if the name ends in ".gz". */
gboolean counts_write (const Counts *counts, const char *path, GError **error);
