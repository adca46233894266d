/* Translation. Include this, never <glib/gi18n.h>, for _(), N_(), C_() and ngettext().
 *
 * Text follows the user's locale, except on a thread that has called language_use(). A laboratory's reports
 * are in one language whoever signs them, so that language comes from catalogues compiled into the library
 * and needs no locale to be installed. */
#pragma once

#include "config.h"

#include <glib.h>
#include <libintl.h>
#include <locale.h>

#undef ngettext
#define _(text) translate (text)
#define N_(text) (text)
#define C_(context, text) translate_in_context (context "\004" text, sizeof (context))
#define ngettext(one, many, n) translate_plural (one, many, n)

const char *translate (const char *text) G_GNUC_FORMAT (1);
const char *translate_in_context (const char *context_and_text, gsize text_offset);
const char *translate_plural (const char *one, const char *many, gulong n) G_GNUC_FORMAT (1)
    G_GNUC_FORMAT (2);

/* Call first in main(): takes the user's locale and finds the translations, installed or in the build
 * folder. */
void i18n_init (void);

/* "en", then each translation's code, then NULL. */
const char *const *language_codes (void);

/* The language's name for itself: "Deutsch". */
const char *language_name (const char *code);

typedef struct {
  gconstpointer outer_language;
  locale_t outer_locale;
} LanguageScope G_GNUC_UNUSED;

/* Puts this thread into a language until the end of the block. NULL, or a code with no translation, is
 * English.
 *
 *   g_auto (LanguageScope) scope = language_use ("de");
 */
LanguageScope language_use (const char *code);
void language_restore (LanguageScope *scope);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LanguageScope, language_restore)

/* "12,345.6" or "12.345,6", as the current language writes it. Free it with g_free(). */
char *number_text (double value, int decimals);
