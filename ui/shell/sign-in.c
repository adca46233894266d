#include "ui/shell/sign-in.h"

#include "base/i18n.h"
#include "ui/shell/window-commands.h"
#include "ui/task-private.h"
#include "ui/widgets.h"
#include "ui/window-private.h"
#include "workflow/users.h"

struct _UiSignIn {
  GtkBox parent;
  AdwHeaderBar *header;
  AdwStatusPage *page;
  GtkEditable *login, *password;
  GtkWidget *error, *sign_in, *demo, *demo_users;
  GPtrArray *users;
};

G_DEFINE_FINAL_TYPE (UiSignIn, ui_sign_in, GTK_TYPE_BOX)

typedef struct {
  char *login, *password;
} Attempt;

static void
attempt_free (Attempt *attempt)
{
  explicit_bzero (attempt->password, strlen (attempt->password));
  g_free (attempt->password);
  g_free (attempt->login);
  g_free (attempt);
}

/* A refusal is shown beside the fields, not in a dialog, so it is the task's result. */
static gboolean
try_password (UiRequest *request, GError **error)
{
  const Attempt *attempt = request->data;
  session_sign_in (request->session, attempt->login, attempt->password, (GError **) &request->result);
  return TRUE;
}

static void
refuse (UiSignIn *self, const char *why)
{
  g_object_set (self->error, "label", why, "visible", TRUE, NULL);
  gtk_editable_set_text (self->password, "");
  gtk_widget_set_sensitive (self->sign_in, TRUE);
  gtk_widget_grab_focus (GTK_WIDGET (self->password));
}

static void
tried (GtkWidget *page, UiRequest *request)
{
  const GError *refusal = request->result;
  if (refusal)
    refuse (UI_SIGN_IN (page), refusal->message);
  else
    ui_window_enter (UI_WINDOW (ui_main_window (page)));
}

static void
submit (UiSignIn *self)
{
  static const UiTask task = { .work = try_password,
                               .done = tried,
                               .free_data = (GDestroyNotify) attempt_free,
                               .free_result = (GDestroyNotify) g_error_free };
  GtkWidget *widget = GTK_WIDGET (self);
  g_autofree char *login = g_strstrip (g_strdup (gtk_editable_get_text (self->login)));
  if (!gtk_widget_get_sensitive (self->sign_in))
    return;
  /* The audit trail would put the rest of that work down to the newcomer. */
  if (ui_tasks_changing (ui_main_window (widget)) &&
      g_strcmp0 (login, session_login (ui_session (widget))) != 0) {
    refuse (self, _ ("Another user’s work is still under way. Wait until it has finished."));
    return;
  }
  gtk_widget_set_sensitive (self->sign_in, FALSE);
  Attempt attempt = { g_steal_pointer (&login), g_strdup (gtk_editable_get_text (self->password)) };
  ui_run (widget, &task, g_memdup2 (&attempt, sizeof attempt));
}

static void
choose_demo_user (UiSignIn *self, GtkListBoxRow *row)
{
  const User *user = g_object_get_data (G_OBJECT (row), "user");
  gtk_editable_set_text (self->login, user->login);
  gtk_editable_set_text (self->password, user->demo_password);
  submit (self);
}

static GtkWidget *
demo_user_row (const User *user)
{
  g_autofree char *details =
      g_strdup_printf (_ ("Login “%s”, password “%s”"), user->login, user->demo_password);
  GtkWidget *row = ui_row (user_role_label (user->role), details);
  gtk_list_box_row_set_activatable (GTK_LIST_BOX_ROW (row), TRUE);
  g_object_set_data (G_OBJECT (row), "user", (gpointer) user);
  adw_action_row_add_prefix (ADW_ACTION_ROW (row), adw_avatar_new (32, user->name, FALSE));
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), gtk_image_new_from_icon_name ("go-next-symbolic"));
  return row;
}

static gboolean
read_users (UiRequest *request, GError **error)
{
  return (request->result = users_list (request->session, error)) != NULL;
}

static void
show_demo_users (GtkWidget *page, UiRequest *request)
{
  UiSignIn *self = UI_SIGN_IN (page);
  self->users = g_steal_pointer (&request->result);
  for (UserRole role = 0; role < N_USER_ROLES; role++)
    for (guint i = 0; i < self->users->len; i++) {
      const User *user = self->users->pdata[i];
      if (user->role == role && user->demo_password && !user->disabled) {
        gtk_list_box_append (GTK_LIST_BOX (self->demo_users), demo_user_row (user));
        gtk_widget_show (self->demo);
      }
    }
}

static void
appear (GtkWidget *page)
{
  static const UiTask task = { .work = read_users,
                               .done = show_demo_users,
                               .free_result = (GDestroyNotify) g_ptr_array_unref };
  UiSignIn *self = UI_SIGN_IN (page);
  gtk_widget_grab_focus (GTK_WIDGET (*gtk_editable_get_text (self->login) ? self->password : self->login));
  if (ui_state (page)->simulated)
    ui_run (page, &task, NULL);
}

static void
ui_sign_in_finalize (GObject *object)
{
  g_clear_pointer (&UI_SIGN_IN (object)->users, g_ptr_array_unref);
  G_OBJECT_CLASS (ui_sign_in_parent_class)->finalize (object);
}

static void
ui_sign_in_class_init (UiSignInClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  G_OBJECT_CLASS (class)->finalize = ui_sign_in_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("shell/sign-in.ui"));
  gtk_widget_class_bind_template_child (widget_class, UiSignIn, header);
  gtk_widget_class_bind_template_child (widget_class, UiSignIn, page);
  gtk_widget_class_bind_template_child (widget_class, UiSignIn, login);
  gtk_widget_class_bind_template_child (widget_class, UiSignIn, password);
  gtk_widget_class_bind_template_child (widget_class, UiSignIn, error);
  gtk_widget_class_bind_template_child (widget_class, UiSignIn, sign_in);
  gtk_widget_class_bind_template_child (widget_class, UiSignIn, demo);
  gtk_widget_class_bind_template_child (widget_class, UiSignIn, demo_users);
  gtk_widget_class_bind_template_callback (widget_class, submit);
  gtk_widget_class_bind_template_callback (widget_class, gtk_widget_grab_focus);
}

static void
ui_sign_in_init (UiSignIn *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  adw_header_bar_pack_end (self->header, ui_main_menu_button ());
  g_signal_connect_swapped (self->demo_users, "row-activated", G_CALLBACK (choose_demo_user), self);
  ui_watch (GTK_WIDGET (self), 0, appear);
}

GtkWidget *
ui_sign_in_new (const char *locked_by)
{
  UiSignIn *self = g_object_new (UI_TYPE_SIGN_IN, NULL);
  if (locked_by) {
    gtk_editable_set_text (self->login, locked_by);
    g_object_set (self->page, "icon-name", "system-lock-screen-symbolic", "title", _ ("Locked"),
                  "description", _ ("Type your password to carry on, or sign in as somebody else."), NULL);
  }
  return GTK_WIDGET (self);
}
