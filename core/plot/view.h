/* Looking round a plot: zoom, pan, rotation, and what lies under the pointer. */
#pragma once

#include "plot/plot.h"

/* The plot as last drawn. Positions are in the same units. */
typedef struct {
  double width, height;
  PlotTheme theme;
} PlotCanvas;

typedef struct {
  char *tooltip;         /* plain text, of several lines */
  const char *sample_id; /* NULL if the mark is no sample; the plot owns it */
  double x, y;           /* where the mark is drawn */
  gboolean is_point, in_reference;
} PlotHit;

void plot_hit_clear (PlotHit *hit);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlotHit, plot_hit_clear)

/* The nearest point within reach of (x, y), or else the uppermost mark there that has a text. */
gboolean plot_hit (const Plot *plot, const PlotCanvas *canvas, double x, double y, PlotHit *hit);

/* Which of the X axis's named ranges lies at (x, y), counting from 0; −1 if none does. */
int plot_range_at (const Plot *plot, const PlotCanvas *canvas, double x, double y);

/* For the keyboard: the sample in view that comes next after `*cursor` (−1 at first), forwards or backwards
 * by `step`, uppermost layer first. Moves the cursor. */
gboolean plot_next_sample (const Plot *plot, const PlotCanvas *canvas, int step, int *cursor, PlotHit *hit);

/* Magnifies by `factor` round (x, y). An axis of categories stays whole, unless it is X and they are many. */
void plot_zoom (Plot *plot, const PlotCanvas *canvas, double factor, double x, double y);

/* Drags the marks by (dx, dy), or turns a three-dimensional plot. */
void plot_drag (Plot *plot, const PlotCanvas *canvas, double dx, double dy);

/* Brings `from` to `to` of the X axis into view. */
void plot_show_range (Plot *plot, double from, double to);

/* Whether dragging turns it. */
gboolean plot_turns (const Plot *plot);

void plot_reset_view (Plot *plot);
gboolean plot_view_is_changed (const Plot *plot);

/* Keeps an axis whole when zooming. */
void plot_lock_axis (Plot *plot, PlotAxis axis);
