/* Signs the unflagged low-risk cases of the chosen run, as they are listed, with one password. */
#pragma once

#include <adwaita.h>

void ui_sign_run (GtkWidget *widget);
