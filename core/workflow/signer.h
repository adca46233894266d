/* For workflow/ alone: the signed-in user with their key unlocked, for one batch of signatures. */
#pragma once

#include "report/signature.h"
#include "workflow/access.h"

typedef struct {
  Session *session; /* a fork */
  StoredUser *user;
  SigningKey *key;
} Signer;

Signer *signer_new (Session *session, Permit permit, const char *password, GError **error);
void signer_free (Signer *signer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Signer, signer_free)

/* Any thread. */
GBytes *signer_sign (const Signer *signer, GBytes *pdf, SignatureMeaning meaning, const char *language,
                     GDateTime *time, GError **error);
