/* Shows what an import would do, row by row, before anything is changed. */
#pragma once

#include "ui/task.h"
#include "workflow/import.h"

#define UI_TYPE_IMPORT_DIALOG (ui_import_dialog_get_type ())
G_DECLARE_FINAL_TYPE (UiImportDialog, ui_import_dialog, UI, IMPORT_DIALOG, AdwWindow)

/* A task's work: makes an ImportPlan of the paths, with the SampleRole that is its data. */
gboolean ui_import_preview (UiRequest *request, GError **error);

/* Takes over `plan`, which was made of `paths` and `role`. */
void ui_import_dialog_present (GtkWidget *widget, GStrv paths, SampleRole role, ImportPlan *plan);
