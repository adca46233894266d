/* What is remembered for each desktop user, apart from any project. */
#pragma once

#include "ui/window.h"

/* Gives a new window its size, its colours and the action "win.colour-scheme". */
void ui_preferences_apply (UiWindow *window);
void ui_preferences_save_size (GtkWindow *window);

/* Paths, newest first. */
GStrv ui_recent_projects (void);
void ui_remember_project (const char *path);
void ui_forget_project (const char *path);
