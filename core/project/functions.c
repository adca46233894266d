/* Functions that the queries add to SQL. */
#include "project/db-private.h"
#include "project/lists.h"
#include "stats/summary.h"

char *
search_fold (const char *text)
{
  if (g_str_is_ascii (text))
    return g_strdelimit (g_ascii_strdown (text, -1), "\t\n\f\r", ' ');
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_autofree char *lower = g_utf8_casefold (valid, -1);
  g_autofree char *apart = g_utf8_normalize (lower, -1, G_NORMALIZE_NFKD);
  GString *folded = g_string_new (NULL);
  for (const char *at = apart; *at; at = g_utf8_next_char (at)) {
    gunichar letter = g_utf8_get_char (at);
    if (g_unichar_isspace (letter))
      g_string_append_c (folded, ' ');
    else if (!g_unichar_ismark (letter))
      g_string_append_unichar (folded, letter);
  }
  return g_string_free (folded, FALSE);
}

static void
median_add (sqlite3_context *context, int n, sqlite3_value **arguments)
{
  GArray **values = sqlite3_aggregate_context (context, sizeof *values);
  double value = sqlite3_value_double (arguments[0]);
  if (sqlite3_value_type (arguments[0]) == SQLITE_NULL)
    return;
  if (!*values)
    *values = g_array_new (FALSE, FALSE, sizeof value);
  g_array_append_val (*values, value);
}

static void
median_finish (sqlite3_context *context)
{
  g_autoptr (GArray) values = *(GArray **) sqlite3_aggregate_context (context, sizeof values);
  if (values)
    sqlite3_result_double (context, stats_quantile_in_place ((double *) values->data, values->len, 0.5));
}

static void
fold (sqlite3_context *context, int n, sqlite3_value **arguments)
{
  const char *text = (const char *) sqlite3_value_text (arguments[0]);
  sqlite3_result_text (context, search_fold (text ? text : ""), -1, g_free);
}

void
db_add_functions (Db *db)
{
  sqlite3_create_function (db->sqlite, "median", 1, SQLITE_UTF8, NULL, NULL, median_add, median_finish);
  sqlite3_create_function (db->sqlite, "fold", 1, SQLITE_UTF8, NULL, fold, NULL, NULL);
}
