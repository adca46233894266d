/* The entries of a sidebar. */
#pragma once

#include <adwaita.h>

GtkWidget *ui_sidebar_list_new (void);

/* Appends a row that activates `action` with the string `target`, and returns it. A `count` of 0 is not
 * shown. */
GtkWidget *ui_sidebar_append (GtkWidget *list, const char *icon, const char *title, int count,
                              const char *action, const char *target);

/* Marks the row that has this target, and no other. `target` may be NULL. */
void ui_sidebar_mark (GtkWidget *list, const char *target);
