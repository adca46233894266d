#include "report/block.h"
#include "report/logo.h"

#include <math.h>

#define LOGO_WIDTH 140
#define LOGO_HEIGHT 38
#define PADDING 6
#define PAGE_NUMBER_WIDTH 80
#define LINES_PER_BLOCK 8

static PangoContext *
make_context (const char *language)
{
  PangoContext *context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  cairo_font_options_t *options = cairo_font_options_create ();
  cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_hint_metrics (options, CAIRO_HINT_METRICS_OFF);
  pango_cairo_context_set_font_options (context, options);
  cairo_font_options_destroy (options);
  pango_cairo_context_set_resolution (context, 72);
  pango_context_set_round_glyph_positions (context, FALSE);
  pango_context_set_base_dir (context, PANGO_DIRECTION_LTR);
  pango_context_set_language (context, pango_language_from_string (language ? language : "en"));
  return context;
}

static void
draw_logo (cairo_t *cr, double width, double height, gpointer logo)
{
  double scale = height / cairo_image_surface_get_height (logo);
  cairo_scale (cr, scale, scale);
  cairo_set_source_surface (cr, logo, 0, 0);
  /* Not cairo_paint(): as a page's first mark, that makes Cairo 1.16 forget the open tags. */
  cairo_rectangle (cr, 0, 0, cairo_image_surface_get_width (logo), cairo_image_surface_get_height (logo));
  cairo_fill (cr);
}

/* The logo and the name on the left, and the address on the right. */
static Block *
make_letterhead (Document *document, const PageSetup *setup)
{
  cairo_surface_t *logo = setup->logo ? logo_load (setup->logo, NULL) : NULL;
  Block *block = block_new (logo ? BLOCK_FIGURE : BLOCK_TEXT, 0);
  double x = 0, address_x = 0.62 * document->width;
  if (logo) {
    double aspect = (double) cairo_image_surface_get_width (logo) / cairo_image_surface_get_height (logo);
    block->height = block->figure_height = fmin (LOGO_HEIGHT, LOGO_WIDTH / aspect);
    block->draw = draw_logo;
    block->data = logo;
    block->destroy = (GDestroyNotify) cairo_surface_destroy;
    x = block->height * aspect + 2 * PADDING;
  }
  block_add_text (document, block, setup->laboratory,
                  (Placement){ x, 0, address_x - x - PADDING, TEXT_LARGE });
  block_add_text (
      document, block, setup->address,
      (Placement){ address_x, 0, document->width - address_x, TEXT_SMALL, .alignment = PANGO_ALIGN_RIGHT });
  return block;
}

static Block *
make_warning (Document *document, const char *warning)
{
  Block *block = block_new (BLOCK_TEXT, 0);
  block->tone = TONE_CAUTION;
  block_add_text (document, block, warning,
                  (Placement){ PADDING, 3, document->width - 2 * PADDING, TEXT_STRONG, TONE_CAUTION,
                               PANGO_ALIGN_CENTER });
  block->height += warning ? 3 : 0;
  return block;
}

static Block *
add_block (Document *document, BlockKind kind, double space_above)
{
  Block *block = block_new (kind, space_above);
  g_ptr_array_add (document->blocks, block);
  return block;
}

Document *
document_new (const PageSetup *setup, const DocumentInfo *info)
{
  static const double papers[N_PAPERS][2] = {
    [PAPER_A4] = { 595.28, 841.89 }, [PAPER_LETTER] = { 612, 792 }
  };
  g_autoptr (GDateTime) utc = g_date_time_to_utc (info->created);
  Document *document = g_new (Document, 1);
  *document = (Document){
    .context = make_context (setup->language),
    .title = g_strdup (info->title),
    .created = g_date_time_format (utc, "%FT%TZ"),
    .paper_width = papers[setup->paper][0],
    .paper_height = papers[setup->paper][1],
    .scale = 1 - info->shrink,
    .blocks = g_ptr_array_new_with_free_func ((GDestroyNotify) block_free),
    .columns = g_array_new (FALSE, FALSE, sizeof (double)),
  };
  document->width = (document->paper_width - 2 * MARGIN_SIDE) / document->scale;
  document->height = (document->paper_height - 2 * MARGIN_TOP) / document->scale;

  document->letterhead = make_letterhead (document, setup);
  document->warning = make_warning (document, info->warning);
  document->footer = block_new (BLOCK_TEXT, 0);
  block_add_text (document, document->footer, info->identity,
                  (Placement){ 0, 0, document->width - PAGE_NUMBER_WIDTH, TEXT_SMALL });
  block_add_text (document, add_block (document, BLOCK_TEXT, 0), info->title,
                  (Placement){ 0, 0, document->width, TEXT_TITLE, .tag = "H1" });
  return document;
}

void
document_free (Document *document)
{
  if (!document)
    return;
  g_ptr_array_unref (document->blocks);
  g_array_unref (document->columns);
  block_free (document->letterhead);
  block_free (document->warning);
  block_free (document->footer);
  g_object_unref (document->context);
  g_free (document->title);
  g_free (document->created);
  g_free (document);
}

void
document_heading (Document *document, const char *text)
{
  Block *block = add_block (document, BLOCK_TEXT, 10);
  block->keep_with_next = TRUE;
  block_add_text (document, block, text, (Placement){ 0, 0, document->width, TEXT_HEADING, .tag = "H2" });
}

/* A long paragraph becomes several blocks, so that it can go over a page. */
void
document_paragraph (Document *document, TextStyle style, const char *text)
{
  if (!text || !*text)
    return;
  Placement placement = { 0, 0, document->width, style };
  g_autoptr (Block) whole = block_new (BLOCK_TEXT, 4);
  block_add_text (document, whole, text, placement);
  PangoLayout *layout = g_array_index (whole->texts, Text, 0).layout;
  if (pango_layout_get_line_count (layout) <= LINES_PER_BLOCK) {
    g_ptr_array_add (document->blocks, g_steal_pointer (&whole));
    return;
  }

  for (GSList *lines = pango_layout_get_lines_readonly (layout); lines;) {
    const PangoLayoutLine *first = lines->data, *last = first;
    for (int i = 0; lines && i < LINES_PER_BLOCK; i++, lines = lines->next)
      last = lines->data;
    g_autofree char *part = g_strndup (pango_layout_get_text (layout) + first->start_index,
                                       last->start_index + last->length - first->start_index);
    block_add_text (document, add_block (document, BLOCK_TEXT, first->start_index ? 0 : whole->space_above),
                    part, placement);
  }
}

void
document_bullet (Document *document, const char *text)
{
  Block *block = add_block (document, BLOCK_TEXT, 2);
  block_add_text (document, block, "•", (Placement){ 2, 0, 10, TEXT_BODY, .tag = "Lbl" });
  block_add_text (document, block, text, (Placement){ 12, 0, document->width - 12, TEXT_BODY });
}

void
document_callout (Document *document, Tone tone, const char *headline, const char *text)
{
  Block *block = add_block (document, BLOCK_CALLOUT, 10);
  block->tone = tone;
  double x = 2.5 * PADDING, width = document->width - 2 * x;
  double y = block_add_text (document, block, headline,
                             (Placement){ x, PADDING + 1, width, TEXT_LARGE, tone, .tag = "H2" });
  block_add_text (document, block, text, (Placement){ x, y, width, TEXT_BODY });
  block->height += PADDING + 2;
}

void
document_facts (Document *document, const Cell *facts, int n, int columns)
{
  double step = document->width / columns;
  Block *block = NULL;
  for (int i = 0; i < n; i++) {
    if (i % columns == 0) {
      block = add_block (document, BLOCK_TEXT, i ? 4 : 7);
      block->keep_with_next = i + columns < n;
    }
    /* A fact also takes the room of the empty ones after it. */
    int span = 1;
    while (i + span < n && (i + span) % columns && !facts[i + span].text && !facts[i + span].note)
      span++;
    double x = i % columns * step, width = span * step - PADDING;
    double y = block_add_text (document, block, facts[i].note, (Placement){ x, 0, width, TEXT_SMALL });
    block_add_text (document, block, facts[i].text,
                    (Placement){ x, fmax (0, y - 1), width, facts[i].style, facts[i].tone });
  }
}

static Block *
add_row (Document *document, BlockKind kind, const Cell *cells)
{
  Block *block = add_block (document, kind, kind == BLOCK_TITLES ? 8 : 0);
  double x = 0;
  for (guint i = 0; i < document->columns->len; i++) {
    double width = g_array_index (document->columns, double, i);
    Placement placement = { x + PADDING,           3,
                            width - 1.5 * PADDING, cells[i].style,
                            cells[i].tone,         .tag = kind == BLOCK_TITLES ? "TH" : "TD" };
    /* An empty cell keeps its place for a screen reader. */
    placement.y =
        block_add_text (document, block, cells[i].text && *cells[i].text ? cells[i].text : " ", placement) -
        1.5;
    placement.style = TEXT_SMALL;
    placement.tone = TONE_PLAIN;
    block_add_text (document, block, cells[i].note, placement);
    x += width;
  }
  block->height += 3.5;
  return block;
}

void
document_table (Document *document, const char *const *titles, const double *widths, int n_columns)
{
  double total = 0;
  for (int i = 0; i < n_columns; i++)
    total += widths[i];
  g_array_set_size (document->columns, n_columns);
  g_autofree Cell *cells = g_new (Cell, n_columns);
  for (int i = 0; i < n_columns; i++) {
    g_array_index (document->columns, double, i) = widths[i] / total * document->width;
    cells[i] = (Cell){ titles[i], .style = TEXT_LABEL };
  }
  Block *block = add_row (document, BLOCK_TITLES, cells);
  block->keep_with_next = TRUE;
  document->titles = block;
}

void
document_row (Document *document, const Cell *cells)
{
  add_row (document, BLOCK_ROW, cells)->titles = document->titles;
}

void
document_figure (Document *document, double height, const char *alternative, DocumentDraw draw, gpointer data,
                 GDestroyNotify destroy)
{
  Block *block = add_block (document, BLOCK_FIGURE, 8);
  block->height = block->figure_height = height;
  block->draw = draw;
  block->data = data;
  block->destroy = destroy;
  block_add_text (document, block, alternative,
                  (Placement){ 0, height + 2, document->width, TEXT_SMALL, .tag = "Caption" });
}

void
document_page_break (Document *document)
{
  add_block (document, BLOCK_PAGE_BREAK, 0);
}
