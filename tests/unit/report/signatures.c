/* Signatures are checked by pdfsig, qpdf and openssl as well as by pdf_verify(). */
#include "base/error.h"
#include "example.h"
#include "report/document.h"
#include "report/output-file.h"
#include "report/signature.h"

static GBytes *
sign (GBytes *pdf, const SigningKey *key, SignatureMeaning meaning)
{
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autoptr (GError) error = NULL;
  GBytes *signed_pdf = pdf_sign (pdf, key, "Zoë (/ByteRange [0 1 2 3])", meaning, now, &error);
  g_assert_no_error (error);
  return signed_pdf;
}

static GBytes *
small_pdf (void)
{
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autoptr (Document) document =
      document_new (&(PageSetup){ 0 }, &(DocumentInfo){ "Title", "S1", .created = now });
  return document_render (document, NULL);
}

static GBytes *
signed_pdf (const SigningKey *key)
{
  g_autoptr (GBytes) pdf = small_pdf ();
  return sign (pdf, key, MEANING_APPROVAL);
}

static char *
pdfsig_verdict (GBytes *pdf)
{
  const char *path = test_scratch ("signed.pdf");
  g_assert_true (output_file_write (path, pdf, NULL));
  g_free (RUN ("qpdf", "--check", path));
  return RUN ("pdfsig", "-nocert", path);
}

static gboolean
is_refused (const char *data, gsize size)
{
  g_autoptr (GBytes) pdf = g_bytes_new (data, size);
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) signatures = pdf_verify (pdf, &error);
  return !signatures && g_error_matches (error, CHORION_ERROR, CHORION_ERROR_DAMAGED);
}

static void
test_sign_and_countersign (void)
{
  g_autoptr (SigningKey) geneticist = signing_key_generate ("Zoë Example", "Laboratory", NULL);
  g_autoptr (SigningKey) manager = signing_key_generate ("Manager", NULL, NULL);
  g_autoptr (GBytes) once = signed_pdf (geneticist);
  g_autofree char *verdict = pdfsig_verdict (once);
  assert_has (verdict, "Signature is Valid");
  assert_has (verdict, "ETSI.CAdES.detached");
  assert_has (verdict, "Total document signed");

  g_autoptr (GBytes) twice = sign (once, manager, MEANING_COUNTERSIGNATURE);
  g_autofree char *both = pdfsig_verdict (twice);
  assert_has (strstr (both, "Signature is Valid") + 1, "Signature is Valid");
  g_autoptr (GBytes) start = g_bytes_new_from_bytes (twice, 0, g_bytes_get_size (once));
  g_assert_true (g_bytes_equal (start, once));

  g_autoptr (GPtrArray) signatures = pdf_verify (twice, NULL);
  g_assert_cmpuint (signatures->len, ==, 2);
  const PdfSignature *first = signatures->pdata[0], *second = signatures->pdata[1];
  g_assert_cmpstr (first->signer, ==, "Zoë Example");
  g_assert_cmpuint (first->length, ==, g_bytes_get_size (once));
  g_assert_true (g_bytes_equal (first->certificate, signing_key_certificate (geneticist)));
  g_assert_true (g_bytes_equal (second->certificate, signing_key_certificate (manager)));
}

static void
test_pades_attributes (void)
{
  g_autoptr (SigningKey) key = signing_key_generate ("Signer", NULL, NULL);
  g_autoptr (GBytes) pdf = signed_pdf (key);
  const char *hex = memmem (g_bytes_get_data (pdf, NULL), g_bytes_get_size (pdf), "/Contents <", 11);
  g_autofree char *contents = g_strndup (hex, strchr (hex, '>') - hex);
  assert_has (contents, "2A864886F70D010910022F"); /* signingCertificateV2 */
  assert_lacks (contents, "2A864886F70D010905");   /* signingTime */
}

static void
test_changed_files (void)
{
  g_autoptr (SigningKey) key = signing_key_generate ("Signer", NULL, NULL);
  g_autoptr (GBytes) pdf = signed_pdf (key);
  gsize size = g_bytes_get_size (pdf);
  g_autoptr (GString) file = g_string_new_len (g_bytes_get_data (pdf, NULL), size);
  g_assert_false (is_refused (file->str, size));

  const char *range = memmem (file->str, size, "/ByteRange", 10);
  gsize digits_start = strchr (range, '<') + 1 - file->str, digits_end = strchr (range, '>') - file->str;
  for (gsize i = 0; i<size; i += file->str + i + 50> range && i < digits_start ? 1 : 41) {
    char original = file->str[i];
    file->str[i] = i >= digits_start && i < digits_end ? 'x' : original ^ 1;
    g_assert_true (is_refused (file->str, size));
    file->str[i] = original;
    g_assert_true (is_refused (file->str, i));
  }

  file->str[digits_end - 1] = '1';
  g_assert_true (is_refused (file->str, size));
  file->str[digits_end - 1] = '0';
  g_string_append_c (file, '\n');
  g_assert_true (is_refused (file->str, file->len));
}

static void
test_malformed_files (void)
{
  static const char *const files[] = {
    "",
    "/ByteRange",
    "/ByteRange [",
    "/ByteRange [0 0 0 0]",
    "/ByteRange [0 -1 -1 -1]",
    "/ByteRange [0 23 27 0] <30>",
    "/ByteRange [0 27 23 4] <30>",
    "/ByteRange [0 23 26 0] <3>",
    "/ByteRange [0 1 18446744073709551615 2]",
  };
  for (gsize i = 0; i < G_N_ELEMENTS (files); i++)
    g_assert_true (is_refused (files[i], strlen (files[i])));

  g_autoptr (SigningKey) key = signing_key_generate ("Signer", NULL, NULL);
  g_autoptr (GBytes) rubbish = g_bytes_new_static ("%PDF-1.4 rubbish", 16);
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autoptr (GError) error = NULL;
  g_assert_null (pdf_sign (rubbish, key, "Signer", MEANING_APPROVAL, now, &error));
  g_assert_error (error, CHORION_ERROR, CHORION_ERROR_DAMAGED);
}

static void
test_seal (void)
{
  g_autoptr (SigningKey) key = signing_key_generate ("Signer", NULL, NULL);
  g_autoptr (GBytes) sealed = signing_key_seal (key, "caf\u00e9 au lait", SEAL_STRONG, NULL);
  g_assert_null (memmem (g_bytes_get_data (sealed, NULL), g_bytes_get_size (sealed), "Signer", 6));
  g_autoptr (SigningKey) unlocked = signing_key_unlock (sealed, "cafe\u0301 au lait", NULL);
  g_assert_true (g_bytes_equal (signing_key_certificate (unlocked), signing_key_certificate (key)));

  g_autoptr (GBytes) quick = signing_key_seal (key, "right", SEAL_QUICK, NULL);
  g_autoptr (GError) error = NULL;
  g_assert_null (signing_key_unlock (quick, "wrong", &error));
  g_assert_error (error, CHORION_ERROR, CHORION_ERROR_DENIED);
  for (gsize size = 0; size < g_bytes_get_size (quick); size += 150) {
    g_autoptr (GBytes) cut = g_bytes_new_from_bytes (quick, 0, size);
    g_assert_null (signing_key_unlock (cut, "right", NULL));
  }
}

/* An RSA certificate from an authority of its own, with the authority's in the file. */
static GBytes *
institution_pkcs12 (const char *usage)
{
  const char *ca = test_scratch ("ca.pem"), *ca_key = test_scratch ("ca.key"),
             *pem = test_scratch ("signer.pem");
  const char *key = test_scratch ("signer.key"), *pkcs12 = test_scratch ("signer.p12");
  g_free (RUN ("openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes",
               "-subj", "/CN=Example CA", "-keyout", ca_key, "-out", ca));
  g_free (RUN ("openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=Example Hospital",
               "-CA", ca, "-CAkey", ca_key, "-addext", usage, "-keyout", key, "-out", pem));
  g_free (RUN ("openssl", "pkcs12", "-export", "-in", pem, "-inkey", key, "-certfile", ca, "-passout",
               "pass:file", "-out", pkcs12));
  g_autoptr (GFile) file = g_file_new_for_path (pkcs12);
  return g_file_load_bytes (file, NULL, NULL, NULL);
}

static void
test_pkcs12 (void)
{
  g_autoptr (GBytes) pkcs12 = institution_pkcs12 ("keyUsage=nonRepudiation");
  g_autoptr (GError) error = NULL;
  g_assert_null (signing_key_import (pkcs12, "wrong", &error));
  g_assert_error (error, CHORION_ERROR, CHORION_ERROR_DENIED);
  g_clear_error (&error);

  g_autoptr (SigningKey) imported = signing_key_import (pkcs12, "file", NULL);
  g_autoptr (GBytes) sealed = signing_key_seal (imported, "own", SEAL_QUICK, NULL);
  g_autoptr (SigningKey) key = signing_key_unlock (sealed, "own", NULL);
  g_autofree char *summary = certificate_summary (signing_key_certificate (key));
  assert_has (summary, "Example Hospital, issued by Example CA");
  g_autoptr (GBytes) pdf = signed_pdf (key);
  g_autofree char *verdict = pdfsig_verdict (pdf);
  assert_has (verdict, "Signature is Valid");
  g_assert_false (is_refused (g_bytes_get_data (pdf, NULL), g_bytes_get_size (pdf)));

  g_autoptr (GBytes) for_encryption = institution_pkcs12 ("keyUsage=keyEncipherment");
  g_assert_null (signing_key_import (for_encryption, "file", &error));
  assert_has (error->message, "not meant for signing");
  g_assert_null (signing_key_import (pdf, "file", NULL));
}

static gpointer
sign_several (gpointer key)
{
  for (int i = 0; i < 4; i++) {
    g_autoptr (GBytes) pdf = signed_pdf (key);
    g_assert_false (is_refused (g_bytes_get_data (pdf, NULL), g_bytes_get_size (pdf)));
  }
  return NULL;
}

static void
test_threads (void)
{
  g_autoptr (SigningKey) key = signing_key_generate ("Signer", NULL, NULL);
  GThread *other = g_thread_new (NULL, sign_several, key);
  sign_several (key);
  g_thread_join (other);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/signatures/sign-and-countersign", test_sign_and_countersign);
  g_test_add_func ("/signatures/pades-attributes", test_pades_attributes);
  g_test_add_func ("/signatures/changed-files", test_changed_files);
  g_test_add_func ("/signatures/malformed-files", test_malformed_files);
  g_test_add_func ("/signatures/seal", test_seal);
  g_test_add_func ("/signatures/pkcs12", test_pkcs12);
  g_test_add_func ("/signatures/threads", test_threads);
  return g_test_run ();
}
