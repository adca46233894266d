/* Building a plot. */
#include "plot/model.h"

#include "base/i18n.h"
#include "plot/number.h"

static void
layer_free (gpointer data)
{
  PlotLayer *layer = data;
  g_array_unref (layer->marks);
  g_free (layer);
}

static const char *
keep (Plot *plot, const char *text)
{
  return text ? g_string_chunk_insert_const (plot->strings, text) : NULL;
}

Plot *
plot_new (const char *title)
{
  Plot *plot = g_atomic_rc_box_new0 (Plot);
  plot->strings = g_string_chunk_new (1024);
  plot->title = keep (plot, title ? title : "");
  plot->sentences = g_string_new (NULL);
  plot->layers = g_ptr_array_new_with_free_func (layer_free);
  plot->camera = CAMERA_HOME;
  for (int a = 0; a < N_PLOT_AXES; a++)
    axis_init (&plot->axes[a]);
  return plot;
}

static void
plot_clear (gpointer data)
{
  Plot *plot = data;
  for (int a = 0; a < N_PLOT_AXES; a++)
    g_array_unref (plot->axes[a].names);
  g_ptr_array_unref (plot->layers);
  g_string_free (plot->sentences, TRUE);
  g_string_chunk_free (plot->strings);
}

Plot *
plot_ref (Plot *plot)
{
  return g_atomic_rc_box_acquire (plot);
}

void
plot_free (Plot *plot)
{
  if (plot)
    g_atomic_rc_box_release_full (plot, plot_clear);
}

const char *
plot_title (const Plot *plot)
{
  return plot->title;
}

void
plot_describe (Plot *plot, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_string_append_c (plot->sentences, ' ');
  g_string_append_vprintf (plot->sentences, format, arguments);
  va_end (arguments);
}

char *
plot_text_alternative (const Plot *plot)
{
  const char *x = plot->axes[PLOT_X].scale.label, *y = plot->axes[PLOT_Y].scale.label;
  GString *text = g_string_new (NULL);
  g_string_printf (text, "%s. ", plot->title);
  if (plot->solid)
    g_string_append_printf (text, _ ("Axes: %s, %s and %s."), x, y, plot->axes[PLOT_Z].scale.label);
  else if (x && y)
    g_string_append_printf (text, _ ("Across: %s. Up: %s."), x, y);
  else
    g_string_truncate (text, text->len - 1);
  g_string_append (text, plot->sentences->str);
  return g_string_free (text, FALSE);
}

void
plot_set_axis (Plot *plot, PlotAxis axis, PlotScale scale)
{
  scale.label = keep (plot, scale.label);
  plot->axes[axis].scale = scale;
  plot->solid |= axis == PLOT_Z;
}

void
plot_name_range (Plot *plot, PlotAxis axis, double from, double to, const char *name)
{
  AxisName range = { from, to, keep (plot, name ? name : "") };
  g_array_append_val (plot->axes[axis].names, range);
}

double
plot_add_category (Plot *plot, PlotAxis axis, const char *name)
{
  double place = plot->axes[axis].names->len;
  plot_name_range (plot, axis, place - 0.5, place + 0.5, name);
  return place;
}

PlotStyle
plot_series_style (int n)
{
  static const PlotColour colours[] = { PLOT_BLUE, PLOT_ORANGE, PLOT_GREEN,  PLOT_PURPLE,
                                        PLOT_RED,  PLOT_SKY,    PLOT_YELLOW, PLOT_INK };
  return (PlotStyle){
    .colour = colours[n % G_N_ELEMENTS (colours)],
    .shape = n % N_PLOT_SHAPES,
    .dash = n % N_PLOT_DASHES,
  };
}

static PlotStyle
with_defaults (PlotKind kind, PlotStyle style)
{
  if (style.size == 0)
    style.size = kind == PLOT_POINTS ? 7 : kind == PLOT_STRIP ? 1 : 1.5;
  if (style.opacity == 0)
    style.opacity = kind == PLOT_AREA || kind == PLOT_BOXES ? 0.18 : 1;
  return style;
}

PlotLayer *
plot_add_layer (Plot *plot, PlotKind kind, const char *legend, PlotStyle style)
{
  PlotLayer *layer = g_new (PlotLayer, 1);
  *layer = (PlotLayer){
    .plot = plot,
    .kind = kind,
    .legend = keep (plot, legend),
    .style = with_defaults (kind, style),
    .marks = g_array_new (FALSE, FALSE, sizeof (PlotMark)),
  };
  g_ptr_array_add (plot->layers, layer);
  plot->has_strip |= kind == PLOT_STRIP;
  plot->square_units |= kind == PLOT_ICONS;
  return layer;
}

static gboolean
uses_x2 (PlotKind kind)
{
  return kind == PLOT_BOXES || kind == PLOT_RULES || kind == PLOT_ERROR_BARS || kind == PLOT_STRIP;
}

static gboolean
uses_y2 (PlotKind kind)
{
  return kind == PLOT_BOXES || kind == PLOT_RULES || kind == PLOT_ERROR_BARS || kind == PLOT_AREA;
}

gboolean
mark_is_complete (const PlotLayer *layer, const PlotMark *mark)
{
  return !isnan (mark->x) && !isnan (mark->y) && !isnan (mark->z) &&
         !(uses_x2 (layer->kind) && isnan (mark->x2)) && !(uses_y2 (layer->kind) && isnan (mark->y2));
}

static void
make_room (Axis *axes, PlotKind kind, const PlotMark *mark)
{
  axis_hold (&axes[PLOT_X], mark->x);
  if (uses_x2 (kind))
    axis_hold (&axes[PLOT_X], mark->x2);
  if (kind == PLOT_STRIP)
    return;
  axis_hold (&axes[PLOT_Y], mark->y);
  axis_hold (&axes[PLOT_Z], mark->z);
  if (uses_y2 (kind)) {
    axis_hold (&axes[PLOT_Y], mark->y2);
    axis_hold (&axes[PLOT_Z], mark->z2);
  }
}

void
plot_add_mark (PlotLayer *layer, PlotMark mark)
{
  gboolean complete = mark_is_complete (layer, &mark);
  if (!complete && layer->kind != PLOT_LINE && layer->kind != PLOT_AREA)
    return;

  mark.sample_id = keep (layer->plot, mark.sample_id);
  mark.text = keep (layer->plot, mark.text);
  g_array_append_val (layer->marks, mark);
  layer->n_complete += complete;
  if (complete && !layer->style.no_room)
    make_room (layer->plot->axes, layer->kind, &mark);
}

void
plot_add_point (PlotLayer *layer, double x, double y)
{
  plot_add_mark (layer, (PlotMark){ .x = x, .y = y });
}

static PlotLayer *
add_across (Plot *plot, PlotKind kind, PlotAxis axis, Span span, const char *legend, PlotStyle style)
{
  PlotLayer *layer = plot_add_layer (plot, kind, legend, style);
  PlotMark upright = { .x = span.from, .x2 = span.to, .y = -INFINITY, .y2 = INFINITY, .text = legend };
  PlotMark level = { .x = -INFINITY, .x2 = INFINITY, .y = span.from, .y2 = span.to, .text = legend };
  plot_add_mark (layer, axis == PLOT_X ? upright : level);
  return layer;
}

PlotLayer *
plot_add_level (Plot *plot, PlotAxis axis, double at, const char *legend, PlotStyle style)
{
  return add_across (plot, PLOT_RULES, axis, (Span){ at, at }, legend, style);
}

PlotLayer *
plot_add_zone (Plot *plot, PlotAxis axis, double from, double to, const char *legend, PlotStyle style)
{
  return add_across (plot, PLOT_BOXES, axis, (Span){ from, to }, legend, style);
}

void
plot_add_slope (Plot *plot, double slope, const char *legend, PlotStyle style)
{
  const double far = 1e4;
  style.no_room = TRUE;
  plot_add_mark (plot_add_layer (plot, PLOT_RULES, legend, style),
                 (PlotMark){ .x = -far, .y = -far * slope, .x2 = far, .y2 = far * slope, .text = legend });
}

/* The finite values' range, within the axis if that is fixed, and their number. */
static int
histogram_span (const PlotScale *scale, const double *values, int n, Span *span)
{
  int n_finite = 0;
  *span = (Span){ INFINITY, -INFINITY };
  for (int i = 0; i < n; i++)
    if (isfinite (values[i])) {
      *span = (Span){ MIN (span->from, values[i]), MAX (span->to, values[i]) };
      n_finite++;
    }
  if (scale->fixed)
    *span = (Span){ scale->from, scale->to };
  return n_finite;
}

void
plot_add_histogram (Plot *plot, const double *values, int n, const char *legend, PlotStyle style)
{
  const PlotScale *scale = &plot->axes[PLOT_X].scale;
  Span span;
  int n_finite = histogram_span (scale, values, n, &span);
  if (n_finite == 0 || span.to <= span.from)
    return;

  int n_bars = (int) CLAMP (3 * sqrt (n_finite), scale->fixed ? 30 : 12, 70);
  double width = (span.to - span.from) / n_bars;
  g_autofree int *counts = g_new0 (int, n_bars);
  for (int i = 0; i < n; i++)
    if (values[i] >= span.from && values[i] <= span.to)
      counts[MIN ((int) ((values[i] - span.from) / width), n_bars - 1)]++;

  if (style.opacity == 0)
    style.opacity = 0.4;
  PlotLayer *bars = plot_add_layer (plot, PLOT_BOXES, legend, style);
  for (int b = 0; b < n_bars; b++) {
    if (counts[b] == 0)
      continue;
    double from = span.from + b * width, height = counts[b] / (n_finite * width);
    g_autofree char *low = plot_number (scale->format, from);
    g_autofree char *high = plot_number (scale->format, from + width);
    /* Translators: a bar of a histogram: "0.2 to 0.3: 12 of 400". */
    g_autofree char *text = g_strdup_printf (_ ("%s to %s: %d of %d"), low, high, counts[b], n_finite);
    plot_add_mark (
        bars, (PlotMark){ .x = from + 0.04 * width, .x2 = from + 0.96 * width, .y2 = height, .text = text });
  }
}
