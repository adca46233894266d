/* What all of a laboratory's documents share. Everything is borrowed. */
#pragma once

#include <gio/gio.h>

typedef enum {
  PAPER_A4,
  PAPER_LETTER,
  N_PAPERS
} Paper;

typedef struct {
  const char *laboratory; /* its name; may be NULL, as may the next three */
  const char *address;    /* several lines */
  GBytes *logo;           /* one that logo_check() accepts */
  const char *language;   /* one of language_codes() in base/i18n.h; NULL is English */
  Paper paper;
} PageSetup;

/* Accepts a PNG image of up to 2 MB and 4,000 pixels a side. */
gboolean logo_check (GBytes *logo, GError **error);
