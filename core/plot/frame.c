#include "plot/frame.h"

/* In lengths of the view: past this, a place is as good as infinitely far. */
#define FAR 1e9

static gboolean
has_ruler (const Axis *axis)
{
  return axis->scale.format != PLOT_HIDDEN || axis->names->len > 0;
}

static double
widest_label (const Frame *frame, PlotAxis a, double room)
{
  const GArray *names = frame->plot->axes[a].names;
  double widest = 0;
  for (int i = 0; i < frame->ticks[a].n; i++)
    widest = fmax (widest, pen_set_text (&frame->pen, frame->ticks[a].label[i], room));
  for (guint i = 0; i < names->len; i++)
    widest = fmax (widest, pen_set_text (&frame->pen, g_array_index (names, AxisName, i).name, room));
  return widest;
}

/* Names slant when they are too long for their places but few enough for each to have one. Returns the height
 * of the row of labels. */
static double
lay_out_x_labels (Frame *frame)
{
  const Axis *axis = &frame->plot->axes[PLOT_X];
  if (!has_ruler (axis))
    return 0;

  frame->name_room[PLOT_X] = 160;
  double width = frame->area.right - frame->area.left;
  double slot = width / (axis->names->len * (axis->view_to - axis->view_from));
  if (axis->names->len == 0 || slot < 1.3 * LINE_HEIGHT)
    return LINE_HEIGHT + 5;

  double widest = widest_label (frame, PLOT_X, frame->width);
  frame->slanted = widest > slot - 6 && widest > 2 * LINE_HEIGHT;
  if (!frame->slanted) {
    frame->name_room[PLOT_X] = frame->width;
    return LINE_HEIGHT + 5;
  }
  frame->name_room[PLOT_X] = fmin (widest + 1, 0.36 * frame->height);
  return ceil (frame->name_room[PLOT_X] * -sin (SLANT)) + LINE_HEIGHT;
}

static void
make_units_square (Frame *frame)
{
  Box *area = &frame->area;
  double across = fabs (frame->view[PLOT_X].to - frame->view[PLOT_X].from);
  double down = fabs (frame->view[PLOT_Y].to - frame->view[PLOT_Y].from);
  double unit = fmin ((area->right - area->left) / across, (area->bottom - area->top) / down);
  area->right = area->left + unit * across;
  area->bottom = area->top + unit * down;
}

static void
lay_out_flat (Frame *frame)
{
  const Axis *x = &frame->plot->axes[PLOT_X], *y = &frame->plot->axes[PLOT_Y];
  Box *area = &frame->area;

  axis_ticks (y, (frame->height - area->top - 3 * LINE_HEIGHT) / 42, &frame->ticks[PLOT_Y]);
  frame->name_room[PLOT_Y] = 0.4 * frame->width;
  area->left = y->scale.label ? LINE_HEIGHT + 6 : 0;
  if (has_ruler (y))
    area->left += ceil (widest_label (frame, PLOT_Y, frame->name_room[PLOT_Y])) + 8;
  area->right = fmax (floor (frame->width) - (has_ruler (x) ? 12 : 0), area->left + 1);

  axis_ticks (x, (area->right - area->left) / 78, &frame->ticks[PLOT_X]);
  double strip = frame->plot->has_strip ? STRIP_HEIGHT + 2 * STRIP_GAP : 0;
  double below = lay_out_x_labels (frame) + (x->scale.label ? LINE_HEIGHT + 4 : 0);
  area->bottom = fmax (floor (frame->height - below - strip), area->top + 1);
  frame->baseline = area->bottom + strip;
  if (frame->plot->square_units)
    make_units_square (frame);
}

static void
lay_out_solid (Frame *frame)
{
  const Camera *camera = &frame->plot->camera;
  frame->area.right = fmax (frame->width, 1);
  frame->area.bottom = fmax (frame->height, frame->area.top + 1);
  double side = camera->zoom * fmin (0.56 * frame->width, 0.63 * (frame->area.bottom - frame->area.top));
  double yaw = camera->yaw, pitch = camera->pitch;
  frame->edges[PLOT_X] = (Spot){ side * cos (yaw), -side * sin (yaw) * sin (pitch) };
  frame->edges[PLOT_Y] = (Spot){ -side * sin (yaw), -side * cos (yaw) * sin (pitch) };
  frame->edges[PLOT_Z] = (Spot){ 0, -side * cos (pitch) };
  for (int a = 0; a < N_PLOT_AXES; a++)
    axis_ticks (&frame->plot->axes[a], 4, &frame->ticks[a]);
}

void
frame_init (Frame *frame, const Plot *plot, cairo_t *cr, double width, double height, PlotTheme theme)
{
  *frame =
      (Frame){ .plot = plot, .width = width / theme_scale (theme), .height = height / theme_scale (theme) };
  pen_init (&frame->pen, cr, theme);
  for (int a = 0; a < N_PLOT_AXES; a++) {
    frame->whole[a] = axis_whole (&plot->axes[a]);
    frame->view[a] = axis_in_view (&plot->axes[a]);
  }
  frame->area.top = legend_run (frame, FALSE) + 8;
  if (plot->solid)
    lay_out_solid (frame);
  else
    lay_out_flat (frame);
}

void
frame_clear (Frame *frame)
{
  pen_clear (&frame->pen);
}

double
frame_share (const Frame *frame, PlotAxis axis, double place)
{
  double share = (place - frame->view[axis].from) / (frame->view[axis].to - frame->view[axis].from);
  return CLAMP (share, -FAR, FAR);
}

Spot
frame_at_shares (const Frame *frame, const double shares[N_PLOT_AXES])
{
  const Box *area = &frame->area;
  if (!frame->plot->solid)
    return (Spot){ area->left + shares[PLOT_X] * (area->right - area->left),
                   area->bottom - shares[PLOT_Y] * (area->bottom - area->top) };

  Spot spot = { (area->left + area->right) / 2, (area->top + area->bottom - LINE_HEIGHT) / 2 };
  for (int a = 0; a < N_PLOT_AXES; a++) {
    spot.x += (shares[a] - 0.5) * frame->edges[a].x;
    spot.y += (shares[a] - 0.5) * frame->edges[a].y;
  }
  return spot;
}

Spot
frame_at (const Frame *frame, double x, double y, double z)
{
  double shares[N_PLOT_AXES] = { x, y, z };
  for (int a = 0; a < N_PLOT_AXES; a++)
    shares[a] = frame_share (frame, a, axis_place (&frame->plot->axes[a], shares[a]));
  return frame_at_shares (frame, shares);
}

gboolean
frame_point (const Frame *frame, const PlotMark *mark, Spot *spot, Spot *beyond)
{
  double shares[N_PLOT_AXES] = { mark->x, mark->y, mark->z }, past[N_PLOT_AXES] = { 0 };
  for (int a = 0; a < (frame->plot->solid ? 3 : 2); a++) {
    const Axis *axis = &frame->plot->axes[a];
    const Span *whole = &frame->whole[a];
    double place = axis_place (axis, shares[a]);
    double kept = CLAMP (place, MIN (whole->from, whole->to), MAX (whole->from, whole->to));
    if (kept != place) {
      if (!axis->scale.fixed)
        return FALSE;
      past[a] = kept == whole->to ? 1 : -1;
    }
    shares[a] = frame_share (frame, a, kept);
  }
  *spot = frame_at_shares (frame, shares);
  *beyond = frame->plot->solid ? (Spot){ 0 } : (Spot){ past[PLOT_X], -past[PLOT_Y] };
  return box_holds (&frame->area, *spot);
}

/* Narrows `part`, the shares of a line that are kept, to where one coordinate lies from `low` to `high`. */
static gboolean
cut (double start, double run, double low, double high, Span *part)
{
  if (run == 0)
    return start >= low - 0.01 && start <= high + 0.01;
  double a = (low - start) / run, b = (high - start) / run;
  *part = (Span){ fmax (part->from, fmin (a, b)), fmin (part->to, fmax (a, b)) };
  return part->from <= part->to;
}

gboolean
frame_rule (const Frame *frame, const PlotMark *mark, Spot ends[2])
{
  const Box *area = &frame->area;
  Spot start = frame_at (frame, mark->x, mark->y, mark->z);
  Spot end = frame_at (frame, mark->x2, mark->y2, mark->z2);
  Spot run = { end.x - start.x, end.y - start.y };
  Span part = { 0, 1 };
  if (!cut (start.x, run.x, area->left, area->right, &part) ||
      !cut (start.y, run.y, area->top, area->bottom, &part))
    return FALSE;
  ends[0] = (Spot){ start.x + part.from * run.x, start.y + part.from * run.y };
  ends[1] = (Spot){ start.x + part.to * run.x, start.y + part.to * run.y };
  return TRUE;
}

gboolean
frame_box (const Frame *frame, const PlotLayer *layer, const PlotMark *mark, Box *box)
{
  const Box *area = &frame->area;
  Spot a = frame_at (frame, mark->x, mark->y, 0), b = frame_at (frame, mark->x2, mark->y2, 0);
  *box = (Box){ fmax (fmin (a.x, b.x), area->left), fmax (fmin (a.y, b.y), area->top),
                fmin (fmax (a.x, b.x), area->right), fmin (fmax (a.y, b.y), area->bottom) };
  if (layer->kind == PLOT_STRIP) {
    double middle = (area->bottom + frame->baseline) / 2, half = layer->style.size * STRIP_HEIGHT / 2;
    box->top = middle - half;
    box->bottom = middle + half;
  }
  return box->left < box->right && box->top < box->bottom;
}

gboolean
frame_name (const Frame *frame, PlotAxis axis, const AxisName *range, Span *pixels)
{
  double a = frame_share (frame, axis, range->from), b = frame_share (frame, axis, range->to);
  double from = fmax (fmin (a, b), 0), to = fmin (fmax (a, b), 1);
  Spot start = frame_at_shares (frame, (double[]){ from, from, 0 });
  Spot end = frame_at_shares (frame, (double[]){ to, to, 0 });
  *pixels = axis == PLOT_X ? (Span){ start.x, end.x } : (Span){ end.y, start.y };
  return from < to;
}
