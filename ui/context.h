/* What every widget in a window shares: the project, who is signed in, and the run and case on screen.
 *
 * Each function takes any widget that is in a window or in one of its dialogs, so call them from a refresh
 * function or a handler, not from a constructor. What they return is borrowed until control goes back to the
 * main loop. When the project or the user changes, every page is destroyed and made anew. */
#pragma once

#include "workflow/case.h"
#include "workflow/policy.h"

#include <adwaita.h>

/* NULL while no project is open. Anything that touches the file belongs in a task (task.h). */
Session *ui_session (GtkWidget *widget);
const ProjectState *ui_state (GtkWidget *widget);
const Policy *ui_policy (GtkWidget *widget);

/* Whether the user's role allows this and, if it is a change, the project can be written. */
gboolean ui_may (GtkWidget *widget, Permit permit);

/* The run chosen in the sidebar, or NULL. */
const char *ui_run_name (GtkWidget *widget);

/* The case on screen, or NULL. A counsellor gets its ID and clinical details, but no view. */
const char *ui_sample_id (GtkWidget *widget);
const Clinical *ui_clinical (GtkWidget *widget);
const CaseView *ui_case (GtkWidget *widget);

/* Also the action "win.open-sample", whose target is the ID. */
void ui_open_sample (GtkWidget *widget, const char *sample_id);

typedef enum {
  UI_CHANGE_PROJECT = 1 << 0,   /* anything in the file, by this or another process */
  UI_CHANGE_REFERENCE = 1 << 1, /* a reference was built, approved or made active */
  UI_CHANGE_RUN = 1 << 2,       /* another run was chosen */
  UI_CHANGE_CASE = 1 << 3,      /* another case, or the same one read again */
  UI_CHANGE_ANALYSIS = 1 << 4,  /* another case, a new analysis of it, or the lock on sex */
} UiChange;

typedef void (*UiRefresh) (GtkWidget *widget);

/* Calls `refresh` when the widget is first shown and after each of these changes: at once if it is showing,
 * otherwise when it is next shown. This one is for the constructor. */
void ui_watch (GtkWidget *widget, UiChange changes, UiRefresh refresh);
