/* Who the case on screen is about, in view on every page. */
#pragma once

#include <adwaita.h>

GtkWidget *ui_patient_panel_new (void);
