/* The actions "project.*": bringing samples in, building a reference, analysing, and signing a run. */
#pragma once

#include "ui/commands.h"
#include "ui/task.h"

extern const UiCommand project_commands[];

gboolean ui_may_add (GtkWidget *widget);
gboolean ui_may_analyse (GtkWidget *widget);

/* For the end of a task's work: analyses what waits, if there is a reference, and adds to the request's
 * message and batch. */
gboolean ui_analyse_waiting (UiRequest *request, GError **error);
