/* What the counsellor's pages share. */
#pragma once

#include "ui/task.h"
#include "workflow/counselling.h"

GtkWidget *counsel_results_page_new (void);
GtkWidget *counsel_follow_up_page_new (void);

/* A task's work. Its result is the open case's CounsellingView, or NULL if the case was never signed. */
gboolean counsel_load (UiRequest *request, GError **error);

/* What a page shows for a case that was never signed. */
GtkWidget *counsel_unsigned_state (void);
