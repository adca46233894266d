#include "ui/shell/welcome.h"

#include "base/i18n.h"
#include "ui/choose.h"
#include "ui/shell/opening.h"
#include "ui/shell/preferences.h"
#include "ui/shell/window-commands.h"
#include "ui/widgets.h"

#define PATH_KEY "path"

struct _UiWelcome {
  GtkBox parent;
  AdwHeaderBar *header;
  GtkWidget *recent;
};

G_DEFINE_FINAL_TYPE (UiWelcome, ui_welcome, GTK_TYPE_BOX)

static void
open_recent (GtkWidget *row)
{
  ui_window_open (UI_WINDOW (gtk_widget_get_root (row)), g_object_get_data (G_OBJECT (row), PATH_KEY));
}

static void
open_dropped (GtkWidget *page, const char *const *paths)
{
  ui_window_open (UI_WINDOW (gtk_widget_get_root (page)), paths[0]);
}

static void
forget_recent (GtkWidget *row)
{
  GtkWidget *list = gtk_widget_get_parent (row);
  ui_forget_project (g_object_get_data (G_OBJECT (row), PATH_KEY));
  gtk_list_box_remove (GTK_LIST_BOX (list), row);
  gtk_widget_set_visible (list, gtk_widget_get_first_child (list) != NULL);
}

static GtkWidget *
recent_row (const char *path)
{
  g_autofree char *name = ui_project_name (path), *folder = g_path_get_dirname (path);
  g_autofree char *shown_folder = g_filename_display_name (folder);
  GtkWidget *row = ui_row (name, shown_folder);
  g_object_set (row, "activatable", TRUE, "title-lines", 1, "subtitle-lines", 1, "icon-name",
                "document-open-recent-symbolic", NULL);
  g_object_set_data_full (G_OBJECT (row), PATH_KEY, g_strdup (path), g_free);
  g_signal_connect (row, "activated", G_CALLBACK (open_recent), NULL);
  adw_action_row_add_suffix (
      ADW_ACTION_ROW (row),
      ui_icon_button ("window-close-symbolic", _ ("Remove From the List"), G_CALLBACK (forget_recent), row));
  return row;
}

static void
ui_welcome_class_init (UiWelcomeClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("shell/welcome.ui"));
  gtk_widget_class_bind_template_child (widget_class, UiWelcome, header);
  gtk_widget_class_bind_template_child (widget_class, UiWelcome, recent);
}

static void
ui_welcome_init (UiWelcome *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  adw_header_bar_pack_end (self->header, ui_main_menu_button ());
  ui_accept_drops (GTK_WIDGET (self), open_dropped);
  g_auto (GStrv) paths = ui_recent_projects ();
  for (int i = 0; paths[i]; i++)
    gtk_list_box_append (GTK_LIST_BOX (self->recent), recent_row (paths[i]));
  gtk_widget_set_visible (self->recent, paths[0] != NULL);
}

GtkWidget *
ui_welcome_new (void)
{
  return g_object_new (UI_TYPE_WELCOME, NULL);
}
