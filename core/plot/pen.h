/* A theme's colours, text and shapes. Private to the plot core. Sizes are in pixels of a screen. */
#pragma once

#include "plot/plot.h"

#include <pango/pangocairo.h>

#define LINE_HEIGHT 16

typedef struct {
  cairo_t *cr; /* NULL for a pen that only measures */
  PlotTheme theme;
  PangoLayout *layout;
} Pen;

void pen_init (Pen *pen, cairo_t *cr, PlotTheme theme);
void pen_clear (Pen *pen);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Pen, pen_clear)

/* Units of the canvas per pixel. */
double theme_scale (PlotTheme theme);

void pen_colour (const Pen *pen, PlotColour colour, double opacity);

/* The colour that a plot is drawn on. */
void pen_paper (const Pen *pen, double opacity);

/* Strokes the current path in a style's colour, width and dash. */
void pen_stroke (const Pen *pen, const PlotStyle *style);

/* Strokes the current path as a faint line of the frame or the grid. */
void pen_hairline (const Pen *pen, double opacity);

/* Fills the current path with a style's tint, or hatches it. */
void pen_fill (const Pen *pen, const PlotStyle *style);

/* A style's point, in the current source. */
void shape_paint (cairo_t *cr, const PlotStyle *style, double x, double y);

/* The same in its colour, with its ring. */
void pen_point (const Pen *pen, const PlotStyle *style, double x, double y);

/* Adds a person who fills a square to the path. */
void shape_person (cairo_t *cr, double left, double top, double side);

/* Takes up one line of text, shortened to `room` if it is longer, and returns its width. */
double pen_set_text (const Pen *pen, const char *text, double room);

/* Writes that text in the current source, centred on y, and turned by `angle` about (x, y). `align` is the
 * share of its width that comes before x. */
void pen_write (const Pen *pen, double x, double y, double align, double angle);
