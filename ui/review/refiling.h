/* Correcting where samples are filed: their role, run, lot and instrument. */
#pragma once

#include <adwaita.h>

gboolean ui_may_refile (GtkWidget *widget);

/* The case on screen. */
void ui_refile_case (GtkWidget *widget);

/* Every sample of the chosen run. */
void ui_refile_run (GtkWidget *widget);

/* Samples that the user names, such as controls, which are in no list of cases. */
void ui_refile_named (GtkWidget *widget);
