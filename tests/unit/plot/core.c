#include "plot/axis.h"
#include "plot/number.h"
#include "plot/shared-ends.h"
#include "plot/view.h"
#include "support/support.h"

#include "base/error.h"

#include <glib/gstdio.h>

static const PlotCanvas canvas = { 400, 300, PLOT_THEME_LIGHT };

static void
assert_number (PlotFormat format, double value, const char *expected)
{
  g_autofree char *text = plot_number (format, value);
  g_assert_cmpstr (text, ==, expected);
}

static void
test_numbers (void)
{
  assert_number (PLOT_NUMBER, -1.254, "−1.25");
  assert_number (PLOT_NUMBER, 0, "0");
  assert_number (PLOT_NUMBER, 3.2e-8, "3.2×10⁻⁸");
  assert_number (PLOT_NUMBER, 9.9999e-8, "10⁻⁷");
  assert_number (PLOT_NUMBER, NAN, "–");
  assert_number (PLOT_PERCENT, 0.1042, "10.4%");
  assert_number (PLOT_PERCENT, -0.0031, "−0.31%");
  assert_number (PLOT_COUNT, 12.14e6, "12.1 M");
  assert_number (PLOT_COUNT, 7, "7");
  assert_number (PLOT_BASES, 123.44e6, "123.4 Mb");
  assert_number (PLOT_BASES, 4.82e6, "4.8 Mb");
}

/* Whatever the data, an axis holds it, and has a few ticks, each in view and with a label of its own. */
static void
test_ticks (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  for (int trial = 0; trial < 600; trial++) {
    Axis axis;
    axis_init (&axis);
    axis.scale = (PlotScale){ .log = trial % 2, .format = trial % 3 };
    double from = pow (10, g_rand_double_range (random, trial % 3 == PLOT_COUNT ? 1 : -9, 7));
    double to = from * (1 + pow (10, g_rand_double_range (random, -0.7, 6)));
    if (trial % 4 == 0)
      from = -from;
    axis_hold (&axis, from);
    axis_hold (&axis, to);

    Ticks ticks;
    Span view = axis_in_view (&axis);
    axis_ticks (&axis, g_rand_double_range (random, 1, 14), &ticks);
    g_assert_cmpfloat (view.from, <, axis_place (&axis, from));
    g_assert_cmpfloat (view.to, >, axis_place (&axis, to));
    g_assert_cmpint (ticks.n, >=, 2);
    for (int i = 0; i < ticks.n; i++) {
      g_assert_cmpfloat_with_epsilon (ticks.place[i], (view.from + view.to) / 2,
                                      0.5001 * (view.to - view.from));
      if (i > 0)
        g_assert_cmpstr (ticks.label[i], !=, ticks.label[i - 1]);
    }
    g_array_unref (axis.names);
  }
}

/* One red sample at (3, 8) among `n_others` blue points along y = 2. */
static Plot *
scatter_new (int n_others)
{
  Plot *plot = plot_new ("A <b>title</b>");
  plot_set_axis (plot, PLOT_X, (PlotScale){ "Across", .to = 10, .fixed = TRUE });
  plot_set_axis (plot, PLOT_Y, (PlotScale){ "Up", .to = 10, .fixed = TRUE });
  plot_add_zone (plot, PLOT_Y, 7, 9, "Zone", (PlotStyle){ PLOT_GREY });
  PlotLayer *others = plot_add_layer (plot, PLOT_POINTS, NULL, (PlotStyle){ PLOT_BLUE });
  for (int i = 0; i < n_others; i++)
    plot_add_mark (others, (PlotMark){ 10.0 * i / n_others, 2, .sample_id = "other" });
  plot_add_point (others, NAN, 5);
  plot_add_mark (plot_add_layer (plot, PLOT_POINTS, NULL, (PlotStyle){ PLOT_RED }),
                 (PlotMark){ 3, 8, .sample_id = "S<1>" });
  return plot;
}

static PlotHit
sample_hit (const Plot *plot, const PlotCanvas *on, int step)
{
  int cursor = -1;
  PlotHit hit = { 0 };
  g_assert_true (plot_next_sample (plot, on, step, &cursor, &hit));
  return hit;
}

static guint32
pixel_at (const Plot *plot, const PlotCanvas *on, int scale, double x, double y)
{
  cairo_surface_t *surface =
      cairo_image_surface_create (CAIRO_FORMAT_ARGB32, (int) on->width * scale, (int) on->height * scale);
  cairo_surface_set_device_scale (surface, scale, scale);
  cairo_t *cr = cairo_create (surface);
  plot_draw (plot, cr, on->width, on->height, on->theme);
  g_assert_cmpint (cairo_status (cr), ==, CAIRO_STATUS_SUCCESS);
  cairo_destroy (cr);
  const guint8 *row =
      cairo_image_surface_get_data (surface) + (int) (y * scale) * cairo_image_surface_get_stride (surface);
  guint32 pixel = ((const guint32 *) row)[(int) (x * scale)];
  cairo_surface_destroy (surface);
  return pixel;
}

/* Also for a crowd, which is stamped and not filled. */
static void
test_hits_are_where_points_are_drawn (void)
{
  for (PlotTheme theme = 0; theme < N_PLOT_THEMES; theme++)
    for (int scale = 1; scale <= 2; scale++) {
      PlotCanvas on = { 400, 300, theme };
      g_autoptr (Plot) plot = scatter_new (scale == 1 ? 5 : 1000);
      g_auto (PlotHit) red = sample_hit (plot, &on, 1), blue = sample_hit (plot, &on, -1);
      guint32 pixel = pixel_at (plot, &on, scale, red.x, red.y);
      g_assert_cmphex (pixel, ==, theme == PLOT_THEME_DARK ? 0xffff7b63 : 0xffc01c28);
      pixel = pixel_at (plot, &on, scale, blue.x, blue.y);
      g_assert_cmpuint (pixel & 0xff, >, 0xd0);
      g_assert_cmpuint (pixel >> 16 & 0xff, <, 0x70);
      g_assert_cmpfloat (red.y, <, blue.y);
    }
}

static void
test_tooltips (void)
{
  g_autoptr (Plot) plot = scatter_new (5);
  g_auto (PlotHit) red = sample_hit (plot, &canvas, 1), near = { 0 }, zone = { 0 }, none = { 0 };
  g_assert_true (plot_hit (plot, &canvas, red.x + 5, red.y - 5, &near));
  g_assert_cmpstr (near.sample_id, ==, "S<1>");
  g_assert_cmpstr (near.tooltip, ==, "S<1>\nAcross: 3.00\nUp: 8.00");
  g_assert_true (plot_hit (plot, &canvas, red.x + 60, red.y, &zone));
  g_assert_cmpstr (zone.tooltip, ==, "Zone");
  g_assert_null (zone.sample_id);
  g_assert_false (plot_hit (plot, &canvas, red.x, red.y + 70, &none));

  plot_describe (plot, "It has %d.", 6);
  g_autofree char *words = plot_text_alternative (plot);
  g_assert_cmpstr (words, ==, "A <b>title</b>. Across: Across. Up: Up. It has 6.");
}

static void
test_off_scale_point_stays_at_edge (void)
{
  g_autoptr (Plot) plot = scatter_new (0);
  plot_add_mark (plot_add_layer (plot, PLOT_POINTS, NULL, (PlotStyle){ 0 }),
                 (PlotMark){ 5, 500, .sample_id = "far" });
  g_auto (PlotHit) far = sample_hit (plot, &canvas, 1), red = sample_hit (plot, &canvas, -1);
  g_assert_cmpstr (far.tooltip, ==, "far\nAcross: 5.00\nUp: 500");
  g_assert_cmpfloat (far.y, >, 0);
  g_assert_cmpfloat (far.y, <, red.y);
}

static void
test_zoom_and_pan (void)
{
  g_autoptr (Plot) plot = scatter_new (5);
  g_auto (PlotHit) before = sample_hit (plot, &canvas, 1);
  plot_drag (plot, &canvas, 50, 50);
  plot_zoom (plot, &canvas, 0.5, 10, 10);
  g_assert_false (plot_view_is_changed (plot));

  plot_zoom (plot, &canvas, 4, before.x, before.y);
  g_auto (PlotHit) zoomed = sample_hit (plot, &canvas, -1);
  g_assert_cmpstr (zoomed.sample_id, ==, "S<1>");         /* the others are out of view */
  g_assert_cmpfloat_with_epsilon (zoomed.x, before.x, 6); /* the tick labels change width */
  g_assert_cmpfloat_with_epsilon (zoomed.y, before.y, 0.01);

  plot_drag (plot, &canvas, 20, 10);
  g_auto (PlotHit) dragged = sample_hit (plot, &canvas, 1);
  g_assert_cmpfloat_with_epsilon (dragged.x, zoomed.x + 20, 1);
  g_assert_cmpfloat_with_epsilon (dragged.y, zoomed.y + 10, 0.01);

  plot_reset_view (plot);
  plot_show_range (plot, 7, 9);
  g_auto (PlotHit) only = sample_hit (plot, &canvas, 1);
  g_assert_cmpstr (only.tooltip, ==, "other\nAcross: 8.00\nUp: 2.00");
}

/* Half a turn mirrors a point about the upright axis through the middle. */
static void
test_rotation (void)
{
  g_autoptr (Plot) plot = scatter_new (0);
  plot_set_axis (plot, PLOT_Z, (PlotScale){ "Height", .from = -1, .to = 1, .fixed = TRUE });
  g_auto (PlotHit) before = sample_hit (plot, &canvas, 1);
  plot_drag (plot, &canvas, 100 * G_PI, 0);
  g_auto (PlotHit) after = sample_hit (plot, &canvas, 1);
  g_assert_true (plot_view_is_changed (plot));
  g_assert_cmpfloat (fabs (before.x - after.x), >, 2);
  g_assert_cmpfloat_with_epsilon (before.x + after.x, canvas.width, 0.01);
  g_assert_true (g_str_has_suffix (after.tooltip, "Height: 0"));
}

static void
test_categories (void)
{
  g_autoptr (Plot) plot = plot_new ("Categories");
  g_assert_cmpfloat (plot_add_category (plot, PLOT_X, "first"), ==, 0);
  double x = plot_add_category (plot, PLOT_X, "second");
  plot_add_mark (plot_add_layer (plot, PLOT_POINTS, NULL, (PlotStyle){ 0 }),
                 (PlotMark){ x, 1, .sample_id = "S" });
  g_auto (PlotHit) hit = sample_hit (plot, &canvas, 1);
  g_assert_cmpstr (hit.tooltip, ==, "S\nsecond\n1.00");
  g_assert_cmpint (plot_range_at (plot, &canvas, hit.x, hit.y), ==, 1);
  g_assert_cmpint (plot_range_at (plot, &canvas, 100, hit.y), ==, 0);
  g_assert_cmpint (plot_range_at (plot, &canvas, 1, hit.y), ==, -1);
}

static void
test_export (void)
{
  static const char *const formats[][2] = { { "a.PNG", "\x89PNG" },
                                            { "a.svg", "<?xml" },
                                            { "a.pdf", "%PDF-" } };
  g_autoptr (Plot) plot = scatter_new (5);
  g_autoptr (GError) error = NULL;
  for (guint i = 0; i < G_N_ELEMENTS (formats); i++) {
    const char *path = test_scratch (formats[i][0]);
    g_autofree char *contents = NULL;
    GStatBuf status;
    g_assert_true (plot_export (plot, "Heading", path, 300, 200, &error));
    g_assert_true (g_file_get_contents (path, &contents, NULL, &error));
    g_assert_true (g_str_has_prefix (contents, formats[i][1]));
    g_assert_cmpint (g_stat (path, &status), ==, 0);
    g_assert_cmpint (status.st_mode & 0077, ==, 0);
  }
  g_assert_false (plot_export (plot, "Heading", test_scratch ("a.doc"), 300, 200, &error));
  g_assert_error (error, CHORION_ERROR, CHORION_ERROR_USAGE);
  g_assert_false (g_file_test (test_scratch ("a.doc"), G_FILE_TEST_EXISTS));
}

/* Every kind of layer, with numbers that no analysis should give, at sizes that no window should have. */
static void
test_wild_values (void)
{
  static const double values[] = { 0, 1, -1, 1e-300, 1e300, -1e300, NAN, INFINITY, -INFINITY };
  g_autoptr (GRand) random = g_rand_new_with_seed (2);
  for (int trial = 0; trial < 120; trial++) {
    g_autoptr (Plot) plot = plot_new ("Wild");
    for (PlotAxis a = 0; a < (trial % 5 ? 2 : 3); a++)
      plot_set_axis (plot, a,
                     (PlotScale){ "Axis", .log = g_rand_boolean (random), .fixed = g_rand_boolean (random) });
    PlotLayer *layer = plot_add_layer (plot, trial % (PLOT_ICONS + 1), "Layer", plot_series_style (trial));
    for (int i = 0; i < trial % 7; i++) {
      double v[4];
      for (int k = 0; k < 4; k++)
        v[k] = values[g_rand_int_range (random, 0, G_N_ELEMENTS (values))];
      plot_add_mark (layer, (PlotMark){ v[0], v[1], v[2], v[3], .text = "Mark" });
    }
    PlotCanvas on = { g_rand_int_range (random, 1, 200), g_rand_int_range (random, 1, 200),
                      trial % N_PLOT_THEMES };
    g_auto (PlotHit) hit = { 0 };
    plot_zoom (plot, &on, 3, 50, 50);
    plot_hit (plot, &on, 50, 50, &hit);
    pixel_at (plot, &on, 1, 0, 0);
  }
}

static void
test_shared_ends (void)
{
  static const char *const examples[][3] = {
    { "2027-NIPT_0471_L001_R1", "2027-NIPT_0472_L001_R1", "…0471…" },
    { "Köln-Süd-ä1-Labor", "Köln-Süd-ö1-Labor", "…ä1…" },
    { "RUN-A-1", "RUN-A-2", "RUN-A-1" },
    { "2027-NIPT_0471_L001", "2027-NIPT_0471_L001", "2027-NIPT_0471_L001" },
    { "2027-NIPT_L001", "2027-NIPT_redraw_L001", "2027-NIPT_L001" },
    { "NIPT202701040001", "NIPT202701040002", "NIPT202701040001" },
    { "2027-NIPT_0471_L001", "", "2027-NIPT_0471_L001" },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (examples); i++) {
    g_autoptr (GPtrArray) names = g_ptr_array_new ();
    g_ptr_array_add (names, (char *) examples[i][0]);
    g_ptr_array_add (names, (char *) examples[i][1]);
    g_auto (SharedEnds) ends = shared_ends_find (names, 10);
    g_autofree char *first = shared_ends_drop (&ends, examples[i][0]);
    g_autofree char *stranger = shared_ends_drop (&ends, "Another laboratory’s");
    g_assert_cmpstr (first, ==, examples[i][2]);
    g_assert_cmpstr (stranger, ==, "Another laboratory’s");
  }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/plot/numbers", test_numbers);
  g_test_add_func ("/plot/ticks", test_ticks);
  g_test_add_func ("/plot/hits-are-where-points-are-drawn", test_hits_are_where_points_are_drawn);
  g_test_add_func ("/plot/tooltips", test_tooltips);
  g_test_add_func ("/plot/off-scale-point-stays-at-edge", test_off_scale_point_stays_at_edge);
  g_test_add_func ("/plot/zoom-and-pan", test_zoom_and_pan);
  g_test_add_func ("/plot/rotation", test_rotation);
  g_test_add_func ("/plot/categories", test_categories);
  g_test_add_func ("/plot/shared-ends", test_shared_ends);
  g_test_add_func ("/plot/export", test_export);
  g_test_add_func ("/plot/wild-values", test_wild_values);
  return g_test_run ();
}
