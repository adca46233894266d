/* PAdES signatures (ETSI EN 319 142-1, baseline B). */
#pragma once

#include "report/key.h"

typedef enum {
  MEANING_APPROVAL,         /* a geneticist's: "reviewed and approved" */
  MEANING_COUNTERSIGNATURE, /* a manager's */
} SignatureMeaning;

/* The meaning in words, translated. */
const char *signature_meaning_text (SignatureMeaning meaning);

/* `pdf`, byte for byte, followed by an incremental update that signs it. A signed PDF can be signed again.
 * Fails if the certificate is not valid today. */
GBytes *pdf_sign (GBytes *pdf, const SigningKey *key, const char *signer, SignatureMeaning meaning,
                  GDateTime *time, GError **error);

typedef struct {
  GBytes *certificate; /* the signer's, in DER: compare it with signing_key_certificate()'s */
  char *signer;        /* the certificate's common name */
  gsize length;        /* it covers this much of the file: all that pdf_sign() returned at the time */
} PdfSignature;

#define PDF_SIZE_LIMIT (64 << 20)

/* The file's signatures, oldest first, as an array that owns its PdfSignatures. NULL with
 * CHORION_ERROR_DAMAGED unless there is one, every one matches its bytes, and the last reaches the end of the
 * file. Whether the signers are to be trusted is for the caller to say. Accepts any bytes. */
GPtrArray *pdf_verify (GBytes *pdf, GError **error);
