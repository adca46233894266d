/* Printing a PDF that is held in memory. */
#pragma once

#include <adwaita.h>

/* An operation that draws each page on the paper, shrunk if it would not fit. `name` names the job, which
 * others may see in the printer's queue. */
GtkPrintOperation *ui_print_operation_new (GBytes *pdf, const char *name, GError **error);

/* Shows the desktop's print dialog, and any error. */
void ui_print_pdf (GtkWidget *widget, GBytes *pdf, const char *name);
