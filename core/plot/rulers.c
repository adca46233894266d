/* The grid, ticks, names and labels of a flat plot's axes. */
#include "plot/frame.h"

#define TICK 4

/* The middle of a pixel, where a hairline is sharp. */
static double
sharp (double position)
{
  return floor (position) + 0.5;
}

static double
tick_position (const Frame *frame, PlotAxis axis, int i)
{
  double share = frame_share (frame, axis, frame->ticks[axis].place[i]);
  Spot spot = frame_at_shares (frame, (double[]){ share, share, 0 });
  return axis == PLOT_X ? spot.x : spot.y;
}

/* Every other named range is shaded, so that the eye can follow it across. */
static void
shade_names (const Frame *frame, PlotAxis axis)
{
  const GArray *names = frame->plot->axes[axis].names;
  for (guint i = 1; i < names->len; i += 2) {
    Span span;
    if (!frame_name (frame, axis, &g_array_index (names, AxisName, i), &span) || span.to - span.from < 6)
      continue;
    Box box = frame->area;
    *(axis == PLOT_X ? &box.left : &box.top) = round (span.from);
    *(axis == PLOT_X ? &box.right : &box.bottom) = round (span.to);
    box_trace (frame->pen.cr, &box);
  }
  pen_fill (&frame->pen, &(PlotStyle){ .colour = PLOT_INK, .opacity = 0.035 });
}

void
grid_lines_draw (const Frame *frame)
{
  cairo_t *cr = frame->pen.cr;
  shade_names (frame, PLOT_X);
  shade_names (frame, PLOT_Y);
  for (int i = 0; i < frame->ticks[PLOT_X].n; i++) {
    cairo_move_to (cr, sharp (tick_position (frame, PLOT_X, i)), frame->area.top);
    cairo_rel_line_to (cr, 0, frame->area.bottom - frame->area.top);
  }
  for (int i = 0; i < frame->ticks[PLOT_Y].n; i++) {
    cairo_move_to (cr, frame->area.left, sharp (tick_position (frame, PLOT_Y, i)));
    cairo_rel_line_to (cr, frame->area.right - frame->area.left, 0);
  }
  pen_hairline (&frame->pen, 0.07);
}

/* Writes a label under the X axis unless it would touch the last one, whose right end is `*taken`. The name
 * of a small chromosome then drops a line instead. */
static void
write_x_label (const Frame *frame, const char *text, double x, double *taken)
{
  const Pen *pen = &frame->pen;
  double y = frame->baseline + TICK + LINE_HEIGHT / 2.0;
  if (frame->slanted) {
    /* Samples and runs are often numbered at the end. */
    pango_layout_set_ellipsize (pen->layout, PANGO_ELLIPSIZE_MIDDLE);
    pen_set_text (pen, text, fmin (frame->name_room[PLOT_X], x / cos (SLANT)));
    pen_write (pen, x + 2, y - 2, 1, SLANT);
    pango_layout_set_ellipsize (pen->layout, PANGO_ELLIPSIZE_END);
    return;
  }
  gboolean staggered = frame->plot->axes[PLOT_X].scale.format == PLOT_BASES && frame->ticks[PLOT_X].n == 0;
  if (x < *taken && !staggered)
    return;
  double width = pen_set_text (pen, text, frame->name_room[PLOT_X]);
  double left = fmax (fmin (x - width / 2, frame->width - width), 0);
  if (left >= *taken + (width > 2 * LINE_HEIGHT ? 10 : 3)) {
    pen_write (pen, left, y + 1, 0, 0);
    *taken = left + width;
  } else if (staggered)
    pen_write (pen, left, y + LINE_HEIGHT - 3, 0, 0);
}

static void
write_y_label (const Frame *frame, const char *text, double y, double *taken)
{
  if (fabs (y - *taken) < LINE_HEIGHT - 4)
    return;
  pen_set_text (&frame->pen, text, frame->name_room[PLOT_Y]);
  pen_write (&frame->pen, frame->area.left - TICK - 3, y, 1, 0);
  *taken = y;
}

static void
write_labels (const Frame *frame, PlotAxis axis)
{
  const GArray *names = frame->plot->axes[axis].names;
  void (*write) (const Frame *, const char *, double, double *) =
      axis == PLOT_X ? write_x_label : write_y_label;
  gboolean reversed = frame->plot->axes[axis].scale.reversed;
  double taken = -INFINITY;

  for (int n = frame->ticks[axis].n, k = 0; k < n; k++) {
    int i = reversed ? n - 1 - k : k;
    write (frame, frame->ticks[axis].label[i], tick_position (frame, axis, i), &taken);
  }
  for (guint k = 0; k < names->len; k++) {
    const AxisName *range = &g_array_index (names, AxisName, reversed ? names->len - 1 - k : k);
    Span span;
    if (frame_name (frame, axis, range, &span))
      write (frame, range->name, (span.from + span.to) / 2, &taken);
  }
}

static void
draw_axis_lines (const Frame *frame)
{
  cairo_t *cr = frame->pen.cr;
  double left = frame->area.left - 0.5, foot = frame->baseline + 0.5;
  cairo_move_to (cr, left, frame->area.top);
  cairo_line_to (cr, left, frame->area.bottom + 1);
  cairo_move_to (cr, frame->area.left, foot);
  cairo_line_to (cr, frame->area.right, foot);
  for (int i = 0; i < frame->ticks[PLOT_X].n; i++) {
    cairo_move_to (cr, sharp (tick_position (frame, PLOT_X, i)), foot);
    cairo_rel_line_to (cr, 0, TICK);
  }
  for (int i = 0; i < frame->ticks[PLOT_Y].n; i++) {
    cairo_move_to (cr, left, sharp (tick_position (frame, PLOT_Y, i)));
    cairo_rel_line_to (cr, -TICK, 0);
  }
  pen_hairline (&frame->pen, 0.4);
}

/* Centred on `middle`, or as near as the `room` from 0 allows. */
static double
title_start (const Pen *pen, const char *title, double middle, double room)
{
  double width = pen_set_text (pen, title, room);
  return fmax (fmin (middle - width / 2, room - width), 0);
}

void
rulers_draw (const Frame *frame)
{
  const Pen *pen = &frame->pen;
  const Box *area = &frame->area;
  const char *across = frame->plot->axes[PLOT_X].scale.label, *up = frame->plot->axes[PLOT_Y].scale.label;
  if (!frame->plot->square_units)
    draw_axis_lines (frame);

  pen_colour (pen, PLOT_INK, 0.72);
  write_labels (frame, PLOT_X);
  write_labels (frame, PLOT_Y);

  pen_colour (pen, PLOT_INK, 0.9);
  if (across) {
    double left = title_start (pen, across, (area->left + area->right) / 2, frame->width);
    pen_write (pen, left, frame->height - LINE_HEIGHT / 2.0 - 1, 0, 0);
  }
  if (up) {
    double rise =
        title_start (pen, up, frame->height - (area->top + area->bottom) / 2, frame->height - area->top + 6);
    pen_write (pen, LINE_HEIGHT / 2.0, frame->height - rise, 0, -G_PI_2);
  }
}
