/* The parts of a case's summary, each made from an analysed case. */
#pragma once

#include "workflow/case.h"

#include <adwaita.h>

/* The result in a line, why it is so, and what would settle it. */
GtkWidget *ui_explanation_card (const CaseView *view);

/* Each condition's call, chances and verdict. */
GtkWidget *ui_conditions_card (const CaseView *view, gboolean may_decide);

/* The fetal fraction and every figure of quality. */
GtkWidget *ui_quality_card (const CaseView *view);

/* Appends the message for the patient, if there is one. */
void ui_append_message (GtkWidget *card, const CaseView *view);

/* "10.2% ± 0.4", or that it was not measured. */
char *ui_fetal_fraction_text (const Analysis *analysis);
