/* The private X server, its keyboard, and pictures of it. */
#include "base/i18n.h"
#include "ui/harness/drive.h"

#include <gdk/x11/gdkx.h>

static void
start_x_server (void)
{
  g_autoptr (GError) error = NULL;
  /* With -terminate the server ends when this process disconnects. */
  g_autoptr (GSubprocess) server = g_subprocess_new (
      G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE, &error, "Xvfb", "-displayfd", "1",
      "-screen", "0", "1600x1000x24", "-nolisten", "tcp", "-extension", "GLX", "-terminate", NULL);
  g_assert_no_error (error);
  g_autoptr (GDataInputStream) output = g_data_input_stream_new (g_subprocess_get_stdout_pipe (server));
  g_autofree char *number = g_data_input_stream_read_line (output, NULL, NULL, NULL);
  g_assert_nonnull (number);
  g_autofree char *display = g_strconcat (":", number, NULL);
  g_setenv ("DISPLAY", display, TRUE);
}

void
drive_init (int *argc, char ***argv)
{
  static const char *const environment[][2] = {
    { "GDK_BACKEND", "x11" },
    { "GDK_DEBUG", "gl-disable" },
    { "GSK_RENDERER", "cairo" },
    { "GTK_A11Y", "test" },
    { "GTK_IM_MODULE", "simple" },
    { "ADW_DISABLE_PORTAL", "1" },
    { "DBUS_SESSION_BUS_ADDRESS", "disabled:" },
    { "GIO_USE_VFS", "local" },
    { "GSETTINGS_BACKEND", "memory" },
    { "GSETTINGS_SCHEMA_DIR", SCHEMA_DIR },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (environment); i++)
    g_setenv (environment[i][0], environment[i][1], TRUE);
  start_x_server ();
  test_init (argc, argv);
  i18n_init ();
  adw_init ();
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", FALSE, "gtk-cursor-blink", FALSE,
                "gtk-font-name", "Cantarell 11", "gtk-xft-dpi", 96 * 1024, "gtk-hint-font-metrics", TRUE,
                "gtk-decoration-layout", ":close", NULL);
}

static void
send_keys (const char *verb, const char *keys)
{
  drive_settle ();
  GdkSurface *surface = gtk_native_get_surface (GTK_NATIVE (drive_top_window ()));
  g_autofree char *window = g_strdup_printf ("%lu", gdk_x11_surface_get_xid (surface));
  g_autoptr (GError) error = NULL;
  g_autoptr (GSubprocess) xdotool =
      g_subprocess_new (0, &error, "xdotool", "windowfocus", window, verb, "--delay", "0", "--", keys, NULL);
  g_assert_no_error (error);
  g_assert_true (g_subprocess_wait_check (xdotool, NULL, NULL));
  gdk_display_sync (gdk_display_get_default ());
  drive_settle ();
}

void
drive_keys (const char *keys)
{
  g_auto (GStrv) names = g_strsplit (keys, " ", -1);
  for (int i = 0; names[i]; i++)
    send_keys ("key", names[i]);
}

void
drive_keys_text (const char *text)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  for (int i = 0; lines[i]; i++) {
    if (i > 0)
      send_keys ("key", "Return");
    if (*lines[i])
      send_keys ("type", lines[i]);
  }
}

/* Paints a window over those that it belongs to, as a window manager would place it. */
static void
paint_window (cairo_t *cr, GtkWindow *window, int width, int height)
{
  if (gtk_window_get_transient_for (window)) {
    paint_window (cr, gtk_window_get_transient_for (window), width, height);
    cairo_set_source_rgba (cr, 0, 0, 0, 0.3);
    cairo_paint (cr);
  }
  g_autoptr (GdkPaintable) picture = gtk_widget_paintable_new (GTK_WIDGET (window));
  int own_width = gdk_paintable_get_intrinsic_width (picture);
  int own_height = gdk_paintable_get_intrinsic_height (picture);
  GtkSnapshot *snapshot = gtk_snapshot_new ();
  gdk_paintable_snapshot (picture, snapshot, own_width, own_height);
  g_autoptr (GskRenderNode) node = gtk_snapshot_free_to_node (snapshot);
  cairo_save (cr);
  cairo_translate (cr, (width - own_width) >> 1, (height - own_height) >> 1);
  gsk_render_node_draw (node, cr);
  cairo_restore (cr);
}

void
drive_screenshot (const char *path)
{
  drive_settle ();
  GtkWindow *bottom = drive_top_window ();
  while (gtk_window_get_transient_for (bottom))
    bottom = gtk_window_get_transient_for (bottom);
  int width = gtk_widget_get_width (GTK_WIDGET (bottom)),
      height = gtk_widget_get_height (GTK_WIDGET (bottom));
  cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_RGB24, width, height);
  cairo_t *cr = cairo_create (image);
  paint_window (cr, drive_top_window (), width, height);
  cairo_destroy (cr);
  g_assert_cmpint (cairo_surface_write_to_png (image, path), ==, CAIRO_STATUS_SUCCESS);
  cairo_surface_destroy (image);
}
