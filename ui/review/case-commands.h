/* The actions "case.*": what can be done to the case on screen, and when. */
#pragma once

#include "report/result.h"
#include "ui/commands.h"
#include "workflow/case.h"

extern const UiCommand case_commands[];

/* Whether the user may record a verdict on the case as it stands. */
gboolean ui_may_decide (GtkWidget *widget);

/* The view's analysis and verdicts, for report/result.h. It borrows from the view, which must be analysed. */
CaseResult case_view_result (const CaseView *view);

/* "S1 (Jane Roe)", so that a dialog says whom it is about. */
char *ui_case_title (GtkWidget *widget);

/* Whether a letter to the clinician would be signed with the report. */
gboolean ui_needs_letter (const CaseView *view);
