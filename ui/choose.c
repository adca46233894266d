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
