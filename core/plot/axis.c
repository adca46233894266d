#include "plot/axis.h"

#include "plot/number.h"

/* Of the range, left clear beyond the outermost marks. */
#define MARGIN 0.06

void
axis_init (Axis *axis)
{
  *axis = (Axis){
    .names = g_array_new (FALSE, FALSE, sizeof (AxisName)),
    .lowest = INFINITY,
    .lowest_positive = INFINITY,
    .highest = -INFINITY,
    .view_to = 1,
  };
}

void
axis_hold (Axis *axis, double value)
{
  if (!isfinite (value))
    return;
  axis->lowest = MIN (axis->lowest, value);
  axis->highest = MAX (axis->highest, value);
  if (value > 0)
    axis->lowest_positive = MIN (axis->lowest_positive, value);
}

static Span
rising_span (const Axis *axis)
{
  const PlotScale *scale = &axis->scale;
  if (axis->names->len > 0)
    return (Span){ g_array_index (axis->names, AxisName, 0).from,
                   g_array_index (axis->names, AxisName, axis->names->len - 1).to };

  Span asked = { axis_place (axis, scale->from), axis_place (axis, scale->to) };
  Span held = { axis_place (axis, scale->log ? axis->lowest_positive : axis->lowest),
                axis_place (axis, axis->highest) };
  gboolean has_asked = isfinite (asked.from) && isfinite (asked.to) && asked.from < asked.to;
  if (!isfinite (held.from) || (has_asked && scale->fixed))
    return has_asked ? asked : (Span){ 0, 1 };
  if (!has_asked)
    asked = (Span){ INFINITY, -INFINITY };

  double margin = MARGIN * (MAX (held.to, asked.to) - MIN (held.from, asked.from));
  if (margin <= 1e-9 * fabs (held.to))
    margin = held.to != 0 && !scale->log ? fabs (held.to) / 4 : 0.5;
  /* An axis asked to start at a value, as a rule zero, starts there unless a mark lies beyond. */
  return (Span){ held.from >= asked.from ? asked.from : held.from - margin,
                 held.to <= asked.to ? asked.to : held.to + margin };
}

Span
axis_whole (const Axis *axis)
{
  Span span = rising_span (axis);
  return axis->scale.reversed ? (Span){ span.to, span.from } : span;
}

Span
axis_in_view (const Axis *axis)
{
  Span whole = axis_whole (axis);
  double length = whole.to - whole.from;
  return (Span){ whole.from + axis->view_from * length, whole.from + axis->view_to * length };
}

static void
add_tick (const Axis *axis, Ticks *ticks, double value, double step, double largest)
{
  if (ticks->n == MAX_TICKS)
    return;
  g_autofree char *label = plot_number_in_steps (axis->scale.format, value, step, largest);
  ticks->place[ticks->n] = axis_place (axis, value);
  g_strlcpy (ticks->label[ticks->n++], label, sizeof ticks->label[0]);
}

/* At multiples of 1, 2 or 5 times a power of ten. */
static void
even_ticks (const Axis *axis, double from, double to, double wanted, Ticks *ticks)
{
  double rough = (to - from) / wanted;
  double power = pow (10, floor (log10 (rough)));
  double lead = rough / power;
  double step = power * (lead < 1.42 ? 1 : lead < 3.17 ? 2 : lead < 7.08 ? 5 : 10);
  double first = ceil (from / step - 1e-9);
  for (int i = 0; i < MAX_TICKS && (first + i) * step <= to + 1e-9 * step; i++)
    add_tick (axis, ticks, (first + i) * step, step, fmax (fabs (from), fabs (to)));
}

/* At powers of ten, every few of them if they are many, and at twice and five times each if they are few. */
static void
decade_ticks (const Axis *axis, double from, double to, double wanted, Ticks *ticks)
{
  static const double leads[] = { 1, 2, 5 };
  int n_leads = (to - from) * 3 <= wanted * 1.6 || to - from < 2 ? 3 : 1;
  int stride = (int) ceil ((to - from) / (wanted * 1.3));
  for (int power = (int) floor (from / stride) * stride; power <= to + 1e-9; power += stride)
    for (int i = 0; i < n_leads; i++) {
      double value = leads[i] * pow (10, power);
      if (log10 (value) >= from - 1e-9 && log10 (value) <= to + 1e-9)
        add_tick (axis, ticks, value, pow (10, power), value);
    }
}

void
axis_ticks (const Axis *axis, double wanted, Ticks *ticks)
{
  ticks->n = 0;
  if (axis->scale.format == PLOT_HIDDEN || axis->names->len > 0)
    return;

  Span view = axis_in_view (axis);
  double from = MIN (view.from, view.to), to = MAX (view.from, view.to);
  wanted = CLAMP (wanted, 3.2, 12);
  if (!axis->scale.log)
    even_ticks (axis, from, to, wanted, ticks);
  else if (to - from < 0.8)
    even_ticks (axis, pow (10, from), pow (10, to), wanted, ticks);
  else
    decade_ticks (axis, from, to, wanted, ticks);
}

char *
axis_value_text (const Axis *axis, double value)
{
  for (guint i = 0; i < axis->names->len; i++) {
    const AxisName *range = &g_array_index (axis->names, AxisName, i);
    if (value < range->from || value >= range->to)
      continue;
    if (axis->scale.format != PLOT_BASES)
      return g_strdup (range->name);
    g_autofree char *offset = plot_number (PLOT_BASES, value - range->from);
    return g_strdup_printf ("%s, %s", range->name, offset);
  }
  return plot_number (axis->scale.format, value);
}
