#include "workflow/signer.h"

#include "base/i18n.h"

Signer *
signer_new (Session *session, Permit permit, const char *password, GError **error)
{
  g_autoptr (Signer) signer = g_new0 (Signer, 1);
  signer->session = session_fork (session);
  g_autoptr (Db) db = session_write (signer->session, permit);
  if (db_commit (db, error))
    signer->key = session_unlock (signer->session, db_actor (db)->login, password, &signer->user, error);
  return signer->key ? g_steal_pointer (&signer) : NULL;
}

void
signer_free (Signer *signer)
{
  g_clear_pointer (&signer->key, signing_key_free);
  row_free (signer->user);
  session_unref (signer->session);
  g_free (signer);
}

GBytes *
signer_sign (const Signer *signer, GBytes *pdf, SignatureMeaning meaning, const char *language,
             GDateTime *time, GError **error)
{
  G_GNUC_UNUSED g_auto (LanguageScope) scope = language_use (language);
  return pdf_sign (pdf, signer->key, signer->user->name, meaning, time, error);
}
