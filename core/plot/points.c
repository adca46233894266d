/* A layer of points. Cairo takes microseconds to fill each shape, so a crowd is drawn by filling one and
 * stamping its pixels into a mask. */
#include "plot/frame.h"

/* A page or an SVG file keeps its points as shapes for longer, and then gets a mask as fine as print. */
#define CROWD_ON_SCREEN 150
#define CROWD_ON_PAPER 4000
#define PAPER_PIXELS 3

typedef struct {
  cairo_surface_t *surface;
  guint8 *pixels;
  int width, height, stride;
} Mask;

static Mask
mask_new (int width, int height)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_A8, width, height);
  return (Mask){ surface, cairo_image_surface_get_data (surface), cairo_image_surface_get_width (surface),
                 cairo_image_surface_get_height (surface), cairo_image_surface_get_stride (surface) };
}

static Mask
make_stamp (const PlotStyle *style, double scale)
{
  double reach = style->shape == PLOT_CIRCLE && !style->hollow ? style->size / 2 : 0.7 * style->size + 1;
  int side = 2 * (int) ceil (scale * reach - 0.5) + 1;
  Mask stamp = mask_new (side, side);
  cairo_t *cr = cairo_create (stamp.surface);
  cairo_translate (cr, side / 2.0, side / 2.0);
  cairo_scale (cr, scale, scale);
  cairo_set_source_rgba (cr, 0, 0, 0, style->opacity);
  shape_paint (cr, style, 0, 0);
  cairo_destroy (cr);
  cairo_surface_flush (stamp.surface);
  return stamp;
}

static void
press (const Mask *stamp, Mask *mask, int left, int top)
{
  if (left < 0 || top < 0 || left + stamp->width > mask->width || top + stamp->height > mask->height)
    return;
  for (int row = 0; row < stamp->height; row++) {
    const guint8 *from = stamp->pixels + row * stamp->stride;
    guint8 *to = mask->pixels + (top + row) * mask->stride + left;
    for (int i = 0; i < stamp->width; i++)
      to[i] += (from[i] * (256 - to[i])) >> 8;
  }
}

static void
stamp_points (const Frame *frame, const PlotLayer *layer, const PlotStyle *style, double scale)
{
  const Box *area = &frame->area;
  double border = ceil (style->size) + 2;
  Spot origin = { area->left - border, area->top - border };
  Mask stamp = make_stamp (style, scale);
  Mask mask = mask_new ((int) ceil ((area->right + border - origin.x) * scale),
                        (int) ceil ((area->bottom + border - origin.y) * scale));
  int reach = stamp.width / 2;

  for (guint i = 0; i < layer->marks->len; i++) {
    Spot spot, beyond;
    if (frame_point (frame, layer_mark (layer, i), &spot, &beyond))
      press (&stamp, &mask, (int) ((spot.x - origin.x) * scale) - reach,
             (int) ((spot.y - origin.y) * scale) - reach);
  }
  cairo_surface_mark_dirty (mask.surface);
  cairo_surface_set_device_scale (mask.surface, scale, scale);
  pen_colour (&frame->pen, style->colour, 1);
  cairo_mask_surface (frame->pen.cr, mask.surface, origin.x, origin.y);
  cairo_surface_destroy (mask.surface);
  cairo_surface_destroy (stamp.surface);
}

/* Stands for a point that is off the scale, with its tip on the edge. */
static void
draw_arrowhead (const Pen *pen, const PlotStyle *style, Spot tip, Spot direction)
{
  double size = style->size + 2;
  cairo_save (pen->cr);
  cairo_translate (pen->cr, tip.x, tip.y);
  cairo_rotate (pen->cr, atan2 (direction.y, direction.x));
  cairo_move_to (pen->cr, 0, 0);
  cairo_line_to (pen->cr, -size, size / 2);
  cairo_line_to (pen->cr, -0.7 * size, 0);
  cairo_line_to (pen->cr, -size, -size / 2);
  pen_colour (pen, style->colour, style->opacity);
  cairo_fill (pen->cr);
  cairo_restore (pen->cr);
}

static double
pixels_per_unit (cairo_t *cr)
{
  double x = 1, y = 0, device_scale, unused;
  cairo_user_to_device_distance (cr, &x, &y);
  cairo_surface_get_device_scale (cairo_get_target (cr), &device_scale, &unused);
  return hypot (x, y) * device_scale;
}

void
points_draw (const Frame *frame, const PlotLayer *layer)
{
  const Pen *pen = &frame->pen;
  /* A faint point is fainter still on a dark ground. */
  PlotStyle style = layer->style;
  if (pen->theme == PLOT_THEME_DARK)
    style.opacity = pow (style.opacity, 0.6);

  gboolean on_screen = cairo_surface_get_type (cairo_get_target (pen->cr)) == CAIRO_SURFACE_TYPE_IMAGE;
  if (layer->n_complete > (on_screen ? CROWD_ON_SCREEN : CROWD_ON_PAPER)) {
    stamp_points (frame, layer, &style, on_screen ? pixels_per_unit (pen->cr) : PAPER_PIXELS);
    return;
  }

  for (guint i = 0; i < layer->marks->len; i++) {
    Spot spot, beyond;
    if (!frame_point (frame, layer_mark (layer, i), &spot, &beyond))
      continue;
    if (beyond.x != 0 || beyond.y != 0)
      draw_arrowhead (pen, &style, spot, beyond);
    else
      pen_point (pen, &style, spot.x, spot.y);
  }
}
