#include "ui/shell/opening.h"

#include "base/i18n.h"
#include "ui/choose.h"
#include "ui/shell/preferences.h"
#include "ui/window-private.h"
#include "workflow/demo/demo.h"

char *
ui_project_name (const char *path)
{
  char *name = g_filename_display_basename (path);
  if (g_str_has_suffix (name, PROJECT_SUFFIX))
    name[strlen (name) - strlen (PROJECT_SUFFIX)] = '\0';
  return name;
}

/* Takes over `opened`, which is NULL after a failure. */
static gboolean
read_project (UiRequest *request, Session *opened, GError **error)
{
  g_autoptr (Session) session = opened;
  return session && (request->result = ui_project_read (session, error));
}

static gboolean
open_project (UiRequest *request, GError **error)
{
  return read_project (request, session_open (request->data ? request->data : request->paths[0], error),
                       error);
}

static gboolean
create_project (UiRequest *request, GError **error)
{
  const char *chosen = request->paths[0];
  g_autofree char *path =
      g_strconcat (chosen, g_str_has_suffix (chosen, PROJECT_SUFFIX) ? "" : PROJECT_SUFFIX, NULL);
  return read_project (request, session_create (path, NULL, request->job, error), error);
}

static gboolean
open_demo (UiRequest *request, GError **error)
{
  g_autofree char *folder = g_build_filename (g_get_user_data_dir (), "chorion", NULL);
  g_autofree char *path = g_build_filename (folder, "Demo" PROJECT_SUFFIX, NULL);
  if (g_file_test (path, G_FILE_TEST_EXISTS))
    return read_project (request, session_open (path, error), error);
  g_mkdir_with_parents (folder, 0700); /* demo_create() reports a folder that is not there */
  return read_project (request, demo_create (path, DEMO_FULL, request->job, error), error);
}

static void
show_project (GtkWidget *window, UiRequest *request)
{
  UiProject *project = g_steal_pointer (&request->result);
  g_autofree char *path = g_canonicalize_filename (session_path (project->session), NULL);
  ui_remember_project (path);
  ui_window_set_project (UI_WINDOW (window), project);
}

#define OPENING_TASK(...)                                                                                    \
  {                                                                                                          \
    .done = show_project, .free_data = g_free, .free_result = (GDestroyNotify) ui_project_free, __VA_ARGS__  \
  }

static const UiTask open_task =
    OPENING_TASK (.work = open_project, .failure = N_ ("Could Not Open the Project"));

void
ui_window_open (UiWindow *window, const char *path)
{
  if (ui_window_is_free (GTK_WIDGET (window)))
    ui_run (GTK_WIDGET (window), &open_task, g_strdup (path));
}

void
ui_choose_project (GtkWidget *window)
{
  UiChooser chooser = { UI_CHOOSE_FILE, _ ("Open a Project"), NULL, _ ("Chorion projects"), "chorion" };
  if (ui_window_is_free (window))
    ui_choose (window, &chooser, &open_task, NULL);
}

void
ui_create_project (GtkWidget *window)
{
  static const UiTask task =
      OPENING_TASK (.changes = TRUE, .work = create_project, .failure = N_ ("Could Not Create the Project"));
  /* Translators: the suggested name of a new project's file. */
  g_autofree char *name = g_strconcat (_ ("Laboratory"), PROJECT_SUFFIX, NULL);
  UiChooser chooser = { UI_CHOOSE_SAVE, _ ("Create a Project"), name, _ ("Chorion projects"), "chorion" };
  if (ui_window_is_free (window))
    ui_choose (window, &chooser, &task, NULL);
}

void
ui_open_demo (GtkWidget *window)
{
  static const UiTask task =
      OPENING_TASK (.changes = TRUE, .work = open_demo, .progress = N_ ("Making the demo"),
                    .failure = N_ ("Could Not Open the Demo"));
  if (ui_window_is_free (window))
    ui_run (window, &task, NULL);
}

void
ui_close_project (GtkWidget *window)
{
  if (ui_window_is_free (window))
    ui_window_set_project (UI_WINDOW (window), NULL);
}
