/* Every kind of layer but points. */
#include "plot/frame.h"

#define CAP 3

/* Cairo's coordinates overflow in the millions. */
static void
line_to (const Frame *frame, double x, double y)
{
  const double limit = 1e6;
  Spot spot = frame_at (frame, x, y, 0);
  cairo_line_to (frame->pen.cr, CLAMP (spot.x, -limit, limit), CLAMP (spot.y, -limit, limit));
}

/* Lines and areas, each unbroken run of marks by itself. */
static void
draw_runs (const Frame *frame, const PlotLayer *layer)
{
  cairo_t *cr = frame->pen.cr;
  cairo_save (cr);
  box_trace (cr, &frame->area);
  cairo_clip (cr);

  guint first = 0;
  for (guint i = 0; i <= layer->marks->len; i++) {
    if (i < layer->marks->len && mark_is_complete (layer, layer_mark (layer, i))) {
      line_to (frame, layer_mark (layer, i)->x, layer_mark (layer, i)->y);
      continue;
    }
    for (guint back = i; layer->kind == PLOT_AREA && back > first; back--)
      line_to (frame, layer_mark (layer, back - 1)->x, layer_mark (layer, back - 1)->y2);
    cairo_new_sub_path (cr);
    first = i + 1;
  }
  if (layer->kind == PLOT_AREA)
    pen_fill (&frame->pen, &layer->style);
  else
    pen_stroke (&frame->pen, &layer->style);
  cairo_restore (cr);
}

static void
trace_caps (const Frame *frame, const Spot ends[2])
{
  Spot half =
      fabs (ends[0].x - ends[1].x) > fabs (ends[0].y - ends[1].y) ? (Spot){ 0, CAP } : (Spot){ CAP, 0 };
  for (int i = 0; i < 2; i++) {
    cairo_move_to (frame->pen.cr, ends[i].x - half.x, ends[i].y - half.y);
    cairo_rel_line_to (frame->pen.cr, 2 * half.x, 2 * half.y);
  }
}

static void
draw_rules (const Frame *frame, const PlotLayer *layer)
{
  for (guint i = 0; i < layer->marks->len; i++) {
    Spot ends[2];
    if (!frame_rule (frame, layer_mark (layer, i), ends))
      continue;
    /* A short segment stays visible in a view of the whole genome. */
    if (ends[0].y == ends[1].y && fabs (ends[1].x - ends[0].x) < layer->style.size) {
      ends[0].x -= layer->style.size / 2;
      ends[1].x = ends[0].x + layer->style.size;
    }
    cairo_move_to (frame->pen.cr, ends[0].x, ends[0].y);
    cairo_line_to (frame->pen.cr, ends[1].x, ends[1].y);
    if (layer->kind == PLOT_ERROR_BARS)
      trace_caps (frame, ends);
  }
  pen_stroke (&frame->pen, &layer->style);
}

static void
draw_boxes (const Frame *frame, const PlotLayer *layer)
{
  for (guint i = 0; i < layer->marks->len; i++) {
    Box box;
    if (!frame_box (frame, layer, layer_mark (layer, i), &box))
      continue;
    /* On whole pixels a box is sharp, and much quicker to fill. */
    box = (Box){ round (box.left), round (box.top), round (box.right), round (box.bottom) };
    if (layer->kind == PLOT_BOXES)
      box.right = fmax (box.right, box.left + 1);
    box_trace (frame->pen.cr, &box);
  }
  pen_fill (&frame->pen, &layer->style);
}

static void
name_strip_boxes (const Frame *frame, const PlotLayer *layer)
{
  const Pen *pen = &frame->pen;
  if (layer->style.opacity > 0.45)
    pen_paper (pen, 1);
  else
    pen_colour (pen, PLOT_INK, 0.85);

  for (guint i = 0; i < layer->marks->len && layer->style.size == 1; i++) {
    const PlotMark *mark = layer_mark (layer, i);
    Box box;
    if (mark->text && frame_box (frame, layer, mark, &box) && box.right - box.left > 1.5 * LINE_HEIGHT &&
        pen_set_text (pen, mark->text, INFINITY) + 4 < box.right - box.left)
      pen_write (pen, (box.left + box.right) / 2, (box.top + box.bottom) / 2 - 1, 0.5, 0);
  }
}

/* A band that stains dark is dark in every theme: in the dark one, more ink is lighter. */
static void
draw_strip (const Frame *frame, const PlotLayer *layer)
{
  PlotLayer stained = *layer;
  if (frame->pen.theme == PLOT_THEME_DARK && layer->style.colour == PLOT_INK)
    stained.style.opacity = 0.8 * (1 - layer->style.opacity);
  draw_boxes (frame, &stained);
  name_strip_boxes (frame, &stained);
}

static void
draw_icons (const Frame *frame, const PlotLayer *layer)
{
  cairo_t *cr = frame->pen.cr;
  double side = frame_at (frame, 1, 0, 0).x - frame_at (frame, 0, 0, 0).x;
  pen_colour (&frame->pen, layer->style.colour, layer->style.opacity);
  cairo_set_line_width (cr, side / 16);
  for (guint i = 0; i < layer->marks->len; i++) {
    const PlotMark *mark = layer_mark (layer, i);
    Spot centre = frame_at (frame, mark->x + 0.5, mark->y + 0.5, 0);
    if (!box_holds (&frame->area, centre))
      continue;
    if (side < 7)
      cairo_rectangle (cr, centre.x - 0.38 * side, centre.y - 0.38 * side, 0.76 * side, 0.76 * side);
    else
      shape_person (cr, centre.x - side / 2, centre.y - side / 2, side);
    if (layer->style.hollow)
      cairo_stroke (cr);
    else
      cairo_fill (cr);
    if (layer->style.ringed && side < LINE_HEIGHT) {
      cairo_arc (cr, centre.x, centre.y, side / 2 + 6, 0, 2 * G_PI);
      pen_stroke (&frame->pen, &layer->style);
    }
  }
}

static gboolean
is_free (const GArray *taken, const Box *box)
{
  for (guint i = 0; i < taken->len; i++) {
    const Box *other = &g_array_index (taken, Box, i);
    if (box->left < other->right && other->left < box->right && box->top < other->bottom &&
        other->top < box->bottom)
      return FALSE;
  }
  return TRUE;
}

/* The first free place inside the area for a label `width` wide. One at a spot goes above it, below it, or a
 * line further; one for a whole column goes to the top or the foot, where it hides least, and such labels
 * take a quarter of the height at most. */
static gboolean
place_label (const Frame *frame, const GArray *taken, Spot spot, gboolean for_column, double width, Box *box)
{
  const Box *area = &frame->area;
  const double height = LINE_HEIGHT - 1;
  const double tops[2][4] = {
    { spot.y - 1.4 * height, spot.y + 0.4 * height, spot.y - 2.4 * height, spot.y + 1.4 * height },
    { area->top + 1, area->bottom - height - 1, area->top + height + 1, area->bottom - 2 * height - 1 },
  };
  double left = fmax (fmin (spot.x - width / 2, area->right - width), area->left + 1);
  guint n_places = G_N_ELEMENTS (tops[0]);
  if (for_column)
    n_places = MIN (n_places, (area->bottom - area->top) / (4 * height));
  for (guint i = 0; i < n_places; i++) {
    *box = (Box){ left, tops[for_column][i], left + width, tops[for_column][i] + height };
    if (box->top >= area->top && box->bottom <= area->bottom && is_free (taken, box))
      return TRUE;
  }
  return FALSE;
}

static void
draw_labels (const Frame *frame, const PlotLayer *layer, GArray *taken)
{
  const Pen *pen = &frame->pen;
  for (guint i = 0; i < layer->marks->len; i++) {
    const PlotMark *mark = layer_mark (layer, i);
    Spot spot = frame_at (frame, mark->x, mark->y, mark->z), beyond;
    if (isinf (mark->y))
      spot.y = CLAMP (spot.y, frame->area.top, frame->area.bottom);
    else if (!frame_point (frame, mark, &spot, &beyond))
      continue;
    if (!mark->text || !box_holds (&frame->area, spot))
      continue;

    Box box;
    double width = pen_set_text (pen, mark->text, (frame->area.right - frame->area.left) / 2) + 4;
    if (!place_label (frame, taken, spot, isinf (mark->y) != 0, width, &box))
      continue;
    g_array_append_val (taken, box);
    box_trace (pen->cr, &box);
    pen_paper (pen, 0.7);
    cairo_fill (pen->cr);
    pen_colour (pen, layer->style.colour, layer->style.opacity);
    pen_write (pen, box.left + 2, (box.top + box.bottom) / 2, 0, 0);
  }
}

void
marks_draw (const Frame *frame)
{
  g_autoptr (GArray) taken = g_array_new (FALSE, FALSE, sizeof (Box));
  for (guint i = 0; i < frame->plot->layers->len; i++) {
    const PlotLayer *layer = plot_layer (frame->plot, i);
    switch (layer->kind) {
    case PLOT_POINTS:
      points_draw (frame, layer);
      break;
    case PLOT_LINE:
    case PLOT_AREA:
      draw_runs (frame, layer);
      break;
    case PLOT_BOXES:
      draw_boxes (frame, layer);
      break;
    case PLOT_STRIP:
      draw_strip (frame, layer);
      break;
    case PLOT_RULES:
    case PLOT_ERROR_BARS:
      draw_rules (frame, layer);
      break;
    case PLOT_LABELS:
      draw_labels (frame, layer, taken);
      break;
    case PLOT_ICONS:
      draw_icons (frame, layer);
      break;
    }
  }
}
