/* The three far walls of a three-dimensional plot, with their grid and the axes' labels. */
#include "plot/frame.h"

/* The end of each axis, 0 or 1, that is further from the eye. */
static void
find_far_ends (const Camera *camera, double far[N_PLOT_AXES])
{
  far[PLOT_X] = sin (camera->yaw) > 0;
  far[PLOT_Y] = cos (camera->yaw) > 0;
  far[PLOT_Z] = 0;
}

/* A spot on the wall that closes `wall` at `end`, by its shares of the other two axes. */
static Spot
on_wall (const Frame *frame, int wall, double end, double next, double last)
{
  double shares[N_PLOT_AXES];
  shares[wall] = end;
  shares[(wall + 1) % N_PLOT_AXES] = next;
  shares[(wall + 2) % N_PLOT_AXES] = last;
  return frame_at_shares (frame, shares);
}

static void
draw_wall (const Frame *frame, int wall, double end)
{
  const Pen *pen = &frame->pen;
  for (int corner = 0; corner < 4; corner++) {
    Spot spot = on_wall (frame, wall, end, corner == 1 || corner == 2, corner >= 2);
    cairo_line_to (pen->cr, spot.x, spot.y);
  }
  cairo_close_path (pen->cr);
  pen_colour (pen, PLOT_INK, wall == PLOT_Z ? 0.05 : 0.025);
  cairo_fill_preserve (pen->cr);
  pen_hairline (pen, 0.25);

  for (int side = 0; side < 2; side++) {
    int axis = (wall + 1 + side) % N_PLOT_AXES;
    for (int i = 0; i < frame->ticks[axis].n; i++) {
      double share = frame_share (frame, axis, frame->ticks[axis].place[i]);
      Spot from = on_wall (frame, wall, end, side ? 0 : share, side ? share : 0);
      Spot to = on_wall (frame, wall, end, side ? 1 : share, side ? share : 1);
      cairo_move_to (pen->cr, from.x, from.y);
      cairo_line_to (pen->cr, to.x, to.y);
    }
  }
  pen_hairline (pen, 0.09);
}

/* Writes `text` clear of a spot on an edge, in the direction `out`, which has unit length. */
static void
write_outside (const Frame *frame, const char *text, Spot spot, Spot out, double distance)
{
  double width = pen_set_text (&frame->pen, text, frame->width / 3);
  double left = spot.x + out.x * distance - width * (1 - out.x) / 2;
  double y = spot.y + out.y * (distance + 5);
  pen_write (&frame->pen, CLAMP (left, 0, frame->width - width), fmin (y, frame->height - 8), 0, 0);
}

/* Labels `axis` along the edge through `shares`. */
static void
label_edge (const Frame *frame, int axis, double shares[N_PLOT_AXES])
{
  const Ticks *ticks = &frame->ticks[axis];
  Spot along = frame->edges[axis];
  double length = hypot (along.x, along.y);
  if (length < 2 * LINE_HEIGHT)
    return;

  shares[axis] = 0.5;
  Spot middle = frame_at_shares (frame, shares);
  Spot centre = frame_at_shares (frame, (double[]){ 0.5, 0.5, 0.5 });
  Spot out = { along.y / length, -along.x / length };
  if (out.x * (middle.x - centre.x) + out.y * (middle.y - centre.y) < 0)
    out = (Spot){ -out.x, -out.y };

  pen_colour (&frame->pen, PLOT_INK, 0.9);
  write_outside (frame, frame->plot->axes[axis].scale.label, middle, out, 22 + 20 * fabs (out.x));
  pen_colour (&frame->pen, PLOT_INK, 0.72);
  int stride = length / ticks->n < 26 ? 2 : 1;
  for (int i = 0; i < ticks->n; i += stride) {
    shares[axis] = frame_share (frame, axis, ticks->place[i]);
    /* Two axes meet at each corner, where their labels would collide. */
    if (shares[axis] > 0.04 && shares[axis] < 0.96)
      write_outside (frame, ticks->label[i], frame_at_shares (frame, shares), out, 6);
  }
}

void
cube_draw (const Frame *frame)
{
  double far[N_PLOT_AXES];
  find_far_ends (&frame->plot->camera, far);
  for (int wall = 0; wall < N_PLOT_AXES; wall++)
    draw_wall (frame, wall, far[wall]);

  label_edge (frame, PLOT_X, (double[]){ 0, 1 - far[PLOT_Y], far[PLOT_Z] });
  label_edge (frame, PLOT_Y, (double[]){ 1 - far[PLOT_X], 0, far[PLOT_Z] });
  label_edge (frame, PLOT_Z, (double[]){ frame->edges[PLOT_X].x < 0, frame->edges[PLOT_Y].x < 0, 0 });
}
