/* The part of the main window that only the shell uses. */
#pragma once

#include "ui/context-private.h"
#include "ui/window.h"

/* Takes over `project` and shows it, or asks who is there. NULL goes back to the welcome page. */
void ui_window_set_project (UiWindow *window, UiProject *project);

/* Hides the project until somebody signs in. Work that is under way goes on. */
void ui_window_lock (UiWindow *window);
gboolean ui_window_is_locked (UiWindow *window);

/* Shows the project to whoever is now signed in. If that is who locked it, everything is as they left it. */
void ui_window_enter (UiWindow *window);

/* FALSE, with a toast that says so, while the widget's window shows a progress bar. */
gboolean ui_window_is_free (GtkWidget *widget);

/* A toast replaces the one before it. While the window is locked, a toast is dropped and a dialog waits. */
void ui_window_add_toast (UiWindow *window, AdwToast *toast);
void ui_window_add_dialog (UiWindow *window, GtkWindow *dialog);
