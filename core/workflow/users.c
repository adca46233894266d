#include "workflow/users.h"

#include "base/i18n.h"
#include "project/trail.h"
#include "workflow/access.h"
#include "workflow/files.h"

#define MAX_LOGIN_LENGTH 64
#define MAX_NAME_LENGTH 64 /* of a certificate's common name */
#define MAX_PKCS12_SIZE (1 << 20)

static const struct {
  const char *key, *label;
} roles[N_USER_ROLES] = {
  [USER_SYSTEM] = { "system", N_ ("System account") },
  [USER_GENETICIST] = { "geneticist", N_ ("Clinical geneticist") },
  [USER_COUNSELLOR] = { "counsellor", N_ ("Genetic counsellor") },
  [USER_MANAGER] = { "manager", N_ ("Laboratory manager") },
};

const char *
user_role_key (UserRole role)
{
  return roles[role].key;
}

const char *
user_role_label (UserRole role)
{
  return _ (roles[role].label);
}

#define ROW User
static const Shape user_shape =
    SHAPE (NULL, COLUMN (login), COLUMN (name), COLUMN (certificate_subject), COLUMN (demo_password));

GPtrArray *
users_list (Session *session, GError **error)
{
  g_autoptr (Db) db = session_begin (session, DB_READ);
  g_autoptr (GPtrArray) stored = query_users (db);
  g_autoptr (GPtrArray) users = g_ptr_array_new_with_free_func (row_free);
  for (guint i = 0; i < stored->len; i++) {
    const StoredUser *row = stored->pdata[i];
    User *user = row_new (&user_shape);
    *user = (User){ g_strdup (row->login),
                    g_strdup (row->name),
                    row->role,
                    row->disabled,
                    certificate_summary (row->certificate),
                    row->institutional,
                    g_strdup (row->demo_password),
                    row->created };
    g_ptr_array_add (users, user);
  }
  return commit_with (db, users, error);
}

static StoredUser *
find_user (Db *db, const char *login)
{
  StoredUser *user = db_latest (db, &users_table, "login", login);
  if (!user)
    db_fail (db, CHORION_ERROR_NOT_FOUND, _ ("There is no user “%s”. Check the login."), login);
  return user;
}

#define NOT_THEIR_KEY _ ("The key stored for “%s” is not theirs. Ask a manager to reset the password.")

static gboolean
key_is_vouched_for (const StoredUser *user, const StoredSecret *secret)
{
  g_autofree char *digest = secret && secret->sealed_key ? bytes_digest (secret->sealed_key) : NULL;
  return digest && (!user->key_digest || g_str_equal (digest, user->key_digest));
}

void
users_check_keys (Db *db)
{
  g_autoptr (GPtrArray) users = query_users (db);
  for (guint i = 0; i < users->len; i++) {
    const StoredUser *user = users->pdata[i];
    auto_row StoredSecret *secret = db_latest (db, &secrets_table, "login", user->login);
    if (!key_is_vouched_for (user, secret))
      db_fail (db, CHORION_ERROR_DAMAGED, NOT_THEIR_KEY, user->login);
  }
}

SigningKey *
session_unlock (Session *session, const char *login, const char *password, StoredUser **user, GError **error)
{
  g_autoptr (Db) db = session_begin (session, DB_READ);
  *user = db_latest (db, &users_table, "login", login);
  auto_row StoredSecret *secret = db_latest (db, &secrets_table, "login", login);
  if (!db_commit (db, error))
    return NULL;
  g_autoptr (SigningKey) key =
      *user && secret ? signing_key_unlock (secret->sealed_key, password, NULL) : NULL;
  if (!key) {
    /* An unknown login may be a password typed in the wrong box. */
    session_log (session, PERMIT_RESULTS, ACTION_WRONG_PASSWORD, NULL,
                 *user ? (*user)->login : "unknown login", NULL);
    fail (error, CHORION_ERROR_DENIED,
          _ ("The login or the password is wrong. Try again, or ask a manager to reset the password."));
  } else if (!key_is_vouched_for (*user, secret) ||
             !g_bytes_equal (signing_key_certificate (key), (*user)->certificate)) {
    fail (error, CHORION_ERROR_DAMAGED, NOT_THEIR_KEY, login);
  } else {
    return g_steal_pointer (&key);
  }
  return NULL;
}

/* A user's next version, with the key to go with it. */
typedef struct {
  StoredUser row;   /* borrowed */
  gint64 replaces;  /* the version that it was made from, or 0 */
  const char *what; /* for the audit trail */
  Permit permit;
} Account;

static void
store_account (Db *db, Account *account)
{
  auto_row StoredUser *present = db_latest (db, &users_table, "login", account->row.login);
  if (present && !account->replaces)
    db_fail (db, CHORION_ERROR_RULE, _ ("There is already a user “%s”. Choose another login."),
             present->login);
  else if (present && present->id != account->replaces)
    db_fail (db, CHORION_ERROR_STALE, _ ("The account “%s” was changed meanwhile. Try again."),
             present->login);
  account->row.id = 0;
  account->row.created = present ? present->created : db_actor (db)->time;
  db_add (db, &users_table, &account->row);
  audit_log (db, ACTION_USER, NULL, "%s (%s): %s", account->row.login, user_role_key (account->row.role),
             account->what);
}

static gboolean
store_with_key (Session *session, Account *account, const SigningKey *key, const char *password,
                GError **error)
{
  if (g_utf8_strlen (password, -1) < MIN_PASSWORD_LENGTH)
    return fail (error, CHORION_ERROR_RULE,
                 _ ("A password needs at least %d characters. Choose a longer one."), MIN_PASSWORD_LENGTH);
  g_autoptr (GBytes) sealed =
      signing_key_seal (key, password, account->row.demo_password ? SEAL_QUICK : SEAL_STRONG, error);
  if (!sealed)
    return FALSE;
  g_autofree char *digest = bytes_digest (sealed);
  account->row.certificate = signing_key_certificate (key);
  account->row.key_digest = digest;
  g_autoptr (Db) db = session_write (session, account->permit);
  store_account (db, account);
  db_put (db, &secrets_table, &(StoredSecret){ account->row.login, sealed });
  return db_commit (db, error);
}

static gboolean
store_with_new_key (Session *session, Account *account, const char *password, GError **error)
{
  g_autoptr (SigningKey) key = signing_key_generate (account->row.name, NULL, error);
  account->row.institutional = FALSE;
  return key && store_with_key (session, account, key, password, error);
}

static gboolean
login_is_valid (const char *login)
{
  if (!g_utf8_validate (login, -1, NULL) || !*login || g_utf8_strlen (login, -1) > MAX_LOGIN_LENGTH)
    return FALSE;
  for (const char *at = login; *at; at = g_utf8_next_char (at))
    if (!g_unichar_isalnum (g_utf8_get_char (at)) && !strchr ("._-@'", *at))
      return FALSE;
  return TRUE;
}

static gboolean
add_user (Session *session, const StoredUser *row, const char *password, GError **error)
{
  g_autoptr (Db) db = session_read (session, PERMIT_MANAGE);
  if (!login_is_valid (row->login))
    db_fail (db, CHORION_ERROR_USAGE,
             _ ("“%s” cannot be a login. Use up to %d letters, digits, dots and hyphens."), row->login,
             MAX_LOGIN_LENGTH);
  if (text_is_blank (row->name) || !g_utf8_validate (row->name, -1, NULL) ||
      g_utf8_strlen (row->name, -1) > MAX_NAME_LENGTH)
    db_fail (db, CHORION_ERROR_USAGE,
             _ ("Give the user’s name as reports should print it, in up to %d characters."), MAX_NAME_LENGTH);
  if (row->role == USER_SYSTEM)
    db_fail (db, CHORION_ERROR_USAGE, _ ("A user is a geneticist, a counsellor or a manager. Choose one."));
  if (row->role != USER_MANAGER && !db_last_id (db, users_table.table))
    db_fail (db, CHORION_ERROR_RULE, _ ("The first user must be a manager, who can then add the others."));
  return db_commit (db, error) &&
         store_with_new_key (session, &(Account){ *row, 0, "added", PERMIT_MANAGE }, password, error);
}

gboolean
user_add (Session *session, const char *login, const char *name, UserRole role, const char *password,
          GError **error)
{
  return add_user (session, &(StoredUser){ .login = login, .name = name, .role = role }, password, error);
}

gboolean
user_add_demo (Session *session, const char *login, const char *name, UserRole role, const char *password,
               GError **error)
{
  if (!session_is_simulated (session))
    return fail (error, CHORION_ERROR_RULE, _ ("Only a simulated project can show its users’ passwords."));
  return add_user (session,
                   &(StoredUser){ .login = login, .name = name, .role = role, .demo_password = password },
                   password, error);
}

static gboolean
has_manager (Db *db)
{
  g_autoptr (GPtrArray) users = query_users (db);
  for (guint i = 0; i < users->len; i++) {
    const StoredUser *user = users->pdata[i];
    if (user->role == USER_MANAGER && !user->disabled)
      return TRUE;
  }
  return FALSE;
}

gboolean
user_set_disabled (Session *session, const char *login, gboolean disabled, GError **error)
{
  g_autoptr (Db) db = session_write (session, PERMIT_MANAGE);
  auto_row StoredUser *user = find_user (db, login);
  if (user && user->disabled != disabled) {
    user->disabled = disabled;
    store_account (db, &(Account){ *user, user->id, disabled ? "disabled" : "enabled" });
  }
  if (!has_manager (db))
    db_fail (db, CHORION_ERROR_RULE, _ ("“%s” is the last manager. Add another manager first."), login);
  return db_commit (db, error);
}

gboolean
user_reset_password (Session *session, const char *login, const char *password, GError **error)
{
  g_autoptr (Db) db = session_read (session, PERMIT_MANAGE);
  auto_row StoredUser *user = find_user (db, login);
  if (!db_commit (db, error))
    return FALSE;
  Account account = { *user, user->id, "password reset, new key", PERMIT_MANAGE };
  account.row.demo_password = NULL;
  return store_with_new_key (session, &account, password, error);
}

gboolean
user_change_password (Session *session, const char *old_password, const char *password, GError **error)
{
  const char *login = session_login (session);
  if (!login)
    return fail (error, CHORION_ERROR_DENIED, _ ("Sign in first, to change your password."));
  auto_row StoredUser *user = NULL;
  g_autoptr (SigningKey) key = session_unlock (session, login, old_password, &user, error);
  if (!key)
    return FALSE;
  Account account = { *user, user->id, "password changed", PERMIT_RESULTS };
  account.row.demo_password = NULL;
  return store_with_key (session, &account, key, password, error);
}

gboolean
user_import_certificate (Session *session, const char *login, const char *password, const char *path,
                         const char *file_password, GError **error)
{
  auto_row StoredUser *user = NULL;
  g_autoptr (SigningKey) old_key = session_unlock (session, login, password, &user, error);
  g_autoptr (GBytes) file = old_key ? file_read_up_to (path, MAX_PKCS12_SIZE, error) : NULL;
  g_autoptr (SigningKey) key = file ? signing_key_import (file, file_password, error) : NULL;
  if (!key)
    return FALSE;
  gboolean own = g_strcmp0 (user->login, session_login (session)) == 0;
  Account account = { *user, user->id, "certificate imported", own ? PERMIT_RESULTS : PERMIT_MANAGE };
  account.row.institutional = TRUE;
  account.row.demo_password = NULL; /* a real key is never kept under a password that is on show */
  return store_with_key (session, &account, key, password, error);
}
