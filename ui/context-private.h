/* The part of the context that only the shell uses. */
#pragma once

#include "ui/context.h"

/* Gives a window its context, with no project. */
void ui_context_attach (GtkWindow *window);

/* The main window of a widget, even of one in a dialog; NULL if it is in none. */
GtkWidget *ui_main_window (GtkWidget *widget);

/* A project's state as read on another thread. */
typedef struct {
  Session *session;
  gint64 revision;
  ProjectState state;
  Policy *policy;
} UiProject;

UiProject *ui_project_read (Session *session, GError **error);
void ui_project_free (UiProject *project);

/* Takes over `project`, which may be NULL, and starts to look for changes to it. */
void ui_context_set_project (GtkWidget *widget, UiProject *project);

/* Looks for changes now. */
void ui_context_refresh (GtkWidget *widget);

void ui_context_set_run (GtkWidget *widget, const char *run);
void ui_context_close_case (GtkWidget *widget);

/* The case being fetched, or else the one on screen. */
const char *ui_context_wanted_sample (GtkWidget *widget);

/* Tells the widgets that watch. */
void ui_watchers_notify (GtkWidget *window, UiChange changes);
