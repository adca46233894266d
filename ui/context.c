#include "ui/context-private.h"

#include "base/i18n.h"
#include "ui/notice.h"
#include "ui/task.h"
#include "workflow/counselling.h"

#define CONTEXT_KEY "chorion-context"
#define POLL_MILLISECONDS 1000

/* A case as the user's role may see it: one of the two views. */
typedef struct {
  CaseView *review;
  CounsellingView *counselling;
} OpenCase;

typedef struct {
  UiProject *project;
  char *run, *wanted_sample;
  OpenCase *open;
  guint poll;
  gboolean looking;
} Context;

GtkWidget *
ui_main_window (GtkWidget *widget)
{
  GtkRoot *root = widget ? gtk_widget_get_root (widget) : NULL;
  GtkWindow *window = GTK_IS_WINDOW (root) ? GTK_WINDOW (root) : NULL;
  while (window && !g_object_get_data (G_OBJECT (window), CONTEXT_KEY))
    window = gtk_window_get_transient_for (window);
  return GTK_WIDGET (window);
}

static Context *
context_of (GtkWidget *widget)
{
  return g_object_get_data (G_OBJECT (ui_main_window (widget)), CONTEXT_KEY);
}

Session *
ui_session (GtkWidget *widget)
{
  UiProject *project = context_of (widget)->project;
  return project ? project->session : NULL;
}

const ProjectState *
ui_state (GtkWidget *widget)
{
  return &context_of (widget)->project->state;
}

const Policy *
ui_policy (GtkWidget *widget)
{
  return context_of (widget)->project->policy;
}

gboolean
ui_may (GtkWidget *widget, Permit permit)
{
  gboolean only_looks = permit == PERMIT_LABORATORY || permit == PERMIT_RESULTS;
  if (permit == PERMIT_MANAGE && session_role (ui_session (widget)) == USER_SYSTEM)
    return ui_state (widget)->n_users == 0 && !ui_state (widget)->read_only;
  return session_may (ui_session (widget), permit) && (only_looks || !ui_state (widget)->read_only);
}

const char *
ui_run_name (GtkWidget *widget)
{
  return context_of (widget)->run;
}

const char *
ui_sample_id (GtkWidget *widget)
{
  OpenCase *open = context_of (widget)->open;
  if (!open)
    return NULL;
  return open->review ? open->review->sample_id : open->counselling->sample_id;
}

const Clinical *
ui_clinical (GtkWidget *widget)
{
  OpenCase *open = context_of (widget)->open;
  if (!open)
    return NULL;
  return open->review ? &open->review->clinical : open->counselling->result.clinical;
}

const CaseView *
ui_case (GtkWidget *widget)
{
  OpenCase *open = context_of (widget)->open;
  return open ? open->review : NULL;
}

const char *
ui_context_wanted_sample (GtkWidget *widget)
{
  return context_of (widget)->wanted_sample;
}

void
ui_context_set_run (GtkWidget *widget, const char *run)
{
  Context *context = context_of (widget);
  if (g_strcmp0 (run, context->run) == 0)
    return;
  g_free (context->run);
  context->run = g_strdup (run);
  ui_watchers_notify (ui_main_window (widget), UI_CHANGE_RUN);
}

static void
open_case_free (OpenCase *open)
{
  g_clear_pointer (&open->review, case_view_free);
  g_clear_pointer (&open->counselling, counselling_view_free);
  g_free (open);
}

static gboolean
read_case (UiRequest *request, GError **error)
{
  OpenCase *open = request->result = g_new0 (OpenCase, 1);
  if (session_may (request->session, PERMIT_LABORATORY))
    open->review = case_open (request->session, request->data, error);
  else
    open->counselling = counselling_open (request->session, request->data, error);
  return open->review || open->counselling;
}

static gboolean
same_analysis (const CaseView *a, const CaseView *b)
{
  return !a || !b || (a->analysis_number == b->analysis_number && a->sex_locked == b->sex_locked);
}

static void
show_case (GtkWidget *window, UiRequest *request)
{
  Context *context = context_of (window);
  if (!context->wanted_sample)
    return;
  OpenCase *before = context->open, *after = g_steal_pointer (&request->result);
  gboolean same_sample = g_strcmp0 (ui_sample_id (window), request->data) == 0;
  gboolean same = same_sample && same_analysis (before->review, after->review);
  if (same_sample && !same && before->review->analysis_number != after->review->analysis_number)
    ui_toast (window, "%s", _ ("This case now has a new analysis"));
  context->open = after;
  ui_watchers_notify (window, UI_CHANGE_CASE | (same ? 0 : UI_CHANGE_ANALYSIS));
  g_clear_pointer (&before, open_case_free);
}

static void
stay_on_case (GtkWidget *window, UiRequest *request)
{
  Context *context = context_of (window);
  g_free (context->wanted_sample);
  context->wanted_sample = g_strdup (ui_sample_id (window));
}

void
ui_open_sample (GtkWidget *widget, const char *sample_id)
{
  static const UiTask task = { .failure = N_ ("Could Not Open the Case"),
                               .work = read_case,
                               .done = show_case,
                               .failed = stay_on_case,
                               .free_data = g_free,
                               .free_result = (GDestroyNotify) open_case_free };
  Context *context = context_of (widget);
  char *wanted = g_strdup (sample_id);
  g_free (context->wanted_sample);
  context->wanted_sample = wanted;
  ui_run (ui_main_window (widget), &task, g_strdup (wanted));
}

void
ui_context_close_case (GtkWidget *widget)
{
  Context *context = context_of (widget);
  OpenCase *before = g_steal_pointer (&context->open);
  g_clear_pointer (&context->wanted_sample, g_free);
  ui_watchers_notify (ui_main_window (widget), UI_CHANGE_CASE | UI_CHANGE_ANALYSIS);
  g_clear_pointer (&before, open_case_free);
}

void
ui_project_free (UiProject *project)
{
  session_unref (project->session);
  g_clear_pointer (&project->policy, policy_free);
  g_free (project);
}

UiProject *
ui_project_read (Session *session, GError **error)
{
  UiProject *project = g_new0 (UiProject, 1);
  project->session = session_ref (session);
  project->revision = session_revision (session);
  if (!session_state (session, &project->state, error) || !(project->policy = policy_get (session, error)))
    g_clear_pointer (&project, ui_project_free);
  return project;
}

/* A read that fails, as on a share that is away for a moment, is tried again at the next look. */
static gboolean
read_if_changed (UiRequest *request, GError **error)
{
  if (session_revision (request->session) != *(gint64 *) request->data)
    request->result = ui_project_read (request->session, NULL);
  return TRUE;
}

static gboolean
same_references (const ProjectState *a, const ProjectState *b)
{
  return a->active_reference == b->active_reference && a->newest_reference == b->newest_reference &&
         a->approved == b->approved;
}

static void
take_changes (GtkWidget *window, UiRequest *request)
{
  Context *context = context_of (window);
  context->looking = FALSE;
  if (!request->result)
    return;
  UiProject *before = context->project;
  context->project = g_steal_pointer (&request->result);
  if (context->wanted_sample)
    ui_open_sample (window, context->wanted_sample);
  gboolean same = same_references (&before->state, &context->project->state);
  ui_watchers_notify (window, UI_CHANGE_PROJECT | (same ? 0 : UI_CHANGE_REFERENCE));
  ui_project_free (before);
}

void
ui_context_refresh (GtkWidget *widget)
{
  static const UiTask task = { .work = read_if_changed,
                               .done = take_changes,
                               .free_data = g_free,
                               .free_result = (GDestroyNotify) ui_project_free };
  Context *context = context_of (widget);
  if (!context->project)
    return;
  context->looking = TRUE;
  ui_run (ui_main_window (widget), &task, g_memdup2 (&context->project->revision, sizeof (gint64)));
}

static gboolean
look_for_changes (gpointer window)
{
  if (!context_of (window)->looking)
    ui_context_refresh (window);
  return G_SOURCE_CONTINUE;
}

static void
context_clear (Context *context)
{
  g_clear_handle_id (&context->poll, g_source_remove);
  g_clear_pointer (&context->open, open_case_free);
  g_clear_pointer (&context->project, ui_project_free);
  g_clear_pointer (&context->run, g_free);
  g_clear_pointer (&context->wanted_sample, g_free);
  context->looking = FALSE;
}

void
ui_context_set_project (GtkWidget *widget, UiProject *project)
{
  Context *context = context_of (widget);
  context_clear (context);
  context->project = project;
  if (project)
    context->poll = g_timeout_add (POLL_MILLISECONDS, look_for_changes, ui_main_window (widget));
}

static void
context_free (gpointer context)
{
  context_clear (context);
  g_free (context);
}

static void
detach (GObject *window)
{
  g_object_set_data (window, CONTEXT_KEY, NULL);
}

void
ui_context_attach (GtkWindow *window)
{
  g_object_set_data_full (G_OBJECT (window), CONTEXT_KEY, g_new0 (Context, 1), context_free);
  g_signal_connect_after (window, "unrealize", G_CALLBACK (detach), NULL);
}
