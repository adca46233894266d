/* The legend: a key and a name for each named layer, flowing along the top. */
#include "plot/frame.h"

#define KEY_GAP 5
#define ENTRY_GAP 14
#define ROW_HEIGHT (LINE_HEIGHT + 2)

static double
key_width (PlotKind kind)
{
  return kind == PLOT_LINE || kind == PLOT_RULES || kind == PLOT_ERROR_BARS ? 17 : 12;
}

static void
draw_key (const Pen *pen, const PlotLayer *layer, double left, double y)
{
  PlotStyle style = layer->style;
  double width = key_width (layer->kind);
  switch (layer->kind) {
  case PLOT_POINTS:
    style.size = CLAMP (style.size, 6, 9);
    style.opacity = fmax (style.opacity, 0.7);
    pen_point (pen, &style, left + width / 2, y);
    break;
  case PLOT_LINE:
  case PLOT_RULES:
  case PLOT_ERROR_BARS:
    cairo_move_to (pen->cr, left, y);
    cairo_line_to (pen->cr, left + width, y);
    pen_stroke (pen, &style);
    break;
  case PLOT_ICONS:
    shape_person (pen->cr, left - 2, y - 8, 16);
    pen_colour (pen, style.colour, style.opacity);
    cairo_fill (pen->cr);
    break;
  default:
    style.opacity = fmax (style.opacity, 0.25);
    cairo_rectangle (pen->cr, left, y - width / 2, width, width);
    pen_fill (pen, &style);
  }
}

/* Not a layer of levels that lie beyond the ends of a fixed axis. */
static gboolean
is_listed (const Frame *frame, const PlotLayer *layer)
{
  if (!layer->legend || layer->n_complete == 0)
    return FALSE;
  const PlotScale *up = &frame->plot->axes[PLOT_Y].scale;
  if (layer->kind != PLOT_RULES || !up->fixed)
    return TRUE;
  for (guint i = 0; i < layer->marks->len; i++) {
    const PlotMark *mark = layer_mark (layer, i);
    if (fmax (mark->y, mark->y2) >= up->from && fmin (mark->y, mark->y2) <= up->to)
      return TRUE;
  }
  return FALSE;
}

double
legend_run (const Frame *frame, gboolean draw)
{
  const Pen *pen = &frame->pen;
  double x = 0;
  int rows = 0;
  for (guint i = 0; i < frame->plot->layers->len; i++) {
    const PlotLayer *layer = plot_layer (frame->plot, i);
    if (!is_listed (frame, layer))
      continue;

    double key = key_width (layer->kind) + KEY_GAP;
    double width = key + pen_set_text (pen, layer->legend, frame->width - key - 1);
    if (rows == 0 || x + width > frame->width) {
      rows++;
      x = 1;
    }
    if (draw) {
      double y = (rows - 0.5) * ROW_HEIGHT;
      draw_key (pen, layer, x, y);
      pen_colour (pen, PLOT_INK, 0.85);
      pen_write (pen, x + key, y, 0, 0);
    }
    x += width + ENTRY_GAP;
  }
  return rows * ROW_HEIGHT;
}
