/* chorion [PROJECT]: the workstation. */
#include "base/i18n.h"
#include "ui/task.h"
#include "ui/window.h"

/* The settings' schema lies near the program, whether in the build folder or under any prefix. */
static void
find_schema (void)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *folder = g_path_get_dirname (program);
  g_autofree char *places = g_strdup_printf ("%s/../ui:%s/../share/glib-2.0/schemas", folder, folder);
  g_setenv ("GSETTINGS_SCHEMA_DIR", places, FALSE);
}

static void
activate (GtkApplication *application)
{
  gtk_window_present (GTK_WINDOW (ui_window_new (application)));
}

static void
open_projects (GtkApplication *application, GFile **files, int n)
{
  for (int i = 0; i < n; i++) {
    UiWindow *window = ui_window_new (application);
    g_autofree char *path =
        g_file_is_native (files[i]) ? g_file_get_path (files[i]) : g_file_get_uri (files[i]);
    ui_window_open (window, path);
    gtk_window_present (GTK_WINDOW (window));
  }
}

static int
handle_options (GApplication *application, GVariantDict *options)
{
  if (!g_variant_dict_contains (options, "version"))
    return -1;
  g_print ("chorion %s\n", CHORION_VERSION);
  return EXIT_SUCCESS;
}

int
main (int argc, char **argv)
{
  find_schema ();
  i18n_init ();
  g_set_application_name ("Chorion");
  /* Each start is a process of its own, so that one user's long job or locked window is nothing to another.
   */
  g_autoptr (AdwApplication) application =
      adw_application_new (APP_ID, G_APPLICATION_HANDLES_OPEN | G_APPLICATION_NON_UNIQUE);
  g_application_set_option_context_parameter_string (G_APPLICATION (application), _ ("[PROJECT]"));
  g_application_add_main_option (G_APPLICATION (application), "version", 0, 0, G_OPTION_ARG_NONE,
                                 _ ("Print the version"), NULL);
  g_signal_connect (application, "handle-local-options", G_CALLBACK (handle_options), NULL);
  g_signal_connect (application, "activate", G_CALLBACK (activate), NULL);
  g_signal_connect (application, "open", G_CALLBACK (open_projects), NULL);
  int status = g_application_run (G_APPLICATION (application), argc, argv);

  /* The last words of a comment may still be on their way to the file. */
  while (ui_tasks_pending ())
    g_main_context_iteration (NULL, TRUE);
  return status;
}
