/* The people who work on a project, and their signing keys. */
#pragma once

#include "workflow/session.h"

#define MIN_PASSWORD_LENGTH 8

typedef struct {
  char *login, *name;
  UserRole role;
  gboolean disabled;
  char *certificate_subject; /* of the present key */
  gboolean institutional;    /* that key came from a PKCS#12 file */
  char *demo_password;       /* only for the made-up users of a simulated project */
  gint64 created;
} User;

const char *user_role_key (UserRole role); /* "geneticist" */
const char *user_role_label (UserRole role);

/* User, by login. Needs no sign-in. */
GPtrArray *users_list (Session *session, GError **error);

/* The first user must be a manager. */
gboolean user_add (Session *session, const char *login, const char *name, UserRole role, const char *password,
                   GError **error);

/* The same, keeping the password for anybody to read. Only in a simulated project. */
gboolean user_add_demo (Session *session, const char *login, const char *name, UserRole role,
                        const char *password, GError **error);

/* The last manager cannot be disabled. */
gboolean user_set_disabled (Session *session, const char *login, gboolean disabled, GError **error);

/* A manager gives the user a new password and a new key. Earlier signatures still verify. */
gboolean user_reset_password (Session *session, const char *login, const char *password, GError **error);

/* The signed-in user keeps their key under a new password. */
gboolean user_change_password (Session *session, const char *old_password, const char *password,
                               GError **error);

/* From now on the user signs with the key in a PKCS#12 file, kept under their own `password`. For that user
 * or a manager. */
gboolean user_import_certificate (Session *session, const char *login, const char *password, const char *path,
                                  const char *file_password, GError **error);
