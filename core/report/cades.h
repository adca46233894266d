/* The detached CMS signature inside a PDF (ETSI EN 319 122-1). */
#pragma once

#include "report/signature.h"

/* A PDF's signed bytes: all of `length` but the hole that holds the signature. */
typedef struct {
  const char *data;
  gsize hole_start, hole_end, length;
} SignedBytes;

/* The most that cades_sign() returns for this key. */
gsize cades_size_limit (const SigningKey *key);

/* In DER. Fails if the certificate is not valid today. */
GBytes *cades_sign (const SigningKey *key, const SignedBytes *bytes, GError **error);

/* Whether `der`, which may be padded with zeros, is one signer's signature of `bytes`. If so, fills in the
 * signer and certificate. */
gboolean cades_verify (const guchar *der, gsize size, const SignedBytes *bytes, PdfSignature *signature);
