/* The parts of a case's summary, each made from an analysed case. */
#pragma once

#include "plot/plot.h"
#include "workflow/case.h"

#include <adwaita.h>

/* The result in a line, why it is so, and what would settle it. */
GtkWidget *ui_explanation_card (const CaseView *view);

/* Each condition's call, chances and verdict. */
GtkWidget *ui_conditions_card (const CaseView *view, gboolean may_decide);

/* The fetal fraction and every figure of quality. */
GtkWidget *ui_quality_card (const CaseView *view);

/* The one figure that bears most on the result, or NULL. */
Plot *ui_overview_plot (const CaseView *view);

/* Appends the message for the patient, if there is one. */
void ui_append_message (GtkWidget *card, const CaseView *view);
