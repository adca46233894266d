/* A manager's second signature. Each asks for the password. */
#pragma once

#include "ui/manage/feed.h"
#include "workflow/worklist.h"

gboolean ui_lacks_countersignature (const WorklistRow *row);

void ui_countersign_report (GtkWidget *widget, const char *sample_id);

/* Those of the run that match the search, and lack one. The form says how many, and signs just those. */
void ui_countersign_reports (GtkWidget *widget, const UiFeedQuery *cases);
