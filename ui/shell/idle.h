/* Locks a window that has been left alone for as long as the laboratory's policy allows. */
#pragma once

#include "ui/window.h"

void ui_idle_start (UiWindow *window);

/* Counts the use of a dialog as use of its window. */
void ui_idle_watch (GtkWidget *dialog, UiWindow *window);
