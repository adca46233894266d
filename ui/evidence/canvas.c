#include "ui/evidence/canvas.h"

#include "plot/view.h"
#include "ui/context.h"
#include "ui/widgets.h"

#include <math.h>

#define ZOOM_STEP 1.3
#define KEY_STEP 30 /* pixels */
#define DRAG_THRESHOLD 4
#define TIP_GAP 14
#define RING_RADIUS 8
#define USUAL_FONT_PIXELS 15 /* 11 points at 96 dpi, rounded up */

struct _UiCanvas {
  GtkWidget parent;
  GtkWidget *tip;
  Plot *plot;
  GdkTexture *picture; /* the plot as last drawn, so that hovering draws nothing again */
  double picture_enlargement;
  PlotHit hit;
  int cursor; /* the keyboard's place among the samples */
  double pointer_x, pointer_y, dragged_x, dragged_y, pinched;
  gboolean dragging;
};

G_DEFINE_FINAL_TYPE (UiCanvas, ui_canvas, GTK_TYPE_WIDGET)

static guint view_changed_signal, range_activated_signal;

double
ui_text_enlargement (GtkWidget *widget)
{
  const PangoFontDescription *font =
      pango_context_get_font_description (gtk_widget_get_pango_context (widget));
  return fmax (pango_units_to_double (pango_font_description_get_size (font)) / USUAL_FONT_PIXELS, 1);
}

/* Pixels to a unit of the plot. Every position that is kept here is in the plot's units. */
static double
enlargement (UiCanvas *self)
{
  return ui_text_enlargement (GTK_WIDGET (self));
}

static PlotCanvas
canvas_of (UiCanvas *self)
{
  gboolean dark = adw_style_manager_get_dark (adw_style_manager_get_default ());
  return (PlotCanvas){ gtk_widget_get_width (GTK_WIDGET (self)) / enlargement (self),
                       gtk_widget_get_height (GTK_WIDGET (self)) / enlargement (self),
                       dark ? PLOT_THEME_DARK : PLOT_THEME_LIGHT };
}

/* Takes over `hit`; an empty one hides the tooltip. */
static void
show_hit (UiCanvas *self, PlotHit hit)
{
  if (!hit.tooltip && !self->hit.tooltip)
    return;
  plot_hit_clear (&self->hit);
  self->hit = hit;
  gtk_label_set_text (GTK_LABEL (self->tip), hit.tooltip);
  gtk_widget_set_visible (self->tip, hit.tooltip != NULL);
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), hit.sample_id ? "pointer" : NULL);
  gtk_widget_queue_allocate (GTK_WIDGET (self));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
hide_hit (UiCanvas *self)
{
  show_hit (self, (PlotHit){ 0 });
}

void
ui_canvas_redraw (UiCanvas *self)
{
  self->cursor = -1;
  hide_hit (self);
  g_clear_object (&self->picture);
  gtk_widget_queue_draw (GTK_WIDGET (self));
  g_signal_emit (self, view_changed_signal, 0);
}

static void
describe (UiCanvas *self, const char *text)
{
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text, -1);
}

void
ui_canvas_take (UiCanvas *self, Plot *plot)
{
  hide_hit (self);
  plot_free (self->plot);
  self->plot = plot;
  g_autofree char *words = plot ? plot_text_alternative (plot) : NULL;
  ui_named (GTK_WIDGET (self), plot ? plot_title (plot) : "");
  describe (self, words ? words : "");
  gtk_widget_set_focusable (GTK_WIDGET (self), plot != NULL);
  gtk_widget_set_can_target (GTK_WIDGET (self), plot != NULL);
  ui_canvas_redraw (self);
}

Plot *
ui_canvas_get_plot (UiCanvas *self)
{
  return self->plot;
}

static void
zoom_about (UiCanvas *self, double factor, double x, double y)
{
  PlotCanvas canvas = canvas_of (self);
  if (self->plot)
    plot_zoom (self->plot, &canvas, factor, x, y);
  ui_canvas_redraw (self);
}

void
ui_canvas_zoom (UiCanvas *self, double factor)
{
  PlotCanvas canvas = canvas_of (self);
  zoom_about (self, factor, canvas.width / 2, canvas.height / 2);
}

void
ui_canvas_reset_view (UiCanvas *self)
{
  if (self->plot)
    plot_reset_view (self->plot);
  ui_canvas_redraw (self);
}

static void
drag_by (UiCanvas *self, double dx, double dy)
{
  PlotCanvas canvas = canvas_of (self);
  if (self->plot)
    plot_drag (self->plot, &canvas, dx, dy);
  ui_canvas_redraw (self);
}

static void
pointer_moved (UiCanvas *self, double x, double y)
{
  x /= enlargement (self);
  y /= enlargement (self);
  /* GTK repeats the last position after each layout, which must not undo the keyboard's choice. */
  if (x == self->pointer_x && y == self->pointer_y)
    return;
  self->pointer_x = x;
  self->pointer_y = y;
  PlotCanvas canvas = canvas_of (self);
  PlotHit hit = { 0 };
  if (self->plot && !self->dragging)
    plot_hit (self->plot, &canvas, x, y, &hit);
  show_hit (self, hit);
}

static gboolean
open_hit (UiCanvas *self, const PlotHit *hit)
{
  g_autofree char *sample_id = g_strdup (hit->sample_id);
  if (sample_id && hit->in_reference)
    gtk_widget_activate_action (GTK_WIDGET (self), "reference.show-member", "s", sample_id);
  else if (sample_id)
    ui_open_sample (GTK_WIDGET (self), sample_id);
  return sample_id != NULL;
}

static void
drag_began (UiCanvas *self)
{
  self->dragged_x = self->dragged_y = 0;
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

static void
dragged (UiCanvas *self, double dx, double dy)
{
  self->dragging |= hypot (dx, dy) > DRAG_THRESHOLD;
  if (!self->dragging)
    return;
  drag_by (self, (dx - self->dragged_x) / enlargement (self), (dy - self->dragged_y) / enlargement (self));
  self->dragged_x = dx;
  self->dragged_y = dy;
}

/* A drag that went nowhere is a click. */
static void
drag_ended (UiCanvas *self, double dx, double dy, GtkGestureDrag *gesture)
{
  double x, y;
  gboolean clicked = !self->dragging && self->plot && gtk_gesture_drag_get_start_point (gesture, &x, &y);
  self->dragging = FALSE;
  if (!clicked)
    return;

  PlotCanvas canvas = canvas_of (self);
  x /= enlargement (self);
  y /= enlargement (self);
  g_auto (PlotHit) hit = { 0 };
  int range = plot_range_at (self->plot, &canvas, x, y);
  plot_hit (self->plot, &canvas, x, y, &hit);
  if (!open_hit (self, &hit) && range >= 0)
    g_signal_emit (self, range_activated_signal, 0, range);
}

/* The wheel alone scrolls the page. */
static gboolean
scrolled (UiCanvas *self, double dx, double dy, GtkEventController *controller)
{
  if (!(gtk_event_controller_get_current_event_state (controller) & GDK_CONTROL_MASK))
    return GDK_EVENT_PROPAGATE;
  gboolean in_pixels = gtk_event_controller_scroll_get_unit (GTK_EVENT_CONTROLLER_SCROLL (controller)) ==
                       GDK_SCROLL_UNIT_SURFACE;
  zoom_about (self, pow (ZOOM_STEP, in_pixels ? -dy / 20 : -dy), self->pointer_x, self->pointer_y);
  return GDK_EVENT_STOP;
}

static void
pinch_began (UiCanvas *self)
{
  self->pinched = 1;
}

static void
pinched (UiCanvas *self, double scale, GtkGesture *gesture)
{
  double x, y;
  if (gtk_gesture_get_bounding_box_center (gesture, &x, &y))
    zoom_about (self, scale / self->pinched, x / enlargement (self), y / enlargement (self));
  self->pinched = scale;
}

static void
step_to_sample (UiCanvas *self, int step)
{
  PlotCanvas canvas = canvas_of (self);
  PlotHit hit = { 0 };
  if (!plot_next_sample (self->plot, &canvas, step, &self->cursor, &hit))
    return;
  describe (self, hit.tooltip);
  show_hit (self, hit);
}

static gboolean
key_pressed (UiCanvas *self, guint key, guint code, GdkModifierType modifiers)
{
  if (!self->plot || modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK))
    return GDK_EVENT_PROPAGATE;

  int across = (key == GDK_KEY_Left) - (key == GDK_KEY_Right),
      down = (key == GDK_KEY_Up) - (key == GDK_KEY_Down);
  if (across || down)
    drag_by (self, KEY_STEP * across, KEY_STEP * down);
  else if (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_KP_Add)
    ui_canvas_zoom (self, ZOOM_STEP);
  else if (key == GDK_KEY_minus || key == GDK_KEY_KP_Subtract)
    ui_canvas_zoom (self, 1 / ZOOM_STEP);
  else if (key == GDK_KEY_0 || key == GDK_KEY_KP_0)
    ui_canvas_reset_view (self);
  else if (key == GDK_KEY_space)
    step_to_sample (self, modifiers & GDK_SHIFT_MASK ? -1 : 1);
  else
    return (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter) && open_hit (self, &self->hit);
  return GDK_EVENT_STOP;
}

static GdkTexture *
render (UiCanvas *self, int scale)
{
  PlotCanvas canvas = canvas_of (self);
  int width = gtk_widget_get_width (GTK_WIDGET (self)) * scale,
      height = gtk_widget_get_height (GTK_WIDGET (self)) * scale;
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, height);
  cairo_surface_set_device_scale (surface, scale * enlargement (self), scale * enlargement (self));
  cairo_t *cr = cairo_create (surface);
  plot_draw (self->plot, cr, canvas.width, canvas.height, canvas.theme);
  cairo_destroy (cr);
  cairo_surface_flush (surface);

  int stride = cairo_image_surface_get_stride (surface);
  g_autoptr (GBytes) pixels =
      g_bytes_new_with_free_func (cairo_image_surface_get_data (surface), (gsize) stride * height,
                                  (GDestroyNotify) cairo_surface_destroy, surface);
  return gdk_memory_texture_new (width, height, GDK_MEMORY_DEFAULT, pixels, stride);
}

static void
snapshot_ring (UiCanvas *self, GtkSnapshot *snapshot)
{
  GdkRGBA ink;
  gtk_style_context_get_color (gtk_widget_get_style_context (GTK_WIDGET (self)), &ink);
  GskRoundedRect ring;
  gsk_rounded_rect_init_from_rect (&ring,
                                   &GRAPHENE_RECT_INIT (self->hit.x * enlargement (self) - RING_RADIUS,
                                                        self->hit.y * enlargement (self) - RING_RADIUS,
                                                        2 * RING_RADIUS, 2 * RING_RADIUS),
                                   RING_RADIUS);
  gtk_snapshot_append_border (snapshot, &ring, (float[]){ 2, 2, 2, 2 }, (GdkRGBA[]){ ink, ink, ink, ink });
}

static void
snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  UiCanvas *self = UI_CANVAS (widget);
  int width = gtk_widget_get_width (widget), height = gtk_widget_get_height (widget);
  int scale = gtk_widget_get_scale_factor (widget);
  if (!self->plot || width <= 0 || height <= 0)
    return;

  if (!self->picture || self->picture_enlargement != enlargement (self) ||
      gdk_texture_get_width (self->picture) != width * scale ||
      gdk_texture_get_height (self->picture) != height * scale) {
    g_clear_object (&self->picture);
    self->picture = render (self, scale);
    self->picture_enlargement = enlargement (self);
  }
  gtk_snapshot_append_texture (snapshot, self->picture, &GRAPHENE_RECT_INIT (0, 0, width, height));
  if (self->hit.tooltip && self->hit.is_point)
    snapshot_ring (self, snapshot);
  gtk_widget_snapshot_child (widget, self->tip, snapshot);
}

/* The tooltip goes below and to the right of its mark, or to the other side where there is no room. */
static void
size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  UiCanvas *self = UI_CANVAS (widget);
  if (!gtk_widget_get_visible (self->tip))
    return;
  GtkAllocation tip = { (int) (self->hit.x * enlargement (self)) + TIP_GAP,
                        (int) (self->hit.y * enlargement (self)) + TIP_GAP };
  gtk_widget_measure (self->tip, GTK_ORIENTATION_HORIZONTAL, -1, NULL, &tip.width, NULL, NULL);
  gtk_widget_measure (self->tip, GTK_ORIENTATION_VERTICAL, tip.width, NULL, &tip.height, NULL, NULL);
  if (tip.x + tip.width > width)
    tip.x = MAX (tip.x - tip.width - 2 * TIP_GAP, 0);
  if (tip.y + tip.height > height)
    tip.y = MAX (tip.y - tip.height - 2 * TIP_GAP, 0);
  gtk_widget_size_allocate (self->tip, &tip, -1);
}

static void
dispose (GObject *object)
{
  UiCanvas *self = UI_CANVAS (object);
  plot_hit_clear (&self->hit);
  gtk_widget_dispose_template (GTK_WIDGET (self), UI_TYPE_CANVAS);
  g_clear_object (&self->picture);
  g_clear_pointer (&self->plot, plot_free);
  G_OBJECT_CLASS (ui_canvas_parent_class)->dispose (object);
}

static void
ui_canvas_class_init (UiCanvasClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->dispose = dispose;
  widget_class->snapshot = snapshot;
  widget_class->size_allocate = size_allocate;
  view_changed_signal =
      g_signal_new ("view-changed", UI_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  range_activated_signal = g_signal_new ("range-activated", UI_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                         NULL, G_TYPE_NONE, 1, G_TYPE_INT);

  gtk_widget_class_set_css_name (widget_class, "plot");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("evidence/canvas.ui"));
  gtk_widget_class_bind_template_child (widget_class, UiCanvas, tip);
  gtk_widget_class_bind_template_callback (widget_class, pointer_moved);
  gtk_widget_class_bind_template_callback (widget_class, hide_hit);
  gtk_widget_class_bind_template_callback (widget_class, drag_began);
  gtk_widget_class_bind_template_callback (widget_class, dragged);
  gtk_widget_class_bind_template_callback (widget_class, drag_ended);
  gtk_widget_class_bind_template_callback (widget_class, scrolled);
  gtk_widget_class_bind_template_callback (widget_class, pinch_began);
  gtk_widget_class_bind_template_callback (widget_class, pinched);
  gtk_widget_class_bind_template_callback (widget_class, key_pressed);

  g_autoptr (GtkCssProvider) style = gtk_css_provider_new ();
  gtk_css_provider_load_from_resource (style, UI_RESOURCE ("evidence/style.css"));
  gtk_style_context_add_provider_for_display (gdk_display_get_default (), GTK_STYLE_PROVIDER (style),
                                              GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

static void
ui_canvas_init (UiCanvas *self)
{
  self->cursor = -1;
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark", G_CALLBACK (ui_canvas_redraw),
                           self, G_CONNECT_SWAPPED);
}

GtkWidget *
ui_canvas_new (int height)
{
  return g_object_new (UI_TYPE_CANVAS, "height-request", height, NULL);
}
