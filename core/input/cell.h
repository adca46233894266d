/* Values as people type them into a cell or a form. Private to input/. */
#pragma once

#include <gio/gio.h>

#define MAX_TEXT_LENGTH 250 /* characters */

/* Composed Unicode with single spaces between words and no control characters, or NULL past MAX_TEXT_LENGTH.
 */
char *cell_tidy (const char *text, GError **error);

/* Only the letters and digits, in lower case: "Weight (kg)" gives "weightkg". */
char *cell_word (const char *text);

/* Whether the word of `text` is among `words`, which spaces separate. */
gboolean cell_is (const char *text, const char *words);

/* Empty, "NA", "-", "unknown" and the like. */
gboolean cell_is_missing (const char *text);

/* The groups of a pattern that matches all of `text`, from 1, with "" for those that took no part; else NULL.
 * Case and the width of digits do not matter. `pattern` is a literal, compiled once. */
GStrv cell_match (const char *text, const char *pattern);

/* A group that matches 12, 12.5, 12,5 and 1.25e1, and its value. */
#define CELL_NUMBER "([0-9]*[.,]?[0-9]+(?:e[-+]?[0-9]+)?)"
double cell_number (const char *group);

/* Text that reads back as the same number. */
char *cell_number_text (double number);

gboolean cell_date (const char *text, GDate *date, GError **error);
char *cell_date_text (const GDate *date);
