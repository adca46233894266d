/* Telling the user something. No text here is read as markup. */
#pragma once

#include "workflow/session.h"

#include <adwaita.h>

void ui_toast (GtkWidget *widget, const char *format, ...) G_GNUC_PRINTF (2, 3);
void ui_show_error (GtkWidget *widget, const char *heading, const char *message);

/* Lists a batch's problems and notes under `summary`, which may be NULL. */
void ui_show_batch (GtkWidget *widget, const char *summary, const Batch *batch);

/* Makes `dialog` modal over the topmost window of the widget's project, and shows it. Escape closes it. */
void ui_present_dialog (GtkWidget *widget, GtkWindow *dialog);
