/* What the files that call OpenSSL share. */
#pragma once

#include "report/key.h"

#include <openssl/cms.h>

struct SigningKey {
  EVP_PKEY *private_key;
  X509 *certificate;
  STACK_OF (X509) * chain; /* its issuers; may be NULL */
  GBytes *certificate_der;
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BIO, BIO_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (X509, X509_free)

/* Fails with OpenSSL's own reason, for what should never go wrong. */
gboolean fail_in_openssl (GError **error);

GBytes *certificate_encode (const X509 *certificate);

/* The common name, or failing that the whole name. */
char *certificate_name_text (const X509_NAME *name);
