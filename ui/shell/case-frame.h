/* Surrounds the pages of the open case with its patient, its state and what can be done to it. */
#pragma once

#include "ui/commands.h"
#include "ui/review/worklist.h"

#define UI_TYPE_CASE_FRAME (ui_case_frame_get_type ())
G_DECLARE_FINAL_TYPE (UiCaseFrame, ui_case_frame, UI, CASE_FRAME, GtkBox)

extern const UiCommand case_frame_commands[];

/* For the user of the window that `widget` is in. `worklist` gives the next and the previous case. */
GtkWidget *ui_case_frame_new (GtkWidget *widget, UiWorklist *worklist);
void ui_case_frame_show_page (UiCaseFrame *frame, const char *name);
