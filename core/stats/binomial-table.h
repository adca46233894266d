/* Exact binomial draws with one chance and many numbers of trials, as in thinning every bin of a sample.
 * Where the trials are few, it is several times as quick as rng_binomial(). */
#pragma once

#include "stats/rng.h"

typedef struct BinomialTable BinomialTable;

/* `p` is from 0 to 1. The table grows as it is used, so give each thread its own. */
BinomialTable *binomial_table_new (double p);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (BinomialTable, g_free)

/* `n` is at least 0. */
gint64 binomial_table_draw (BinomialTable *table, Rng *rng, gint64 n);
