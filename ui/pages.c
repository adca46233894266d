#include "ui/pages.h"

#include "ui/context.h"

static const UiPage *const folders[] = { review_pages, evidence_pages, counsel_pages, validation_pages,
                                         manage_pages };

static int
compare_order (gconstpointer a, gconstpointer b)
{
  return (*(const UiPage *const *) a)->order - (*(const UiPage *const *) b)->order;
}

/* Counselling is mostly reading, so its pages stay in a project that cannot be written. */
static gboolean
is_offered (GtkWidget *widget, const UiPage *page)
{
  return page->permit == PERMIT_COUNSEL ? session_may (ui_session (widget), PERMIT_COUNSEL)
                                        : ui_may (widget, page->permit);
}

GPtrArray *
ui_pages_offered (GtkWidget *widget, UiPlace place)
{
  GPtrArray *offered = g_ptr_array_new ();
  for (gsize i = 0; i < G_N_ELEMENTS (folders); i++)
    for (const UiPage *page = folders[i]; page->name; page++)
      if (page->place == place && is_offered (widget, page))
        g_ptr_array_add (offered, (gpointer) page);
  g_ptr_array_sort (offered, compare_order);
  return offered;
}

const UiPage *
ui_page_named (GtkWidget *widget, const char *name)
{
  for (gsize i = 0; i < G_N_ELEMENTS (folders); i++)
    for (const UiPage *page = folders[i]; page->name; page++)
      if (g_str_equal (page->name, name) && is_offered (widget, page))
        return page;
  return NULL;
}

static void
make_page (AdwBin *holder, const UiPage *page)
{
  if (!adw_bin_get_child (holder))
    adw_bin_set_child (holder, page->create ());
}

GtkWidget *
ui_page_holder_new (const UiPage *page)
{
  GtkWidget *holder = g_object_new (ADW_TYPE_BIN, "hexpand", TRUE, "vexpand", TRUE, NULL);
  g_signal_connect_after (holder, "map", G_CALLBACK (make_page), (gpointer) page);
  return holder;
}
