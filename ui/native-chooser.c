#include "ui/native-chooser.h"

#include "base/i18n.h"

typedef struct {
  UiChosen chosen;
  gpointer data;
} Reply;

static void
responded (GtkFileChooser *dialog, int response, Reply *reply)
{
  g_autoptr (GListModel) files = response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_files (dialog) : NULL;
  reply->chosen (files ? ui_local_paths (files) : NULL, reply->data);
  g_free (reply);
  g_object_unref (dialog);
}

static void
add_filter (GtkFileChooser *dialog, const char *name, const char *suffixes)
{
  g_autoptr (GtkFileFilter) filter = gtk_file_filter_new ();
  gtk_file_filter_set_name (filter, name);
  g_auto (GStrv) each = g_strsplit (suffixes, " ", -1);
  for (int i = 0; each[i]; i++)
    gtk_file_filter_add_suffix (filter, each[i]);
  if (!each[0])
    gtk_file_filter_add_pattern (filter, "*");
  gtk_file_chooser_add_filter (dialog, filter);
}

void
ui_native_chooser_show (GtkWindow *parent, const UiChooser *chooser, UiChosen chosen, gpointer data)
{
  static const GtkFileChooserAction actions[] = {
    [UI_CHOOSE_FILE] = GTK_FILE_CHOOSER_ACTION_OPEN,
    [UI_CHOOSE_FILES] = GTK_FILE_CHOOSER_ACTION_OPEN,
    [UI_CHOOSE_FOLDER] = GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
    [UI_CHOOSE_SAVE] = GTK_FILE_CHOOSER_ACTION_SAVE,
  };
  GtkFileChooser *dialog = GTK_FILE_CHOOSER (
      gtk_file_chooser_native_new (chooser->title, parent, actions[chooser->choice], NULL, NULL));
  gtk_file_chooser_set_select_multiple (dialog, chooser->choice == UI_CHOOSE_FILES);
  if (chooser->name)
    gtk_file_chooser_set_current_name (dialog, chooser->name);
  if (chooser->suffixes) {
    add_filter (dialog, chooser->kind, chooser->suffixes);
    add_filter (dialog, _ ("All files"), "");
  }
  g_signal_connect (dialog, "response", G_CALLBACK (responded),
                    g_memdup2 (&(Reply){ chosen, data }, sizeof (Reply)));
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (dialog), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (dialog));
}
