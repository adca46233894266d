#include "plot/number.h"

#include "base/i18n.h"

#include <math.h>

#define MINUS "−"

static char *
scientific (double value)
{
  static const char *const raised[] = { "⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹" };
  int power = (int) floor (log10 (fabs (value) / 0.9995));
  double lead = fabs (value) / pow (10, power);

  GString *text = g_string_new (value < 0 ? MINUS : "");
  int hundredths = (int) round (100 * lead);
  if (hundredths != 100) {
    g_autofree char *figures = number_text (lead, hundredths % 10 ? 2 : hundredths % 100 ? 1 : 0);
    g_string_append_printf (text, "%s×", figures);
  }
  g_string_append (text, power < 0 ? "10⁻" : "10");
  g_autofree char *digits = g_strdup_printf ("%d", abs (power));
  for (const char *digit = digits; *digit; digit++)
    g_string_append (text, raised[*digit - '0']);
  return g_string_free (text, FALSE);
}

/* The pattern that adds the unit to a number, and the unit's size. */
static const char *
choose_unit (PlotFormat format, double largest, double *unit)
{
  *unit = 1;
  if (format == PLOT_PERCENT) {
    *unit = 0.01;
    /* Translators: a percentage. */
    return _ ("%s%%");
  }
  if ((format != PLOT_COUNT && format != PLOT_BASES) || largest < 1e3)
    return "%s";

  *unit = largest < 1e6 ? 1e3 : 1e6;
  if (format == PLOT_BASES)
    return largest < 1e6 ? "%s kb" : "%s Mb";
  /* Translators: thousands and millions, as in "4 M reads". */
  return largest < 1e6 ? _ ("%s k") : _ ("%s M");
}

char *
plot_number_in_steps (PlotFormat format, double value, double step, double largest)
{
  if (isnan (value))
    return g_strdup ("–");
  if (isinf (value))
    return g_strdup (value < 0 ? MINUS "∞" : "∞");

  double unit;
  const char *pattern = choose_unit (format, largest, &unit);
  double size = fabs (value) / unit;
  int decimals = (int) CLAMP (ceil (-log10 (step / unit) - 1e-6), 0, 20);
  g_autofree char *number = NULL;
  if (largest / unit < 0.95e-3 || largest / unit >= 1e6)
    number = size < 1e-6 * step / unit || size == 0 ? g_strdup ("0") : scientific (value / unit);
  else
    number = number_text (value / unit, decimals);
  return g_strdup_printf (pattern, number);
}

char *
plot_number (PlotFormat format, double value)
{
  double size = fabs (value);
  double step = size > 0 ? pow (10, floor (log10 (size)) - 2) : 1;
  if (format == PLOT_BASES)
    step = size >= 1e6 ? 1e5 : step;
  else if (format == PLOT_COUNT)
    step = fmax (step, 1);
  else if (format == PLOT_PERCENT && size < 0.01)
    step *= 10;
  return plot_number_in_steps (format, value, step, size);
}

char *
plot_bin_size (int bases)
{
  int unit = bases < 1000000 ? 1000 : 1000000;
  return plot_number_in_steps (PLOT_BASES, bases > 0 ? bases : NAN, bases % unit ? unit / 100.0 : unit,
                               bases);
}
