/* Runs a workflow call off the main thread, with progress, cancelling and the display of errors.
 *
 *   static gboolean
 *   read_users (UiRequest *request, GError **error)
 *   {
 *     return (request->result = users_list (request->session, error)) != NULL;
 *   }
 *
 *   static const UiTask task = { .work = read_users, .done = show_users,
 *                                .free_result = (GDestroyNotify) g_ptr_array_unref };
 *   ui_run (page, &task, NULL);
 *
 * A form (form.h) and a file chooser (choose.h) each end by running a task with their answers. */
#pragma once

#include "ui/context.h"

typedef struct {
  Session *session;
  const Job *job;
  gpointer data; /* the caller's */

  /* What was on screen when the task, or its form or chooser, began. */
  char *sample_id, *run;
  gint64 token;

  GStrv paths;         /* from a chooser */
  GHashTable *answers; /* from a form: see ui_answer() */

  /* For the work to fill in. */
  gpointer result; /* `done` may take it with g_steal_pointer() */
  char *message;   /* shown as a toast on success */
  Batch batch;     /* its problems and notes are shown in a dialog */
} UiRequest;

typedef struct {
  /* A task that changes the project or writes a file always runs to its end, and the window then looks for
   * changes. Any other is a load: it is cancelled by the same owner's next run of it, and its result dropped.
   */
  gboolean changes;
  const char *progress; /* marked with N_(); if set, a progress bar with this title and a Cancel button */
  const char *failure;  /* marked with N_(); the heading over an error's message. NULL for a general one. */

  /* On another thread: touch no widget, and nothing from context.h. May be NULL. */
  gboolean (*work) (UiRequest *request, GError **error);

  /* On the main thread, if the owner is still in the window. Either may be NULL. */
  void (*done) (GtkWidget *owner, UiRequest *request);
  void (*failed) (GtkWidget *owner, UiRequest *request);

  GDestroyNotify free_data, free_result; /* may be NULL */
} UiTask;

/* `task` must be static. */
void ui_run (GtkWidget *owner, const UiTask *task, gpointer data);

/* How many tasks have yet to finish, in all windows. */
int ui_tasks_pending (void);
