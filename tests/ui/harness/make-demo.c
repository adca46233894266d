/* make-demo PROJECT: the small demo that every test of the window copies. */
#include "workflow/demo/demo.h"

#include <glib/gstdio.h>

int
main (int argc, char **argv)
{
  g_assert_cmpint (argc, ==, 2);
  g_unlink (argv[1]);
  g_autoptr (GError) error = NULL;
  Session *session = demo_create (argv[1], DEMO_SMALL, NULL, &error);
  g_assert_no_error (error);
  session_unref (session);
  return 0;
}
