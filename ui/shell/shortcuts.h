/* The list of keyboard shortcuts, made from the commands themselves. */
#pragma once

#include <adwaita.h>

void ui_show_shortcuts (GtkWidget *window);
