/* Asks where to, and exports. `cases` says which: those of its run that match its search. */
#pragma once

#include "ui/manage/feed.h"

/* `format` is "lis", "csv", "json", "multiqc", "bed", "seg" or "bedgraph". */
void ui_export_data (GtkWidget *widget, const char *format, const UiFeedQuery *cases);

/* Each current report, with any letter, to a folder. */
void ui_export_reports (GtkWidget *widget, const UiFeedQuery *cases);
void ui_export_report (GtkWidget *widget, const char *sample_id);
