#include "ui/shell/account.h"

#include "base/i18n.h"
#include "ui/badge.h"
#include "ui/commands.h"
#include "ui/form.h"
#include "ui/manage/accounts.h"
#include "ui/widgets.h"
#include "workflow/users.h"

static gboolean
change_password (UiRequest *request, GError **error)
{
  request->message = g_strdup (_ ("Password changed"));
  return user_change_password (request->session, ui_answer (request, "old"), ui_answer (request, "new"),
                               error);
}

static void
ask_for_passwords (GtkWidget *account)
{
  static const UiTask task = { .changes = TRUE, .work = change_password };
  UiForm *form = ui_form_new (account, &task, NULL, _ ("Change Password"), NULL, _ ("C_hange"));
  ui_form_add_password (form, "old", _ ("Present password"));
  ui_form_add_group (form, NULL);
  ui_form_add_new_password (form, "new");
  ui_form_present (form);
}

static void
ask_for_certificate (GtkWidget *account)
{
  ui_ask_for_certificate (account, session_login (ui_session (account)));
}

static gboolean
signs (GtkWidget *account)
{
  return ui_may (account, PERMIT_DECIDE) || ui_may (account, PERMIT_MANAGE);
}

static GtkWidget *
user_button (Session *session)
{
  const char *name = session_user_name (session);
  g_autofree char *who = g_strdup_printf ("%s · %s", name, user_role_label (session_role (session)));
  GtkWidget *button = ui_menu_button (UI_RESOURCE ("shell/account-menu.ui"), NULL, who);
  gtk_menu_button_set_child (GTK_MENU_BUTTON (button), adw_avatar_new (26, name, TRUE));
  gtk_widget_add_css_class (button, "flat");
  gtk_widget_add_css_class (button, "circular");
  return button;
}

static void
fill (GtkWidget *account)
{
  if (ui_state (account)->simulated)
    gtk_box_append (GTK_BOX (account), ui_badge_new (UI_TONE_ACCENT, _ ("Simulated")));
  if (ui_state (account)->read_only)
    gtk_box_append (GTK_BOX (account), ui_badge_new (UI_TONE_ABSENT, _ ("Read-only")));
  if (session_login (ui_session (account)))
    gtk_box_append (GTK_BOX (account), user_button (ui_session (account)));
}

GtkWidget *
ui_account_new (void)
{
  static const UiCommand commands[] = {
    { "change-password", .run = ask_for_passwords },
    { "certificate", .run = ask_for_certificate, .available = signs },
    { 0 },
  };
  GtkWidget *account = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  ui_commands_install (account, "account", commands);
  ui_watch (account, 0, fill);
  return account;
}
