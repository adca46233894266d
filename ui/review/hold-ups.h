/* Banners for what keeps cases from being signed: samples that wait, a held run, a new lot of reagents. */
#pragma once

#include <adwaita.h>

GtkWidget *ui_hold_ups_new (void);
