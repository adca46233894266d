/* What a signed-in user works in: the sidebar with a list or a page beside it, or else one case.
 *
 * It has the actions "win.show-page", "win.show-run" and "win.open-sample", whose targets are strings. */
#pragma once

#include <adwaita.h>

#define UI_TYPE_WORKSPACE (ui_workspace_get_type ())
G_DECLARE_FINAL_TYPE (UiWorkspace, ui_workspace, UI, WORKSPACE, AdwBin)

/* For whoever is signed in to `window`. */
GtkWidget *ui_workspace_new (GtkWidget *window);
