/* Making a project from a backup. */
#pragma once

#include <adwaita.h>

/* Asks for a backup and a new file, then opens that in the widget's window, which need not have a project. */
void ui_restore_backup (GtkWidget *widget);
