#include "input/cell.h"

#include "base/error.h"
#include "base/i18n.h"

#define MAX_GROUPS 4

char *
cell_tidy (const char *text, GError **error)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_autoptr (GString) tidy = g_string_new (NULL);
  gboolean gap = FALSE;
  for (const char *at = valid; *at; at = g_utf8_next_char (at)) {
    gunichar c = g_utf8_get_char (at);
    if (g_unichar_isspace (c) || g_unichar_iscntrl (c)) {
      gap = tidy->len > 0;
    } else if (c != 0xFEFF && c != 0x200B) { /* a byte-order mark and a zero-width space */
      g_string_append_unichar (g_string_append (tidy, gap ? " " : ""), c);
      gap = FALSE;
    }
  }
  if (g_utf8_strlen (tidy->str, -1) <= MAX_TEXT_LENGTH)
    return g_utf8_normalize (tidy->str, -1, G_NORMALIZE_NFC);
  fail (error, CHORION_ERROR_LIMIT, _ ("The text is longer than %d characters. Shorten it."),
        MAX_TEXT_LENGTH);
  return NULL;
}

char *
cell_word (const char *text)
{
  GString *word = g_string_new (NULL);
  for (; *text; text++)
    if (g_ascii_isalnum (*text))
      g_string_append_c (word, g_ascii_tolower (*text));
  return g_string_free (word, FALSE);
}

gboolean
cell_is (const char *text, const char *words)
{
  g_autofree char *word = cell_word (text);
  gsize length = strlen (word);
  for (const char *at = words; length > 0 && (at = strstr (at, word)); at++)
    if ((at == words || at[-1] == ' ') && (at[length] == ' ' || !at[length]))
      return TRUE;
  return FALSE;
}

gboolean
cell_is_missing (const char *text)
{
  static const char *const marks[] = { "",   "-",   "–",    "—",   ".",    "?",
                                       "NA", "N/A", "#N/A", "NaN", "null", "unknown" };
  for (gsize i = 0; i < G_N_ELEMENTS (marks); i++)
    if (g_ascii_strcasecmp (text, marks[i]) == 0)
      return TRUE;
  return FALSE;
}

static GRegex *
compiled (const char *pattern)
{
  static GMutex lock;
  static GHashTable *cache;
  g_mutex_lock (&lock);
  if (!cache)
    cache = g_hash_table_new (NULL, NULL);
  GRegex *regex = g_hash_table_lookup (cache, pattern);
  if (!regex) {
    g_autofree char *whole = g_strdup_printf ("^(?:%s)$", pattern);
    regex = g_regex_new (whole, G_REGEX_CASELESS, 0, NULL);
    g_hash_table_insert (cache, (gpointer) pattern, regex);
  }
  g_mutex_unlock (&lock);
  return regex;
}

GStrv
cell_match (const char *text, const char *pattern)
{
  g_autofree char *plain = g_utf8_normalize (text, -1, G_NORMALIZE_NFKC);
  g_autoptr (GMatchInfo) match = NULL;
  if (!plain || !g_regex_match (compiled (pattern), plain, 0, &match))
    return NULL;
  GStrv groups = g_new0 (char *, MAX_GROUPS + 2);
  for (int i = 0; i <= MAX_GROUPS; i++)
    groups[i] = i < g_match_info_get_match_count (match) ? g_match_info_fetch (match, i) : g_strdup ("");
  return groups;
}

double
cell_number (const char *group)
{
  g_autofree char *pointed = g_strdelimit (g_strdup (group), ",", '.');
  return g_ascii_strtod (pointed, NULL);
}

char *
cell_number_text (double number)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  g_ascii_formatd (text, sizeof text, "%.15g", number);
  return g_strdup (g_ascii_strtod (text, NULL) == number ? text : g_ascii_dtostr (text, sizeof text, number));
}

/* From a number or an English name; 0 for neither. */
static int
month_number (const char *text)
{
  static const char *const names[] = { "jan january", "feb february", "mar march",
                                       "apr april",   "may",          "jun june",
                                       "jul july",    "aug august",   "sep sept september",
                                       "oct october", "nov november", "dec december" };
  for (int month = 0; month < 12; month++)
    if (cell_is (text, names[month]))
      return month + 1;
  return g_ascii_isdigit (*text) ? (int) cell_number (text) : 0;
}

#define TIME_OF_DAY "(?:[ T][0-9]{1,2}:[0-9][-+:.0-9 APMZ]*)?"

gboolean
cell_date (const char *text, GDate *date, GError **error)
{
  static const struct {
    const char *pattern;
    int year, month, day;
    gboolean either_order;
  } forms[] = {
    { "([0-9]{4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})" TIME_OF_DAY, 1, 2, 3 },
    { "([0-9]{4})([0-9]{2})([0-9]{2})", 1, 2, 3 },
    { "([0-9]{1,2})\\. ?([0-9]{1,2})\\. ?([0-9]{4})" TIME_OF_DAY, 3, 2, 1 },
    { "([0-9]{1,2})[-/]([0-9]{1,2})[-/]([0-9]{4})" TIME_OF_DAY, 3, 2, 1, TRUE },
    { "([0-9]{1,2})(?:st|nd|rd|th)?[-/. ]*([a-z]+)[-/., ]*([0-9]{4})" TIME_OF_DAY, 3, 2, 1 },
    { "([a-z]+)[. ]+([0-9]{1,2})(?:st|nd|rd|th)?[, ]+([0-9]{4})" TIME_OF_DAY, 3, 1, 2 },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (forms); i++) {
    g_auto (GStrv) groups = cell_match (text, forms[i].pattern);
    if (!groups)
      continue;
    int year = (int) cell_number (groups[forms[i].year]), month = month_number (groups[forms[i].month]),
        day = (int) cell_number (groups[forms[i].day]);
    if (forms[i].either_order && day != month && MAX (day, month) <= 12)
      return fail (
          error, CHORION_ERROR_INPUT,
          _ ("“%s” is ambiguous: the day or the month could come first. Write the date as YYYY-MM-DD."),
          text);
    if (forms[i].either_order && month > 12) {
      int first = day;
      day = month;
      month = first;
    }
    if (year < 1900 || year > 2200 || !g_date_valid_dmy (day, month, year))
      break;
    g_date_clear (date, 1);
    g_date_set_dmy (date, day, month, year);
    return TRUE;
  }
  return fail (error, CHORION_ERROR_INPUT,
               _ ("“%s” is not a date with a four-digit year. Write it as YYYY-MM-DD."), text);
}

char *
cell_date_text (const GDate *date)
{
  return g_strdup_printf ("%04d-%02d-%02d", g_date_get_year (date), g_date_get_month (date),
                          g_date_get_day (date));
}
