#include "report/block.h"

#include "base/error.h"
#include "base/i18n.h"

#include <cairo-pdf.h>

#define GAP 7

typedef struct {
  const Block *block;
  int page;
  double y;
} Place;

static double
space_taken (const Block *block)
{
  return block->height > 0 ? block->height + GAP : 0;
}

static double
body_top (const Document *document)
{
  return space_taken (document->letterhead) + space_taken (document->warning) + GAP / 2.0;
}

static double
footer_top (const Document *document)
{
  return document->height - MAX (document->footer->height, 2 * GAP);
}

static double
body_foot (const Document *document)
{
  return footer_top (document) - 1.5 * GAP;
}

/* The room for a block and those that it stays with. */
static double
room_needed (const GPtrArray *blocks, guint first)
{
  double room = 0;
  for (guint i = first; i < blocks->len; i++) {
    const Block *block = blocks->pdata[i];
    room += block->space_above + block->height;
    if (!block->keep_with_next)
      break;
  }
  return room;
}

static GArray *
paginate (const Document *document)
{
  GArray *places = g_array_new (FALSE, FALSE, sizeof (Place));
  double top = body_top (document), y = top;
  int page = 0;
  for (guint i = 0; i < document->blocks->len; i++) {
    const Block *block = document->blocks->pdata[i];
    if (block->kind == BLOCK_PAGE_BREAK) {
      y = y > top ? G_MAXFLOAT : top;
      continue;
    }
    if (y > top && y + room_needed (document->blocks, i) > body_foot (document)) {
      page++;
      y = top;
      if (block->titles) {
        g_array_append_val (places, ((Place){ block->titles, page, y }));
        y += block->titles->height;
      }
    }
    y += y > top ? block->space_above : 0;
    g_array_append_val (places, ((Place){ block, page, y }));
    y += block->height;
  }
  return places;
}

static int
count_pages (const GArray *places)
{
  return g_array_index (places, Place, places->len - 1).page + 1;
}

int
document_count_pages (const Document *document)
{
  g_autoptr (GArray) places = paginate (document);
  return count_pages (places);
}

static void
draw_head (const Document *document, cairo_t *cr)
{
  double y = space_taken (document->letterhead);
  block_draw (document->letterhead, cr, document->width, 0);
  if (document->warning->height > 0)
    block_draw (document->warning, cr, document->width, y);
  else if (y > 0)
    block_draw_rule (cr, document->width, y - 1);
}

static void
draw_foot (Document *document, cairo_t *cr, int page, int n_pages)
{
  g_autofree char *text = g_strdup_printf (_ ("Page %d of %d"), page + 1, n_pages);
  g_autoptr (Block) number = block_new (BLOCK_TEXT, 0);
  block_add_text (document, number, text,
                  (Placement){ 0, 0, document->width, TEXT_SMALL, .alignment = PANGO_ALIGN_RIGHT });
  block_draw_rule (cr, document->width, footer_top (document) - GAP / 2.0);
  block_draw (document->footer, cr, document->width, footer_top (document));
  block_draw (number, cr, document->width, footer_top (document));
}

static void
draw_body (const Document *document, cairo_t *cr, const GArray *places, int page)
{
  gboolean in_table = FALSE;
  for (guint i = 0; i < places->len; i++) {
    const Place *place = &g_array_index (places, Place, i);
    if (place->page != page)
      continue;
    if (in_table && place->block->kind != BLOCK_ROW)
      cairo_tag_end (cr, "Table");
    if (place->block->kind == BLOCK_TITLES)
      cairo_tag_begin (cr, "Table", NULL);
    in_table = place->block->kind == BLOCK_TITLES || place->block->kind == BLOCK_ROW;
    block_draw (place->block, cr, document->width, place->y);
  }
  if (in_table)
    cairo_tag_end (cr, "Table");
}

static gboolean
check_printable (const Document *document, const GArray *places, GError **error)
{
  if (document->missing)
    return fail (error, CHORION_ERROR_INPUT,
                 _ ("No installed font has the character U+%04X, so the document would be unreadable. "
                    "Install a font for its script, such as Debian’s fonts-noto, or remove the character."),
                 document->missing);
  for (guint i = 0; i < places->len; i++) {
    const Place *place = &g_array_index (places, Place, i);
    if (place->y + place->block->height > body_foot (document) + 1)
      return fail (error, CHORION_ERROR_LIMIT,
                   _ ("A name, an address or a row of a table is too long for a page. Shorten it."));
  }
  return TRUE;
}

static cairo_status_t
append_bytes (void *file, const guchar *data, guint length)
{
  g_byte_array_append (file, data, length);
  return CAIRO_STATUS_SUCCESS;
}

GBytes *
document_render (Document *document, GError **error)
{
  g_autoptr (GArray) places = paginate (document);
  if (!check_printable (document, places, error))
    return NULL;

  g_autoptr (GByteArray) file = g_byte_array_new ();
  cairo_surface_t *surface =
      cairo_pdf_surface_create_for_stream (append_bytes, file, document->paper_width, document->paper_height);
  /* Version 1.4 has no cross-reference streams, so a signature's update matches it. */
  cairo_pdf_surface_restrict_to_version (surface, CAIRO_PDF_VERSION_1_4);
  cairo_pdf_surface_set_metadata (surface, CAIRO_PDF_METADATA_TITLE, document->title);
  cairo_pdf_surface_set_metadata (surface, CAIRO_PDF_METADATA_CREATOR, "Chorion " CHORION_VERSION);
  cairo_pdf_surface_set_metadata (surface, CAIRO_PDF_METADATA_CREATE_DATE, document->created);

  cairo_t *cr = cairo_create (surface);
  cairo_translate (cr, MARGIN_SIDE, MARGIN_TOP);
  cairo_scale (cr, document->scale, document->scale);
  cairo_tag_begin (cr, "Document", NULL);
  for (int page = 0, n_pages = count_pages (places); page < n_pages; page++) {
    if (page > 0)
      cairo_show_page (cr);
    draw_head (document, cr);
    draw_body (document, cr, places, page);
    draw_foot (document, cr, page, n_pages);
  }
  cairo_tag_end (cr, "Document");
  cairo_status_t status = cairo_status (cr);
  cairo_destroy (cr);
  cairo_surface_finish (surface);
  status = status ? status : cairo_surface_status (surface);
  cairo_surface_destroy (surface);

  if (status) {
    fail (error, CHORION_ERROR_INPUT, _ ("The PDF could not be made: %s"), cairo_status_to_string (status));
    return NULL;
  }
  return g_byte_array_free_to_bytes (g_steal_pointer (&file));
}
