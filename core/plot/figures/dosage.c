/* The combined model's dosages, against what a trisomy would give. */
#include "plot/figures/common.h"

#include "screen/names.h"

#define STYLE_TRISOMY ((PlotStyle){ .colour = PLOT_RED, .size = 1.3 })

static PlotScale
dosage_scale (double from, double to, gboolean fixed)
{
  return (PlotScale){ _ ("Dosage above two copies"), PLOT_PERCENT, .from = from, .to = to, .fixed = fixed };
}

static void
add_past_cases (Plot *plot, const PlotSubject *subject, int chrom)
{
  PlotLayer *layers[N_CALLS];
  for (Call call = 0; call < N_CALLS; call++) {
    PlotStyle style = call == CALL_LOW_RISK ? STYLE_CROWD : call_style (call);
    style.hollow = call != CALL_LOW_RISK;
    style.size = call == CALL_LOW_RISK ? style.size : 6;
    layers[call] = plot_add_layer (plot, PLOT_POINTS, call_label (call), style);
  }
  PlotLayer *confirmed = plot_add_layer (plot, PLOT_POINTS, _ ("Confirmed trisomy"),
                                         (PlotStyle){ .colour = PLOT_RED, .shape = PLOT_TRIANGLE });
  PlotLayer *refuted = plot_add_layer (plot, PLOT_POINTS, _ ("False positive"),
                                       (PlotStyle){ .colour = PLOT_PURPLE, .shape = PLOT_WEDGE });

  for (int i = 0; i < cases_length (subject->past); i++) {
    const PlotCase *past = case_at (subject->past, i);
    if (g_strcmp0 (past->sample_id, subject->sample_id) == 0)
      continue;
    PlotLayer *layer = layers[past->call[chrom]];
    if (past->outcome.known && past->outcome.affected & 1 << chrom)
      layer = confirmed;
    else if (past->outcome.known && past->call[chrom] == CALL_HIGH_RISK)
      layer = refuted;
    plot_add_mark (layer,
                   (PlotMark){ past->fetal_fraction, past->dosage[chrom], .sample_id = past->sample_id });
  }
}

static void
add_own_dosage (Plot *plot, const PlotSubject *subject, const Dosage *own)
{
  const FetalFraction *fraction = &subject->analysis->fetal_fraction;
  double x = fraction->used, y = own->dosage, across = Z_95 * fraction->sd, up = Z_95 * own->dosage_sd;
  if (isnan (x)) {
    plot_add_zone (plot, PLOT_Y, y - up, y + up, _ ("95% interval"), (PlotStyle){ .opacity = 0.12 });
    plot_add_level (plot, PLOT_Y, y, _ ("This sample, with no fetal fraction"), (PlotStyle){ .size = 2 });
    return;
  }

  PlotLayer *bars = plot_add_layer (plot, PLOT_ERROR_BARS, NULL, (PlotStyle){ 0 });
  plot_add_mark (bars, (PlotMark){ x, y - up, x, y + up, .text = _ ("95% interval") });
  plot_add_mark (bars, (PlotMark){ x - across, y, x + across, y, .text = _ ("95% interval") });
  if (fabs (own->unmasked_dosage - y) > own->dosage_sd) {
    PlotStyle style = { .shape = PLOT_DIAMOND, .size = 9, .hollow = TRUE };
    plot_add_point (plot_add_layer (plot, PLOT_POINTS, _ ("With the mother’s changes"), style), x,
                    own->unmasked_dosage);
  }
  add_subject (plot, subject, (PlotMark){ x, y });
}

Plot *
plot_dosage (const PlotSubject *subject, int chrom)
{
  const Dosage *own = &subject->analysis->dosage[chrom];
  double fraction = subject->analysis->fetal_fraction.used;
  if (isnan (own->dosage))
    return NULL;

  g_autofree char *title =
      g_strdup_printf (_ ("Chromosome %s against the fetal fraction"), chrom_name (chrom));
  Plot *plot = plot_new (title);
  double widest = fraction_reach (subject), room = 0.01 + 2.5 * fmax (own->dosage_sd, 0);
  plot_set_axis (plot, PLOT_X,
                 (PlotScale){ _ ("Fetal fraction"), PLOT_PERCENT, .to = widest, .fixed = TRUE });
  plot_set_axis (plot, PLOT_Y,
                 dosage_scale (fmin (-0.035, fmin (own->dosage, own->unmasked_dosage) - room),
                               fmax (widest, fmax (own->dosage, own->unmasked_dosage) + room), TRUE));

  PlotStyle half = STYLE_TRISOMY;
  half.dash = PLOT_DOTTED;
  plot_add_level (plot, PLOT_Y, 0, NULL, STYLE_BASELINE);
  plot_add_slope (plot, 1, _ ("Full trisomy"), STYLE_TRISOMY);
  plot_add_slope (plot, 0.5, subject->analysis->fetuses == 2 ? _ ("One twin") : _ ("50% mosaic"), half);
  add_past_cases (plot, subject, chrom);
  add_own_dosage (plot, subject, own);

  describe_value (plot, _ ("Dosage"), PLOT_PERCENT, own->dosage);
  describe_value (plot, _ ("Fetal fraction"), PLOT_PERCENT, fraction);
  plot_describe (plot, _ ("A full trisomy raises the dosage by the fetal fraction."));
  return plot;
}

Plot *
plot_dosages (const PlotSubject *subject)
{
  const Analysis *analysis = subject->analysis;
  g_autoptr (Plot) plot = plot_new (_ ("Dosage of each chromosome"));
  plot_set_axis (plot, PLOT_X, (PlotScale){ .label = _ ("Chromosome") });
  plot_set_axis (plot, PLOT_Y, (PlotScale){ _ ("Dosage"), PLOT_PERCENT });
  plot_add_level (plot, PLOT_Y, 0, NULL, STYLE_BASELINE);
  plot_add_level (plot, PLOT_Y, one_fetus_share (analysis),
                  analysis->fetuses == 2 ? _ ("Trisomy of one twin") : _ ("Full trisomy"), STYLE_TRISOMY);
  PlotLayer *bars =
      plot_add_layer (plot, PLOT_ERROR_BARS, _ ("95% interval"), (PlotStyle){ .colour = PLOT_GREY });
  PlotLayer *points[N_CALLS];
  add_call_layers (plot, points);

  int n_shown = 0;
  for (int c = 0; c < N_AUTOSOMES; c++) {
    double y = analysis->dosage[c].dosage, up = Z_95 * analysis->dosage[c].dosage_sd;
    if (isnan (y))
      continue;
    double x = plot_add_category (plot, PLOT_X, chrom_name (c));
    Call call = analysis->risk[c].call;
    plot_add_mark (bars, (PlotMark){ x, y - up, x, y + up });
    plot_add_point (points[call], x, y);
    n_shown++;
    if (call != CALL_LOW_RISK) {
      g_autofree char *dosage = plot_number (PLOT_PERCENT, y);
      plot_describe (plot, _ ("Chromosome %s: %s, with a dosage of %s."), chrom_name (c), call_label (call),
                     dosage);
    }
  }
  plot_describe (plot, _ ("Each chromosome that is shown and not named here is low risk."));
  return n_shown > 0 ? g_steal_pointer (&plot) : NULL;
}
