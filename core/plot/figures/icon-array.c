/* A chance as so many people among many. */
#include "plot/figures/common.h"

typedef struct {
  int columns, rows;
} Crowd;

/* The smallest in which at least a few people stand for the chance, so that rounding hardly changes it. */
static Crowd
crowd_for (double chance)
{
  if (chance >= 0.05)
    return (Crowd){ 20, 5 };
  return chance >= 0.003 ? (Crowd){ 50, 20 } : (Crowd){ 125, 80 };
}

Plot *
plot_icon_array (const char *title, double chance)
{
  if (isnan (chance))
    return NULL;

  Crowd crowd = crowd_for (chance);
  int total = crowd.columns * crowd.rows;
  double expected = chance * total;
  /* A screen is never certain either way, so at least one of each is drawn. */
  int affected = (int) CLAMP (round (expected), 1, total - 1);
  g_autofree char *all = number_text (total, 0);
  g_autofree char *some = number_text (affected, 0);
  g_autofree char *rest = number_text (total - affected, 0);
  gboolean fewer = expected<1, more = expected> total - 1;
  g_autofree char *with = g_strdup_printf (fewer  ? _ ("Affected: fewer than %s in %s")
                                           : more ? _ ("Affected: more than %s in %s")
                                                  : _ ("Affected: %s in %s"),
                                           some, all);
  g_autofree char *without = g_strdup_printf (fewer  ? _ ("Not affected: more than %s in %s")
                                              : more ? _ ("Not affected: fewer than %s in %s")
                                                     : _ ("Not affected: %s in %s"),
                                              rest, all);

  Plot *plot = plot_new (title);
  plot_set_axis (plot, PLOT_X, (PlotScale){ .format = PLOT_HIDDEN, .to = crowd.columns, .fixed = TRUE });
  plot_set_axis (plot, PLOT_Y,
                 (PlotScale){ .format = PLOT_HIDDEN, .to = crowd.rows, .fixed = TRUE, .reversed = TRUE });
  PlotLayer *filled = plot_add_layer (plot, PLOT_ICONS, with, (PlotStyle){ PLOT_PURPLE });
  PlotLayer *faint = plot_add_layer (plot, PLOT_ICONS, without, (PlotStyle){ PLOT_GREY, .opacity = 0.3 });
  for (int i = 0; i < total; i++) {
    int row = i / crowd.columns;
    plot_add_point (i < affected ? filled : faint, i % crowd.columns, row);
  }
  plot_describe (plot, "%s. %s.", with, without);
  return plot;
}
