/* The main sidebar: the lists of cases, the runs and the laboratory's pages. */
#pragma once

#include <adwaita.h>

#define UI_TYPE_SIDEBAR (ui_sidebar_get_type ())
G_DECLARE_FINAL_TYPE (UiSidebar, ui_sidebar, UI, SIDEBAR, AdwBin)

GtkWidget *ui_sidebar_new (void);

/* Marks a list or a page by its static name; with NULL, the chosen run. */
void ui_sidebar_set_page (UiSidebar *sidebar, const char *name);
