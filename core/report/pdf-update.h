/* An incremental update (ISO 32000-1, 7.5.6): changed and new objects appended to a PDF, whose own bytes stay
 * as they are. */
#pragma once

#include <gio/gio.h>
#include <qpdf/qpdf-c.h>

typedef struct {
  qpdf_data pdf;     /* the objects, to read and change */
  GString *file;     /* the original, then what has been written */
  GString *contents; /* the new cross-reference entries */
  guint64 previous;  /* where the original's cross-references start */
  int size;          /* one more than the highest object number */
} PdfUpdate;

/* `original` must outlive the update. Clear the update even if this fails. */
gboolean pdf_update_start (PdfUpdate *update, GBytes *original, GError **error);
void pdf_update_clear (PdfUpdate *update);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PdfUpdate, pdf_update_clear)

/* A new, empty, numbered dictionary. */
qpdf_oh pdf_update_new_object (PdfUpdate *update);

/* Appends a numbered object as it now is, or with `text` for its value unless that is NULL. Returns where
 * in the file the value starts. */
gsize pdf_update_write (PdfUpdate *update, qpdf_oh object, const char *text);

/* Completes `file` with the cross-references and the trailer. */
gboolean pdf_update_finish (PdfUpdate *update, GError **error);

/* Any text as a PDF string. */
char *pdf_string (const char *text);
