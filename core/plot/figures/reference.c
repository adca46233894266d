/* How well a reference's models do on the samples held out of them. */
#include "plot/figures/common.h"

#include "stats/summary.h"

Plot *
plot_estimator (const EstimatorCheck *check)
{
  if (check->n == 0)
    return NULL;

  Plot *plot = plot_new (estimator_label (check->name));
  double reach = fmax (1.12 * stats_quantile (check->truth, check->n, 1), 0.1);
  plot_set_axis (plot, PLOT_X, (PlotScale){ "FFY", PLOT_PERCENT, .to = reach });
  plot_set_axis (plot, PLOT_Y, (PlotScale){ _ ("Cross-validated estimate"), PLOT_PERCENT, .to = reach });
  PlotLayer *males =
      plot_add_layer (plot, PLOT_POINTS, _ ("Held-out males"), check->n > 150 ? STYLE_CROWD : STYLE_FEW);
  for (int i = 0; i < check->n; i++)
    plot_add_point (males, check->truth[i], check->predicted[i]);
  plot_add_slope (plot, 1, _ ("Exact"), (PlotStyle){ .size = 1.2, .dash = PLOT_DASHED });
  describe_value (plot, _ ("Correlation"), PLOT_NUMBER, check->r);
  describe_value (plot, _ ("Mean error"), PLOT_PERCENT, check->mean_error);
  return plot;
}

Plot *
plot_spread_by_depth (const ReferenceSummary *reference, int chrom)
{
  const ChromSummary *summary = &reference->published.chrom[chrom];
  g_autofree char *title = g_strdup_printf (_ ("Spread of chromosome %s against depth"), chrom_name (chrom));
  g_autoptr (Plot) plot = plot_new (title);
  plot_set_axis (plot, PLOT_X, (PlotScale){ _ ("Reads"), PLOT_COUNT, .log = TRUE });
  plot_set_axis (plot, PLOT_Y, (PlotScale){ _ ("Coefficient of variation"), PLOT_PERCENT, .to = 1e-3 });
  plot_add_level (plot, PLOT_Y, summary->cv[SCORE_FIXVAR], score_name (SCORE_FIXVAR), STYLE_GUIDE);
  PlotLayer *model =
      plot_add_layer (plot, PLOT_LINE, score_name (SCORE_ADAVAR), (PlotStyle){ PLOT_ORANGE, .size = 2 });
  PlotLayer *seen =
      plot_add_layer (plot, PLOT_POINTS, _ ("Thinned controls"), (PlotStyle){ PLOT_BLUE, .ringed = TRUE });

  int n_shown = 0;
  for (int d = 0; d < N_ADAVAR_DEPTHS; d++) {
    if (!(summary->depth[d] > 0 && summary->observed_cv[d] >= 0))
      continue;
    plot_add_point (model, summary->depth[d], summary->adavar_cv[d]);
    plot_add_point (seen, summary->depth[d], summary->observed_cv[d]);
    g_autofree char *depth = plot_number (PLOT_COUNT, summary->depth[d]);
    describe_value (plot, depth, PLOT_PERCENT, summary->observed_cv[d]);
    n_shown++;
  }
  return n_shown > 0 ? g_steal_pointer (&plot) : NULL;
}

Plot *
plot_controls (const ReferenceSummary *reference, const char *sample_id)
{
  const double limit = 3;
  Plot *plot = plot_new (_ ("The controls’ combined scores"));
  plot_set_axis (plot, PLOT_X, (PlotScale){ _ ("Chromosome") });
  plot_set_axis (plot, PLOT_Y, (PlotScale){ _ ("Combined Z"), .from = -6, .to = 6, .fixed = TRUE });
  plot_add_level (plot, PLOT_Y, 0, NULL, STYLE_BASELINE);
  plot_add_level (plot, PLOT_Y, limit, _ ("3 SD"), STYLE_GUIDE);
  plot_add_level (plot, PLOT_Y, -limit, NULL, STYLE_GUIDE);
  PlotLayer *used = plot_add_layer (plot, PLOT_POINTS, _ ("Controls"), STYLE_CROWD);
  PlotLayer *left_out =
      plot_add_layer (plot, PLOT_POINTS, _ ("Left out"), (PlotStyle){ PLOT_ORANGE, PLOT_CROSS });
  PlotLayer *picked = plot_add_layer (plot, PLOT_POINTS, sample_id, STYLE_SUBJECT);

  int n_scores = 0, n_beyond = 0;
  for (int c = 0; c < N_AUTOSOMES; c++) {
    double x = plot_add_category (plot, PLOT_X, chrom_name (c));
    for (int i = 0; i < reference->n_members; i++) {
      const Member *member = &reference->members[i];
      if (member->role != ROLE_CONTROL || isnan (member->z[c]))
        continue;
      gboolean in_use = member->state == MEMBER_USED;
      PlotLayer *layer = g_strcmp0 (member->sample_id, sample_id) == 0 ? picked : in_use ? used : left_out;
      plot_add_mark (layer, (PlotMark){ x + jitter (i), member->z[c], .sample_id = member->sample_id,
                                        .in_reference = TRUE,
                                        .text = in_use ? NULL : member_state_label (member->state) });
      n_scores += in_use;
      n_beyond += in_use && fabs (member->z[c]) > limit;
    }
  }
  plot_describe (plot, _ ("Scores beyond 3 SD: %d of %d."), n_beyond, n_scores);
  return plot;
}
