/* A table of a long list, newest first, that reads more of it as it is scrolled.
 *
 * Signals: "changed", for other rows or another selection; and "activated", of the selected row. */
#pragma once

#include "ui/table.h"
#include "workflow/session.h"

/* What to list. A source uses what it needs of this. */
typedef struct {
  char *search, *run; /* NULL for all */
  gboolean narrow;    /* the source's own switch */
  int limit;
} UiFeedQuery;

typedef struct {
  const char *name; /* marked with N_(), for a screen reader */
  const UiColumn *columns;
  int n_columns;
  const char *empty_icon, *empty_title, *empty_advice; /* the last two marked with N_() */

  /* On another thread: the first `limit` rows, and how many there are in all. */
  GPtrArray *(*read) (Session *session, const UiFeedQuery *query, int *total, GError **error);
  char *(*cell) (gconstpointer row, int column, UiTone *tone);
  gboolean (*same) (gconstpointer a, gconstpointer b); /* so that the selection follows its row */
} UiFeedSource;

#define UI_TYPE_FEED (ui_feed_get_type ())
G_DECLARE_FINAL_TYPE (UiFeed, ui_feed, UI, FEED, AdwBin)

/* Once, in the owner's constructor. `source` is static. */
void ui_feed_set_source (UiFeed *feed, const UiFeedSource *source);

/* Starts again from the top. A search selects its first match; an empty one is none. */
void ui_feed_ask (UiFeed *feed, const char *search, const char *run, gboolean narrow);

/* It also does this itself when it is shown, and after each change to the project. */
void ui_feed_reload (UiFeed *feed);

/* Each is borrowed until the next "changed". The row is NULL if none is selected. */
const UiFeedQuery *ui_feed_get_query (UiFeed *feed);
gconstpointer ui_feed_get_selected (UiFeed *feed);
int ui_feed_get_total (UiFeed *feed);

UiFeedQuery *ui_feed_query_copy (const UiFeedQuery *query);
void ui_feed_query_free (UiFeedQuery *query);
