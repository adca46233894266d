#include "terminal.h"

#include <math.h>
#include <stdio.h>

#include "base/i18n.h"

#define BAR_WIDTH 20

struct Table {
  int columns;
  gboolean headed;
  GPtrArray *cells;
};

static gboolean progress_shown, printed;

/* Takes `text`. */
static char *
printable (char *text, gboolean keep_lines)
{
  char *valid = g_utf8_make_valid (text, -1);
  g_free (text);
  for (char *c = valid; *c; c = g_utf8_next_char (c))
    if (g_unichar_iscntrl (g_utf8_get_char (c)) && !(keep_lines && *c == '\n'))
      memset (c, ' ', g_utf8_next_char (c) - c);
  return valid;
}

static void
write_line (FILE *stream, const char *format, va_list args)
{
  g_autofree char *line = printable (g_strdup_vprintf (format, args), TRUE);
  clear_progress ();
  fprintf (stream, "%s\n", line);
  fflush (stream);
}

void
say (const char *format, ...)
{
  va_list args;
  va_start (args, format);
  write_line (stdout, format, args);
  va_end (args);
  printed = TRUE;
}

void
warn_user (const char *format, ...)
{
  va_list args;
  va_start (args, format);
  write_line (stderr, format, args);
  va_end (args);
}

void
show_progress (const char *stage, double fraction, gpointer unused)
{
  static gint64 last;
  gint64 now = g_get_monotonic_time ();
  if (progress_shown && now - last < G_USEC_PER_SEC / 10)
    return;
  last = now;
  progress_shown = TRUE;
  g_autofree char *bar = g_strnfill ((gsize) (CLAMP (fraction, 0, 1) * BAR_WIDTH), '#');
  g_autofree char *name = printable (g_strdup (stage), FALSE);
  /* Wrapping is off while the line is written, so that a narrow terminal does not scroll. */
  fprintf (stderr, "\r\033[?7l[%-*s] %3.0f%% %s\033[K\033[?7h", BAR_WIDTH, bar, 100 * fraction, name);
}

void
clear_progress (void)
{
  if (progress_shown)
    fputs ("\r\033[K", stderr);
  progress_shown = FALSE;
}

Table *
table_new_fields (void)
{
  Table *table = g_new (Table, 1);
  *table = (Table){ 2, FALSE, g_ptr_array_new_with_free_func (g_free) };
  return table;
}

Table *
table_new (const char *headings)
{
  Table *table = table_new_fields ();
  g_auto (GStrv) names = g_strsplit (headings, "|", -1);
  table->columns = (int) g_strv_length (names);
  table->headed = TRUE;
  for (char **name = names; *name; name++)
    table_text (table, *name);
  return table;
}

void
table_take (Table *table, char *text)
{
  g_ptr_array_add (table->cells, text ? printable (text, FALSE) : g_strdup ("-"));
}

void
table_text (Table *table, const char *text)
{
  table_take (table, g_strdup (text));
}

void
table_number (Table *table, double value, int decimals)
{
  table_take (table, isnan (value) ? NULL : number_text (value, decimals));
}

void
table_percent (Table *table, double fraction)
{
  g_autofree char *number = isnan (fraction) ? NULL : number_text (100 * fraction, 1);
  table_take (table, number ? g_strconcat (number, "%", NULL) : NULL);
}

void
table_time (Table *table, gint64 time)
{
  g_autoptr (GDateTime) local = time ? g_date_time_new_from_unix_local (time) : NULL;
  table_take (table, local ? g_date_time_format (local, "%F %R") : NULL);
}

void
table_yes_no (Table *table, gboolean yes)
{
  table_text (table, yes ? _ ("yes") : _ ("no"));
}

void
table_field (Table *table, const char *name, const char *value)
{
  if (!value)
    return;
  table_text (table, name);
  table_text (table, value);
}

static int
screen_width (const char *text)
{
  int width = 0;
  for (const char *c = text; *c; c = g_utf8_next_char (c)) {
    gunichar letter = g_utf8_get_char (c);
    width += g_unichar_iszerowidth (letter) ? 0 : g_unichar_iswide (letter) ? 2 : 1;
  }
  return width;
}

void
table_print (const Table *table)
{
  int n = (int) table->cells->len, columns = table->columns;
  if (n <= (table->headed ? columns : 0))
    return;
  char **cells = (char **) table->cells->pdata;
  g_autofree int *widths = g_new0 (int, columns);
  for (int i = 0; i < n; i++)
    widths[i % columns] = MAX (widths[i % columns], screen_width (cells[i]));

  clear_progress ();
  if (printed)
    putchar ('\n');
  for (int i = 0; i < n; i++)
    if (i % columns == columns - 1)
      printf ("%s\n", cells[i]);
    else
      printf ("%s%*s", cells[i], widths[i % columns] - screen_width (cells[i]) + 2, "");
  fflush (stdout);
  printed = TRUE;
}

void
table_free (Table *table)
{
  g_ptr_array_unref (table->cells);
  g_free (table);
}

char *
join_labels (int bits, const char *(*label) (int index), int n)
{
  GString *text = g_string_new (NULL);
  for (int i = 0; i < n; i++)
    if (bits & 1 << i)
      g_string_append_printf (text, "%s%s", text->len ? "; " : "", label (i));
  return g_string_free (text, text->len == 0);
}
