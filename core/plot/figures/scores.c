/* The published scores and Match QC, among the controls. */
#include "plot/figures/common.h"

#include "stats/summary.h"

static const ControlScores *
controls_of (const PlotSubject *subject, int *n)
{
  *n = subject->reference ? subject->reference->published.n_controls : 0;
  return *n > 0 ? subject->reference->published.controls : NULL;
}

static PlotScale
score_scale (const char *label)
{
  return (PlotScale){ .label = label, .from = -5, .to = 6 };
}

Plot *
plot_scores (const PlotSubject *subject, int chrom)
{
  const double *scores = subject->analysis->scores.chrom[chrom].z;
  if (stats_count (scores, N_SCORES) == 0)
    return NULL;

  g_autofree char *title = g_strdup_printf (_ ("Scores of chromosome %s"), chrom_name (chrom));
  Plot *plot = plot_new (title);
  plot_set_axis (plot, PLOT_X, score_scale (_ ("Standard deviations from the controls")));
  plot_set_axis (plot, PLOT_Y, (PlotScale){ .label = _ ("Method"), .reversed = TRUE });
  add_grey_zone (plot, PLOT_X);
  plot_add_level (plot, PLOT_X, 0, NULL, STYLE_BASELINE);
  PlotLayer *crowd = plot_add_layer (plot, PLOT_POINTS, _ ("Controls"), STYLE_CROWD);
  PlotLayer *own = plot_add_layer (plot, PLOT_POINTS, _ ("This sample"), STYLE_SUBJECT);

  int n;
  const ControlScores *controls = controls_of (subject, &n);
  for (Score s = 0; s < N_SCORES; s++) {
    double row = plot_add_category (plot, PLOT_Y, score_name (s));
    for (int i = 0; i < n; i++)
      plot_add_mark (crowd, (PlotMark){ controls[i].z[chrom][s], row + jitter (i),
                                        .sample_id = controls[i].sample_id, .in_reference = TRUE });
    plot_add_mark (own, (PlotMark){ scores[s], row, .sample_id = subject->sample_id });
    describe_value (plot, score_name (s), PLOT_NUMBER, scores[s]);
  }
  return plot;
}

/* A plot of Match QC upwards, with its cut-off. */
static Plot *
match_plot_new (const char *title, const Scores *scores)
{
  Plot *plot = plot_new (title);
  plot_set_axis (plot, PLOT_Y, (PlotScale){ .label = _ ("Match QC"), .log = TRUE });
  plot_add_level (plot, PLOT_Y, scores->match_qc_cutoff, _ ("Cut-off"), STYLE_LIMIT);
  describe_value (plot, _ ("Match QC"), PLOT_NUMBER, scores->match_qc);
  describe_value (plot, _ ("Cut-off"), PLOT_NUMBER, scores->match_qc_cutoff);
  return plot;
}

Plot *
plot_match_qc (const PlotSubject *subject)
{
  const Scores *scores = &subject->analysis->scores;
  if (isnan (scores->match_qc))
    return NULL;

  int n;
  const ControlScores *controls = controls_of (subject, &n);
  g_autofree double *values = g_new (double, n + 1);
  for (int i = 0; i < n; i++)
    values[i] = controls[i].match_qc;
  values[n] = scores->match_qc;
  g_autofree int *order = stats_order (values, n + 1);

  Plot *plot = match_plot_new (_ ("Match QC among the controls"), scores);
  plot_set_axis (plot, PLOT_X, (PlotScale){ .label = _ ("Rank, best match first"), .format = PLOT_COUNT });
  PlotLayer *crowd = plot_add_layer (plot, PLOT_POINTS, _ ("Controls"), STYLE_FEW);
  int own_rank = 0;
  for (int rank = 0; rank <= n; rank++) {
    int i = order[rank];
    if (i == n)
      own_rank = rank;
    else
      plot_add_mark (
          crowd, (PlotMark){ rank + 1, values[i], .sample_id = controls[i].sample_id, .in_reference = TRUE });
  }
  add_subject (plot, subject, (PlotMark){ own_rank + 1, scores->match_qc });
  if (n > 0)
    plot_describe (plot, _ ("Controls that match better: %d of %d."), own_rank, n);
  return plot;
}

Plot *
plot_match_qc_against_z (const PlotSubject *subject, int chrom)
{
  const Scores *scores = &subject->analysis->scores;
  double z = scores->chrom[chrom].z[SCORE_Z];
  if (isnan (scores->match_qc) || isnan (z))
    return NULL;

  g_autofree char *label = g_strdup_printf (_ ("Z of chromosome %s"), chrom_name (chrom));
  Plot *plot = match_plot_new (_ ("Match QC against Z"), scores);
  plot_set_axis (plot, PLOT_X, score_scale (label));
  add_grey_zone (plot, PLOT_X);
  PlotLayer *crowd = plot_add_layer (plot, PLOT_POINTS, _ ("Controls"), STYLE_FEW);
  int n;
  const ControlScores *controls = controls_of (subject, &n);
  for (int i = 0; i < n; i++)
    plot_add_mark (crowd, (PlotMark){ controls[i].z[chrom][SCORE_Z], controls[i].match_qc,
                                      .sample_id = controls[i].sample_id, .in_reference = TRUE });
  add_subject (plot, subject, (PlotMark){ z, scores->match_qc });
  describe_value (plot, label, PLOT_NUMBER, z);
  return plot;
}
