/* Putting right what is on record about the sample on screen. */
#pragma once

#include <adwaita.h>

void ui_correct_details (GtkWidget *widget);
void ui_reassign_sample (GtkWidget *widget);
void ui_link_repeat (GtkWidget *widget);
void ui_analyse_again (GtkWidget *widget);
