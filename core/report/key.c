#include "report/key-private.h"

#include "base/error.h"
#include "base/i18n.h"

#include <openssl/err.h>
#include <openssl/pkcs12.h>
#include <openssl/provider.h>
#include <openssl/x509v3.h>

#define VALID_DAYS (20 * 365)
#define LONGEST_NAME 64 /* characters, by RFC 5280 */
#define SERIAL_BITS 127
#define PKCS12_SIZE_LIMIT (1 << 20)

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BIGNUM, BN_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PKCS12, PKCS12_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (X509_EXTENSION, X509_EXTENSION_free)

gboolean
fail_in_openssl (GError **error)
{
  char reason[256];
  ERR_error_string_n (ERR_peek_last_error (), reason, sizeof reason);
  ERR_clear_error ();
  return fail (error, CHORION_ERROR_INPUT, _ ("The signing key cannot be used: %s"), reason);
}

GBytes *
certificate_encode (const X509 *certificate)
{
  int size = i2d_X509 (certificate, NULL);
  guchar *der = g_malloc (size), *end = der;
  i2d_X509 (certificate, &end);
  return g_bytes_new_take (der, size);
}

char *
certificate_name_text (const X509_NAME *name)
{
  int entry = X509_NAME_get_index_by_NID (name, NID_commonName, -1);
  guchar *utf8 = NULL;
  if (entry < 0 ||
      ASN1_STRING_to_UTF8 (&utf8, X509_NAME_ENTRY_get_data (X509_NAME_get_entry (name, entry))) < 0) {
    char whole[256];
    return g_strdup (X509_NAME_oneline (name, whole, sizeof whole));
  }
  char *text = g_utf8_make_valid ((char *) utf8, -1);
  OPENSSL_free (utf8);
  return text;
}

static gboolean
add_to_name (X509_NAME *name, int field, const char *text)
{
  if (!text || !*text)
    return TRUE;
  g_autofree char *kept = g_utf8_substring (text, 0, MIN (g_utf8_strlen (text, -1), LONGEST_NAME));
  return X509_NAME_add_entry_by_NID (name, field, MBSTRING_UTF8, (guchar *) kept, -1, -1, 0);
}

static gboolean
add_extension (X509 *certificate, int kind, const char *value)
{
  X509V3_CTX context;
  X509V3_set_ctx (&context, certificate, certificate, NULL, NULL, 0);
  g_autoptr (X509_EXTENSION) extension = X509V3_EXT_conf_nid (NULL, &context, kind, value);
  return extension && X509_add_ext (certificate, extension, -1);
}

static gboolean
self_sign (X509 *certificate, EVP_PKEY *key, const char *name, const char *organisation)
{
  g_autoptr (BIGNUM) serial = BN_new ();
  X509_NAME *subject = X509_get_subject_name (certificate);
  /* Valid from yesterday, since the clocks of a laboratory's machines differ. */
  return X509_set_version (certificate, X509_VERSION_3) &&
         BN_rand (serial, SERIAL_BITS, BN_RAND_TOP_ONE, BN_RAND_BOTTOM_ANY) &&
         BN_to_ASN1_INTEGER (serial, X509_get_serialNumber (certificate)) &&
         X509_time_adj_ex (X509_getm_notBefore (certificate), -1, 0, NULL) &&
         X509_time_adj_ex (X509_getm_notAfter (certificate), VALID_DAYS, 0, NULL) &&
         add_to_name (subject, NID_organizationName, organisation) &&
         add_to_name (subject, NID_commonName, name) && X509_set_issuer_name (certificate, subject) &&
         X509_set_pubkey (certificate, key) &&
         add_extension (certificate, NID_basic_constraints, "critical,CA:FALSE") &&
         add_extension (certificate, NID_key_usage, "critical,digitalSignature,nonRepudiation") &&
         add_extension (certificate, NID_subject_key_identifier, "hash") &&
         X509_sign (certificate, key, EVP_sha256 ());
}

SigningKey *
signing_key_generate (const char *name, const char *organisation, GError **error)
{
  g_autoptr (SigningKey) key = g_new0 (SigningKey, 1);
  key->private_key = EVP_EC_gen ("P-256");
  key->certificate = X509_new ();
  if (!key->private_key || !self_sign (key->certificate, key->private_key, name, organisation)) {
    fail_in_openssl (error);
    return NULL;
  }
  key->certificate_der = certificate_encode (key->certificate);
  return g_steal_pointer (&key);
}

static gboolean
read_pkcs12 (GBytes *file, const char *password, SigningKey *key, GError **error)
{
  gsize size;
  const guchar *data = g_bytes_get_data (file, &size);
  g_autoptr (PKCS12) store = size && size <= PKCS12_SIZE_LIMIT ? d2i_PKCS12 (NULL, &data, size) : NULL;
  if (!store)
    return fail (error, CHORION_ERROR_INPUT, _ ("This is not a PKCS#12 file. Choose a .p12 or .pfx file."));

  /* Windows still exports certificates under RC2, which is in OpenSSL's legacy provider. */
  OSSL_PROVIDER *legacy = OSSL_PROVIDER_try_load (NULL, "legacy", TRUE);
  gboolean opened = PKCS12_parse (store, password, &key->private_key, &key->certificate, &key->chain);
  if (legacy)
    OSSL_PROVIDER_unload (legacy);
  if (!opened)
    return fail (error, CHORION_ERROR_DENIED, _ ("The password does not open the PKCS#12 file."));
  return TRUE;
}

static gboolean
check_imported (const SigningKey *key, GError **error)
{
  if (!key->private_key || !key->certificate)
    return fail (
        error, CHORION_ERROR_INPUT,
        _ ("The PKCS#12 file must hold a certificate and its private key. Export it again with both."));
  if (!EVP_PKEY_is_a (key->private_key, "RSA") && !EVP_PKEY_is_a (key->private_key, "EC"))
    return fail (error, CHORION_ERROR_INPUT, _ ("Reports can be signed only with an RSA or an ECDSA key."));
  if (!(X509_get_key_usage (key->certificate) & (KU_DIGITAL_SIGNATURE | KU_NON_REPUDIATION)))
    return fail (error, CHORION_ERROR_INPUT,
                 _ ("This certificate is not meant for signing. Ask its issuer for a signing certificate."));
  if (X509_cmp_current_time (X509_get0_notAfter (key->certificate)) <= 0)
    return fail (error, CHORION_ERROR_INPUT,
                 _ ("This certificate has expired. Ask its issuer for a new one."));
  return TRUE;
}

SigningKey *
signing_key_import (GBytes *pkcs12, const char *password, GError **error)
{
  g_autoptr (SigningKey) key = g_new0 (SigningKey, 1);
  gboolean usable = read_pkcs12 (pkcs12, password, key, error) && check_imported (key, error);
  ERR_clear_error ();
  if (!usable)
    return NULL;
  key->certificate_der = certificate_encode (key->certificate);
  return g_steal_pointer (&key);
}

GBytes *
signing_key_certificate (const SigningKey *key)
{
  return key->certificate_der;
}

void
signing_key_free (SigningKey *key)
{
  if (!key)
    return;
  EVP_PKEY_free (key->private_key);
  X509_free (key->certificate);
  sk_X509_pop_free (key->chain, X509_free);
  g_bytes_unref (key->certificate_der);
  g_free (key);
}

char *
certificate_summary (GBytes *certificate)
{
  gsize size;
  const guchar *der = g_bytes_get_data (certificate, &size);
  g_autoptr (X509) parsed = d2i_X509 (NULL, &der, size);
  struct tm end;
  if (!parsed || !ASN1_TIME_to_tm (X509_get0_notAfter (parsed), &end))
    return NULL;

  char date[32];
  strftime (date, sizeof date, "%F", &end);
  g_autofree char *subject = certificate_name_text (X509_get_subject_name (parsed));
  g_autofree char *issuer = certificate_name_text (X509_get_issuer_name (parsed));
  if (g_str_equal (subject, issuer))
    return g_strdup_printf (_ ("%s, self-signed, valid until %s"), subject, date);
  return g_strdup_printf (_ ("%s, issued by %s, valid until %s"), subject, issuer, date);
}
