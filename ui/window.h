/* The main window: one project, and one user at a time. */
#pragma once

#include <adwaita.h>

#define UI_TYPE_WINDOW (ui_window_get_type ())
G_DECLARE_FINAL_TYPE (UiWindow, ui_window, UI, WINDOW, AdwApplicationWindow)

/* Shows the welcome page. `application` may be NULL. */
UiWindow *ui_window_new (GtkApplication *application);
void ui_window_open (UiWindow *window, const char *path);
