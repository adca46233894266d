/* screenshots FOLDER: the README's pictures, from the full demo. */
#include "ui/harness/drive.h"
#include "workflow/demo/demo.h"

static const char *folder;

static void
photograph (const char *name)
{
  gtk_window_set_focus_visible (drive_top_window (), FALSE);
  g_autofree char *path = g_strdup_printf ("%s/%s.png", folder, name);
  drive_screenshot (path);
}

static void
take_pictures (void)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (Session) demo = demo_create (test_scratch ("Demo.chorion"), DEMO_FULL, NULL, &error);
  g_assert_no_error (error);
  drive_open (session_path (demo));
  drive_sign_in ("geneticist", DEMO_PASSWORD);
  drive_action ("win.show-run('DEMO-RUN-5')");
  photograph ("worklist");
  drive_action ("win.open-sample('SIM-GREY')");
  photograph ("summary");
  drive_action ("win.show-page('chromosomes')");
  photograph ("chromosomes");
  drive_action ("win.open-sample('SIM-SIGNED-T21')");
  drive_click ("Counselling");
  photograph ("counselling");

  adw_style_manager_set_color_scheme (adw_style_manager_get_default (), ADW_COLOR_SCHEME_FORCE_DARK);
  drive_action ("win.open-sample('SIM-5P')");
  drive_action ("win.show-page('copy-number')");
  photograph ("copy-number");
}

int
main (int argc, char **argv)
{
  drive_init (&argc, &argv);
  g_assert_cmpint (argc, ==, 2);
  folder = argv[1];
  g_assert_no_errno (g_mkdir_with_parents (folder, 0755));
  g_test_add_func ("/screenshots", take_pictures);
  return g_test_run ();
}
