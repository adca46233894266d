/* Simulated samples as the files that a laboratory would bring. Any failure aborts. */
#pragma once

#include "simulate/simulate.h"

/* A coordinate-sorted BAM of single reads that counts to exactly `counts`, which must be stranded. */
void write_bam (const char *path, const Counts *counts, const GcTrack *gc, int read_length);

typedef struct {
  int bin_size;
  double reads;
  int n_controls, n_training, n_cases;
  gboolean bam; /* alignments, in place of count tables */
} CohortFiles;

/* Writes samples.csv, and files such as control1.tsv.gz and case1.tsv.gz, into a new folder. case1 and every
 * tenth case after it has trisomy 21, and every other sample is euploid. */
void write_cohort (const char *folder, const CohortFiles *cohort);
