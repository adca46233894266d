#include "screen/settings.h"

#include "base/error.h"
#include "base/i18n.h"
#include "genome/genome.h"

#define MAX_NCV_SET (N_AUTOSOMES - N_COMMON)

static const char *const gc_words[] = { [GC_BIN] = "bin", [GC_LOESS] = "loess", [GC_NONE] = "none", NULL };
static const char *const switch_words[] = { "off", "on", NULL };

/* A setting is one of `words`, or else a whole number from `lowest` to `highest`. */
static const struct {
  const char *key;
  gsize offset;
  int lowest, highest;
  const char *const *words;
} fields[] = {
  { "gc", offsetof (Settings, johansson.gc), 0, N_GC_CORRECTIONS - 1, gc_words },
  { "chi2", offsetof (Settings, johansson.chi2), 0, 1, switch_words },
  { "peak", offsetof (Settings, johansson.peak), 0, 1, switch_words },
  { "split", offsetof (Settings, johansson.split), 0, 1, switch_words },
  { "ncv_max", offsetof (Settings, johansson.ncv_max), 1, MAX_NCV_SET },
  { "seed", offsetof (Settings, seed), 0, G_MAXINT },
};

#define VALUE_OF(settings, field) G_STRUCT_MEMBER (int, settings, fields[field].offset)

Settings
settings_default (void)
{
  return (Settings){ .johansson = { .gc = GC_BIN, .chi2 = TRUE, .split = TRUE, .ncv_max = MAX_NCV_SET },
                     .seed = 1 };
}

static gboolean
set_word (int *value, const char *key, const char *const *words, const char *text, GError **error)
{
  for (int i = 0; words[i]; i++) {
    if (g_ascii_strcasecmp (words[i], text) == 0) {
      *value = i;
      return TRUE;
    }
  }
  g_autofree char *choices = g_strjoinv (", ", (char **) words);
  return fail (error, CHORION_ERROR_USAGE, _ ("The setting %s cannot be “%s”. Use one of: %s."), key, text,
               choices);
}

static gboolean
set_field (Settings *settings, guint field, const char *text, GError **error)
{
  if (fields[field].words)
    return set_word (&VALUE_OF (settings, field), fields[field].key, fields[field].words, text, error);
  gint64 number;
  if (!g_ascii_string_to_signed (text, 10, fields[field].lowest, fields[field].highest, &number, NULL))
    return fail (error, CHORION_ERROR_USAGE,
                 _ ("The setting %s cannot be “%s”. Use a whole number from %d to %d."), fields[field].key,
                 text, fields[field].lowest, fields[field].highest);
  VALUE_OF (settings, field) = number;
  return TRUE;
}

gboolean
settings_set (Settings *settings, const char *assignment, GError **error)
{
  g_auto (GStrv) parts = g_strsplit (assignment, "=", 2);
  for (guint field = 0; g_strv_length (parts) == 2 && field < G_N_ELEMENTS (fields); field++)
    if (g_ascii_strcasecmp (g_strstrip (parts[0]), fields[field].key) == 0)
      return set_field (settings, field, g_strstrip (parts[1]), error);
  Settings defaults = settings_default ();
  g_autofree char *known = settings_to_string (&defaults);
  return fail (error, CHORION_ERROR_USAGE,
               _ ("“%s” is not a setting. The settings and their defaults are: %s."), assignment, known);
}

char *
settings_to_string (const Settings *settings)
{
  GString *text = g_string_new (NULL);
  for (guint field = 0; field < G_N_ELEMENTS (fields); field++) {
    g_string_append_printf (text, "%s%s=", field ? " " : "", fields[field].key);
    if (fields[field].words)
      g_string_append (text, fields[field].words[VALUE_OF (settings, field)]);
    else
      g_string_append_printf (text, "%d", VALUE_OF (settings, field));
  }
  return g_string_free (text, FALSE);
}

void
settings_describe (Record *record, Settings *settings)
{
  for (guint field = 0; field < G_N_ELEMENTS (fields); field++)
    record_int (record, fields[field].key, &VALUE_OF (settings, field), fields[field].lowest,
                fields[field].highest);
}
