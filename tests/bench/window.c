/* bench-window PROJECT LOGIN PASSWORD: how long the window takes, in seconds, drawn in software on a private
 * X server. Each time but a frame's runs until the result has been painted. */
#include "plot/view.h"
#include "ui/evidence/canvas.h"
#include "ui/harness/drive.h"
#include "ui/harness/inspect.h"
#include "ui/table.h"

#define N_CASES 20
#define N_FRAMES 120

static char **arguments;
static gint64 started, frame_started, painting;

static void
report (const char *name, gint64 microseconds, int n)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  g_print ("%s\t%s\n", name,
           g_ascii_formatd (text, sizeof text, "%.4f", (double) microseconds / G_USEC_PER_SEC / n));
}

static void
time_action (const char *name, const char *action, int n)
{
  gint64 before = g_get_monotonic_time ();
  for (int i = 0; i < n; i++)
    drive_action (action);
  report (name, g_get_monotonic_time () - before, n);
}

static gpointer
first_showing (GType type)
{
  g_autoptr (GPtrArray) widgets = inspect_showing (GTK_WIDGET (drive_top_window ()));
  for (guint i = 0; i < widgets->len; i++)
    if (G_TYPE_CHECK_INSTANCE_TYPE (widgets->pdata[i], type))
      return widgets->pdata[i];
  g_error ("No %s is showing", g_type_name (type));
}

static void
frame_begins (void)
{
  frame_started = g_get_monotonic_time ();
}

static void
frame_ends (void)
{
  painting += frame_started ? g_get_monotonic_time () - frame_started : 0;
  frame_started = 0;
}

/* The whole genome, zoomed in and out while it is dragged. */
static void
time_frames (void)
{
  drive_action ("win.show-page('copy-number')");
  UiCanvas *canvas = first_showing (UI_TYPE_CANVAS);
  PlotCanvas size = { gtk_widget_get_width (GTK_WIDGET (canvas)),
                      gtk_widget_get_height (GTK_WIDGET (canvas)) };
  GdkFrameClock *clock = gtk_widget_get_frame_clock (GTK_WIDGET (canvas));
  g_signal_connect (clock, "before-paint", frame_begins, NULL);
  g_signal_connect_after (clock, "after-paint", frame_ends, NULL);
  for (int i = 0; i < N_FRAMES; i++) {
    plot_drag (ui_canvas_get_plot (canvas), &size, 5, 0);
    ui_canvas_zoom (canvas, i < N_FRAMES / 2 ? 1.03 : 1 / 1.03);
    drive_settle ();
  }
  report ("frame", painting, N_FRAMES);
}

static void
measure (void)
{
  drive_open (arguments[1]);
  drive_sign_in (arguments[2], arguments[3]);
  report ("start", g_get_monotonic_time () - started, 1);
  time_action ("list", "win.show-page('all')", 1);

  gint64 before = g_get_monotonic_time ();
  UiTable *table = first_showing (UI_TYPE_TABLE);
  ui_table_sort (table, 1, TRUE);
  drive_settle ();
  report ("sort", g_get_monotonic_time () - before, 1);

  g_signal_emit_by_name (table, "activated", 0);
  drive_settle ();
  time_action ("open_case", "frame.next", N_CASES);
  time_frames ();
}

int
main (int argc, char **argv)
{
  started = g_get_monotonic_time ();
  drive_init (&argc, &argv);
  g_assert_cmpint (argc, ==, 4);
  arguments = argv;
  measure ();
  return 0;
}
