#include "plot/figures/common.h"

#include "screen/names.h"
#include "stats/summary.h"

PlotStyle
call_style (Call call)
{
  static const PlotStyle styles[N_CALLS] = {
    [CALL_NO_CALL] = { .colour = PLOT_GREY, .shape = PLOT_CROSS },
    [CALL_LOW_RISK] = { .colour = PLOT_BLUE },
    [CALL_GREY_ZONE] = { .colour = PLOT_YELLOW, .shape = PLOT_SQUARE, .size = 8 },
    [CALL_HIGH_RISK] = { .colour = PLOT_RED, .shape = PLOT_TRIANGLE, .size = 9 },
  };
  return styles[call];
}

void
add_call_layers (Plot *plot, PlotLayer *layers[N_CALLS])
{
  for (Call call = 0; call < N_CALLS; call++)
    layers[call] = plot_add_layer (plot, PLOT_POINTS, call_label (call), call_style (call));
}

void
add_grey_zone (Plot *plot, PlotAxis axis)
{
  PlotStyle style = { .colour = PLOT_GREY, .opacity = 0.22 };
  plot_add_zone (plot, axis, GREY_FROM, GREY_TO, _ ("Grey zone"), style);
  plot_add_zone (plot, axis, -INFINITY, -GREY_TO, NULL, style);
}

void
add_subject (Plot *plot, const PlotSubject *subject, PlotMark mark)
{
  mark.sample_id = subject->sample_id;
  plot_add_mark (plot_add_layer (plot, PLOT_POINTS, _ ("This sample"), STYLE_SUBJECT), mark);
}

void
describe_value (Plot *plot, const char *name, PlotFormat format, double value)
{
  if (isnan (value))
    return;
  g_autofree char *text = plot_number (format, value);
  plot_describe (plot, "%s: %s.", name, text);
}

double
fraction_reach (const PlotSubject *subject)
{
  int n = cases_length (subject->past);
  g_autofree float *fractions = g_new (float, n + 1);
  for (int i = 0; i < n; i++)
    fractions[i] = case_at (subject->past, i)->fetal_fraction;
  return fmax (0.2, 1.2 * fmax (stats_quantile (fractions, n, 0.97), subject->analysis->fetal_fraction.used));
}

double
jitter (int n)
{
  const double golden = 0.6180339887;
  return 0.6 * (fmod (n * golden + 0.5, 1) - 0.5);
}
