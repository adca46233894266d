#include "report/block.h"

#define INK 0x1c1f24
#define SOFT_INK 0x4f5661
#define RULE 0xc9ced6

/* Each ink has a contrast of at least 5 to 1 on its tint. */
const ToneColours tone_colours[N_TONES] = {
  [TONE_PLAIN] = { 0x1d3f66, 0xeef2f7 },
  [TONE_GOOD] = { 0x17613a, 0xe9f5ed },
  [TONE_CAUTION] = { 0x7d4e00, 0xfdf3dd },
  [TONE_ALERT] = { 0xa11d26, 0xfcebec },
};

static const struct {
  const char *font;
  guint32 colour;
} styles[N_TEXT_STYLES] = {
  [TEXT_BODY] = { "Noto Sans,Sans 9.5", INK },
  [TEXT_STRONG] = { "Noto Sans,Sans Bold 9.5", INK },
  [TEXT_SMALL] = { "Noto Sans,Sans 8", SOFT_INK },
  [TEXT_LABEL] = { "Noto Sans,Sans Bold 8", SOFT_INK },
  [TEXT_LARGE] = { "Noto Sans,Sans Bold 13", INK },
  [TEXT_HEADING] = { "Noto Sans,Sans Bold 10.5", 0x1d3f66 },
  [TEXT_TITLE] = { "Noto Sans,Sans Bold 17", 0x1d3f66 },
};

static void
text_clear (gpointer text)
{
  g_object_unref (((Text *) text)->layout);
}

Block *
block_new (BlockKind kind, double space_above)
{
  Block *block = g_new (Block, 1);
  *block = (Block){ kind, .texts = g_array_new (FALSE, FALSE, sizeof (Text)), .space_above = space_above };
  g_array_set_clear_func (block->texts, text_clear);
  return block;
}

void
block_free (Block *block)
{
  if (block->destroy)
    block->destroy (block->data);
  g_array_unref (block->texts);
  g_free (block);
}

static char *
printable (const char *text)
{
  char *valid = g_utf8_make_valid (text, -1);
  for (char *c = valid; *c; c++)
    if (g_ascii_iscntrl (*c) && *c != '\n')
      *c = ' ';
  return valid;
}

static gunichar
first_missing_character (PangoLayout *layout)
{
  for (GSList *line = pango_layout_get_lines_readonly (layout); line; line = line->next) {
    for (GSList *run = ((PangoLayoutLine *) line->data)->runs; run; run = run->next) {
      const PangoGlyphString *glyphs = ((PangoGlyphItem *) run->data)->glyphs;
      for (int i = 0; i < glyphs->num_glyphs; i++)
        if (glyphs->glyphs[i].glyph & PANGO_GLYPH_UNKNOWN_FLAG)
          return glyphs->glyphs[i].glyph & ~PANGO_GLYPH_UNKNOWN_FLAG;
    }
  }
  return 0;
}

static PangoLayout *
make_layout (Document *document, const char *text, const Placement *placement)
{
  PangoLayout *layout = pango_layout_new (document->context);
  g_autoptr (PangoFontDescription) font = pango_font_description_from_string (styles[placement->style].font);
  pango_layout_set_font_description (layout, font);

  /* A ligature, or a hyphen added to a long name, would change the text that a reader copies. */
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  pango_attr_list_insert (attributes, pango_attr_font_features_new ("liga=0"));
  pango_attr_list_insert (attributes, pango_attr_insert_hyphens_new (FALSE));
  pango_layout_set_attributes (layout, attributes);

  /* A right-to-left name stays under its label. */
  pango_layout_set_auto_dir (layout, FALSE);
  pango_layout_set_alignment (layout, placement->alignment);
  pango_layout_set_wrap (layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_width (layout, pango_units_from_double (placement->width));
  g_autofree char *shown = printable (text);
  pango_layout_set_text (layout, shown, -1);
  return layout;
}

double
block_add_text (Document *document, Block *block, const char *text, Placement placement)
{
  if (!text || !*text)
    return placement.y;
  Text placed = {
    .layout = make_layout (document, text, &placement),
    .x = placement.x,
    .y = placement.y,
    .colour =
        placement.tone == TONE_PLAIN ? styles[placement.style].colour : tone_colours[placement.tone].ink,
    .tag = placement.tag ? placement.tag : "P",
  };
  g_array_append_val (block->texts, placed);
  if (!document->missing)
    document->missing = first_missing_character (placed.layout);

  int height;
  pango_layout_get_size (placed.layout, NULL, &height);
  double foot = placement.y + pango_units_to_double (height);
  block->height = MAX (block->height, foot);
  return foot;
}

static void
set_colour (cairo_t *cr, guint32 colour)
{
  cairo_set_source_rgb (cr, (colour >> 16) / 255.0, (colour >> 8 & 255) / 255.0, (colour & 255) / 255.0);
}

static void
fill (cairo_t *cr, guint32 colour, double y, double width, double height)
{
  set_colour (cr, colour);
  cairo_rectangle (cr, 0, y, width, height);
  cairo_fill (cr);
}

void
block_draw_rule (cairo_t *cr, double width, double y)
{
  fill (cr, RULE, y - 0.5, width, 0.5);
}

static void
draw_figure (const Block *block, cairo_t *cr, double width, double y)
{
  cairo_tag_begin (cr, "Figure", NULL);
  cairo_save (cr);
  cairo_translate (cr, 0, y);
  block->draw (cr, width, block->figure_height, block->data);
  cairo_restore (cr);
  cairo_tag_end (cr, "Figure");
}

/* A table's cell is one element, though it may be two texts, one above the other. */
static void
draw_texts (const Block *block, cairo_t *cr, double y)
{
  const Text *first = (const Text *) block->texts->data;
  gboolean in_cells = block->kind == BLOCK_ROW;
  for (guint i = 0; i < block->texts->len; i++) {
    const Text *text = &first[i];
    if (!in_cells || i == 0 || text[-1].x != text->x)
      cairo_tag_begin (cr, text->tag, NULL);
    set_colour (cr, text->colour);
    cairo_move_to (cr, text->x, y + text->y);
    pango_cairo_show_layout (cr, text->layout);
    if (!in_cells || i + 1 == block->texts->len || text[1].x != text->x)
      cairo_tag_end (cr, text->tag);
  }
  cairo_new_path (cr);
}

void
block_draw (const Block *block, cairo_t *cr, double width, double y)
{
  gboolean in_table = block->kind == BLOCK_TITLES || block->kind == BLOCK_ROW;
  if (block->kind == BLOCK_CALLOUT || block->kind == BLOCK_TITLES || block->tone != TONE_PLAIN)
    fill (cr, tone_colours[block->tone].tint, y, width, block->height);
  if (block->kind == BLOCK_CALLOUT)
    fill (cr, tone_colours[block->tone].ink, y, 3.5, block->height);
  if (block->kind == BLOCK_FIGURE)
    draw_figure (block, cr, width, y);

  if (in_table) {
    block_draw_rule (cr, width, y + block->height);
    cairo_tag_begin (cr, "TR", NULL);
  }
  draw_texts (block, cr, y);
  if (in_table)
    cairo_tag_end (cr, "TR");
}
