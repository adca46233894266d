#include "plot/pen.h"

#include <math.h>

#define FONT_PIXELS 12

static const guint32 on_light[N_PLOT_COLOURS] = {
  [PLOT_INK] = 0x241f31,    [PLOT_GREY] = 0x77767b,  [PLOT_BLUE] = 0x1c71d8,
  [PLOT_ORANGE] = 0xe66100, [PLOT_GREEN] = 0x16895a, [PLOT_RED] = 0xc01c28,
  [PLOT_PURPLE] = 0x9141ac, [PLOT_SKY] = 0x2ba3c4,   [PLOT_YELLOW] = 0xd19a00,
};

static const guint32 on_dark[N_PLOT_COLOURS] = {
  [PLOT_INK] = 0xf6f5f4,    [PLOT_GREY] = 0xa5a4a1,  [PLOT_BLUE] = 0x62a0ea,
  [PLOT_ORANGE] = 0xffa348, [PLOT_GREEN] = 0x57d38c, [PLOT_RED] = 0xff7b63,
  [PLOT_PURPLE] = 0xdc8add, [PLOT_SKY] = 0x8adcf2,   [PLOT_YELLOW] = 0xf5d24a,
};

void
pen_init (Pen *pen, cairo_t *cr, PlotTheme theme)
{
  /* Unhinted, so that text measures the same on every surface and on none. */
  PangoContext *context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  cairo_font_options_t *options = cairo_font_options_create ();
  cairo_font_options_set_hint_metrics (options, CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  pango_cairo_context_set_font_options (context, options);
  cairo_font_options_destroy (options);
  pango_context_set_round_glyph_positions (context, FALSE);

  PangoFontDescription *font =
      pango_font_description_from_string (theme == PLOT_THEME_PRINT ? "Noto Sans,Sans" : "Cantarell,Sans");
  pango_font_description_set_absolute_size (font, FONT_PIXELS * PANGO_SCALE);

  /* Ligatures would spoil the text that is copied from a PDF. */
  PangoAttrList *attributes = pango_attr_list_new ();
  pango_attr_list_insert (attributes, pango_attr_font_features_new ("liga 0"));

  *pen = (Pen){ .cr = cr, .theme = theme, .layout = pango_layout_new (context) };
  pango_layout_set_font_description (pen->layout, font);
  pango_layout_set_attributes (pen->layout, attributes);
  pango_layout_set_single_paragraph_mode (pen->layout, TRUE);
  pango_layout_set_auto_dir (pen->layout, FALSE);
  pango_layout_set_ellipsize (pen->layout, PANGO_ELLIPSIZE_END);
  pango_attr_list_unref (attributes);
  pango_font_description_free (font);
  g_object_unref (context);
}

void
pen_clear (Pen *pen)
{
  g_clear_object (&pen->layout);
}

double
theme_scale (PlotTheme theme)
{
  return theme == PLOT_THEME_PRINT ? 8.0 / FONT_PIXELS : 1;
}

static void
set_rgb (cairo_t *cr, guint32 rgb, double opacity)
{
  cairo_set_source_rgba (cr, (rgb >> 16) / 255.0, (rgb >> 8 & 0xff) / 255.0, (rgb & 0xff) / 255.0, opacity);
}

void
pen_colour (const Pen *pen, PlotColour colour, double opacity)
{
  set_rgb (pen->cr, (pen->theme == PLOT_THEME_DARK ? on_dark : on_light)[colour], opacity);
}

void
pen_paper (const Pen *pen, double opacity)
{
  set_rgb (pen->cr, pen->theme == PLOT_THEME_DARK ? 0x353535 : 0xffffff, opacity);
}

void
pen_stroke (const Pen *pen, const PlotStyle *style)
{
  const double dashes[N_PLOT_DASHES][2] = { [PLOT_DASHED] = { 6, 4 }, [PLOT_DOTTED] = { 2, 3 } };
  pen_colour (pen, style->colour, style->opacity);
  cairo_set_line_width (pen->cr, style->size);
  cairo_set_dash (pen->cr, dashes[style->dash], style->dash == PLOT_SOLID ? 0 : 2, 0);
  cairo_stroke (pen->cr);
  cairo_set_dash (pen->cr, NULL, 0, 0);
}

void
pen_hairline (const Pen *pen, double opacity)
{
  pen_stroke (pen, &(PlotStyle){ .colour = PLOT_INK, .size = 1, .opacity = opacity });
}

static void
hatch (const Pen *pen, const PlotStyle *style)
{
  const int gap = 7;
  double left, top, right, bottom;
  cairo_save (pen->cr);
  cairo_clip (pen->cr);
  cairo_clip_extents (pen->cr, &left, &top, &right, &bottom);
  double height = bottom - top;
  for (int x = (int) floor ((left - height) / gap) * gap; x < right; x += gap) {
    cairo_move_to (pen->cr, x, bottom);
    cairo_line_to (pen->cr, x + height, top);
  }
  pen_stroke (pen,
              &(PlotStyle){ .colour = style->colour, .size = 1, .opacity = fmin (2 * style->opacity, 1) });
  cairo_restore (pen->cr);
}

void
pen_fill (const Pen *pen, const PlotStyle *style)
{
  if (style->hollow) {
    hatch (pen, style);
    return;
  }
  pen_colour (pen, style->colour, style->opacity);
  cairo_fill (pen->cr);
}

/* A regular polygon, or with `spokes` the lines from its centre to its corners. */
static void
trace_corners (cairo_t *cr, double x, double y, double radius, int corners, double first, gboolean spokes)
{
  for (int i = 0; i < corners; i++) {
    double angle = first + 2 * G_PI * i / corners;
    if (spokes)
      cairo_move_to (cr, x, y);
    cairo_line_to (cr, x + radius * sin (angle), y - radius * cos (angle));
  }
  cairo_close_path (cr);
}

static gboolean
is_spoked (PlotShape shape)
{
  return shape == PLOT_CROSS || shape == PLOT_PLUS;
}

static void
trace_shape (cairo_t *cr, PlotShape shape, double x, double y, double size)
{
  /* Each reaches as far as makes it look as heavy as the circle. */
  static const struct {
    int corners;
    double first, reach;
  } shapes[N_PLOT_SHAPES] = {
    [PLOT_SQUARE] = { 4, G_PI_4, 0.63 }, [PLOT_TRIANGLE] = { 3, 0, 0.68 }, [PLOT_DIAMOND] = { 4, 0, 0.65 },
    [PLOT_CROSS] = { 4, G_PI_4, 0.62 },  [PLOT_PLUS] = { 4, 0, 0.62 },     [PLOT_WEDGE] = { 3, G_PI, 0.68 },
  };
  cairo_new_path (cr);
  if (shape == PLOT_CIRCLE)
    cairo_arc (cr, x, y, size / 2, 0, 2 * G_PI);
  else
    trace_corners (cr, x, y, size * shapes[shape].reach, shapes[shape].corners, shapes[shape].first,
                   is_spoked (shape));
}

void
shape_paint (cairo_t *cr, const PlotStyle *style, double x, double y)
{
  trace_shape (cr, style->shape, x, y, style->size);
  cairo_set_line_width (cr, is_spoked (style->shape) ? 1.6 : 1.2);
  if (style->hollow || is_spoked (style->shape))
    cairo_stroke (cr);
  else
    cairo_fill (cr);
}

void
pen_point (const Pen *pen, const PlotStyle *style, double x, double y)
{
  if (style->ringed) {
    trace_shape (pen->cr, style->shape, x, y, style->size);
    pen_paper (pen, 1);
    cairo_set_line_width (pen->cr, 3.5);
    cairo_stroke (pen->cr);
  }
  pen_colour (pen, style->colour, style->opacity);
  shape_paint (pen->cr, style, x, y);
}

void
shape_person (cairo_t *cr, double left, double top, double side)
{
  double middle = left + side / 2;
  cairo_new_sub_path (cr);
  cairo_arc (cr, middle, top + 0.27 * side, 0.18 * side, 0, 2 * G_PI);
  cairo_new_sub_path (cr);
  cairo_arc (cr, middle, top + 0.82 * side, 0.32 * side, G_PI, 2 * G_PI);
  cairo_rel_line_to (cr, 0, 0.08 * side);
  cairo_rel_line_to (cr, -0.64 * side, 0);
  cairo_close_path (cr);
}

static double
text_width (const Pen *pen)
{
  int width;
  pango_layout_get_size (pen->layout, &width, NULL);
  return pango_units_to_double (width);
}

double
pen_set_text (const Pen *pen, const char *text, double room)
{
  pango_layout_set_width (pen->layout, pango_units_from_double (CLAMP (room, 1, 1e5)));
  pango_layout_set_text (pen->layout, text, -1);
  return text_width (pen);
}

void
pen_write (const Pen *pen, double x, double y, double align, double angle)
{
  /* From the middle of a digit down to its baseline. */
  const double drop = 0.35 * FONT_PIXELS;
  cairo_save (pen->cr);
  cairo_translate (pen->cr, x, y);
  cairo_rotate (pen->cr, angle);
  cairo_move_to (pen->cr, -align * text_width (pen), drop);
  pango_cairo_show_layout_line (pen->cr, pango_layout_get_line_readonly (pen->layout, 0));
  cairo_new_path (pen->cr);
  cairo_restore (pen->cr);
}
