#include "report/decimal.h"

#include <math.h>

#define DIGITS 10

/* The powers of ten that a double holds exactly. */
static const double powers[] = { 1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22 };

void
decimal_append (GString *out, double value)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  double size = fabs (value);
  if (size < 1e-12 || size >= powers[DIGITS]) {
    g_string_append (out, g_ascii_formatd (text, sizeof text, "%.10g", value));
    return;
  }

  int decimals = 0;
  while (size * powers[decimals] < powers[DIGITS - 1])
    decimals++;
  guint64 digits = llrint (size * powers[decimals]);
  for (; decimals > 0 && digits % 10 == 0; decimals--)
    digits /= 10;

  char *end = text + sizeof text, *first = end;
  for (int place = 0; digits > 0 || place <= decimals; place++, digits /= 10) {
    if (place == decimals && place > 0)
      *--first = '.';
    *--first = '0' + digits % 10;
  }
  if (value < 0)
    *--first = '-';
  g_string_append_len (out, first, end - first);
}
