#include "ui/manage/accounts.h"

#include "base/i18n.h"
#include "ui/choose.h"
#include "ui/form.h"

static gboolean
add_user (UiRequest *request, GError **error)
{
  const char *name = ui_answer (request, "name");
  request->message = g_strdup_printf (_ ("Added %s"), name);
  return user_add (request->session, ui_answer (request, "login"), name,
                   USER_GENETICIST + ui_answer_number (request, "role"), ui_answer (request, "password"),
                   error);
}

void
ui_ask_for_new_user (GtkWidget *widget)
{
  static const UiTask task = { .changes = TRUE, .work = add_user };
  const char *roles[N_USER_ROLES] = { NULL };
  for (UserRole role = USER_GENETICIST; role < N_USER_ROLES; role++)
    roles[role - USER_GENETICIST] = user_role_label (role);
  UiForm *form =
      ui_form_new (widget, &task, NULL, _ ("Add a User"),
                   _ ("The password guards their signing key, so let them type it themselves."), _ ("_Add"));
  ui_form_add_text (form, "name", _ ("Full name, as reports will print it"), NULL, UI_REQUIRED);
  ui_form_add_text (form, "login", _ ("Login"), NULL, UI_REQUIRED);
  ui_form_add_choice (form, "role", _ ("Role"), roles, 0);
  ui_form_add_group (form, NULL);
  ui_form_add_new_password (form, "password");
  ui_form_present (form);
}

static gboolean
reset_password (UiRequest *request, GError **error)
{
  request->message = g_strdup_printf (_ ("“%s” has a new password"), (char *) request->data);
  return user_reset_password (request->session, request->data, ui_answer (request, "password"), error);
}

void
ui_ask_to_reset_password (GtkWidget *widget, const User *user)
{
  static const UiTask task = { .changes = TRUE, .work = reset_password, .free_data = g_free };
  g_autofree char *text = g_strdup_printf (
      user->institutional ? _ ("%s gets a new signing key, and will have to add the institution’s "
                               "certificate again. What they have signed stays valid.")
                          : _ ("%s gets a new signing key. What they have signed stays valid."),
      user->name);
  UiForm *form =
      ui_form_new (widget, &task, g_strdup (user->login), _ ("Reset Password"), text, _ ("_Reset"));
  ui_form_add_new_password (form, "password");
  ui_form_present (form);
}

static gboolean
disable (UiRequest *request, GError **error)
{
  return user_set_disabled (request->session, request->data, TRUE, error);
}

void
ui_ask_to_disable (GtkWidget *widget, const User *user)
{
  static const UiTask task = { .changes = TRUE, .work = disable, .free_data = g_free };
  g_autofree char *text = g_strdup_printf (_ ("%s will no longer be able to sign in. What they have signed "
                                              "stays valid, and you can enable them again."),
                                           user->name);
  UiForm *form =
      ui_form_new (widget, &task, g_strdup (user->login), _ ("Disable User"), text, _ ("_Disable"));
  ui_form_set_destructive (form);
  ui_form_present (form);
}

static gboolean
enable (UiRequest *request, GError **error)
{
  return user_set_disabled (request->session, request->data, FALSE, error);
}

void
ui_enable_user (GtkWidget *widget, const User *user)
{
  static const UiTask task = { .changes = TRUE, .work = enable, .free_data = g_free };
  ui_run (widget, &task, g_strdup (user->login));
}

typedef struct {
  char *login, *path;
} Certificate;

static void
certificate_free (gpointer data)
{
  Certificate *certificate = data;
  g_free (certificate->login);
  g_free (certificate->path);
  g_free (certificate);
}

static gboolean
import_certificate (UiRequest *request, GError **error)
{
  const Certificate *certificate = request->data;
  const char *file_password = ui_answer (request, "file-password");
  request->message = g_strdup_printf (_ ("“%s” now signs with this certificate"), certificate->login);
  return user_import_certificate (request->session, certificate->login, ui_answer (request, "password"),
                                  certificate->path, file_password ? file_password : "", error);
}

static void
ask_for_passwords (GtkWidget *widget, UiRequest *request)
{
  static const UiTask task = { .changes = TRUE, .work = import_certificate, .free_data = certificate_free };
  Certificate *certificate = g_new (Certificate, 1);
  *certificate = (Certificate){ g_strdup (request->data), g_strdup (request->paths[0]) };
  g_autofree char *file = g_filename_display_basename (certificate->path);
  g_autofree char *text = g_strdup_printf (_ ("From now on “%s” signs with the key in “%s”. It is kept under "
                                              "their own password, so let them type that themselves."),
                                           certificate->login, file);
  UiForm *form = ui_form_new (widget, &task, certificate, _ ("Use a Certificate"), text, _ ("_Use"));
  ui_form_add_password (form, "file-password", _ ("Password of the certificate file"));
  ui_form_make_optional (form, "file-password");
  ui_form_add_password (form, "password", _ ("The user’s own password"));
  ui_form_present (form);
}

void
ui_ask_for_certificate (GtkWidget *widget, const char *login)
{
  static const UiTask task = { .done = ask_for_passwords, .free_data = g_free };
  UiChooser chooser = { UI_CHOOSE_FILE, _ ("Choose a Certificate"), NULL, _ ("PKCS#12 certificates"),
                        "p12 pfx" };
  ui_choose (widget, &chooser, &task, g_strdup (login));
}
