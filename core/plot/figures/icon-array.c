/* A chance as so many people among many: the same two numbers as chance_text() gives. */
#include "plot/figures/common.h"

#include "screen/names.h"

#define LARGEST_CROWD 10000

typedef struct {
  int affected, total, columns;
} Crowd;

/* A screen is never certain either way, so there is at least one of each. */
static Crowd
crowd_for (double chance)
{
  if (chance > 0.1)
    return (Crowd){ (int) fmin (rint (100 * chance), 99), 100, 20 };
  double one_in = fmin (1 / chance, LARGEST_CROWD), step = pow (10, floor (log10 (one_in)) - 1);
  int total = (int) lround (round (one_in / step) * step);
  return (Crowd){ 1, total, (int) ceil (sqrt (2.0 * total)) };
}

Plot *
plot_icon_array (const char *title, double chance)
{
  if (isnan (chance))
    return NULL;

  Crowd crowd = crowd_for (chance);
  int rows = (crowd.total + crowd.columns - 1) / crowd.columns;
  g_autofree char *figure = chance_text (chance);
  g_autofree char *legend = g_strdup_printf (_ ("Affected: %s"), figure);
  Plot *plot = plot_new (title);
  plot_set_axis (plot, PLOT_X, (PlotScale){ .format = PLOT_HIDDEN, .to = crowd.columns, .fixed = TRUE });
  plot_set_axis (plot, PLOT_Y,
                 (PlotScale){ .format = PLOT_HIDDEN, .to = rows, .fixed = TRUE, .reversed = TRUE });
  PlotLayer *faint =
      plot_add_layer (plot, PLOT_ICONS, _ ("Not affected"), (PlotStyle){ PLOT_GREY, .opacity = 0.5 });
  PlotLayer *filled =
      plot_add_layer (plot, PLOT_ICONS, legend, (PlotStyle){ PLOT_PURPLE, .ringed = crowd.affected == 1 });

  /* One alone stands in the middle, where it is found. */
  int first = crowd.affected == 1 ? (rows - 1) / 2 * crowd.columns + crowd.columns / 2 : 0;
  for (int i = 0; i < crowd.total; i++) {
    int row = i / crowd.columns;
    plot_add_point (i >= first && i < first + crowd.affected ? filled : faint, i % crowd.columns, row);
  }

  g_autofree char *total = number_text (crowd.total, 0);
  plot_describe (plot, "%s.", legend);
  plot_describe (plot, _ ("People drawn: %s. Marked as affected: %d."), total, crowd.affected);
  return plot;
}
