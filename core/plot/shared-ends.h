/* Long names that differ only in the middle, as sequencers give samples and runs, shortened to the part that
 * tells them apart: "2027-NIPT_0471_L001_R1" among its like becomes "…0471…". */
#pragma once

#include <glib.h>

/* Zeroed, it shortens nothing. */
typedef struct {
  char *head, *tail;
} SharedEnds;

/* The whole words with which all of `names`, an array of UTF-8 strings, begin and end. None if the names are
 * all the same, or all of `room` characters or fewer. */
SharedEnds shared_ends_find (const GPtrArray *names, int room);
void shared_ends_clear (SharedEnds *ends);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SharedEnds, shared_ends_clear)

/* `name` with an ellipsis for each of the ends that it has. Free with g_free(). */
char *shared_ends_drop (const SharedEnds *ends, const char *name);
