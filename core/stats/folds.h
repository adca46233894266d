/* Folds for cross-validation. */
#pragma once

#include <glib.h>

/* Gives each of `n` rows a fold from 0 to `n_folds` − 1, at random but evenly. Rows of one `group` share a
 * fold, and the rows that are `counted` are spread evenly too. Either may be NULL. Free with g_free(). */
int *folds_assign (const gint64 *group, const gboolean *counted, int n, int n_folds, int seed);
