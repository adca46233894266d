#include "report/fields.h"

#include "report/csv.h"

#include <math.h>

/* Written by hand, since a json-glib tree of a large export takes gigabytes. */
static void
json_string (GString *out, const char *text)
{
  g_autofree char *repaired = g_utf8_validate (text, -1, NULL) ? NULL : g_utf8_make_valid (text, -1);
  g_string_append_c (out, '"');
  for (const char *c = repaired ? repaired : text; *c; c++) {
    if (*c == '"' || *c == '\\')
      g_string_append_c (out, '\\');
    if ((guchar) *c < ' ')
      g_string_append_printf (out, "\\u%04x", *c);
    else
      g_string_append_c (out, *c);
  }
  g_string_append_c (out, '"');
}

/* Writes what comes before a value, and says whether the value is wanted. */
static gboolean
start_field (Fields *fields, const char *name)
{
  GString *out = fields->out;
  if (fields->mode == FIELDS_TITLES) {
    if (fields->group)
      g_string_append_printf (out, "%s%s_", g_ascii_isdigit (*fields->group) ? "chr" : "", fields->group);
    g_string_append_printf (out, "%s,", name);
  } else if (fields->mode == FIELDS_JSON && name) {
    g_string_append_c (out, '"');
    g_string_append (out, name);
    g_string_append_c (out, '"');
    g_string_append_c (out, ':');
  }
  return fields->mode != FIELDS_TITLES;
}

void
field_text (Fields *fields, const char *name, const char *text)
{
  if (!start_field (fields, name))
    return;
  if (fields->mode == FIELDS_ROW) {
    csv_text (fields->out, text);
  } else if (text) {
    json_string (fields->out, text);
    g_string_append_c (fields->out, ',');
  } else {
    g_string_append (fields->out, "null,");
  }
}

void
field_number (Fields *fields, const char *name, double value)
{
  if (!isfinite (value))
    field_text (fields, name, NULL);
  else if (start_field (fields, name))
    csv_number (fields->out, value);
}

void
field_bool (Fields *fields, const char *name, gboolean value)
{
  if (start_field (fields, name))
    g_string_append (fields->out, value ? "true," : "false,");
}

void
field_texts (Fields *fields, const char *name, const char *const *texts)
{
  if (fields->mode != FIELDS_JSON) {
    g_autofree char *joined = texts ? g_strjoinv (" ", (char **) texts) : NULL;
    field_text (fields, name, joined);
    return;
  }
  fields_open (fields, name, '[');
  for (; texts && *texts; texts++)
    field_text (fields, NULL, *texts);
  fields_close (fields, ']');
}

void
field_numbers (Fields *fields, const char *name, const double *values, int n)
{
  fields_open (fields, name, '[');
  for (int i = 0; i < n; i++) {
    g_autofree char *title = fields->mode == FIELDS_TITLES ? g_strdup_printf ("%s%d", name, i + 1) : NULL;
    field_number (fields, title, values[i]);
  }
  fields_close (fields, ']');
}

void
fields_open (Fields *fields, const char *name, char bracket)
{
  if (bracket == '{')
    fields->group = name;
  if (fields->mode != FIELDS_JSON)
    return;
  start_field (fields, name);
  g_string_append_c (fields->out, bracket);
}

void
fields_close (Fields *fields, char bracket)
{
  if (bracket == '}')
    fields->group = NULL;
  if (fields->mode != FIELDS_JSON)
    return;
  GString *out = fields->out;
  if (out->str[out->len - 1] == ',')
    g_string_truncate (out, out->len - 1);
  g_string_append_c (out, bracket);
  g_string_append_c (out, ',');
}
