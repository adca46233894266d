/* `user`: the people who work on a project, and their keys. */
#include "workflow/users.h"
#include "cli.h"
#include "terminal.h"

static char *name, *role_name, *new_password_file, *own_password_file, *certificate_password_file;

static char *
read_new_password (GError **error)
{
  const char *option = "--new-password-file";
  g_autofree char *password = read_password (new_password_file, option, _ ("New password: "), error);
  if (!password || new_password_file)
    return g_steal_pointer (&password);
  g_autofree char *again = read_password (NULL, option, _ ("The same again: "), error);
  if (g_strcmp0 (password, again) == 0)
    return g_steal_pointer (&password);
  fail (error, CHORION_ERROR_INPUT, _ ("The two passwords differ. Nothing was changed."));
  return NULL;
}

static const char *
person_role_key (int role)
{
  return role == USER_SYSTEM ? NULL : user_role_key (role);
}

static gboolean
add (Invocation *call, GError **error)
{
  int role = require (name, "--name", error)
                 ? choose ("--role", role_name, person_role_key, N_USER_ROLES, error)
                 : -1;
  g_autofree char *password = role < 0 ? NULL : read_new_password (error);
  return password && user_add (call->session, call->args[0], name, role, password, error);
}

gboolean
print_users (Invocation *call, GError **error)
{
  g_autoptr (GPtrArray) users = users_list (call->session, error);
  if (!users)
    return FALSE;
  g_autoptr (Table) table = table_new (_ ("Login|Name|Role|Remark"));
  for (guint i = 0; i < users->len; i++) {
    const User *user = users->pdata[i];
    table_text (table, user->login);
    table_text (table, user->name);
    table_text (table, user_role_label (user->role));
    if (user->disabled)
      table_text (table, _ ("Disabled"));
    else if (user->demo_password)
      table_take (table, g_strdup_printf (_ ("Password: %s"), user->demo_password));
    else
      table_text (table, user->institutional ? user->certificate_subject : NULL);
  }
  table_print (table);
  return TRUE;
}

static gboolean
disable (Invocation *call, GError **error)
{
  return user_set_disabled (call->session, call->args[0], TRUE, error);
}

static gboolean
enable (Invocation *call, GError **error)
{
  return user_set_disabled (call->session, call->args[0], FALSE, error);
}

static gboolean
reset (Invocation *call, GError **error)
{
  g_autofree char *password = read_new_password (error);
  return password && user_reset_password (call->session, call->args[0], password, error);
}

static gboolean
change_password (Invocation *call, GError **error)
{
  g_autofree char *password = require (call->user, "--user", error) ? read_new_password (error) : NULL;
  return password && user_change_password (call->session, call->password, password, error);
}

static gboolean
certificate (Invocation *call, GError **error)
{
  const char *login = call->args[0];
  g_autofree char *own =
      g_strcmp0 (login, call->user) == 0
          ? g_strdup (call->password)
          : read_password (own_password_file, "--owner-password-file", _ ("That user's password: "), error);
  if (!own)
    return FALSE;
  g_autofree char *of_file = read_password (certificate_password_file, "--certificate-password-file",
                                            _ ("The certificate's password: "), error);
  return of_file && user_import_certificate (call->session, login, own, call->args[1], of_file, error);
}

#define NEW_PASSWORD_OPTION                                                                                  \
  {                                                                                                          \
    "new-password-file", 0, 0, G_OPTION_ARG_FILENAME, &new_password_file,                                    \
        N_ ("Read the new password from a file"), "FILE"                                                     \
  }

const Command user_commands[] = {
  { "user add", "PROJECT LOGIN --name NAME --role ROLE", N_ ("Add a user"), add, 1, 1,
    OPTIONS (
        { "name", 0, 0, G_OPTION_ARG_STRING, &name, N_ ("As it is printed on reports"), "NAME" },
        { "role", 0, 0, G_OPTION_ARG_STRING, &role_name, N_ ("geneticist, counsellor or manager"), "ROLE" },
        NEW_PASSWORD_OPTION),
    N_ ("The first user must be a manager. From then on, only a manager adds users.") },
  { "user list", "PROJECT", N_ ("List the users"), print_users, 0, 0 },
  { "user disable", "PROJECT LOGIN", N_ ("Stop a user from signing in"), disable, 1, 1 },
  { "user enable", "PROJECT LOGIN", N_ ("Let a disabled user sign in again"), enable, 1, 1 },
  { "user reset", "PROJECT LOGIN", N_ ("Give a user a new password and key"), reset, 1, 1,
    OPTIONS (NEW_PASSWORD_OPTION), N_ ("Earlier signatures still verify.") },
  { "user password", "PROJECT", N_ ("Change your own password"), change_password, 0, 0,
    OPTIONS (NEW_PASSWORD_OPTION) },
  { "user certificate", "PROJECT LOGIN PKCS12", N_ ("Let a user sign with an institution's certificate"),
    certificate, 2, 2,
    OPTIONS ({ "certificate-password-file", 0, 0, G_OPTION_ARG_FILENAME, &certificate_password_file,
               N_ ("Read the certificate's password from a file"), "FILE" },
             { "owner-password-file", 0, 0, G_OPTION_ARG_FILENAME, &own_password_file,
               N_ ("Read LOGIN's password from a file, if a manager does this"), "FILE" }) },
  { NULL },
};
