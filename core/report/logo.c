#include "report/logo.h"

#include "base/error.h"
#include "base/i18n.h"

#include <math.h>

#define SIZE_LIMIT (2 << 20)
#define SIDE_LIMIT 4000
#define KEPT_WIDTH 720 /* pixels: over 300 to the inch in print */
#define KEPT_HEIGHT 200

typedef struct {
  char signature[8], chunk[8];
  guint32 width, height; /* big-endian */
} PngHeader;

static cairo_status_t
read_stream (void *stream, guchar *data, guint length)
{
  gssize n = g_input_stream_read (stream, data, length, NULL, NULL);
  return n == (gssize) length ? CAIRO_STATUS_SUCCESS : CAIRO_STATUS_READ_ERROR;
}

static cairo_surface_t *
reduce (cairo_surface_t *image)
{
  double width = cairo_image_surface_get_width (image), height = cairo_image_surface_get_height (image);
  double scale = fmin (1, fmin (KEPT_WIDTH / width, KEPT_HEIGHT / height));
  cairo_surface_t *reduced =
      cairo_image_surface_create (CAIRO_FORMAT_RGB24, ceil (width * scale), ceil (height * scale));
  cairo_t *cr = cairo_create (reduced);
  cairo_set_source_rgb (cr, 1, 1, 1);
  cairo_paint (cr);
  cairo_scale (cr, scale, scale);
  cairo_set_source_surface (cr, image, 0, 0);
  cairo_paint (cr);
  cairo_destroy (cr);
  return reduced;
}

cairo_surface_t *
logo_load (GBytes *logo, GError **error)
{
  gsize size;
  const void *data = g_bytes_get_data (logo, &size);
  PngHeader header = { 0 };
  if (size >= sizeof header && memcmp (data, "\x89PNG", 4) == 0)
    memcpy (&header, data, sizeof header);
  if (size > SIZE_LIMIT || GUINT32_FROM_BE (header.width) > SIDE_LIMIT ||
      GUINT32_FROM_BE (header.height) > SIDE_LIMIT) {
    fail (error, CHORION_ERROR_LIMIT,
          _ ("The logo is too large. Use one of up to 2 MB and 4,000 pixels a side."));
    return NULL;
  }

  g_autoptr (GInputStream) stream = g_memory_input_stream_new_from_bytes (logo);
  cairo_surface_t *image = cairo_image_surface_create_from_png_stream (read_stream, stream), *reduced = NULL;
  if (cairo_surface_status (image) == CAIRO_STATUS_SUCCESS)
    reduced = reduce (image);
  else
    fail (error, CHORION_ERROR_INPUT, _ ("The logo cannot be read. Save it as a PNG image."));
  cairo_surface_destroy (image);
  return reduced;
}

gboolean
logo_check (GBytes *logo, GError **error)
{
  cairo_surface_t *image = logo_load (logo, error);
  cairo_surface_destroy (image);
  return image != NULL;
}
