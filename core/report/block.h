/* The inside of a Document: a column of blocks, each of which stays whole on one page. document.c makes them
 * and document-pages.c puts them on pages. */
#pragma once

#include "report/document.h"

#include <pango/pangocairo.h>

#define MARGIN_SIDE 48
#define MARGIN_TOP 34 /* and bottom */

typedef struct {
  PangoLayout *layout;
  double x, y; /* within the block */
  guint32 colour;
  const char *tag; /* its structure type in the tagged PDF */
} Text;

typedef enum {
  BLOCK_TEXT,
  BLOCK_CALLOUT,
  BLOCK_TITLES, /* of a table */
  BLOCK_ROW,
  BLOCK_FIGURE,
  BLOCK_PAGE_BREAK,
} BlockKind;

typedef struct Block Block;
struct Block {
  BlockKind kind;
  Tone tone;
  GArray *texts;
  double space_above, height;
  gboolean keep_with_next;
  const Block *titles; /* a row's */

  double figure_height;
  DocumentDraw draw;
  gpointer data;
  GDestroyNotify destroy;
};

struct Document {
  PangoContext *context;
  char *title, *created;
  double paper_width, paper_height;
  double scale;
  double width, height; /* inside the margins, before scaling */
  Block *letterhead, *warning, *footer;
  GPtrArray *blocks;

  const Block *titles; /* of the table being made, and its columns' widths */
  GArray *columns;

  gunichar missing; /* a character that no font has, or 0 */
};

typedef struct {
  guint32 ink, tint;
} ToneColours;

extern const ToneColours tone_colours[N_TONES];

Block *block_new (BlockKind kind, double space_above);
void block_free (Block *block);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Block, block_free)

typedef struct {
  double x, y, width;
  TextStyle style;
  Tone tone;
  PangoAlignment alignment;
  const char *tag;
} Placement;

/* Adds wrapped text, growing the block to hold it, and returns the y of its foot. NULL adds nothing. */
double block_add_text (Document *document, Block *block, const char *text, Placement placement);

void block_draw (const Block *block, cairo_t *cr, double width, double y);
void block_draw_rule (cairo_t *cr, double width, double y);
