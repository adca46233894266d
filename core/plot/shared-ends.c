#include "plot/shared-ends.h"

#include <string.h>

/* An ellipsis in place of fewer bytes would save nothing. */
#define SHORTEST_END 4

static gboolean
parts_words (char c)
{
  return c == ' ' || g_ascii_ispunct (c);
}

SharedEnds
shared_ends_find (const GPtrArray *names, int room)
{
  const char *first = names->len ? names->pdata[0] : "";
  gsize length = strlen (first), head = length, tail = length;
  gboolean too_long = FALSE, differ = FALSE;
  for (guint i = 0; i < names->len; i++) {
    const char *name = names->pdata[i];
    gsize own = strlen (name), from_start = 0, from_end = 0;
    while (from_start < head && name[from_start] == first[from_start])
      from_start++;
    while (from_end < MIN (tail, own) && name[own - 1 - from_end] == first[length - 1 - from_end])
      from_end++;
    head = from_start;
    tail = from_end;
    too_long |= g_utf8_strlen (name, -1) > room;
    differ |= !g_str_equal (name, first);
  }
  if (!too_long || !differ)
    return (SharedEnds){ 0 };

  while (head > 0 && !parts_words (first[head - 1]))
    head--;
  while (tail > 0 && !parts_words (first[length - tail]))
    tail--;
  return (SharedEnds){ head >= SHORTEST_END ? g_strndup (first, head) : NULL,
                       tail >= SHORTEST_END ? g_strdup (first + length - tail) : NULL };
}

void
shared_ends_clear (SharedEnds *ends)
{
  g_clear_pointer (&ends->head, g_free);
  g_clear_pointer (&ends->tail, g_free);
}

char *
shared_ends_drop (const SharedEnds *ends, const char *name)
{
  gsize length = strlen (name);
  gsize head = ends->head && g_str_has_prefix (name, ends->head) ? strlen (ends->head) : 0;
  gsize tail = ends->tail && g_str_has_suffix (name, ends->tail) ? strlen (ends->tail) : 0;
  if (head + tail >= length)
    return g_strdup (name);
  return g_strdup_printf ("%s%.*s%s", head ? "…" : "", (int) (length - head - tail), name + head,
                          tail ? "…" : "");
}
