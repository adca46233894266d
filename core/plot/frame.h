/* A plot laid out at one size: where its marks go. Private to the plot core. Everything is in pixels. */
#pragma once

#include "plot/model.h"
#include "plot/pen.h"

#define STRIP_HEIGHT 18
#define STRIP_GAP 5
#define SLANT (-G_PI / 5)

typedef struct {
  double x, y;
} Spot;

typedef struct {
  double left, top, right, bottom;
} Box;

typedef struct {
  const Plot *plot;
  Pen pen;
  double width, height;
  Box area;        /* of the marks */
  double baseline; /* of the X axis: the foot of the area, or of its strip */
  Span whole[N_PLOT_AXES], view[N_PLOT_AXES];
  Ticks ticks[N_PLOT_AXES];
  double name_room[N_PLOT_AXES]; /* for one name on an axis */
  gboolean slanted;              /* the X axis's names */
  Spot edges[N_PLOT_AXES];       /* in three dimensions: each axis, from end to end */
} Frame;

/* `width` and `height` are in the canvas's units. `cr` may be NULL. */
void frame_init (Frame *frame, const Plot *plot, cairo_t *cr, double width, double height, PlotTheme theme);
void frame_clear (Frame *frame);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Frame, frame_clear)

/* How far along the part in view a place is, from 0 to 1. */
double frame_share (const Frame *frame, PlotAxis axis, double place);
Spot frame_at_shares (const Frame *frame, const double shares[N_PLOT_AXES]);
Spot frame_at (const Frame *frame, double x, double y, double z);

/* Where a point is drawn; FALSE if it is out of view. One that lies past the end of a fixed axis stays at
 * that end, and `*beyond` is the direction in which it lies; otherwise that is zero. */
gboolean frame_point (const Frame *frame, const PlotMark *mark, Spot *spot, Spot *beyond);

/* The part in view of a rule, and of a box or a strip's; FALSE if there is none. */
gboolean frame_rule (const Frame *frame, const PlotMark *mark, Spot ends[2]);
gboolean frame_box (const Frame *frame, const PlotLayer *layer, const PlotMark *mark, Box *box);

/* The stretch in view of a named range, along its axis; FALSE if there is none. */
gboolean frame_name (const Frame *frame, PlotAxis axis, const AxisName *range, Span *pixels);

static inline gboolean
box_holds (const Box *box, Spot spot)
{
  const double slack = 0.01;
  return spot.x >= box->left - slack && spot.x <= box->right + slack && spot.y >= box->top - slack &&
         spot.y <= box->bottom + slack;
}

static inline void
box_trace (cairo_t *cr, const Box *box)
{
  cairo_rectangle (cr, box->left, box->top, box->right - box->left, box->bottom - box->top);
}

/* The parts of a figure, each in the file of its name. */

/* Lays the legend out along the top, draws it if asked to, and returns its height. */
double legend_run (const Frame *frame, gboolean draw);
void grid_lines_draw (const Frame *frame);
void rulers_draw (const Frame *frame);
void cube_draw (const Frame *frame);
void marks_draw (const Frame *frame);
void points_draw (const Frame *frame, const PlotLayer *layer);
