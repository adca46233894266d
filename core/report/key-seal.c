/* A sealed key is a Seal, then the encrypted DER of the private key, its certificate and the chain. */
#include "report/key-private.h"

#include "base/error.h"
#include "base/i18n.h"

#include <openssl/rand.h>

#define SEAL_VERSION 1
#define SCRYPT_BLOCK_SIZE 8

typedef struct {
  guchar version;
  guchar log2_cost; /* scrypt's N */
  guchar salt[16], nonce[12], tag[16];
} Seal;

static const guchar log2_costs[] = { [SEAL_STRONG] = 17, [SEAL_QUICK] = 10 };

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EVP_CIPHER_CTX, EVP_CIPHER_CTX_free)

/* Encrypts and sets the seal's tag, or decrypts and checks it. */
static gboolean
run_cipher (Seal *seal, const char *password, gboolean encrypt, const guchar *in, int size, guchar *out)
{
  /* Keyboards differ in how they compose an accented letter. */
  char *composed = g_utf8_normalize (password, -1, G_NORMALIZE_NFC);
  const char *typed = composed ? composed : password;
  guchar secret[32];
  g_autoptr (EVP_CIPHER_CTX) cipher = EVP_CIPHER_CTX_new ();
  int written;
  gboolean done =
      EVP_PBE_scrypt (typed, strlen (typed), seal->salt, sizeof seal->salt, 1U << seal->log2_cost,
                      SCRYPT_BLOCK_SIZE, 1, G_MAXINT, secret, sizeof secret) &&
      EVP_CipherInit (cipher, EVP_aes_256_gcm (), secret, seal->nonce, encrypt) &&
      EVP_CipherUpdate (cipher, out, &written, in, size) &&
      (encrypt || EVP_CIPHER_CTX_ctrl (cipher, EVP_CTRL_GCM_SET_TAG, sizeof seal->tag, seal->tag)) &&
      EVP_CipherFinal (cipher, out + written, &written) &&
      (!encrypt || EVP_CIPHER_CTX_ctrl (cipher, EVP_CTRL_GCM_GET_TAG, sizeof seal->tag, seal->tag));
  OPENSSL_cleanse (secret, sizeof secret);
  if (composed)
    OPENSSL_cleanse (composed, strlen (composed));
  g_free (composed);
  return done;
}

static gboolean
write_key (BIO *out, const SigningKey *key)
{
  gboolean written =
      i2d_PKCS8PrivateKeyInfo_bio (out, key->private_key) && i2d_X509_bio (out, key->certificate);
  for (int i = 0; i < sk_X509_num (key->chain); i++)
    written = written && i2d_X509_bio (out, sk_X509_value (key->chain, i));
  return written;
}

static SigningKey *
read_key (const guchar *der, long size)
{
  const guchar *end = der + size;
  g_autoptr (SigningKey) key = g_new0 (SigningKey, 1);
  key->private_key = d2i_AutoPrivateKey (NULL, &der, size);
  key->certificate = d2i_X509 (NULL, &der, end - der);
  if (!key->private_key || !key->certificate)
    return NULL;
  key->certificate_der = certificate_encode (key->certificate);
  key->chain = sk_X509_new_null ();
  for (X509 *issuer; der < end && (issuer = d2i_X509 (NULL, &der, end - der));)
    sk_X509_push (key->chain, issuer);
  return g_steal_pointer (&key);
}

GBytes *
signing_key_seal (const SigningKey *key, const char *password, SealStrength strength, GError **error)
{
  g_autoptr (BIO) plain = BIO_new (BIO_s_secmem ());
  gboolean written = write_key (plain, key);
  guchar *der;
  long size = BIO_get_mem_data (plain, &der);

  g_autofree Seal *seal = g_malloc (sizeof *seal + size);
  *seal = (Seal){ SEAL_VERSION, log2_costs[strength] };
  if (!written || RAND_bytes (seal->salt, sizeof seal->salt) != 1 ||
      RAND_bytes (seal->nonce, sizeof seal->nonce) != 1 ||
      !run_cipher (seal, password, TRUE, der, size, (guchar *) (seal + 1))) {
    fail_in_openssl (error);
    return NULL;
  }
  return g_bytes_new_take (g_steal_pointer (&seal), sizeof (Seal) + size);
}

SigningKey *
signing_key_unlock (GBytes *sealed, const char *password, GError **error)
{
  gsize size;
  const Seal *stored = g_bytes_get_data (sealed, &size);
  if (size <= sizeof *stored || stored->version != SEAL_VERSION ||
      stored->log2_cost > log2_costs[SEAL_STRONG]) {
    fail (error, CHORION_ERROR_DAMAGED,
          _ ("The stored key is damaged. Ask a manager to reset the password."));
    return NULL;
  }

  Seal seal = *stored;
  size -= sizeof seal;
  g_autofree guchar *der = g_malloc (size);
  SigningKey *key = NULL;
  if (!run_cipher (&seal, password, FALSE, (const guchar *) (stored + 1), size, der))
    fail (error, CHORION_ERROR_DENIED, _ ("The password is wrong."));
  else if (!(key = read_key (der, size)))
    fail_in_openssl (error);
  OPENSSL_cleanse (der, size);
  return key;
}
