/* The rules of counting, for records from any format and in any order. Private to input/. */
#pragma once

#include "input/count-file.h"

/* The fields of a record that counting needs. `cigar` and `bases` are laid out as in BAM, and need not be
 * aligned. */
typedef struct {
  int contig, position, mate_contig, mate_position, template_length;
  int flag, mapq;
  int n_cigar, n_bases;
  const guint8 *cigar, *bases;
} Read;

typedef struct Counter Counter;

/* `chroms` gives each contig's chromosome or −1, and must outlive the counter. With `sorted`, each chromosome
 * is finished as soon as the next begins, which saves memory. */
Counter *counter_new (Build build, const int *chroms, int n_contigs, gboolean sorted,
                      const CountOptions *options);
void counter_free (Counter *counter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Counter, counter_free)

/* FALSE for a record that no valid file holds, and for one that shows a sorted file not to be. */
gboolean counter_add (Counter *counter, const Read *read);
gboolean counter_found_disorder (const Counter *counter);

Counts *counter_finish (Counter *counter);
