/* One axis: its range, its ticks and how its values read. Private to the plot core. A "place" is a value as
 * the axis spaces it: the value itself, or its logarithm. */
#pragma once

#include "plot/plot.h"

#include <math.h>

typedef struct {
  double from, to;
  const char *name;
} AxisName;

typedef struct {
  PlotScale scale;
  GArray *names;                           /* of AxisName */
  double lowest, lowest_positive, highest; /* of the marks */
  double view_from, view_to;               /* the part in view, as shares of the whole */
  gboolean locked;
} Axis;

/* Of places. `from` is the larger on a reversed axis. */
typedef struct {
  double from, to;
} Span;

#define MAX_TICKS 24

typedef struct {
  int n;
  double place[MAX_TICKS];
  char label[MAX_TICKS][48];
} Ticks;

void axis_init (Axis *axis);
void axis_hold (Axis *axis, double value);

static inline double
axis_place (const Axis *axis, double value)
{
  return axis->scale.log ? log10 (fmax (value, 0)) : value;
}

Span axis_whole (const Axis *axis);
Span axis_in_view (const Axis *axis);

/* Round values in view, about `wanted` of them. None on a hidden or a named axis. */
void axis_ticks (const Axis *axis, double wanted, Ticks *ticks);

/* The value as a tooltip gives it. Free with g_free(). */
char *axis_value_text (const Axis *axis, double value);
