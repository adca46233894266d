/* The progress of one job, with a button that cancels it. */
#pragma once

#include "base/job.h"

#include <adwaita.h>

#define UI_TYPE_PROGRESS (ui_progress_get_type ())
G_DECLARE_FINAL_TYPE (UiProgress, ui_progress, UI, PROGRESS, GtkBox)

/* Has `job` report to the new widget, which must outlive the work. */
GtkWidget *ui_progress_new (const char *title, Job *job);
