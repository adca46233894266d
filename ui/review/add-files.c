#include "ui/review/add-files.h"

#include "base/i18n.h"
#include "ui/choose.h"
#include "ui/review/import-dialog.h"

static void
show_preview (GtkWidget *widget, UiRequest *request)
{
  ui_import_dialog_present (widget, request->paths, GPOINTER_TO_INT (request->data),
                            g_steal_pointer (&request->result));
}

static const UiTask preview_task = { .failure = N_ ("Could Not Read the Files"),
                                     .work = ui_import_preview,
                                     .done = show_preview,
                                     .free_result = (GDestroyNotify) import_plan_free };

static void
choose (GtkWidget *widget, UiChoice choice, const char *title, SampleRole role)
{
  ui_choose (widget, &(UiChooser){ choice, title }, &preview_task, GINT_TO_POINTER (role));
}

/* A project with no controls needs those before anything else. The preview shows the role, and can change it.
 */
static SampleRole
likely_role (GtkWidget *widget)
{
  return ui_state (widget)->n_controls == 0 ? ROLE_CONTROL : ROLE_CASE;
}

void
ui_add_files (GtkWidget *widget)
{
  choose (widget, UI_CHOOSE_FILES, _ ("Add a Sample Sheet, Alignments or Count Tables"), ROLE_CASE);
}

void
ui_add_folder (GtkWidget *widget)
{
  choose (widget, UI_CHOOSE_FOLDER, _ ("Add a Folder of Samples"), likely_role (widget));
}

void
ui_add_controls (GtkWidget *widget)
{
  choose (widget, UI_CHOOSE_FILES, _ ("Add Controls: a Sample Sheet, Alignments or Count Tables"),
          ROLE_CONTROL);
}

void
ui_add_paths (GtkWidget *widget, const char *const *paths)
{
  ui_run_on_paths (widget, &preview_task, GINT_TO_POINTER (likely_role (widget)), paths);
}
