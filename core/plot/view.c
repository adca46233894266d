/* Zoom, pan and rotation. */
#include "plot/view.h"

#include "plot/frame.h"

/* The least share of an axis that can fill the view. */
#define NARROWEST 0.001
#define FEWEST_NAMES 8
#define RADIANS_PER_PIXEL 0.01

/* Keeps the length, and slides the view back onto the axis. */
static void
set_view (Axis *axis, double from, double length)
{
  axis->view_from = CLAMP (from, 0, 1 - length);
  axis->view_to = axis->view_from + length;
}

static double
narrowest (const Plot *plot, PlotAxis a)
{
  const Axis *axis = &plot->axes[a];
  if (axis->locked || plot->square_units || (a == PLOT_Y && axis->names->len > 0))
    return 1;
  if (axis->names->len > 0 && axis->scale.format != PLOT_BASES)
    return fmin ((double) FEWEST_NAMES / axis->names->len, 1);
  return NARROWEST;
}

static void
zoom_axis (Plot *plot, PlotAxis a, double factor, double pivot)
{
  Axis *axis = &plot->axes[a];
  double before = axis->view_to - axis->view_from;
  double after = CLAMP (before / factor, narrowest (plot, a), 1);
  set_view (axis, axis->view_from + CLAMP (pivot, 0, 1) * (before - after), after);
}

static Box
area_on (const Plot *plot, const PlotCanvas *canvas)
{
  g_auto (Frame) frame = { 0 };
  frame_init (&frame, plot, NULL, canvas->width, canvas->height, canvas->theme);
  double scale = theme_scale (canvas->theme);
  return (Box){ frame.area.left * scale, frame.area.top * scale, frame.area.right * scale,
                frame.area.bottom * scale };
}

void
plot_zoom (Plot *plot, const PlotCanvas *canvas, double factor, double x, double y)
{
  if (plot->solid) {
    plot->camera.zoom = CLAMP (plot->camera.zoom * factor, 1, 6);
    return;
  }
  Box area = area_on (plot, canvas);
  zoom_axis (plot, PLOT_X, factor, (x - area.left) / (area.right - area.left));
  zoom_axis (plot, PLOT_Y, factor, (area.bottom - y) / (area.bottom - area.top));
}

static void
slide (Axis *axis, double views)
{
  double length = axis->view_to - axis->view_from;
  set_view (axis, axis->view_from - views * length, length);
}

void
plot_drag (Plot *plot, const PlotCanvas *canvas, double dx, double dy)
{
  if (plot->solid) {
    plot->camera.yaw += dx * RADIANS_PER_PIXEL;
    plot->camera.pitch = CLAMP (plot->camera.pitch + dy * RADIANS_PER_PIXEL, 0, G_PI_2);
    return;
  }
  Box area = area_on (plot, canvas);
  slide (&plot->axes[PLOT_X], dx / (area.right - area.left));
  slide (&plot->axes[PLOT_Y], -dy / (area.bottom - area.top));
}

void
plot_show_range (Plot *plot, double from, double to)
{
  Axis *axis = &plot->axes[PLOT_X];
  Span whole = axis_whole (axis);
  double a = (axis_place (axis, from) - whole.from) / (whole.to - whole.from);
  double b = (axis_place (axis, to) - whole.from) / (whole.to - whole.from);
  set_view (axis, fmin (a, b), CLAMP (fabs (b - a), NARROWEST, 1));
}

gboolean
plot_turns (const Plot *plot)
{
  return plot->solid;
}

void
plot_reset_view (Plot *plot)
{
  plot->camera = CAMERA_HOME;
  for (int a = 0; a < N_PLOT_AXES; a++)
    set_view (&plot->axes[a], 0, 1);
}

gboolean
plot_view_is_changed (const Plot *plot)
{
  for (int a = 0; a < N_PLOT_AXES; a++)
    if (plot->axes[a].view_to - plot->axes[a].view_from < 1 - 1e-9)
      return TRUE;
  const Camera *camera = &plot->camera;
  return camera->yaw != CAMERA_HOME.yaw || camera->pitch != CAMERA_HOME.pitch ||
         camera->zoom != CAMERA_HOME.zoom;
}

void
plot_lock_axis (Plot *plot, PlotAxis axis)
{
  plot->axes[axis].locked = TRUE;
}
