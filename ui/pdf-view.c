#include "ui/pdf-view.h"

#include "base/i18n.h"
#include "ui/task.h"
#include "ui/widgets.h"

#include <poppler.h>

#define PAGE_WIDTH 794 /* A4 at 96 dots to the inch */

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PopplerDocument, g_object_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PopplerPage, g_object_unref)

struct _UiPdfView {
  AdwBin parent;
  GtkWidget *sheets;
};

G_DEFINE_FINAL_TYPE (UiPdfView, ui_pdf_view, ADW_TYPE_BIN)

typedef struct {
  GBytes *pdf;
  int width; /* in device pixels */
} Order;

typedef struct {
  GdkTexture *picture;
  char *text;
} Sheet;

static void
order_free (Order *order)
{
  g_bytes_unref (order->pdf);
  g_free (order);
}

static void
sheet_clear (Sheet *sheet)
{
  g_object_unref (sheet->picture);
  g_free (sheet->text);
}

static GdkTexture *
draw_page (PopplerPage *page, int width)
{
  double points_wide, points_high;
  poppler_page_get_size (page, &points_wide, &points_high);
  double scale = width / points_wide;
  int height = points_high * scale;
  cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, height);
  cairo_t *cr = cairo_create (image);
  cairo_set_source_rgb (cr, 1, 1, 1);
  cairo_paint (cr);
  cairo_scale (cr, scale, scale);
  poppler_page_render (page, cr);
  cairo_destroy (cr);
  cairo_surface_flush (image);
  gsize stride = cairo_image_surface_get_stride (image);
  g_autoptr (GBytes) pixels = g_bytes_new_with_free_func (
      cairo_image_surface_get_data (image), stride * height, (GDestroyNotify) cairo_surface_destroy, image);
  return gdk_memory_texture_new (width, height, GDK_MEMORY_DEFAULT, pixels, stride);
}

static gboolean
draw_pages (UiRequest *request, GError **error)
{
  const Order *order = request->data;
  g_autoptr (PopplerDocument) document =
      order->pdf ? poppler_document_new_from_bytes (order->pdf, NULL, error) : NULL;
  GArray *sheets = request->result = g_array_new (FALSE, FALSE, sizeof (Sheet));
  g_array_set_clear_func (sheets, (GDestroyNotify) sheet_clear);
  for (int i = 0; document && i < poppler_document_get_n_pages (document); i++) {
    g_autoptr (PopplerPage) page = poppler_document_get_page (document, i);
    Sheet sheet = { draw_page (page, order->width), poppler_page_get_text (page) };
    g_array_append_val (sheets, sheet);
  }
  return document || !order->pdf;
}

static void
show_pages (GtkWidget *owner, UiRequest *request)
{
  UiPdfView *self = UI_PDF_VIEW (owner);
  GArray *sheets = request->result;
  ui_clear (self->sheets);
  for (guint i = 0; i < sheets->len; i++) {
    const Sheet *sheet = &g_array_index (sheets, Sheet, i);

    GtkWidget *picture =
        g_object_new (GTK_TYPE_PICTURE, "paintable", sheet->picture, "alternative-text", sheet->text, NULL);
    gtk_widget_add_css_class (picture, "paper");
    gtk_box_append (GTK_BOX (self->sheets), ui_named (picture, _ ("Page of the document")));
  }
}

static void
ui_pdf_view_class_init (UiPdfViewClass *class)
{
}

static void
ui_pdf_view_init (UiPdfView *self)
{
  self->sheets = gtk_box_new (GTK_ORIENTATION_VERTICAL, 18);
  GtkWidget *page = ui_scrolled_page (self->sheets, PAGE_WIDTH + 36);
  /* A picture's least height is nothing. */
  gtk_scrollable_set_vscroll_policy (
      GTK_SCROLLABLE (gtk_scrolled_window_get_child (GTK_SCROLLED_WINDOW (page))), GTK_SCROLL_NATURAL);
  adw_bin_set_child (ADW_BIN (self), page);
}

GtkWidget *
ui_pdf_view_new (void)
{
  return g_object_new (UI_TYPE_PDF_VIEW, NULL);
}

void
ui_pdf_view_set (UiPdfView *view, GBytes *pdf)
{
  static const UiTask task = { .failure = N_ ("Could Not Show the Document"),
                               .work = draw_pages,
                               .done = show_pages,
                               .free_data = (GDestroyNotify) order_free,
                               .free_result = (GDestroyNotify) g_array_unref };
  Order order = { pdf ? g_bytes_ref (pdf) : NULL,
                  PAGE_WIDTH * gtk_widget_get_scale_factor (GTK_WIDGET (view)) };
  if (!pdf)
    ui_clear (view->sheets);
  ui_run (GTK_WIDGET (view), &task, g_memdup2 (&order, sizeof order));
}
