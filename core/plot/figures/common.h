/* What the figures share, so that one mark means one thing in all of them. Private to the figures. */
#pragma once

#include "base/i18n.h"
#include "plot/figures.h"
#include "plot/number.h"

#include <math.h>

/* Half of a 95% interval, in standard deviations. */
#define Z_95 1.96

#define STYLE_SUBJECT ((PlotStyle){ .colour = PLOT_INK, .shape = PLOT_DIAMOND, .size = 11, .ringed = TRUE })
#define STYLE_CROWD ((PlotStyle){ .colour = PLOT_BLUE, .size = 4.5, .opacity = 0.42 })
#define STYLE_FEW ((PlotStyle){ .colour = PLOT_BLUE, .size = 6, .opacity = 0.6 })
#define STYLE_BASELINE ((PlotStyle){ .colour = PLOT_GREY, .size = 1 })
#define STYLE_GUIDE ((PlotStyle){ .colour = PLOT_GREY, .size = 1.2, .dash = PLOT_DASHED })
#define STYLE_LIMIT ((PlotStyle){ .colour = PLOT_RED, .size = 1.2, .dash = PLOT_DASHED })

PlotStyle call_style (Call call);

/* Adds a layer of points for each call, the gravest uppermost. */
void add_call_layers (Plot *plot, PlotLayer *layers[N_CALLS]);

/* The papers' grey zone, on both sides, along an axis of scores. */
void add_grey_zone (Plot *plot, PlotAxis axis);

/* The case in hand, as the uppermost point. */
void add_subject (Plot *plot, const PlotSubject *subject, PlotMark mark);

/* Adds "name: value." to the text alternative, unless the value is NAN. */
void describe_value (Plot *plot, const char *name, PlotFormat format, double value);

/* The end of an axis of fetal fractions: past the case's own, and nearly all of the laboratory's. */
double fraction_reach (const PlotSubject *subject);

/* Spreads the nth point of a category evenly within ±0.3 of its middle. */
double jitter (int n);

static inline int
cases_length (const GArray *cases)
{
  return cases ? (int) cases->len : 0;
}

static inline const PlotCase *
case_at (const GArray *cases, int index)
{
  return &g_array_index (cases, PlotCase, index);
}

/* The share of the DNA that one fetus gives, were twins to give alike. */
static inline double
one_fetus_share (const Analysis *analysis)
{
  return analysis->fetal_fraction.used / MAX (analysis->fetuses, 1);
}
