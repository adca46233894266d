/* The main window: one project, and one user at a time. */
#pragma once

#include <adwaita.h>

#define UI_TYPE_WINDOW (ui_window_get_type ())
G_DECLARE_FINAL_TYPE (UiWindow, ui_window, UI, WINDOW, AdwApplicationWindow)

/* Shows the welcome page. `application` may be NULL. */
UiWindow *ui_window_new (GtkApplication *application);
void ui_window_open (UiWindow *window, const char *path);

/* Hides the project until somebody signs in. */
void ui_window_lock (UiWindow *window);

/* For notice.h. A toast replaces the one before it. While the window is locked, a toast is dropped and a
 * dialog waits for the same user to return. */
void ui_window_add_toast (UiWindow *window, AdwToast *toast);
void ui_window_add_dialog (UiWindow *window, GtkWindow *dialog);
