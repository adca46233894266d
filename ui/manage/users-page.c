/* Everybody who works on the project. */
#include "base/i18n.h"
#include "ui/commands.h"
#include "ui/manage/accounts.h"
#include "ui/manage/pages.h"
#include "ui/manage/user-row.h"
#include "ui/task.h"
#include "ui/widgets.h"

G_DECLARE_FINAL_TYPE (UiUsersPage, ui_users_page, UI, USERS_PAGE, AdwBin)

struct _UiUsersPage {
  AdwBin parent;
  GtkStack *stack;
  GtkListBox *list;
};

G_DEFINE_FINAL_TYPE (UiUsersPage, ui_users_page, ADW_TYPE_BIN)

static gboolean
read_users (UiRequest *request, GError **error)
{
  return (request->result = users_list (request->session, error)) != NULL;
}

/* Rows are kept, so that somebody else's change does not close an open menu. A user is never removed. */
static void
show_users (GtkWidget *widget, UiRequest *request)
{
  UiUsersPage *self = UI_USERS_PAGE (widget);
  GPtrArray *users = g_steal_pointer (&request->result);
  for (guint i = 0; i < users->len; i++) {
    if (!gtk_list_box_get_row_at_index (self->list, i))
      gtk_list_box_append (self->list, g_object_new (UI_TYPE_USER_ROW, NULL));
    ui_user_row_set (UI_USER_ROW (gtk_list_box_get_row_at_index (self->list, i)), users->pdata[i]);
  }
  g_object_set_data_full (G_OBJECT (self), "users", users, (GDestroyNotify) g_ptr_array_unref);
  gtk_stack_set_visible_child_name (self->stack, users->len ? "content" : "none");
}

static void
refresh (GtkWidget *widget)
{
  static const UiTask task = { .failure = N_ ("Could Not List the Users"),
                               .work = read_users,
                               .done = show_users,
                               .free_result = (GDestroyNotify) g_ptr_array_unref };
  ui_run (widget, &task, NULL);
}

static void
ui_users_page_class_init (UiUsersPageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("manage/users-page.ui"));
  gtk_widget_class_bind_template_child (widget_class, UiUsersPage, stack);
  gtk_widget_class_bind_template_child (widget_class, UiUsersPage, list);
}

static void
ui_users_page_init (UiUsersPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  static const UiCommand commands[] = { { "add", .run = ui_ask_for_new_user }, { 0 } };
  ui_commands_install (GTK_WIDGET (self), "users", commands);
  ui_watch (GTK_WIDGET (self), UI_CHANGE_PROJECT, refresh);
}

GtkWidget *
ui_users_page_new (void)
{
  return g_object_new (ui_users_page_get_type (), NULL);
}
