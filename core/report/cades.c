#include "report/cades.h"

#include "base/error.h"
#include "base/i18n.h"
#include "report/key-private.h"

#include <openssl/err.h>
#include <openssl/pkcs7.h>

#define SIGN_FLAGS (CMS_DETACHED | CMS_BINARY | CMS_NOSMIMECAP | CMS_CADES | CMS_PARTIAL)
#define STRUCTURE_SIZE 512

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CMS_ContentInfo, CMS_ContentInfo_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (EVP_MD_CTX, EVP_MD_CTX_free)

static BIO *
open_signed_bytes (const SignedBytes *bytes)
{
  BIO *content = BIO_new (BIO_s_mem ());
  BIO_set_mem_eof_return (content, 0);
  BIO_write (content, bytes->data, bytes->hole_start);
  BIO_write (content, bytes->data + bytes->hole_end, bytes->length - bytes->hole_end);
  return content;
}

gsize
cades_size_limit (const SigningKey *key)
{
  /* The certificate's issuer and serial number are named twice more. */
  gsize size =
      STRUCTURE_SIZE + EVP_PKEY_get_size (key->private_key) + 3 * g_bytes_get_size (key->certificate_der);
  for (int i = 0; i < sk_X509_num (key->chain); i++)
    size += i2d_X509 (sk_X509_value (key->chain, i), NULL);
  return size;
}

/* PAdES forbids the signing-time attribute, which OpenSSL 3.0 adds each time that it signs. */
static gboolean
sign_again_without_time (CMS_SignerInfo *signer, EVP_PKEY *key)
{
  X509_ATTRIBUTE_free (
      CMS_signed_delete_attr (signer, CMS_signed_get_attr_by_NID (signer, NID_pkcs9_signingTime, -1)));

  STACK_OF (X509_ATTRIBUTE) *attributes = sk_X509_ATTRIBUTE_new_null ();
  for (int i = 0; i < CMS_signed_get_attr_count (signer); i++)
    sk_X509_ATTRIBUTE_push (attributes, CMS_signed_get_attr (signer, i));
  guchar *der = NULL;
  int der_size = ASN1_item_i2d ((ASN1_VALUE *) attributes, &der, ASN1_ITEM_rptr (PKCS7_ATTR_SIGN));
  sk_X509_ATTRIBUTE_free (attributes);

  size_t size = EVP_PKEY_get_size (key);
  g_autofree guchar *signature = g_malloc (size);
  g_autoptr (EVP_MD_CTX) digest = EVP_MD_CTX_new ();
  gboolean done = der_size > 0 && EVP_DigestSignInit (digest, NULL, EVP_sha256 (), NULL, key) &&
                  EVP_DigestSign (digest, signature, &size, der, der_size) &&
                  ASN1_STRING_set (CMS_SignerInfo_get0_signature (signer), signature, size);
  OPENSSL_free (der);
  return done;
}

GBytes *
cades_sign (const SigningKey *key, const SignedBytes *bytes, GError **error)
{
  if (X509_cmp_timeframe (NULL, X509_get0_notBefore (key->certificate),
                          X509_get0_notAfter (key->certificate))) {
    fail (error, CHORION_ERROR_RULE,
          _ ("The signing certificate is not valid today. Check this computer's clock, or ask a manager for "
             "a new certificate."));
    return NULL;
  }

  g_autoptr (BIO) content = open_signed_bytes (bytes);
  g_autoptr (CMS_ContentInfo) cms = CMS_sign (NULL, NULL, key->chain, NULL, SIGN_FLAGS);
  CMS_SignerInfo *signer =
      cms ? CMS_add1_signer (cms, key->certificate, key->private_key, EVP_sha256 (), SIGN_FLAGS) : NULL;
  if (!signer || !CMS_final (cms, content, NULL, SIGN_FLAGS) ||
      !sign_again_without_time (signer, key->private_key)) {
    fail_in_openssl (error);
    return NULL;
  }

  int size = i2d_CMS_ContentInfo (cms, NULL);
  guchar *der = g_malloc (size), *end = der;
  i2d_CMS_ContentInfo (cms, &end);
  return g_bytes_new_take (der, size);
}

gboolean
cades_verify (const guchar *der, gsize size, const SignedBytes *bytes, PdfSignature *signature)
{
  const guchar *end = der + size;
  g_autoptr (CMS_ContentInfo) cms = d2i_CMS_ContentInfo (NULL, &der, size);
  while (der < end && *der == 0)
    der++;
  g_autoptr (BIO) content = open_signed_bytes (bytes);
  gboolean valid = cms && der == end && CMS_is_detached (cms) == 1 &&
                   CMS_verify (cms, NULL, NULL, content, NULL, CMS_BINARY | CMS_NO_SIGNER_CERT_VERIFY) &&
                   sk_CMS_SignerInfo_num (CMS_get0_SignerInfos (cms)) == 1;
  ERR_clear_error ();
  if (!valid)
    return FALSE;

  X509 *certificate;
  CMS_SignerInfo_get0_algs (sk_CMS_SignerInfo_value (CMS_get0_SignerInfos (cms), 0), NULL, &certificate, NULL,
                            NULL);
  signature->certificate = certificate_encode (certificate);
  signature->signer = certificate_name_text (X509_get_subject_name (certificate));
  return TRUE;
}
