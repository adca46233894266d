#include <glib/gstdio.h>
#include <unistd.h>

#include "support/support.h"

static char *outside, *link_path;

static void
test_link_is_made (void)
{
  link_path = g_strdup (test_scratch ("link"));
  g_assert_no_errno (symlink (outside, link_path));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  outside = g_dir_make_tmp ("chorion-outside-XXXXXX", NULL);
  g_autofree char *kept = g_build_filename (outside, "kept", NULL);
  g_assert_true (g_file_set_contents (kept, "data", -1, NULL));
  g_test_add_func ("/scratch/clean-up-does-not-follow-links", test_link_is_made);
  int status = g_test_run ();

  /* The clean-up runs when a test ends, so its effect can only be seen from here. */
  g_assert_false (link_path && g_file_test (link_path, G_FILE_TEST_IS_SYMLINK));
  g_assert_no_errno (g_remove (kept));
  g_assert_no_errno (g_rmdir (outside));
  return status;
}
