/* A figure: axes, and layers of marks between them. It holds copies of its data and knows no toolkit, so one
 * value draws on screen, in a report and to a file. Every text is plain, never markup, and is copied.
 *
 *   g_autoptr (Plot) plot = plot_new (_ ("Spread against depth"));
 *   plot_set_axis (plot, PLOT_X, (PlotScale) { .label = _ ("Reads"), .format = PLOT_COUNT, .log = TRUE });
 *   plot_set_axis (plot, PLOT_Y, (PlotScale) { .label = _ ("CV"), .format = PLOT_PERCENT });
 *   PlotLayer *seen = plot_add_layer (plot, PLOT_POINTS, _ ("Observed"), (PlotStyle) { .colour = PLOT_BLUE
 * }); plot_add_point (seen, 4e6, 0.004);
 */
#pragma once

#include <cairo.h>
#include <gio/gio.h>

typedef struct Plot Plot;
typedef struct PlotLayer PlotLayer;

/* `title` names the figure for a screen reader; plot_draw() leaves it out. */
Plot *plot_new (const char *title);

/* plot_free() gives up one reference; the last frees the plot. */
Plot *plot_ref (Plot *plot);
void plot_free (Plot *plot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Plot, plot_free)

const char *plot_title (const Plot *plot);

/* Adds a sentence to the text alternative. */
void plot_describe (Plot *plot, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* What the figure shows, in words: the title, the axes and the sentences above. Free with g_free(). */
char *plot_text_alternative (const Plot *plot);

/* Axes. A plot whose Z axis is set is three-dimensional, with Z upright, and takes points, rules and labels.
 */

typedef enum {
  PLOT_X,
  PLOT_Y,
  PLOT_Z,
  N_PLOT_AXES
} PlotAxis;

typedef enum {
  PLOT_NUMBER,
  PLOT_PERCENT, /* 0.1 reads "10%" */
  PLOT_COUNT,   /* 4e6 reads "4 M" */
  PLOT_BASES,   /* 4e6 reads "4 Mb" */
  PLOT_HIDDEN,  /* no ticks, and left out of tooltips */
} PlotFormat;

typedef struct {
  const char *label;
  PlotFormat format;
  gboolean log;
  double from, to; /* if they differ, the axis covers at least this; it grows to hold the marks */
  gboolean fixed;  /* exactly `from` to `to`; a point beyond is drawn as an arrowhead at the edge */
  gboolean reversed;
} PlotScale;

void plot_set_axis (Plot *plot, PlotAxis axis, PlotScale scale);

/* Names the stretch `from` to `to` of an axis, in rising order. Names replace the numbered ticks. For
 * categories 0, 1, 2 and so on, use plot_add_category(), which returns the new one's place. */
void plot_name_range (Plot *plot, PlotAxis axis, double from, double to, const char *name);
double plot_add_category (Plot *plot, PlotAxis axis, const char *name);

/* Layers, drawn in the order added. A mark with NAN where its kind needs a number is left out, and breaks a
 * line. An infinite coordinate is the edge of the plot. */

typedef enum {
  PLOT_POINTS,     /* a shape at (x, y) */
  PLOT_LINE,       /* through each (x, y) */
  PLOT_AREA,       /* filled from y to y2, through each x: a density, or a band round a line */
  PLOT_BOXES,      /* from (x, y) to (x2, y2): bars, and zones */
  PLOT_RULES,      /* a straight line from (x, y) to (x2, y2) */
  PLOT_ERROR_BARS, /* the same, with caps */
  PLOT_LABELS,     /* `text` beside (x, y); one that would cover another is left out */
  PLOT_STRIP,      /* boxes from x to x2 in a strip under the plot, named where `text` fits: an ideogram */
  PLOT_ICONS,      /* a person in the unit square at (x, y); the plot then keeps units square */
} PlotKind;

/* Told apart under the common kinds of colour blindness; still, vary the shape or the dash too. */
typedef enum {
  PLOT_INK,
  PLOT_GREY,
  PLOT_BLUE,
  PLOT_ORANGE,
  PLOT_GREEN,
  PLOT_RED,
  PLOT_PURPLE,
  PLOT_SKY,
  PLOT_YELLOW,
  N_PLOT_COLOURS
} PlotColour;

typedef enum {
  PLOT_CIRCLE,
  PLOT_SQUARE,
  PLOT_TRIANGLE,
  PLOT_DIAMOND,
  PLOT_CROSS,
  PLOT_PLUS,
  PLOT_WEDGE, /* a triangle on its tip */
  N_PLOT_SHAPES
} PlotShape;

typedef enum {
  PLOT_SOLID,
  PLOT_DASHED,
  PLOT_DOTTED,
  N_PLOT_DASHES
} PlotDash;

/* Zero is a good default for every field. */
typedef struct {
  PlotColour colour;
  PlotShape shape;
  PlotDash dash;
  double size;      /* a point's diameter or a line's width, in pixels; a strip's share of its full height */
  double opacity;   /* 0 for the kind's own: solid for points and lines, a tint for areas and boxes */
  gboolean hollow;  /* points and icons in outline; boxes hatched */
  gboolean ringed;  /* points and icons that must stand out from the rest */
  gboolean no_room; /* the axes do not grow to hold this layer */
} PlotStyle;

/* A colour, shape and dash for the nth of several series. */
PlotStyle plot_series_style (int n);

typedef struct {
  double x, y, x2, y2;
  double z, z2;
  const char *sample_id; /* the sample that a click opens */
  const char *text;      /* a line of the tooltip; a point's coordinates follow it */
  gboolean in_reference; /* the sample is a member of a reference, not a case */
} PlotMark;

/* The plot owns the layer. It is in the legend if it has a `legend` and any mark. */
PlotLayer *plot_add_layer (Plot *plot, PlotKind kind, const char *legend, PlotStyle style);
void plot_add_mark (PlotLayer *layer, PlotMark mark);
void plot_add_point (PlotLayer *layer, double x, double y);

/* A line, or a zone, right across the plot, at these values of `axis`. Each returns its new layer. */
PlotLayer *plot_add_level (Plot *plot, PlotAxis axis, double at, const char *legend, PlotStyle style);
PlotLayer *plot_add_zone (Plot *plot, PlotAxis axis, double from, double to, const char *legend,
                          PlotStyle style);

/* The line y = slope × x, across the plot. */
void plot_add_slope (Plot *plot, double slope, const char *legend, PlotStyle style);

/* Bars of the density of the finite `values`, along X. */
void plot_add_histogram (Plot *plot, const double *values, int n, const char *legend, PlotStyle style);

/* Drawing. */

typedef enum {
  PLOT_THEME_LIGHT,
  PLOT_THEME_DARK,
  PLOT_THEME_PRINT, /* for a page measured in points: text is 8 pt */
  N_PLOT_THEMES
} PlotTheme;

/* Draws from (0, 0) to (width, height), with the legend and no background. Several threads may draw one plot.
 */
void plot_draw (const Plot *plot, cairo_t *cr, double width, double height, PlotTheme theme);

/* Writes the part in view, under `heading`, as PNG, SVG or PDF by the ending of `path`. The file is
 * readable by its owner alone. */
gboolean plot_export (const Plot *plot, const char *heading, const char *path, double width, double height,
                      GError **error);
