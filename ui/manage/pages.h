/* The pages of this folder, for pages.c to list. */
#pragma once

#include "workflow/trends.h"

#include <adwaita.h>

GtkWidget *ui_audit_page_new (void);
GtkWidget *ui_backup_page_new (void);
GtkWidget *ui_references_page_new (void);
GtkWidget *ui_letterhead_page_new (void);
GtkWidget *ui_outcomes_page_new (void);
GtkWidget *ui_policy_page_new (void);
GtkWidget *ui_reports_page_new (void);
GtkWidget *ui_trends_page_new (TrendGroup group);
GtkWidget *ui_users_page_new (void);
