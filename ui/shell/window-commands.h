/* The commands that need no project, and the menu that has them. */
#pragma once

#include "ui/commands.h"

extern const UiCommand window_commands[];

GtkWidget *ui_main_menu_button (void);
