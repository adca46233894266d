#include "ui/manage/restore.h"

#include "base/i18n.h"
#include "ui/choose.h"
#include "ui/form.h"
#include "ui/manage/saving.h"
#include "ui/shell/opening.h"
#include "ui/window-private.h"
#include "workflow/backup.h"

static gboolean
restore (UiRequest *request, GError **error)
{
  g_autoptr (Session) restored = backup_restore (request->data, request->paths[0], request->job, error);
  request->message = g_strdup (_ ("Restored and verified"));
  return restored != NULL;
}

static void
open_restored (GtkWidget *window, UiRequest *request)
{
  ui_window_open (UI_WINDOW (window), request->paths[0]);
}

static void
choose_new_project (GtkWidget *window, UiRequest *request)
{
  static const UiTask task = { .changes = TRUE,
                               .progress = N_ ("Restoring the backup"),
                               .failure = N_ ("Could Not Restore the Backup"),
                               .work = restore,
                               .done = open_restored,
                               .free_data = g_free };
  /* Translators: the suggested name of a restored project's file, which the date follows. */
  g_autofree char *name = ui_dated_name (_ ("Restored"), PROJECT_SUFFIX);
  ui_choose (window, &(UiChooser){ UI_CHOOSE_SAVE, _ ("Save the Restored Project"), name }, &task,
             g_strdup (request->data));
}

static void
explain (GtkWidget *window, UiRequest *request)
{
  static const UiTask task = { .done = choose_new_project, .free_data = g_free };
  g_autofree char *name = g_filename_display_basename (request->paths[0]);
  g_autofree char *text = g_strdup_printf (_ ("“%s” will be copied to a new project, verified and opened. "
                                              "Work done since the backup will not be in it."),
                                           name);
  ui_form_present (ui_form_new (window, &task, g_strdup (request->paths[0]), _ ("Restore a Backup"), text,
                                _ ("Choose _Where…")));
}

void
ui_restore_backup (GtkWidget *widget)
{
  static const UiTask task = { .done = explain };
  if (ui_window_is_free (widget))
    ui_choose (ui_main_window (widget), &(UiChooser){ UI_CHOOSE_FILE, _ ("Choose a Backup") }, &task, NULL);
}
