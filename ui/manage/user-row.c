#include "ui/manage/user-row.h"

#include "base/i18n.h"
#include "ui/badge.h"
#include "ui/context.h"
#include "ui/manage/accounts.h"
#include "ui/widgets.h"

struct _UiUserRow {
  AdwActionRow parent;
  AdwAvatar *avatar;
  UiBadge *badge;
  GtkWidget *more;
  const User *user;
};

G_DEFINE_FINAL_TYPE (UiUserRow, ui_user_row, ADW_TYPE_ACTION_ROW)

static void
change_account (GtkWidget *widget, const char *action, GVariant *target)
{
  const User *user = UI_USER_ROW (widget)->user;
  if (g_str_equal (action, "user.reset"))
    ui_ask_to_reset_password (widget, user);
  else if (g_str_equal (action, "user.certificate"))
    ui_ask_for_certificate (widget, user->login);
  else if (g_str_equal (action, "user.disable"))
    ui_ask_to_disable (widget, user);
  else
    ui_enable_user (widget, user);
}

static char *
describe (const User *user)
{
  GString *text = g_string_new (NULL);
  g_string_printf (text, "%s · %s", user->login, user_role_label (user->role));
  if (user->institutional) {
    g_string_append_c (text, '\n');
    g_string_append_printf (text, _ ("Signs with the certificate %s"), user->certificate_subject);
  }
  return g_string_free (text, FALSE);
}

void
ui_user_row_set (UiUserRow *row, const User *user)
{
  GtkWidget *widget = GTK_WIDGET (row);
  row->user = user;
  g_autofree char *subtitle = describe (user);
  g_object_set (row, "title", user->name, "subtitle", subtitle, NULL);
  adw_avatar_set_text (row->avatar, user->name);
  gtk_widget_set_sensitive (GTK_WIDGET (row->avatar), !user->disabled);

  gboolean own = g_strcmp0 (user->login, session_login (ui_session (widget))) == 0;
  if (user->disabled)
    ui_badge_set (row->badge, UI_TONE_ABSENT, _ ("Disabled"));
  else
    ui_badge_set (row->badge, UI_TONE_PLAIN, own ? _ ("You") : NULL);
  gtk_widget_action_set_enabled (widget, "user.disable", !user->disabled && !own);
  gtk_widget_action_set_enabled (widget, "user.enable", user->disabled);

  g_autofree char *name = g_strdup_printf (_ ("Manage “%s”"), user->login);
  gtk_widget_set_tooltip_text (ui_named (row->more, name), name);
  ui_named (gtk_widget_get_first_child (row->more), name); /* the toggle inside, which takes the focus */
}

static void
ui_user_row_class_init (UiUserRowClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  g_type_ensure (UI_TYPE_BADGE);
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("manage/user-row.ui"));
  gtk_widget_class_bind_template_child (widget_class, UiUserRow, avatar);
  gtk_widget_class_bind_template_child (widget_class, UiUserRow, badge);
  gtk_widget_class_bind_template_child (widget_class, UiUserRow, more);
  gtk_widget_class_install_action (widget_class, "user.reset", NULL, change_account);
  gtk_widget_class_install_action (widget_class, "user.certificate", NULL, change_account);
  gtk_widget_class_install_action (widget_class, "user.disable", NULL, change_account);
  gtk_widget_class_install_action (widget_class, "user.enable", NULL, change_account);
}

static void
ui_user_row_init (UiUserRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
