#pragma once

#include <adwaita.h>

/* Shows the open case's handout in a dialog, from which it can be saved. */
void counsel_show_handout (GtkWidget *page);
