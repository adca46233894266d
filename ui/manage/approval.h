/* Approving a reference. */
#pragma once

#include <adwaita.h>

/* Says what approval means, and approves if the manager confirms. */
void ui_ask_to_approve (GtkWidget *widget, int number);
