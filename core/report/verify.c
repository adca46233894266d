/* Signatures are found by their byte ranges, so no PDF parser sees an untrusted file. Nothing is lost by
 * that: the last signature must cover every byte but its own digits. */
#include "report/signature.h"

#include "base/error.h"
#include "base/i18n.h"
#include "report/cades.h"

#define RANGE_KEY "/ByteRange"
#define LONGEST_RANGE 128
#define MOST_SIGNATURES 32

static void
signature_free (gpointer data)
{
  PdfSignature *signature = data;
  g_bytes_unref (signature->certificate);
  g_free (signature->signer);
  g_free (signature);
}

/* Reads "[0 a b c]" at `start`, in a file of `size` bytes. */
static gboolean
read_range (gsize start, gsize size, SignedBytes *bytes)
{
  g_autofree char *text = g_strndup (bytes->data + start, MIN (size - start, LONGEST_RANGE));
  char *next = g_strchug (text);
  if (*next++ != '[')
    return FALSE;
  guint64 numbers[4];
  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++)
    if ((numbers[i] = g_ascii_strtoull (next, &next, 10)) > size)
      return FALSE;

  bytes->hole_start = numbers[1];
  bytes->hole_end = numbers[2];
  bytes->length = numbers[2] + numbers[3];
  return numbers[0] == 0 && bytes->hole_start + 2 < bytes->hole_end && start < bytes->length &&
         bytes->length <= size;
}

/* NULL unless the hole is one hexadecimal string. */
static GByteArray *
read_hole (const SignedBytes *bytes)
{
  const char *first = bytes->data + bytes->hole_start, *last = bytes->data + bytes->hole_end - 1;
  if (*first != '<' || *last != '>')
    return NULL;
  g_autoptr (GByteArray) der = g_byte_array_new ();
  for (const char *pair = first + 1; pair < last; pair += 2) {
    int high = g_ascii_xdigit_value (pair[0]), low = g_ascii_xdigit_value (pair[1]);
    if (high < 0 || low < 0)
      return NULL;
    g_byte_array_append (der, &(guint8){ high << 4 | low }, 1);
  }
  return g_steal_pointer (&der);
}

static gboolean
check_signature (const char *data, gsize size, gsize range_start, PdfSignature *signature)
{
  SignedBytes bytes = { data };
  g_autoptr (GByteArray) der = read_range (range_start, size, &bytes) ? read_hole (&bytes) : NULL;
  signature->length = bytes.length;
  return der && cades_verify (der->data, der->len, &bytes, signature);
}

static gboolean
check_signatures (const char *data, gsize size, GPtrArray *signatures, GError **error)
{
  if (size > PDF_SIZE_LIMIT)
    return fail (error, CHORION_ERROR_LIMIT, _ ("The file is over %d MB, so it is not a report."),
                 PDF_SIZE_LIMIT >> 20);

  gsize covered = 0;
  for (const char *key;
       covered < size && (key = memmem (data + covered, size - covered, RANGE_KEY, strlen (RANGE_KEY)));) {
    if (signatures->len == MOST_SIGNATURES)
      return fail (error, CHORION_ERROR_LIMIT, _ ("The file has over %d signatures."), MOST_SIGNATURES);
    PdfSignature *signature = g_new0 (PdfSignature, 1);
    g_ptr_array_add (signatures, signature);
    if (!check_signature (data, size, key - data + strlen (RANGE_KEY), signature))
      return fail (error, CHORION_ERROR_DAMAGED,
                   _ ("Signature %u does not match the file, which was changed after it was signed. Do not "
                      "rely on this copy."),
                   signatures->len);
    covered = signature->length;
  }

  if (signatures->len == 0)
    return fail (error, CHORION_ERROR_DAMAGED, _ ("The file is not a signed PDF."));
  if (covered < size)
    return fail (error, CHORION_ERROR_DAMAGED,
                 _ ("Something was added to the file after its last signature. Do not rely on this copy."));
  return TRUE;
}

GPtrArray *
pdf_verify (GBytes *pdf, GError **error)
{
  gsize size;
  const char *data = g_bytes_get_data (pdf, &size);
  g_autoptr (GPtrArray) signatures = g_ptr_array_new_with_free_func (signature_free);
  return check_signatures (data, size, signatures, error) ? g_steal_pointer (&signatures) : NULL;
}
