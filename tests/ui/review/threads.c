/* What the libraries do on threads that the window does not own. */
#include "ui/harness/drive.h"
#include "ui/harness/fixture.h"

#include <openssl/crypto.h>

#define UNCACHED_SIZE 256 /* GTK holds on to recent icons of up to 128 pixels */

/* GTK's loading thread is often the last to let go of an icon, and must not be the one to free it. */
static void
test_icons_are_kept (void)
{
  drive_open (NULL);
  GtkIconTheme *theme = gtk_icon_theme_get_for_display (gdk_display_get_default ());
  gpointer icon = gtk_icon_theme_lookup_icon (theme, "edit-find-symbolic", NULL, UNCACHED_SIZE, 1, 0, 0);
  g_object_add_weak_pointer (icon, &icon);
  g_object_unref (icon);
  g_assert_nonnull (icon);
  g_object_remove_weak_pointer (icon, &icon);

  g_autoptr (GtkIconPaintable) again =
      gtk_icon_theme_lookup_icon (theme, "edit-find-symbolic", NULL, UNCACHED_SIZE, 1, 0, 0);
  g_assert_true (again == icon);
}

/* As when an idle worker retires while the program exits. LeakSanitizer fails this if the worker still had
 * anything of OpenSSL's. */
static void
test_worker_outlives_openssl (void)
{
  fixture_open_as ("geneticist");
  drive_expect ("SIM-T21");
  drive_close ();
  OPENSSL_cleanup ();
  g_thread_pool_set_max_unused_threads (0);
  g_usleep (G_TIME_SPAN_SECOND); /* a worker waits half of this for more work */
}

int
main (int argc, char **argv)
{
  drive_init (&argc, &argv);
  g_test_add_func ("/threads/icons-are-kept", test_icons_are_kept);
  g_test_add_func ("/threads/worker-outlives-openssl", test_worker_outlives_openssl); /* must be last */
  return g_test_run ();
}
