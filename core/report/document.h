/* Page layout: a tagged PDF of text, tables and figures that flow from page to page under a letterhead, with
 * "page x of y". All text is plain, never markup, and is copied. Lengths are in points. The caller chooses
 * the language, with language_use(), before it makes its texts. */
#pragma once

#include "report/page-setup.h"

#include <cairo.h>

typedef struct Document Document;

typedef struct {
  const char *title;
  const char *identity; /* at the foot of every page: whom or what it is about */
  const char *warning;  /* at the head of every page; may be NULL */
  GDateTime *created;
  double shrink; /* sets everything smaller by this share: 0.1 is nine tenths of the size */
} DocumentInfo;

typedef enum {
  TONE_PLAIN,
  TONE_GOOD,
  TONE_CAUTION,
  TONE_ALERT,
  N_TONES
} Tone;

typedef enum {
  TEXT_BODY,
  TEXT_STRONG,
  TEXT_SMALL,
  TEXT_LABEL,
  TEXT_LARGE,
  TEXT_HEADING,
  TEXT_TITLE,
  N_TEXT_STYLES
} TextStyle;

typedef struct {
  const char *text; /* NULL for an empty cell */
  const char *note; /* smaller, beneath it; may be NULL */
  TextStyle style;
  Tone tone;
} Cell;

/* Draws with its origin at the figure's top left. */
typedef void (*DocumentDraw) (cairo_t *cr, double width, double height, gpointer data);

Document *document_new (const PageSetup *setup, const DocumentInfo *info);
void document_free (Document *document);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Document, document_free)

/* A heading stays with what follows it. */
void document_heading (Document *document, const char *text);
void document_paragraph (Document *document, TextStyle style, const char *text);
void document_bullet (Document *document, const char *text);

/* A tinted box with a headline. `text` may be NULL. */
void document_callout (Document *document, Tone tone, const char *headline, const char *text);

/* Values under small labels, `columns` across. A cell's note is its label. */
void document_facts (Document *document, const Cell *facts, int n, int columns);

/* Starts a table, whose columns share the page's width in proportion to `widths`. The titles are repeated on
 * each page. Each row has `n_columns` cells. */
void document_table (Document *document, const char *const *titles, const double *widths, int n_columns);
void document_row (Document *document, const Cell *cells);

/* A figure as wide as the text. `alternative` says in words what it shows, and is printed as its caption.
 * `destroy` may be NULL. */
void document_figure (Document *document, double height, const char *alternative, DocumentDraw draw,
                      gpointer data, GDestroyNotify destroy);

void document_page_break (Document *document);

int document_count_pages (const Document *document);

/* Fails if no installed font has one of the characters, or if a row is taller than a page. */
GBytes *document_render (Document *document, GError **error);
