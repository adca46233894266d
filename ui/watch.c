/* Refreshing widgets no sooner than they are seen. */
#include "ui/context-private.h"

typedef struct {
  GtkWidget *widget;
  UiChange changes;
  UiRefresh refresh;
  gboolean stale;
} Watch;

static GList *watches;

static void
refresh_if_seen (Watch *watch)
{
  if (!watch->stale || !gtk_widget_get_mapped (watch->widget))
    return;
  watch->stale = FALSE;
  watch->refresh (watch->widget);
}

static void
forget (gpointer watch, GClosure *closure)
{
  watches = g_list_remove (watches, watch);
  g_free (watch);
}

void
ui_watch (GtkWidget *widget, UiChange changes, UiRefresh refresh)
{
  Watch *watch = g_memdup2 (&(Watch){ widget, changes, refresh, TRUE }, sizeof (Watch));
  watches = g_list_append (watches, watch);
  g_signal_connect_data (widget, "map", G_CALLBACK (refresh_if_seen), watch, forget,
                         G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

void
ui_watchers_notify (GtkWidget *window, UiChange changes)
{
  for (GList *link = watches; link; link = link->next) {
    Watch *watch = link->data;
    if (watch->changes & changes && ui_main_window (watch->widget) == window)
      watch->stale = TRUE;
  }
  /* A refresh may make and destroy other watchers. */
  g_autoptr (GList) present = g_list_copy (watches);
  for (GList *link = present; link; link = link->next)
    if (g_list_find (watches, link->data))
      refresh_if_seen (link->data);
}
