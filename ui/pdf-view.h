/* Shows the pages of a PDF, one below the other, and offers its text to a screen reader. */
#pragma once

#include <adwaita.h>

#define UI_TYPE_PDF_VIEW (ui_pdf_view_get_type ())
G_DECLARE_FINAL_TYPE (UiPdfView, ui_pdf_view, UI, PDF_VIEW, AdwBin)

GtkWidget *ui_pdf_view_new (void);

/* The pages are drawn on another thread, and the old ones stay until then. NULL removes them at once. */
void ui_pdf_view_set (UiPdfView *view, GBytes *pdf);
