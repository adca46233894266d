#include "report/pdf-update.h"

#include "base/error.h"
#include "base/i18n.h"

static gboolean
check_qpdf (PdfUpdate *update, GError **error)
{
  qpdf_error fault = qpdf_get_error (update->pdf);
  if (fault)
    return fail (error, CHORION_ERROR_DAMAGED, _ ("The PDF cannot be read: %s"),
                 qpdf_get_error_message_detail (update->pdf, fault));
  return TRUE;
}

static guint64
find_cross_references (const GString *file)
{
  static const char keyword[] = "startxref";
  for (gsize end = file->len; end >= sizeof keyword; end--)
    if (g_str_has_prefix (file->str + end - sizeof keyword, keyword))
      return g_ascii_strtoull (file->str + end - 1, NULL, 10);
  return 0;
}

gboolean
pdf_update_start (PdfUpdate *update, GBytes *original, GError **error)
{
  gsize size;
  const char *data = g_bytes_get_data (original, &size);
  *update = (PdfUpdate){ qpdf_init (), g_string_new_len (data, size), g_string_new (NULL) };
  qpdf_silence_errors (update->pdf);
  qpdf_set_suppress_warnings (update->pdf, QPDF_TRUE);
  qpdf_set_attempt_recovery (update->pdf, QPDF_FALSE);
  qpdf_read_memory (update->pdf, "PDF", data, size, NULL);
  if (!check_qpdf (update, error))
    return FALSE;

  update->previous = find_cross_references (update->file);
  update->size = qpdf_oh_get_int_value_as_int (
      update->pdf, qpdf_oh_get_key (update->pdf, qpdf_get_trailer (update->pdf), "/Size"));
  return TRUE;
}

void
pdf_update_clear (PdfUpdate *update)
{
  if (!update->pdf)
    return;
  qpdf_cleanup (&update->pdf);
  g_string_free (update->file, TRUE);
  g_string_free (update->contents, TRUE);
}

qpdf_oh
pdf_update_new_object (PdfUpdate *update)
{
  return qpdf_make_indirect_object (update->pdf, qpdf_oh_new_dictionary (update->pdf));
}

gsize
pdf_update_write (PdfUpdate *update, qpdf_oh object, const char *text)
{
  int number = qpdf_oh_get_object_id (update->pdf, object);
  int generation = qpdf_oh_get_generation (update->pdf, object);
  update->size = MAX (update->size, number + 1);
  g_string_append_printf (update->contents, "%d 1\n%010zu %05d n \n", number, update->file->len, generation);
  g_string_append_printf (update->file, "%d %d obj\n", number, generation);
  gsize start = update->file->len;
  g_string_append (update->file, text ? text : qpdf_oh_unparse_resolved (update->pdf, object));
  g_string_append (update->file, "\nendobj\n");
  return start;
}

gboolean
pdf_update_finish (PdfUpdate *update, GError **error)
{
  gsize start = update->file->len;
  g_string_append_printf (update->file,
                          "xref\n0 1\n0000000000 65535 f \n%strailer\n<< /Size %d /Prev %" G_GUINT64_FORMAT,
                          update->contents->str, update->size, update->previous);
  qpdf_oh trailer = qpdf_get_trailer (update->pdf);
  static const char *const kept[] = { "/Root", "/Info", "/ID" };
  for (gsize i = 0; i < G_N_ELEMENTS (kept); i++)
    if (qpdf_oh_has_key (update->pdf, trailer, kept[i]))
      g_string_append_printf (update->file, " %s %s", kept[i],
                              qpdf_oh_unparse (update->pdf, qpdf_oh_get_key (update->pdf, trailer, kept[i])));
  g_string_append_printf (update->file, " >>\nstartxref\n%zu\n%%%%EOF\n", start);
  return check_qpdf (update, error);
}

char *
pdf_string (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_autofree gunichar2 *units = g_utf8_to_utf16 (valid, -1, NULL, NULL, NULL);
  GString *string = g_string_new ("<FEFF");
  for (const gunichar2 *unit = units; *unit; unit++)
    g_string_append_printf (string, "%04X", *unit);
  return g_string_free (g_string_append_c (string, '>'), FALSE);
}
