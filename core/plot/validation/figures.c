#include "plot/validation/figures.h"

#include <math.h>

#include "base/i18n.h"

#define DETECTED 0.95

/* A line with a point at each mark. */
typedef struct {
  PlotLayer *line, *points;
} Series;

static Series
add_series (Plot *plot, int number, const char *legend)
{
  PlotStyle style = plot_series_style (number);
  PlotLayer *line = plot_add_layer (plot, PLOT_LINE, NULL, style);
  return (Series){ line, plot_add_layer (plot, PLOT_POINTS, legend, style) };
}

static void
extend (Series series, double x, double y)
{
  plot_add_point (series.line, x, y);
  plot_add_point (series.points, x, y);
}

Plot *
plot_detection (const Validation *validation, int common)
{
  Plot *plot = plot_new (_ ("Spike-ins found by the combined call"));
  plot_set_axis (plot, PLOT_X, (PlotScale){ .label = _ ("DNA with the trisomy"), .format = PLOT_PERCENT });
  plot_set_axis (plot, PLOT_Y,
                 (PlotScale){ .label = _ ("Called high risk"), .format = PLOT_PERCENT, .from = 0, .to = 1 });
  plot_add_level (plot, PLOT_Y, DETECTED, _ ("19 in 20"),
                  (PlotStyle){ .colour = PLOT_GREY, .dash = PLOT_DOTTED });
  for (int depth = 0; depth < N_DEPTHS && !isnan (validation->depth[depth]); depth++) {
    g_autofree char *name = depth_label (validation, depth);
    Series series = add_series (plot, depth, name);
    for (int step = 0; step < N_DOSAGES; step++) {
      const Tally *tally = &validation->of[common][METHOD_COMBINED].at[depth].series[step];
      if (tally_total (tally) > 0)
        extend (series, validation_dosages[step],
                (double) tally->calls[CALL_HIGH_RISK] / tally_total (tally));
    }
  }
  plot_describe (plot, _ ("A grey zone or a no-call counts as not found."));
  return plot;
}

Plot *
plot_calibration (const Validation *validation, int common)
{
  static const Method methods[] = { METHOD_COMBINED, METHOD_Z, METHOD_RBZ, METHOD_FIXVAR, METHOD_ADAVAR };
  if (isnan (validation->depth[1]))
    return NULL;
  Plot *plot = plot_new (_ ("Held-out controls at lower depths"));
  plot_set_axis (plot, PLOT_X, (PlotScale){ .label = _ ("Reads"), .format = PLOT_COUNT });
  plot_set_axis (plot, PLOT_Y, (PlotScale){ .label = _ ("SD of the scores"), .from = 0.5, .to = 1.5 });
  plot_add_level (plot, PLOT_Y, 1, NULL, (PlotStyle){ .colour = PLOT_GREY, .dash = PLOT_DOTTED });
  for (int m = 0; m < (int) G_N_ELEMENTS (methods); m++) {
    Series series = add_series (plot, m, method_label (methods[m]));
    for (int depth = 0; depth < N_DEPTHS; depth++)
      extend (series, validation->depth[depth], validation->of[common][methods[m]].at[depth].spread);
  }
  plot_describe (plot, _ ("A method above 1 understates its error, and raises false alarms."));
  return plot;
}

Plot *
plot_corrections (const Validation *validation, int common)
{
  Plot *plot = plot_new (_ ("Variation under each correction"));
  plot_set_axis (plot, PLOT_X,
                 (PlotScale){ .label = _ ("CV"), .format = PLOT_PERCENT, .from = 0, .to = 1e-4 });
  plot_set_axis (plot, PLOT_Y, (PlotScale){ .label = _ ("Correction"), .reversed = TRUE });
  PlotLayer *layers[N_CORRECTED_METHODS];
  for (int m = 0; m < N_CORRECTED_METHODS; m++)
    layers[m] = plot_add_layer (plot, PLOT_POINTS, method_label (METHOD_Z + m), plot_series_style (m));
  for (int correction = 0; correction < N_CORRECTIONS; correction++) {
    /* With no GC track, the corrections that need one were not tried. */
    if (isnan (validation->of[common][variant_of (METHOD_Z, correction)].cv)) {
      plot_describe (plot, _ ("%s could not be tried."), correction_label (correction));
      continue;
    }
    double row = plot_add_category (plot, PLOT_Y, correction_label (correction));
    for (int m = 0; m < N_CORRECTED_METHODS; m++)
      plot_add_point (layers[m], validation->of[common][variant_of (METHOD_Z + m, correction)].cv,
                      row + 0.18 * (m - (N_CORRECTED_METHODS - 1) / 2.0));
  }
  plot_describe (plot, _ ("Lower is better."));
  return plot;
}

static double
log_odds (double probability)
{
  probability = CLAMP (probability, 1e-6, 1 - 1e-6);
  return log (probability / (1 - probability));
}

/* Marching squares: joins the places where the odds are even along the sides of one cell. */
static void
add_contour_cell (PlotLayer *layer, const float *probability, double z3_offset, int row, int column)
{
  static const int across[] = { 0, 1, 1, 0, 0 }, up[] = { 0, 0, 1, 1, 0 };
  const double step = (BOUNDARY_TO - BOUNDARY_FROM) / (BOUNDARY_SIDE - 1);
  double x[4], y[4];
  int n = 0;
  for (int side = 0; side < 4; side++) {
    double from = log_odds (probability[(row + up[side]) * BOUNDARY_SIDE + column + across[side]]);
    double to = log_odds (probability[(row + up[side + 1]) * BOUNDARY_SIDE + column + across[side + 1]]);
    if ((from > 0) == (to > 0))
      continue;
    double t = from / (from - to);
    x[n] = BOUNDARY_FROM + step * (column + across[side] + t * (across[side + 1] - across[side]));
    y[n++] = z3_offset + BOUNDARY_FROM + step * (row + up[side] + t * (up[side + 1] - up[side]));
  }
  for (int i = 0; i + 1 < n; i += 2)
    plot_add_mark (layer, (PlotMark){ .x = x[i], .y = y[i], .x2 = x[i + 1], .y2 = y[i + 1] });
}

Plot *
plot_boundaries (const Validation *validation, int common)
{
  const Boundaries *boundaries = &validation->boundaries[common];
  if (isnan (boundaries->z3_offset))
    return NULL;
  Plot *plot = plot_new (_ ("Classifiers’ boundaries"));
  PlotScale scale = {
    .label = _ ("Z against the controls"), .from = BOUNDARY_FROM, .to = BOUNDARY_TO, .fixed = TRUE
  };
  plot_set_axis (plot, PLOT_X, scale);
  scale.label = _ ("Z against other chromosomes");
  scale.from += boundaries->z3_offset;
  scale.to += boundaries->z3_offset;
  plot_set_axis (plot, PLOT_Y, scale);
  PlotLayer *controls =
      plot_add_layer (plot, PLOT_POINTS, _ ("Controls"), (PlotStyle){ .colour = PLOT_GREY, .size = 4 });
  PlotLayer *spike_ins = plot_add_layer (plot, PLOT_POINTS, _ ("Spike-ins"),
                                         (PlotStyle){ .colour = PLOT_INK, .shape = PLOT_PLUS, .size = 5 });
  for (const BoundaryPoint *point = boundaries->points; point < boundaries->points + boundaries->n_points;
       point++)
    if (MAX (point->z1, point->z3 - boundaries->z3_offset) <= BOUNDARY_TO)
      plot_add_point (point->trisomy ? spike_ins : controls, point->z1, point->z3);
  for (int learner = 0; learner < N_LEARNERS; learner++) {
    PlotLayer *layer =
        plot_add_layer (plot, PLOT_RULES, method_label (METHOD_SVM + learner), plot_series_style (learner));
    for (int cell = 0; cell < (BOUNDARY_SIDE - 1) * (BOUNDARY_SIDE - 1); cell++)
      add_contour_cell (layer, boundaries->probability + learner * BOUNDARY_SIDE * BOUNDARY_SIDE,
                        boundaries->z3_offset, cell / (BOUNDARY_SIDE - 1), cell % (BOUNDARY_SIDE - 1));
  }
  plot_describe (
      plot,
      _ ("Each line is where a classifier that is given these two scores alone finds a trisomy as likely "
         "as not. Spike-ins beyond the axes are left out."));
  return plot;
}
