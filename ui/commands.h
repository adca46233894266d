/* What a user can do, listed once for its action, its key and the list of shortcuts. */
#pragma once

#include <adwaita.h>

typedef struct {
  const char *name;
  const char *title, *shortcut;              /* marked with N_(), and "<Control>s"; both may be NULL */
  void (*run) (GtkWidget *widget);           /* gets the widget that the commands were installed on */
  gboolean (*available) (GtkWidget *widget); /* NULL for always */
} UiCommand;

/* Makes the actions "prefix.name". Their keys work anywhere in the window while `widget` is showing.
 * `commands` is static, and ends with an entry that has no name. */
void ui_commands_install (GtkWidget *widget, const char *prefix, const UiCommand *commands);

/* Asks each command anew whether it is available. A change of project, run or case does this by itself. */
void ui_commands_update (GtkWidget *widget);

/* Gives a key to any action in the same way. `target` may be NULL. */
void ui_add_shortcut (GtkWidget *widget, const char *shortcut, const char *action, GVariant *target);
