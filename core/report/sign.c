#include "report/signature.h"

#include "base/i18n.h"
#include "report/cades.h"
#include "report/pdf-update.h"

#define RANGE_FORMAT "[0 %010zu %010zu %010zu]"
#define SIGNATURES_EXIST_APPEND_ONLY 3
#define PRINTED_AND_LOCKED 132

const char *
signature_meaning_text (SignatureMeaning meaning)
{
  return meaning == MEANING_APPROVAL ? _ ("Reviewed and approved for release")
                                     : _ ("Countersigned for the laboratory");
}

/* Returns the array's new length. */
static int
append_to_array (qpdf_data pdf, qpdf_oh dictionary, const char *key, qpdf_oh item)
{
  /* A copy, held directly, so that writing the dictionary is enough. */
  qpdf_oh old = qpdf_oh_get_key (pdf, dictionary, key), array = qpdf_oh_new_array (pdf);
  int n = qpdf_oh_is_array (pdf, old) ? qpdf_oh_get_array_n_items (pdf, old) : 0;
  for (int i = 0; i < n; i++)
    qpdf_oh_append_item (pdf, array, qpdf_oh_get_array_item (pdf, old, i));
  qpdf_oh_append_item (pdf, array, item);
  qpdf_oh_replace_key (pdf, dictionary, key, array);
  return n + 1;
}

/* An invisible signature field on the first page: the page itself says who signed. */
static void
write_field (PdfUpdate *update, qpdf_oh signature)
{
  qpdf_data pdf = update->pdf;
  qpdf_oh field = pdf_update_new_object (update), root = qpdf_get_root (pdf), page = qpdf_get_page_n (pdf, 0);

  if (!qpdf_oh_has_key (pdf, root, "/AcroForm"))
    qpdf_oh_replace_key (pdf, root, "/AcroForm", qpdf_oh_new_dictionary (pdf));
  qpdf_oh form = qpdf_oh_get_key (pdf, root, "/AcroForm");
  qpdf_oh_replace_key (pdf, form, "/SigFlags", qpdf_oh_new_integer (pdf, SIGNATURES_EXIST_APPEND_ONLY));
  int number = append_to_array (pdf, form, "/Fields", field);
  append_to_array (pdf, page, "/Annots", field);

  g_autofree char *text =
      g_strdup_printf ("<< /Type /Annot /Subtype /Widget /FT /Sig /T (Signature%d) /F %d /Rect [0 0 0 0] /P "
                       "%d %d R /V %d 0 R >>",
                       number, PRINTED_AND_LOCKED, qpdf_oh_get_object_id (pdf, page),
                       qpdf_oh_get_generation (pdf, page), qpdf_oh_get_object_id (pdf, signature));
  pdf_update_write (update, field, text);
  pdf_update_write (update, page, NULL);
  pdf_update_write (update, qpdf_oh_is_indirect (pdf, form) ? form : root, NULL);
}

/* With zeros for the signature and its byte range. */
static char *
signature_dictionary (gsize room, const char *signer, SignatureMeaning meaning, GDateTime *time)
{
  g_autofree char *zeros = g_strnfill (2 * room, '0');
  g_autofree char *name = pdf_string (signer), *reason = pdf_string (signature_meaning_text (meaning));
  g_autoptr (GDateTime) utc = g_date_time_to_utc (time);
  g_autofree char *date = g_date_time_format (utc, "D:%Y%m%d%H%M%SZ");
  return g_strdup_printf ("<< /Type /Sig /Filter /Adobe.PPKLite /SubFilter /ETSI.CAdES.detached\n"
                          "/ByteRange " RANGE_FORMAT "\n/Contents <%s>\n/M (%s) /Name %s /Reason %s >>",
                          (gsize) 0, (gsize) 0, (gsize) 0, zeros, date, name, reason);
}

static gboolean
fill_in_signature (GString *file, gsize dictionary_start, const SigningKey *key, GError **error)
{
  char *range = strchr (file->str + dictionary_start, '['), *hole = strchr (range, '<');
  SignedBytes bytes = { file->str, hole - file->str, strchr (hole, '>') + 1 - file->str, file->len };
  g_autofree char *range_text =
      g_strdup_printf (RANGE_FORMAT, bytes.hole_start, bytes.hole_end, bytes.length - bytes.hole_end);
  g_string_overwrite (file, range - file->str, range_text);

  g_autoptr (GBytes) signature = cades_sign (key, &bytes, error);
  if (!signature)
    return FALSE;
  gsize size;
  const guchar *der = g_bytes_get_data (signature, &size);
  g_assert (size <= cades_size_limit (key));
  for (gsize i = 0; i < size; i++) {
    hole[1 + 2 * i] = "0123456789ABCDEF"[der[i] >> 4];
    hole[2 + 2 * i] = "0123456789ABCDEF"[der[i] & 15];
  }
  return TRUE;
}

GBytes *
pdf_sign (GBytes *pdf, const SigningKey *key, const char *signer, SignatureMeaning meaning, GDateTime *time,
          GError **error)
{
  g_auto (PdfUpdate) update = { 0 };
  if (!pdf_update_start (&update, pdf, error))
    return NULL;

  qpdf_oh signature = pdf_update_new_object (&update);
  g_autofree char *dictionary = signature_dictionary (cades_size_limit (key), signer, meaning, time);
  gsize start = pdf_update_write (&update, signature, dictionary);
  write_field (&update, signature);
  if (!pdf_update_finish (&update, error) || !fill_in_signature (update.file, start, key, error))
    return NULL;
  return g_bytes_new (update.file->str, update.file->len);
}
