/* Getting a project into a window: an existing one (also ui_window_open()), a new one or the demo. */
#pragma once

#include <adwaita.h>

#define PROJECT_SUFFIX ".chorion"

void ui_choose_project (GtkWidget *window);
void ui_create_project (GtkWidget *window);
void ui_open_demo (GtkWidget *window);
void ui_close_project (GtkWidget *window);

/* The file's name without its folder and suffix, fit to show. */
char *ui_project_name (const char *path);
