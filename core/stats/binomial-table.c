/* Inversion with a guide table (Chen and Asau 1974). */
#include "stats/binomial-table.h"

#define N_ROWS 512
#define GUIDE_BITS 7
#define N_GUIDES (1 << GUIDE_BITS)

struct BinomialTable {
  double p;
  int n_rows;                                   /* made so far; row n is for n trials */
  double cumulative[N_ROWS * (N_ROWS + 1) / 2]; /* the chance of at most k, for each k up to n */
  guint16 guides[N_ROWS][N_GUIDES];             /* the first k whose chance is over g / N_GUIDES */
};

BinomialTable *
binomial_table_new (double p)
{
  BinomialTable *table = g_new (BinomialTable, 1);
  table->p = p;
  table->n_rows = 0;
  return table;
}

static inline double *
row_of (BinomialTable *table, gint64 n)
{
  return table->cumulative + n * (n + 1) / 2;
}

/* Each row follows from the one before, as in Pascal's triangle. */
static void
add_row (BinomialTable *table)
{
  int n = table->n_rows++;
  double *row = row_of (table, n), p = table->p;
  const double *before = row - n;
  for (int k = 0; k < n; k++)
    row[k] = (1 - p) * before[k] + (k > 0 ? p * before[k - 1] : 0);
  row[n] = 1;
  for (int g = 0, k = 0; g < N_GUIDES; g++) {
    while (row[k] * N_GUIDES <= g)
      k++;
    table->guides[n][g] = k;
  }
}

gint64
binomial_table_draw (BinomialTable *table, Rng *rng, gint64 n)
{
  if (n >= N_ROWS)
    return rng_binomial (rng, n, table->p);
  while (table->n_rows <= n)
    add_row (table);
  const double *row = row_of (table, n);
  double u = rng_uniform (rng);
  int k = table->guides[n][(int) (u * N_GUIDES)];
  k += row[k] < u; /* usually the only step, and taken without a branch */
  while (row[k] < u)
    k++;
  return k;
}
