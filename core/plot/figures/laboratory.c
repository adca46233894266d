/* A run against the laboratory's history, and trends from run to run. */
#include "plot/figures/common.h"

#include "plot/shared-ends.h"
#include "stats/summary.h"

/* Fewer earlier samples say nothing of the usual range. */
#define FEWEST_FOR_RANGE 10

/* Combined scores past this are drawn at the edge, so that a trisomy does not flatten the rest. */
#define SCORE_REACH 8

/* Characters that a name under an axis has room for. */
#define NAME_ROOM 14

#define STYLE_USUAL ((PlotStyle){ PLOT_GREY, .opacity = 0.16 })

/* Gives each name a place on the X axis, and returns them as they are written there. */
static GPtrArray *
add_names (Plot *plot, const GPtrArray *names)
{
  g_auto (SharedEnds) ends = shared_ends_find (names, NAME_ROOM);
  GPtrArray *written = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < names->len; i++) {
    g_ptr_array_add (written, shared_ends_drop (&ends, names->pdata[i]));
    plot_add_category (plot, PLOT_X, written->pdata[i]);
  }
  return written;
}

static double
case_value (const PlotCase *c, RunMeasure measure, int chrom)
{
  if (measure == RUN_MEASURE_SCORES)
    return c->dosage[chrom] / c->dosage_sd[chrom];
  return measure == RUN_MEASURE_READS ? c->reads : c->fetal_fraction;
}

static int
series_of (RunMeasure measure)
{
  return measure == RUN_MEASURE_SCORES ? N_COMMON : 1;
}

/* The values of the cases that are not among `skipped` and, of scores, only those called low risk. */
static GArray *
usual_values (const GArray *cases, GHashTable *skipped, RunMeasure measure)
{
  GArray *values = g_array_new (FALSE, FALSE, sizeof (double));
  for (int i = 0; i < cases_length (cases); i++) {
    const PlotCase *c = case_at (cases, i);
    for (int s = 0; s < series_of (measure) && !g_hash_table_contains (skipped, c->sample_id); s++) {
      double value = case_value (c, measure, common_chroms[s]);
      if (!isnan (value) && (measure != RUN_MEASURE_SCORES || c->call[common_chroms[s]] == CALL_LOW_RISK))
        g_array_append_val (values, value);
    }
  }
  return values;
}

static void
add_history (Plot *plot, const GArray *run, const GArray *history, RunMeasure measure, PlotFormat format)
{
  g_autoptr (GHashTable) in_run = g_hash_table_new (g_str_hash, g_str_equal);
  for (int i = 0; i < cases_length (run); i++)
    g_hash_table_add (in_run, case_at (run, i)->sample_id);
  g_autoptr (GArray) others = usual_values (history, in_run, measure);
  const double *values = (const double *) others->data;
  int n = (int) others->len;
  if (n < FEWEST_FOR_RANGE * series_of (measure)) {
    plot_describe (plot, _ ("There are too few other cases to compare with."));
    if (measure == RUN_MEASURE_SCORES)
      plot_add_zone (plot, PLOT_Y, -Z_95, Z_95, _ ("95% expected; too few other cases to compare with"),
                     STYLE_USUAL);
    return;
  }

  double median = stats_median (values, n);
  plot_add_zone (plot, PLOT_Y, stats_quantile (values, n, 0.025), stats_quantile (values, n, 0.975),
                 measure == RUN_MEASURE_SCORES ? _ ("95% of low-risk scores in other runs")
                                               : _ ("95% of other runs’ cases"),
                 STYLE_USUAL);
  plot_add_level (plot, PLOT_Y, median, _ ("Their median"), STYLE_GUIDE);
  describe_value (plot, _ ("Median of other runs"), format, median);
}

/* Names the samples that have under a third of the run's median, since a crowded axis leaves names out. */
static void
label_low_values (Plot *plot, const double *values, const GPtrArray *names)
{
  PlotLayer *labels = plot_add_layer (plot, PLOT_LABELS, NULL, (PlotStyle){ .opacity = 0.85 });
  double low = stats_median (values, (int) names->len) / 3;
  for (guint i = 0; i < names->len; i++)
    if (values[i] < low)
      plot_add_mark (labels, (PlotMark){ i, values[i], .text = names->pdata[i] });
}

/* Names the samples whose score is of concern. */
static void
label_scores (Plot *plot, const GArray *run, const GPtrArray *names)
{
  PlotLayer *labels = plot_add_layer (plot, PLOT_LABELS, NULL, (PlotStyle){ .opacity = 0.85 });
  for (int i = 0; i < cases_length (run); i++)
    for (int s = 0; s < N_COMMON; s++) {
      const PlotCase *c = case_at (run, i);
      if (c->call[common_chroms[s]] > CALL_LOW_RISK)
        plot_add_mark (labels, (PlotMark){ i, case_value (c, RUN_MEASURE_SCORES, common_chroms[s]),
                                           .text = names->pdata[i] });
    }
}

Plot *
plot_run (const GArray *run, const GArray *history, RunMeasure measure)
{
  const char *titles[N_RUN_MEASURES] = { _ ("Scores of the run"), _ ("Reads of the run"),
                                         _ ("Fetal fractions of the run") };
  const PlotScale scales[N_RUN_MEASURES] = {
    { _ ("Combined Z"), .from = -SCORE_REACH, .to = SCORE_REACH, .fixed = TRUE },
    { _ ("Reads"), PLOT_COUNT, .to = 1e6 },
    { _ ("Fetal fraction"), PLOT_PERCENT, .to = 0.1 },
  };
  g_autoptr (Plot) plot = plot_new (titles[measure]);
  plot_set_axis (plot, PLOT_X, (PlotScale){ _ ("Sample") });
  plot_set_axis (plot, PLOT_Y, scales[measure]);
  add_history (plot, run, history, measure, scales[measure].format);
  g_autoptr (GPtrArray) ids = g_ptr_array_new ();
  for (int i = 0; i < cases_length (run); i++)
    g_ptr_array_add (ids, case_at (run, i)->sample_id);
  g_autoptr (GPtrArray) names = add_names (plot, ids);

  g_autofree double *values = g_new (double, cases_length (run) * N_COMMON + 1);
  int n = 0;
  for (int s = 0; s < series_of (measure); s++) {
    g_autofree char *name = g_strdup_printf (_ ("Chromosome %s"), chrom_name (common_chroms[s]));
    PlotStyle style = plot_series_style (s);
    style.size = 6.5;
    PlotLayer *layer =
        plot_add_layer (plot, PLOT_POINTS, measure == RUN_MEASURE_SCORES ? name : _ ("This run"), style);
    for (int i = 0; i < cases_length (run); i++) {
      values[n] = case_value (case_at (run, i), measure, common_chroms[s]);
      double x = i + 0.22 * (s - (series_of (measure) - 1) / 2.0);
      plot_add_mark (layer, (PlotMark){ x, values[n++], .sample_id = case_at (run, i)->sample_id });
    }
  }
  if (measure == RUN_MEASURE_SCORES)
    label_scores (plot, run, names);
  else
    label_low_values (plot, values, names);
  describe_value (plot, _ ("Median of this run"), scales[measure].format, stats_median (values, n));
  return stats_count (values, n) > 0 ? g_steal_pointer (&plot) : NULL;
}

Plot *
plot_trend (const char *group, PlotScale measure, const TrendPoint *points, int n)
{
  g_autofree double *values = g_new (double, n + 1);
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  for (int i = 0; i < n; i++) {
    values[i] = points[i].value;
    g_ptr_array_add (names, (char *) points[i].name);
  }
  double median = stats_median (values, n);
  if (isnan (median))
    return NULL;

  Plot *plot = plot_new (measure.label);
  plot_set_axis (plot, PLOT_X, (PlotScale){ group });
  /* From zero, so that a wobble does not look like a swing. */
  if (measure.from == measure.to && !measure.log)
    measure.to = fmax (1.1 * median, 0.01);
  plot_set_axis (plot, PLOT_Y, measure);
  plot_add_level (plot, PLOT_Y, median, _ ("Median"), STYLE_GUIDE);
  PlotLayer *bars =
      plot_add_layer (plot, PLOT_ERROR_BARS, _ ("Interval"), (PlotStyle){ PLOT_BLUE, .opacity = 0.5 });
  PlotLayer *line = plot_add_layer (plot, PLOT_LINE, NULL, (PlotStyle){ PLOT_BLUE, .opacity = 0.6 });
  PlotLayer *dots =
      plot_add_layer (plot, PLOT_POINTS, group, (PlotStyle){ PLOT_BLUE, .size = n > 60 ? 4.5 : 7 });
  g_autoptr (GPtrArray) written = add_names (plot, names);
  for (int i = 0; i < n; i++) {
    gboolean whole = g_str_equal (written->pdata[i], points[i].name);
    plot_add_mark (bars, (PlotMark){ i, points[i].low, i, points[i].high });
    plot_add_point (line, i, points[i].value);
    plot_add_mark (dots, (PlotMark){ i, points[i].value, .text = whole ? NULL : points[i].name });
  }
  describe_value (plot, _ ("Median"), measure.format, median);
  describe_value (plot, _ ("Lowest"), measure.format, stats_quantile (values, n, 0));
  describe_value (plot, _ ("Highest"), measure.format, stats_quantile (values, n, 1));
  describe_value (plot, _ ("Last"), measure.format, values[n - 1]);
  return plot;
}
