#include "stats/folds.h"

#include "stats/rng.h"

int *
folds_assign (const gint64 *group, const gboolean *counted, int n, int n_folds, int seed)
{
  g_autofree int *order = g_new (int, n);
  for (int i = 0; i < n; i++)
    order[i] = i;
  Rng rng = rng_new (seed, 0);
  rng_shuffle (&rng, order, n);

  /* Deal the groups like cards, those with a counted row first. */
  g_autoptr (GHashTable) dealt = g_hash_table_new (g_int64_hash, g_int64_equal);
  int *folds = g_new (int, n), next = 0;
  for (int round = 0; round < 2; round++) {
    for (int i = 0; i < n; i++) {
      int row = order[i];
      if ((counted && counted[row]) != (round == 0))
        continue;
      const int *fold = group ? g_hash_table_lookup (dealt, &group[row]) : NULL;
      folds[row] = fold ? *fold : next++ % n_folds;
      if (group && !fold)
        g_hash_table_insert (dealt, (gpointer) &group[row], &folds[row]);
    }
  }
  return folds;
}
