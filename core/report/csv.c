#include "report/csv.h"

#include "report/decimal.h"

#include <math.h>

static gboolean
is_formula (const char *text)
{
  char first = text[strspn (text, " \t\r\n")];
  return first && strchr ("=+-@", first);
}

void
csv_text (GString *row, const char *text)
{
  if (text && *text) {
    /* A spreadsheet may split on semicolons or tabs. */
    gboolean quoted = strpbrk (text, ",;\"\t\r\n") != NULL;
    if (quoted)
      g_string_append_c (row, '"');
    if (is_formula (text))
      g_string_append_c (row, '\'');
    for (const char *c = text; *c; c++) {
      if (*c == '"')
        g_string_append_c (row, '"');
      g_string_append_c (row, *c);
    }
    if (quoted)
      g_string_append_c (row, '"');
  }
  g_string_append_c (row, ',');
}

void
csv_number (GString *row, double value)
{
  if (isfinite (value))
    decimal_append (row, value);
  g_string_append_c (row, ',');
}

void
csv_end_row (GString *row)
{
  row->str[row->len - 1] = '\n';
}

void
tsv_text (GString *row, const char *text)
{
  g_autofree char *plain = g_strdelimit (g_strdup (text), "\t\r\n\"", ' ');
  if (is_formula (plain) || *plain == '#')
    g_string_append_c (row, '\'');
  g_string_append (row, plain);
}
