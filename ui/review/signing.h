/* Signing the case on screen, and what can happen to its report afterwards. */
#pragma once

#include <adwaita.h>

void ui_show_report (GtkWidget *widget);
void ui_sign_case (GtkWidget *widget);

/* Saves the current report, with any letter to the clinician, into a folder. */
void ui_save_report (GtkWidget *widget);
void ui_amend_report (GtkWidget *widget);
void ui_withdraw_report (GtkWidget *widget);
