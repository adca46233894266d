/* The geneticist's pages of a case. */
#pragma once

#include <adwaita.h>

/* What this is, and whether it can be trusted. */
GtkWidget *ui_summary_page_new (void);

/* The pregnancy's samples side by side. */
GtkWidget *ui_repeats_page_new (void);

/* The draft, and each signed version. */
GtkWidget *ui_report_page_new (void);

/* The case's part of the audit trail. */
GtkWidget *ui_history_page_new (void);
