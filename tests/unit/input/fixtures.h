/* Files for the tests and fuzzers of input/. */
#pragma once

#include "input/counts.h"

/* Fails unless `error` is set and its message holds `words`. */
void assert_error_says (const GError *error, const char *words);
void assert_counts_equal (const Counts *a, const Counts *b);

/* Every optional part, with seeded values. */
Counts *fixture_counts (Build build, int bin_size, guint32 seed);

/* The @SQ lines of a build's chromosomes, under names such as "chr1" for the prefix "chr". */
char *fixture_contigs (Build build, const char *prefix);

/* Copies an alignment file in one of htslib's modes. A CRAM is written against `fasta`, or against nothing.
 */
void fixture_convert (const char *from, const char *to, const char *mode, const char *fasta);

/* Cuts `data` into BGZF blocks of `block_size`, records or no records, as htsjdk does. */
void fixture_write_bgzf (const char *path, const guint8 *data, gsize size, gsize block_size);

GBytes *fixture_gzip (const void *data, gsize size);

/* A workbook from the insides of its parts: <workbook>, <styleSheet>, <sst> and each <sheetData>. */
GBytes *fixture_xlsx (const char *workbook, const char *styles, const char *strings,
                      const char *const *worksheets);

void fixture_write (const char *path, GBytes *bytes);
