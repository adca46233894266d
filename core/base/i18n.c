#include "base/i18n.h"

#include "base/catalogues.h"

#include <math.h>

#define CATALOGUES "/catalogues/"

/* A compiled GNU message catalogue, in this machine's byte order ("The Format of GNU MO Files"). */
typedef struct {
  guint32 magic, revision, n_messages;
  guint32 originals, translations; /* the offsets of two tables of Message, sorted by the original */
} Catalogue;

typedef struct {
  guint32 length, offset;
} Message;

static const Catalogue english = { 0 };

/* NULL while the thread follows the user's locale. */
static _Thread_local const Catalogue *language;

static const Catalogue *
catalogue_find (const char *code)
{
  g_autofree char *path = g_strconcat (CATALOGUES, code, NULL);
  g_autoptr (GBytes) bytes = g_resource_lookup_data (catalogues_get_resource (), path, 0, NULL);
  /* The data of an uncompressed resource is part of the program, and outlives `bytes`. */
  return bytes ? g_bytes_get_data (bytes, NULL) : &english;
}

static const char *
catalogue_lookup (const Catalogue *catalogue, const char *key, const char *untranslated)
{
  const char *base = (const char *) catalogue;
  const Message *originals = (const Message *) (base + catalogue->originals);
  const Message *translations = (const Message *) (base + catalogue->translations);
  for (guint32 low = 0, high = catalogue->n_messages; low < high;) {
    guint32 middle = (low + high) / 2;
    int order = strcmp (key, base + originals[middle].offset);
    if (order == 0)
      return base + translations[middle].offset;
    if (order < 0)
      high = middle;
    else
      low = middle + 1;
  }
  return untranslated;
}

const char *
translate (const char *text)
{
  return language ? catalogue_lookup (language, text, text) : dgettext (GETTEXT_PACKAGE, text);
}

const char *
translate_in_context (const char *context_and_text, gsize text_offset)
{
  const char *translation = translate (context_and_text);
  return translation == context_and_text ? context_and_text + text_offset : translation;
}

/* Every language in po/LINGUAS has English's two forms; a test checks that. */
const char *
translate_plural (const char *one, const char *many, gulong n)
{
  if (!language)
    return dngettext (GETTEXT_PACKAGE, one, many, n);
  const char *forms = catalogue_lookup (language, one, NULL);
  if (!forms)
    return n == 1 ? one : many;
  return n == 1 ? forms : forms + strlen (forms) + 1;
}

/* A program in the build folder, build/app/chorion, has its translations in build/po. */
static char *
translations_folder (void)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *folder = g_path_get_dirname (program ? program : ".");
  g_autofree char *built = g_build_filename (folder, "..", "po", NULL);
  return g_strdup (g_file_test (built, G_FILE_TEST_IS_DIR) ? built : LOCALEDIR);
}

void
i18n_init (void)
{
  /* In the plain C locale gettext ignores LANGUAGE, and GLib prints question marks for names. */
  setlocale (LC_ALL, "");
  if (g_str_equal (setlocale (LC_MESSAGES, NULL), "C")) {
    /* GTK sets the locale again from the environment. One that is not installed still names a language. */
    g_setenv ("LANGUAGE", g_get_language_names ()[0], FALSE);
    g_setenv ("LC_ALL", "C.UTF-8", TRUE);
    setlocale (LC_ALL, "");
  }
  g_autofree char *folder = translations_folder ();
  bindtextdomain (GETTEXT_PACKAGE, folder);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}

const char *const *
language_codes (void)
{
  static GStrv codes;
  if (g_once_init_enter (&codes)) {
    g_auto (GStrv) translated =
        g_resource_enumerate_children (catalogues_get_resource (), CATALOGUES, 0, NULL);
    g_autoptr (GStrvBuilder) all = g_strv_builder_new ();
    g_strv_builder_add (all, "en");
    g_strv_builder_addv (all, (const char **) translated);
    g_once_init_leave (&codes, g_strv_builder_end (all));
  }
  return (const char *const *) codes;
}

const char *
language_name (const char *code)
{
  g_auto (LanguageScope) scope = language_use (code);
  /* Translators: the name of your own language, not your word for English. */
  return C_ ("this language", "English");
}

LanguageScope
language_use (const char *code)
{
  /* The thread's locale changes too, so that printf() does not follow the user's. */
  LanguageScope scope = { language, uselocale (newlocale (LC_ALL_MASK, "C", (locale_t) 0)) };
  language = catalogue_find (code);
  return scope;
}

void
language_restore (LanguageScope *scope)
{
  language = scope->outer_language;
  freelocale (uselocale (scope->outer_locale));
}

char *
number_text (double value, int decimals)
{
  char format[16], digits[G_ASCII_DTOSTR_BUF_SIZE];
  g_snprintf (format, sizeof format, "%%.%df", decimals);
  g_ascii_formatd (digits, sizeof digits, format, fabs (value));

  gboolean negative = value < 0 && digits[strspn (digits, "0.")] != '\0';
  GString *text = g_string_new (negative ? "−" : "");
  gsize whole = strcspn (digits, ".");
  for (gsize i = 0; i < whole; i++) {
    if (i > 0 && (whole - i) % 3 == 0)
      g_string_append (text, C_ ("thousands separator", ","));
    g_string_append_c (text, digits[i]);
  }
  if (digits[whole])
    g_string_append_printf (text, "%s%s", C_ ("decimal separator", "."), digits + whole + 1);
  return g_string_free (text, FALSE);
}
