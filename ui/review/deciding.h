/* A geneticist's verdicts on the case on screen. */
#pragma once

#include <adwaita.h>

void ui_accept_calls (GtkWidget *widget);

/* The geneticist's own words for the patient, which the report prints. */
void ui_write_message (GtkWidget *widget);

/* The form for a verdict. ui_decide() starts it on the first condition that is in doubt. */
void ui_decide (GtkWidget *widget);
void ui_decide_condition (GtkWidget *widget, int condition);
