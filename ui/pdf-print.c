#include "ui/pdf-print.h"

#include "base/i18n.h"
#include "ui/notice.h"

#include <poppler.h>

static void
draw_page (GtkPrintOperation *operation, GtkPrintContext *context, int number, PopplerDocument *document)
{
  PopplerPage *page = poppler_document_get_page (document, number);
  double width, height;
  poppler_page_get_size (page, &width, &height);
  double scale =
      MIN (gtk_print_context_get_width (context) / width, gtk_print_context_get_height (context) / height);
  cairo_t *cr = gtk_print_context_get_cairo_context (context);
  cairo_scale (cr, MIN (scale, 1), MIN (scale, 1));
  poppler_page_render_for_printing (page, cr);
  g_object_unref (page);
}

GtkPrintOperation *
ui_print_operation_new (GBytes *pdf, const char *name, GError **error)
{
  PopplerDocument *document = poppler_document_new_from_bytes (pdf, NULL, error);
  if (!document)
    return NULL;
  GtkPrintOperation *operation = g_object_new (
      GTK_TYPE_PRINT_OPERATION, "job-name", name, "n-pages", poppler_document_get_n_pages (document), "unit",
      GTK_UNIT_POINTS, "use-full-page", TRUE, "embed-page-setup", TRUE, NULL);
  g_object_set_data_full (G_OBJECT (operation), "document", document, g_object_unref);
  g_signal_connect (operation, "draw-page", G_CALLBACK (draw_page), document);
  return operation;
}

/* The window may have locked itself under the print dialog. */
static void
stop_if_hidden (GtkPrintOperation *operation, GtkPrintContext *context, GtkWidget *widget)
{
  if (!gtk_widget_get_mapped (widget))
    gtk_print_operation_cancel (operation);
}

static void
printed (GtkPrintOperation *operation, GtkPrintOperationResult result, GtkWidget *widget)
{
  g_autoptr (GError) error = NULL;
  if (result == GTK_PRINT_OPERATION_RESULT_ERROR)
    gtk_print_operation_get_error (operation, &error);
  if (error && gtk_widget_get_root (widget))
    ui_show_error (widget, _ ("Could Not Print"), error->message);
}

void
ui_print_pdf (GtkWidget *widget, GBytes *pdf, const char *name)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GtkPrintOperation) operation = ui_print_operation_new (pdf, name, &error);
  if (!operation) {
    ui_show_error (widget, _ ("Could Not Print"), error->message);
    return;
  }
  gtk_print_operation_set_allow_async (operation, TRUE);
  g_signal_connect_data (operation, "begin-print", G_CALLBACK (stop_if_hidden), g_object_ref (widget),
                         (GClosureNotify) (GCallback) g_object_unref, 0);
  g_signal_connect_object (operation, "done", G_CALLBACK (printed), widget, 0);
  gtk_print_operation_run (operation, GTK_PRINT_OPERATION_ACTION_PRINT_DIALOG,
                           GTK_WINDOW (gtk_widget_get_root (widget)), NULL);
}
