/* The desktop's own file chooser. Pages use choose.h. */
#pragma once

#include "ui/choose.h"

/* Takes over `paths`, which is NULL if the user cancelled. */
typedef void (*UiChosen) (GStrv paths, gpointer data);

void ui_native_chooser_show (GtkWindow *parent, const UiChooser *chooser, UiChosen chosen, gpointer data);
