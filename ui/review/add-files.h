/* Adding samples: choosing files, a preview of what they hold, and the import. */
#pragma once

#include <adwaita.h>

void ui_add_files (GtkWidget *widget);
void ui_add_folder (GtkWidget *widget);

/* As ui_add_files(), but a file that no sheet lists starts as a control. */
void ui_add_controls (GtkWidget *widget);

/* For files that were dropped. */
void ui_add_paths (GtkWidget *widget, const char *const *paths);
