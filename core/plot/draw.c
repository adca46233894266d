/* A whole figure, on a canvas or in a file. */
#include "plot/frame.h"

#include "base/error.h"
#include "base/i18n.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>

#define EXPORT_MARGIN 16
#define EXPORT_TITLE 28
#define PNG_SCALE 3

void
plot_draw (const Plot *plot, cairo_t *cr, double width, double height, PlotTheme theme)
{
  g_auto (Frame) frame = { 0 };
  frame_init (&frame, plot, cr, width, height, theme);

  cairo_save (cr);
  cairo_new_path (cr);
  cairo_rectangle (cr, 0, 0, width, height);
  cairo_clip (cr);
  cairo_scale (cr, theme_scale (theme), theme_scale (theme));
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_BUTT);
  legend_run (&frame, TRUE);
  if (plot->solid) {
    box_trace (cr, &frame.area);
    cairo_clip (cr);
    cube_draw (&frame);
  } else {
    grid_lines_draw (&frame);
    rulers_draw (&frame);
  }
  marks_draw (&frame);
  cairo_restore (cr);
}

static cairo_status_t
append_bytes (void *bytes, const unsigned char *data, unsigned int length)
{
  g_byte_array_append (bytes, data, length);
  return CAIRO_STATUS_SUCCESS;
}

/* NULL for an ending that names no format. */
static cairo_surface_t *
create_surface (const char *path, GByteArray *bytes, double width, double height)
{
  g_autofree char *name = g_ascii_strdown (path, -1);
  if (g_str_has_suffix (name, ".pdf"))
    return cairo_pdf_surface_create_for_stream (append_bytes, bytes, width, height);
  if (g_str_has_suffix (name, ".svg"))
    return cairo_svg_surface_create_for_stream (append_bytes, bytes, width, height);
  if (!g_str_has_suffix (name, ".png"))
    return NULL;

  cairo_surface_t *image =
      cairo_image_surface_create (CAIRO_FORMAT_RGB24, (int) (PNG_SCALE * width), (int) (PNG_SCALE * height));
  cairo_surface_set_device_scale (image, PNG_SCALE, PNG_SCALE);
  return image;
}

static void
draw_sheet (const Plot *plot, const char *heading, cairo_t *cr, double width, double height)
{
  g_auto (Pen) pen = { 0 };
  pen_init (&pen, cr, PLOT_THEME_LIGHT);
  pen_paper (&pen, 1);
  cairo_paint (cr);

  const double enlarged = 1.2;
  cairo_translate (cr, EXPORT_MARGIN, EXPORT_MARGIN);
  cairo_save (cr);
  cairo_scale (cr, enlarged, enlarged);
  pen_colour (&pen, PLOT_INK, 1);
  pen_set_text (&pen, heading, width / enlarged);
  pen_write (&pen, 0, LINE_HEIGHT / 2.0, 0, 0);
  cairo_restore (cr);

  cairo_translate (cr, 0, EXPORT_TITLE);
  plot_draw (plot, cr, width, height, PLOT_THEME_LIGHT);
}

gboolean
plot_export (const Plot *plot, const char *heading, const char *path, double width, double height,
             GError **error)
{
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  cairo_surface_t *surface =
      create_surface (path, bytes, width + 2 * EXPORT_MARGIN, height + 2 * EXPORT_MARGIN + EXPORT_TITLE);
  if (!surface)
    return fail (error, CHORION_ERROR_USAGE,
                 _ ("%s: the format is not known. End the name with .png, .svg or .pdf."), path);

  cairo_t *cr = cairo_create (surface);
  draw_sheet (plot, heading, cr, width, height);
  cairo_status_t status = cairo_status (cr);
  cairo_destroy (cr);
  if (status == CAIRO_STATUS_SUCCESS && cairo_surface_get_type (surface) == CAIRO_SURFACE_TYPE_IMAGE)
    status = cairo_surface_write_to_png_stream (surface, append_bytes, bytes);
  cairo_surface_destroy (surface);
  if (status != CAIRO_STATUS_SUCCESS)
    return fail (error, CHORION_ERROR_LIMIT,
                 _ ("%s: the figure could not be drawn (%s). Try a smaller size."), path,
                 cairo_status_to_string (status));

  return g_file_set_contents_full (path, (const char *) bytes->data, bytes->len,
                                   G_FILE_SET_CONTENTS_CONSISTENT, 0600, error);
}
