/* Copy number along the genome, or along one chromosome. */
#include "plot/figures/common.h"

#include "genome/cytobands.h"
#include "genome/regions.h"
#include "plot/view.h"
#include "screen/explain.h"
#include "screen/names.h"
#include "stats/summary.h"

/* Log2 ratios that hold the mother's own gains and losses. */
#define MATERNAL_FROM (-1.15)
#define MATERNAL_TO 0.85

#define SMOOTHING 3000000       /* bp in the running mean */
#define SHORTEST_GENOME_GAP 1e6 /* bp: a shorter masked stretch would be a speck */

/* One or more chromosomes laid end to end. */
typedef struct {
  Plot *plot;
  const Profile *profile;
  const Analysis *analysis;
  int chroms[N_CHROMS], n_chroms;
  gboolean single;         /* with positions along it, and more detail */
  double offset[N_CHROMS]; /* by chromosome; NAN for one that is left out */
  double length;
} Track;

static gboolean
track_holds (const Track *track, int chrom)
{
  return !isnan (track->offset[chrom]);
}

static const float *
ratios_of (const Profile *profile, int chrom, int *n)
{
  *n = profile->grid.first[chrom + 1] - profile->grid.first[chrom];
  return profile->log2_ratio + profile->grid.first[chrom];
}

/* Where a bin starts, or the chromosome ends. */
static double
bin_edge (const Track *track, int chrom, double bin)
{
  const Grid *grid = &track->profile->grid;
  return track->offset[chrom] + fmin (bin * grid->bin_size, chrom_length (grid->build, chrom));
}

static void
set_ratio_axis (Plot *plot, double from, double to)
{
  plot_set_axis (plot, PLOT_Y, (PlotScale){ _ ("Log2 ratio"), .from = from, .to = to, .fixed = TRUE });
}

/* How far from zero the bins' scatter and the fetus's changes reach. */
static double
fetal_reach (const Track *track)
{
  int n;
  const float *ratios = ratios_of (track->profile, track->chroms[0], &n);
  double reach = fmax (4 * stats_mad (ratios, n),
                       -1.8 * log2 (1 - fmin (fmax (one_fetus_share (track->analysis), 0), 0.6) / 2));
  return CLAMP (reach, 0.15, MATERNAL_TO);
}

void
plot_show_maternal_levels (Plot *plot)
{
  set_ratio_axis (plot, MATERNAL_FROM, MATERNAL_TO);
}

/* As close as the fetus's changes need, unless a segment lies further out. Nearly every mother has a
 * change somewhere, so in the genome hers are left as arrowheads at the edge. */
static void
fit_ratio_axis (const Track *track)
{
  double reach = fetal_reach (track);
  set_ratio_axis (track->plot, -reach, reach);
  for (int i = 0; i < track->analysis->n_segments; i++) {
    const Segment *segment = &track->analysis->segments[i];
    gboolean counts = track->single ? track_holds (track, segment->chrom) : segment->origin == ORIGIN_FETAL;
    if (counts && fabs (segment->log2_ratio) > 0.9 * reach)
      plot_show_maternal_levels (track->plot);
  }
}

static void
add_masked (const Track *track)
{
  PlotLayer *gaps = plot_add_layer (track->plot, PLOT_BOXES, _ ("Not assessable"),
                                    (PlotStyle){ .colour = PLOT_GREY, .hollow = TRUE, .opacity = 0.22 });
  for (int k = 0; k < track->n_chroms; k++) {
    int c = track->chroms[k];
    int n, start = 0;
    const float *ratios = ratios_of (track->profile, c, &n);
    for (int b = 0; b <= n; b++) {
      if (b < n && isnan (ratios[b]))
        continue;
      double from = bin_edge (track, c, start), to = bin_edge (track, c, b);
      if (to - from > (track->single ? 0 : SHORTEST_GENOME_GAP))
        plot_add_mark (gaps, (PlotMark){ from, -INFINITY, to, INFINITY, .text = _ ("Not assessable") });
      start = b + 1;
    }
  }
}

static void
add_bins (const Track *track)
{
  const Grid *grid = &track->profile->grid;
  int n_bins = (int) (track->length / grid->bin_size);
  PlotStyle style = { PLOT_BLUE,
                      .size = n_bins > 10000  ? 2
                              : n_bins > 1000 ? 3
                                              : 4,
                      .opacity = n_bins > 10000 ? 0.42 : 0.6 };
  g_autofree char *size = plot_bin_size (grid->bin_size);
  g_autofree char *legend = g_strdup_printf (_ ("Bin of %s"), size);
  PlotLayer *bins = plot_add_layer (track->plot, PLOT_POINTS, legend, style);
  for (int k = 0; k < track->n_chroms; k++) {
    int c = track->chroms[k];
    int n;
    const float *ratios = ratios_of (track->profile, c, &n);
    for (int b = 0; b < n; b++)
      plot_add_point (bins, (bin_edge (track, c, b) + bin_edge (track, c, b + 1)) / 2, ratios[b]);
  }
}

static void
add_running_mean (const Track *track)
{
  int n, half = MAX (SMOOTHING / track->profile->grid.bin_size / 2, 2);
  const float *ratios = ratios_of (track->profile, track->chroms[0], &n);
  PlotLayer *line = plot_add_layer (track->plot, PLOT_LINE, _ ("Running mean"),
                                    (PlotStyle){ .size = 1.3, .opacity = 0.85 });
  for (int b = 0; b < n; b += MAX (half / 4, 1)) {
    int from = MAX (b - half, 0), length = MIN (b + half + 1, n) - from;
    gboolean enough = stats_count (ratios + from, length) > half;
    plot_add_point (line, bin_edge (track, track->chroms[0], b + 0.5),
                    enough ? stats_mean (ratios + from, length) : NAN);
  }
}

static void
add_medians (const Track *track)
{
  PlotLayer *medians = plot_add_layer (track->plot, PLOT_RULES, _ ("Median"), (PlotStyle){ .size = 2 });
  for (int k = 0; k < track->n_chroms; k++) {
    int c = track->chroms[k];
    int n;
    const float *ratios = ratios_of (track->profile, c, &n);
    double median = stats_median (ratios, n);
    g_autofree char *value = plot_number_in_steps (PLOT_NUMBER, median, 0.001, 1);
    g_autofree char *text = g_strdup_printf (_ ("Median of chromosome %s: %s"), chrom_name (c), value);
    plot_add_mark (
        medians, (PlotMark){ bin_edge (track, c, 0), median, bin_edge (track, c, n), median, .text = text });
  }
}

/* One copy more and one fewer, in `share` of the DNA. */
static void
add_levels (Plot *plot, double share, const char *legend, PlotStyle style)
{
  PlotLayer *layer = plot_add_level (plot, PLOT_Y, log2 (1 + share / 2), legend, style);
  double loss = log2 (1 - share / 2);
  plot_add_mark (layer, (PlotMark){ -INFINITY, loss, INFINITY, loss, .text = legend });
}

static void
add_segments (const Track *track)
{
  const struct {
    const char *name;
    PlotStyle style;
  } kinds[N_ORIGINS] = {
    [ORIGIN_UNCERTAIN] = { _ ("Uncertain segment"),
                           { PLOT_YELLOW, PLOT_DIAMOND, .size = 8, .ringed = TRUE } },
    [ORIGIN_FETAL] = { _ ("Fetal segment"), { PLOT_RED, PLOT_TRIANGLE, .size = 8, .ringed = TRUE } },
    [ORIGIN_MATERNAL] = { _ ("Maternal segment"), { PLOT_GREEN, PLOT_SQUARE, .size = 7, .ringed = TRUE } },
  };
  int n_shown = 0;
  for (Origin origin = 0; origin < N_ORIGINS; origin++) {
    PlotLayer *bars = plot_add_layer (track->plot, PLOT_RULES, NULL,
                                      (PlotStyle){ kinds[origin].style.colour, .size = 3.5 });
    PlotLayer *middles = plot_add_layer (track->plot, PLOT_POINTS, kinds[origin].name, kinds[origin].style);
    for (int i = 0; i < track->analysis->n_segments; i++) {
      const Segment *segment = &track->analysis->segments[i];
      if (segment->origin != origin || !track_holds (track, segment->chrom))
        continue;
      g_autofree char *text = explain_segment (track->analysis, segment);
      double offset = track->offset[segment->chrom], y = segment->log2_ratio;
      plot_add_mark (bars, (PlotMark){ offset + segment->start, y, offset + segment->end, y, .text = text });
      plot_add_mark (middles,
                     (PlotMark){ offset + segment->start / 2.0 + segment->end / 2.0, y, .text = text });
      plot_describe (track->plot, "%s%s", text, g_str_has_suffix (text, ".") ? "" : ".");
      n_shown++;
    }
  }
  if (n_shown == 0)
    plot_describe (track->plot, _ ("No segment is marked."));
}

const RegionResult *
plot_region_result (const Analysis *analysis, const char *name)
{
  for (int i = 0; i < analysis->n_regions; i++)
    if (g_strcmp0 (analysis->regions[i].name, name) == 0)
      return &analysis->regions[i];
  return NULL;
}

static void
add_regions (const Track *track, PlotKind kind)
{
  PlotStyle style = { PLOT_PURPLE, .opacity = kind == PLOT_BOXES ? 0.14 : 1 };
  PlotLayer *layer =
      plot_add_layer (track->plot, kind, kind == PLOT_BOXES ? _ ("Named region") : NULL, style);
  int n;
  const Region *regions = regions_of (track->profile->grid.build, &n);
  for (const Region *region = regions; region < regions + n; region++) {
    if (!track_holds (track, region->chrom))
      continue;
    const RegionResult *result = plot_region_result (track->analysis, region->name);
    g_autofree char *text = result && result->assessable
                                ? g_strdup (_ (region->name))
                                : g_strdup_printf (_ ("%s (not assessable)"), _ (region->name));
    double from = track->offset[region->chrom] + region->start, to = from + (region->end - region->start);
    plot_add_mark (layer, (PlotMark){ kind == PLOT_BOXES ? from : (from + to) / 2, INFINITY, to, -INFINITY,
                                      .text = text });
  }
}

static void
add_ideogram (const Track *track)
{
  static const PlotStyle styles[N_STAINS] = {
    [STAIN_NEGATIVE] = { .opacity = 0.07 },
    [STAIN_25] = { .opacity = 0.24 },
    [STAIN_50] = { .opacity = 0.4 },
    [STAIN_75] = { .opacity = 0.66 },
    [STAIN_100] = { .opacity = 0.88 },
    [STAIN_CENTROMERE] = { PLOT_RED, .size = 0.45, .opacity = 0.8 },
    [STAIN_VARIABLE] = { PLOT_SKY, .opacity = 0.3 },
    [STAIN_STALK] = { PLOT_SKY, .size = 0.45, .opacity = 0.6 },
  };
  PlotLayer *layers[N_STAINS] = { NULL };
  for (int k = 0; k < track->n_chroms; k++) {
    int c = track->chroms[k];
    int n;
    const Cytoband *bands = cytobands_of (track->profile->grid.build, c, &n);
    for (const Cytoband *band = bands; band < bands + n; band++) {
      if (!layers[band->stain])
        layers[band->stain] = plot_add_layer (track->plot, PLOT_STRIP, NULL, styles[band->stain]);
      g_autofree char *name = g_strconcat (track->single ? "" : chrom_name (c), band->name, NULL);
      plot_add_mark (layers[band->stain], (PlotMark){ .x = track->offset[c] + band->start,
                                                      .x2 = track->offset[c] + band->end,
                                                      .text = name });
    }
  }
}

static void
fill_track (const Track *track)
{
  Plot *plot = track->plot;
  fit_ratio_axis (track);
  plot_lock_axis (plot, PLOT_Y);
  add_ideogram (track);
  add_masked (track);
  if (track->single)
    add_regions (track, PLOT_BOXES);
  add_bins (track);
  plot_add_level (plot, PLOT_Y, 0, NULL, STYLE_BASELINE);
  add_levels (plot, one_fetus_share (track->analysis), _ ("Fetal level"), STYLE_LIMIT);
  add_levels (plot, 1 - fmax (track->analysis->fetal_fraction.used, 0), _ ("Maternal level"),
              (PlotStyle){ PLOT_GREEN, .dash = PLOT_DOTTED });
  if (track->single) {
    add_running_mean (track);
    add_regions (track, PLOT_LABELS);
  } else
    add_medians (track);
  add_segments (track);
}

static gboolean
has_ratios (const Profile *profile, int chrom)
{
  int n;
  const float *ratios = ratios_of (profile, chrom, &n);
  return stats_count (ratios, n) > 0;
}

/* The chromosomes from `first` to `last` that have a profile. */
static Track
track_make (const Profile *profile, const Analysis *analysis, int first, int last)
{
  Track track = { .profile = profile, .analysis = analysis, .single = first == last };
  for (int c = 0; c < N_CHROMS; c++) {
    gboolean shown = profile && c >= first && c <= last && has_ratios (profile, c);
    track.offset[c] = shown ? track.length : NAN;
    if (shown) {
      track.chroms[track.n_chroms++] = c;
      track.length += chrom_length (profile->grid.build, c);
    }
  }
  return track;
}

int
plot_genome_chromosome (const Profile *profile, int range)
{
  Track track = track_make (profile, NULL, 0, CHROM_X);
  return range < track.n_chroms ? track.chroms[range] : -1;
}

Plot *
plot_genome (const Profile *profile, const Analysis *analysis)
{
  Track track = track_make (profile, analysis, 0, CHROM_X);
  if (track.n_chroms == 0)
    return NULL;

  track.plot = plot_new (_ ("Copy number along the genome"));
  plot_set_axis (track.plot, PLOT_X, (PlotScale){ _ ("Chromosome"), PLOT_BASES });
  for (int k = 0; k < track.n_chroms; k++) {
    int c = track.chroms[k];
    plot_name_range (track.plot, PLOT_X, track.offset[c],
                     track.offset[c] + chrom_length (profile->grid.build, c), chrom_name (c));
  }
  fill_track (&track);
  return track.plot;
}

Plot *
plot_chromosome (const Profile *profile, const Analysis *analysis, int chrom)
{
  Track track = track_make (profile, analysis, chrom, chrom);
  if (track.n_chroms == 0)
    return NULL;

  g_autofree char *title = g_strdup_printf (_ ("Copy number along chromosome %s"), chrom_name (chrom));
  g_autofree char *label = g_strdup_printf (_ ("Position in %s"), build_name (profile->grid.build));
  track.plot = plot_new (title);
  plot_set_axis (track.plot, PLOT_X, (PlotScale){ label, PLOT_BASES, .to = track.length, .fixed = TRUE });
  fill_track (&track);
  return track.plot;
}
