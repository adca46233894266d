#include "ui/task-private.h"

#include "base/i18n.h"
#include "ui/context-private.h"
#include "ui/notice.h"
#include "ui/progress.h"

#define AREA_KEY "chorion-progress-area"

typedef struct {
  UiRequest request;
  const UiTask *task;
  GWeakRef owner, window;
  Job job;
  GtkWidget *progress, *host;
  UiFinished finished;
} Running;

static GList *running;

UiRequest *
ui_request_new (GtkWidget *owner, const UiTask *task, gpointer data)
{
  Running *self = g_rc_box_new0 (Running);
  self->task = task;
  g_weak_ref_init (&self->owner, owner);
  g_weak_ref_init (&self->window, ui_main_window (owner));
  self->request = (UiRequest){
    .session = ui_session (owner) ? session_ref (ui_session (owner)) : NULL,
    .job = &self->job,
    .data = data,
    .sample_id = g_strdup (ui_sample_id (owner)),
    .run = g_strdup (ui_run_name (owner)),
    .token = ui_case (owner) ? ui_case (owner)->token : TOKEN_ANY,
  };
  return &self->request;
}

static void
clear_outcome (Running *self)
{
  if (self->request.result && self->task->free_result)
    self->task->free_result (self->request.result);
  self->request.result = NULL;
  g_clear_pointer (&self->request.message, g_free);
  batch_clear (&self->request.batch);
  self->request.batch = (Batch){ 0 };
}

static void
running_clear (gpointer data)
{
  Running *self = data;
  UiRequest *request = &self->request;
  clear_outcome (self);
  if (request->data && self->task->free_data)
    self->task->free_data (request->data);
  g_clear_pointer (&request->session, session_unref);
  g_clear_pointer (&request->answers, g_hash_table_unref);
  g_free (request->sample_id);
  g_free (request->run);
  g_strfreev (request->paths);
  g_clear_object (&self->job.cancellable);
  g_weak_ref_clear (&self->owner);
  g_weak_ref_clear (&self->window);
}

void
ui_request_unref (UiRequest *request)
{
  g_rc_box_release_full (request, running_clear);
}

gboolean
ui_request_owner_showing (UiRequest *request)
{
  g_autoptr (GtkWidget) owner = g_weak_ref_get (&((Running *) request)->owner);
  return owner && gtk_widget_get_mapped (owner);
}

static void
work (GTask *thread, gpointer source, gpointer data, GCancellable *cancellable)
{
  Running *self = data;
  GError *error = NULL;
  gboolean wanted = self->task->changes || job_continue (&self->job, &error);
  gboolean done = wanted && (!self->task->work || self->task->work (&self->request, &error));
  job_leave_thread ();
  if (done)
    g_task_return_boolean (thread, TRUE);
  else
    g_task_return_error (thread, error);
}

static void
report_outcome (Running *self, GtkWidget *window, const GError *error)
{
  const UiRequest *request = &self->request;
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    ui_toast (window, "%s", _ ("Cancelled"));
  else if (error)
    ui_show_error (window, self->task->failure ? _ (self->task->failure) : _ ("That Did Not Work"),
                   error->message);
  else if (request->batch.problems || request->batch.notes)
    ui_show_batch (window, request->message, &request->batch);
  else if (request->message)
    ui_toast (window, "%s", request->message);
}

static void
call_owner (Running *self, GtkWidget *window, const GError *error)
{
  g_autoptr (GtkWidget) owner = g_weak_ref_get (&self->owner);
  void (*callback) (GtkWidget *, UiRequest *) = error ? self->task->failed : self->task->done;
  if (callback && ui_main_window (owner) == window && ui_session (window) == self->request.session)
    callback (owner, &self->request);
}

static void
finish (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (UiRequest) request = data;
  Running *self = (Running *) request;
  g_autoptr (GError) error = NULL;
  g_task_propagate_boolean (G_TASK (result), &error);
  running = g_list_remove (running, self);
  g_autoptr (GtkWidget) host = g_steal_pointer (&self->host);
  g_autoptr (GtkWidget) progress = g_steal_pointer (&self->progress);
  if (progress)
    gtk_widget_unparent (progress);

  g_autoptr (GtkWidget) window = g_weak_ref_get (&self->window);
  gboolean superseded =
      !self->task->changes && !progress && g_cancellable_is_cancelled (self->job.cancellable);
  if (!ui_main_window (window) || superseded)
    return;
  if (self->task->changes)
    ui_context_refresh (window);
  if (!host || !self->finished (host, error))
    report_outcome (self, window, error);
  call_owner (self, window, error);
}

static gboolean
refers_to (GWeakRef *reference, gpointer object)
{
  g_autoptr (GObject) referent = g_weak_ref_get (reference);
  return referent == object;
}

static void
supersede_loads (Running *self)
{
  g_autoptr (GObject) owner = g_weak_ref_get (&self->owner);
  for (GList *link = running; link; link = link->next) {
    Running *other = link->data;
    if (other->task == self->task && refers_to (&other->owner, owner))
      g_cancellable_cancel (other->job.cancellable);
  }
}

static void
show_progress (Running *self, GtkWidget *area)
{
  self->progress = g_object_ref_sink (ui_progress_new (_ (self->task->progress), &self->job));
  gtk_box_append (GTK_BOX (area), self->progress);
}

void
ui_request_start (UiRequest *request, GtkWidget *host, UiFinished finished)
{
  Running *self = (Running *) request;
  g_autoptr (GObject) window = g_weak_ref_get (&self->window);
  if (!window)
    return;
  if (!self->task->changes)
    supersede_loads (self);
  clear_outcome (self);
  g_clear_object (&self->job.cancellable);
  self->job = (Job){ .cancellable = g_cancellable_new () };
  self->host = host ? g_object_ref (host) : NULL;
  self->finished = finished;
  if (self->task->progress)
    show_progress (self, host ? host : g_object_get_data (window, AREA_KEY));
  running = g_list_prepend (running, self);

  g_autoptr (GTask) thread = g_task_new (NULL, NULL, finish, g_rc_box_acquire (self));
  g_task_set_task_data (thread, self, NULL);
  g_task_run_in_thread (thread, work);
}

void
ui_request_cancel (UiRequest *request)
{
  g_cancellable_cancel (request->job->cancellable);
}

void
ui_run (GtkWidget *owner, const UiTask *task, gpointer data)
{
  g_autoptr (UiRequest) request = ui_request_new (owner, task, data);
  ui_request_start (request, NULL, NULL);
}

int
ui_tasks_pending (void)
{
  return g_list_length (running);
}

void
ui_tasks_set_progress_area (GtkWindow *window, GtkWidget *box)
{
  g_object_set_data (G_OBJECT (window), AREA_KEY, box);
}

gboolean
ui_tasks_changing (GtkWidget *window)
{
  for (GList *link = running; link; link = link->next) {
    Running *self = link->data;
    if (self->task->changes && refers_to (&self->window, window))
      return TRUE;
  }
  return FALSE;
}

void
ui_tasks_cancel (GtkWidget *window)
{
  for (GList *link = running; link; link = link->next) {
    Running *self = link->data;
    if (refers_to (&self->window, window))
      g_cancellable_cancel (self->job.cancellable);
  }
}
