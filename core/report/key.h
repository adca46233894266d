/* A user's certificate and private key. The key is stored only sealed: encrypted with AES-256-GCM under a key
 * that scrypt derives from the password. Unlocking it is also the check of the password. */
#pragma once

#include <gio/gio.h>

typedef enum {
  SEAL_STRONG, /* 128 MB and about 0.3 s for each try of a password */
  SEAL_QUICK,  /* for passwords that are no secret: the demo's and the tests' */
} SealStrength;

/* Unlocked, with its certificate. Several threads may sign with one key at once. */
typedef struct SigningKey SigningKey;

/* A new P-256 key with a self-signed certificate. `organisation` may be NULL. */
SigningKey *signing_key_generate (const char *name, const char *organisation, GError **error);

/* An institution's key, certificate and chain. CHORION_ERROR_DENIED for a wrong password. */
SigningKey *signing_key_import (GBytes *pkcs12, const char *password, GError **error);

/* What to store: key, certificate and chain. To change a password, unlock and seal again. */
GBytes *signing_key_seal (const SigningKey *key, const char *password, SealStrength strength, GError **error);

/* CHORION_ERROR_DENIED for a wrong password. */
SigningKey *signing_key_unlock (GBytes *sealed, const char *password, GError **error);

/* The certificate in DER, which is public: store it to check signers against. The key owns it. */
GBytes *signing_key_certificate (const SigningKey *key);

void signing_key_free (SigningKey *key);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SigningKey, signing_key_free)

/* "Name, issued by X, valid until 2031-01-04", translated. NULL if it is no certificate. */
char *certificate_summary (GBytes *certificate);
