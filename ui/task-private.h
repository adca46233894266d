/* A task in two steps, for the forms and choosers that come between them. */
#pragma once

#include "ui/task.h"

/* Notes what is on screen now. */
UiRequest *ui_request_new (GtkWidget *owner, const UiTask *task, gpointer data);
void ui_request_unref (UiRequest *request);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (UiRequest, ui_request_unref)

/* FALSE if its owner has since left the screen, as when the window has locked. */
gboolean ui_request_owner_showing (UiRequest *request);

/* Told of the end of the work before anybody else. Returns TRUE if it has shown `error`, which may be NULL.
 */
typedef gboolean (*UiFinished) (GtkWidget *host, const GError *error);

/* May be called again once it has failed. With `host` NULL the main window shows progress and errors;
 * otherwise the progress bar goes into the GtkBox `host`. */
void ui_request_start (UiRequest *request, GtkWidget *host, UiFinished finished);
void ui_request_cancel (UiRequest *request);

/* The GtkBox that takes a main window's progress bars. */
void ui_tasks_set_progress_area (GtkWindow *window, GtkWidget *box);

/* Whether a window has a change under way, and cancelling those that can be. */
gboolean ui_tasks_changing (GtkWidget *window);
void ui_tasks_cancel (GtkWidget *window);
