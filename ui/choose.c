#include "ui/choose.h"

#include "ui/native-chooser.h"
#include "ui/task-private.h"

static void
chosen (GStrv paths, gpointer data)
{
  g_autoptr (UiRequest) request = data;
  request->paths = paths;
  if (paths && paths[0] && ui_request_owner_showing (request))
    ui_request_start (request, NULL, NULL);
}

void
ui_choose (GtkWidget *owner, const UiChooser *chooser, const UiTask *task, gpointer data)
{
  ui_native_chooser_show (GTK_WINDOW (gtk_widget_get_root (owner)), chooser, chosen,
                          ui_request_new (owner, task, data));
}

void
ui_run_on_paths (GtkWidget *owner, const UiTask *task, gpointer data, const char *const *paths)
{
  chosen (g_strdupv ((GStrv) paths), ui_request_new (owner, task, data));
}

GStrv
ui_local_paths (GListModel *files)
{
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();
  for (guint i = 0; i < g_list_model_get_n_items (files); i++) {
    g_autoptr (GFile) file = g_list_model_get_item (files, i);
    if (g_file_peek_path (file))
      g_strv_builder_add (paths, g_file_peek_path (file));
  }
  return g_strv_builder_end (paths);
}

static gboolean
files_dropped (GtkEventController *target, const GValue *value, double x, double y,
               void (*dropped) (GtkWidget *, const char *const *))
{
  g_autoptr (GListStore) files = g_list_store_new (G_TYPE_FILE);
  for (const GSList *link = g_value_get_boxed (value); link; link = link->next)
    g_list_store_append (files, link->data);
  g_auto (GStrv) paths = ui_local_paths (G_LIST_MODEL (files));
  if (paths[0])
    dropped (gtk_event_controller_get_widget (target), (const char *const *) paths);
  return paths[0] != NULL;
}

void
ui_accept_drops (GtkWidget *widget, void (*dropped) (GtkWidget *widget, const char *const *paths))
{
  GtkDropTarget *target = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
  g_signal_connect (target, "drop", G_CALLBACK (files_dropped), dropped);
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (target));
}
