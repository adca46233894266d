#include "ui/evidence/figure.h"

#include "base/i18n.h"
#include "plot/view.h"
#include "ui/choose.h"
#include "ui/notice.h"
#include "ui/widgets.h"
#include "workflow/exports.h"

#define BUTTON_ZOOM 1.6

struct _UiFigure {
  GtkBox parent;
  GtkLabel *title, *why_none;
  GtkWidget *hint, *tools, *buttons, *reset;
  UiCanvas *canvas;
};

static GtkBuildableIface *parent_buildable;
static guint range_activated_signal;

static void
add_child (GtkBuildable *buildable, GtkBuilder *builder, GObject *child, const char *type)
{
  if (g_strcmp0 (type, "tool") == 0)
    gtk_box_append (GTK_BOX (((UiFigure *) buildable)->tools), GTK_WIDGET (child));
  else
    parent_buildable->add_child (buildable, builder, child, type);
}

static void
buildable_init (GtkBuildableIface *iface)
{
  parent_buildable = g_type_interface_peek_parent (iface);
  iface->add_child = add_child;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (UiFigure, ui_figure, GTK_TYPE_BOX,
                               G_IMPLEMENT_INTERFACE (GTK_TYPE_BUILDABLE, buildable_init))

typedef struct {
  Plot *plot;
  double width, height;
  char *heading;
} Export;

static void
export_free (gpointer data)
{
  Export *export = data;
  plot_free (export->plot);
  g_free (export->heading);
  g_free (export);
}

static gboolean
write_figure (UiRequest *request, GError **error)
{
  const Export *export = request->data;
  if (!export_note_figure (request->session, request->sample_id, plot_title (export->plot), error) ||
      !plot_export (export->plot, export->heading, request->paths[0], export->width, export->height, error))
    return FALSE;
  g_autofree char *name = g_filename_display_basename (request->paths[0]);
  request->message = g_strdup_printf (_ ("Saved “%s”"), name);
  return TRUE;
}

/* Away from the window a figure must say whose it is. */
static char *
full_title (GtkWidget *widget, const Plot *plot)
{
  const char *owner = ui_sample_id (widget) ? ui_sample_id (widget) : ui_run_name (widget);
  return owner && *owner ? g_strdup_printf ("%s – %s", owner, plot_title (plot))
                         : g_strdup (plot_title (plot));
}

static void
export_figure (GtkWidget *widget, const char *action, GVariant *target)
{
  static const UiTask task = { .changes = TRUE,
                               .failure = N_ ("Could Not Export the Figure"),
                               .work = write_figure,
                               .free_data = export_free };
  UiCanvas *canvas = UI_FIGURE (widget)->canvas;
  Plot *plot = ui_canvas_get_plot (canvas);
  if (!plot)
    return;

  g_autofree char *title = full_title (widget, plot);
  Export *export = g_new0 (Export, 1);
  *export = (Export){ plot_ref (plot), gtk_widget_get_width (GTK_WIDGET (canvas)),
                      gtk_widget_get_height (GTK_WIDGET (canvas)) };
  export->heading =
      ui_state (widget)->simulated ? g_strdup_printf (_ ("Simulated: %s"), title) : g_strdup (title);
  const char *suffix = g_variant_get_string (target, NULL);
  g_autofree char *kind = g_ascii_strup (suffix, -1);
  g_autofree char *name = g_strdelimit (g_strconcat (title, ".", suffix, NULL), "/\\:", '-');
  ui_choose (widget, &(UiChooser){ UI_CHOOSE_SAVE, _ ("Export Figure"), name, kind, suffix }, &task, export);
}

static void
show_words (GtkWidget *widget, const char *action, GVariant *target)
{
  const Plot *plot = ui_canvas_get_plot (UI_FIGURE (widget)->canvas);
  if (!plot)
    return;
  g_autofree char *words = plot_text_alternative (plot);
  GtkWidget *dialog = adw_message_dialog_new (NULL, _ ("The Figure in Words"), words);
  adw_message_dialog_add_response (ADW_MESSAGE_DIALOG (dialog), "close", _ ("_Close"));
  ui_present_dialog (widget, GTK_WINDOW (dialog));
}

static void
zoom (GtkWidget *widget, const char *action, GVariant *target)
{
  UiCanvas *canvas = UI_FIGURE (widget)->canvas;
  if (g_str_equal (action, "figure.reset"))
    ui_canvas_reset_view (canvas);
  else
    ui_canvas_zoom (canvas, g_str_equal (action, "figure.zoom-in") ? BUTTON_ZOOM : 1 / BUTTON_ZOOM);
}

static void
view_changed (UiFigure *self)
{
  const Plot *plot = ui_canvas_get_plot (self->canvas);
  gtk_widget_set_visible (self->reset, plot && plot_view_is_changed (plot));
}

static void
range_activated (UiFigure *self, int range)
{
  g_signal_emit (self, range_activated_signal, 0, range);
}

void
ui_figure_take (UiFigure *self, Plot *plot, const char *why_none)
{
  gtk_widget_set_visible (GTK_WIDGET (self), plot || why_none);
  gtk_widget_set_visible (GTK_WIDGET (self->canvas), plot != NULL);
  gtk_widget_set_visible (self->hint, plot && plot_turns (plot));
  gtk_widget_set_visible (self->buttons, plot != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->why_none), plot == NULL);
  gtk_label_set_text (self->title, plot ? plot_title (plot) : NULL);
  gtk_label_set_text (self->why_none, plot ? NULL : why_none);
  ui_canvas_take (self->canvas, plot);
}

UiCanvas *
ui_figure_get_canvas (UiFigure *self)
{
  return self->canvas;
}

static void
ui_figure_class_init (UiFigureClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  range_activated_signal = g_signal_new ("range-activated", UI_TYPE_FIGURE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                         NULL, G_TYPE_NONE, 1, G_TYPE_INT);
  g_type_ensure (UI_TYPE_CANVAS);
  gtk_widget_class_set_css_name (widget_class, "figure");
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("evidence/figure.ui"));
  gtk_widget_class_bind_template_child (widget_class, UiFigure, title);
  gtk_widget_class_bind_template_child (widget_class, UiFigure, why_none);
  gtk_widget_class_bind_template_child (widget_class, UiFigure, hint);
  gtk_widget_class_bind_template_child (widget_class, UiFigure, tools);
  gtk_widget_class_bind_template_child (widget_class, UiFigure, buttons);
  gtk_widget_class_bind_template_child (widget_class, UiFigure, reset);
  gtk_widget_class_bind_template_child (widget_class, UiFigure, canvas);
  gtk_widget_class_bind_template_callback (widget_class, view_changed);
  gtk_widget_class_bind_template_callback (widget_class, range_activated);
  gtk_widget_class_install_action (widget_class, "figure.zoom-in", NULL, zoom);
  gtk_widget_class_install_action (widget_class, "figure.zoom-out", NULL, zoom);
  gtk_widget_class_install_action (widget_class, "figure.reset", NULL, zoom);
  gtk_widget_class_install_action (widget_class, "figure.export", "s", export_figure);
  gtk_widget_class_install_action (widget_class, "figure.words", NULL, show_words);
}

static void
ui_figure_init (UiFigure *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
ui_figure_new (int height)
{
  return g_object_new (UI_TYPE_FIGURE, "height-request", height, NULL);
}

int
ui_figure_grid_put (GtkGrid *grid, int n, int columns, Plot *plot, int height)
{
  if (!plot)
    return 0;
  if (!gtk_grid_get_child_at (grid, n % columns, n / columns))
    gtk_grid_attach (grid, ui_figure_new (height), n % columns, n / columns, 1, 1);
  GtkWidget *figure = gtk_grid_get_child_at (grid, n % columns, n / columns);
  gtk_widget_set_size_request (figure, -1, height);
  ui_figure_take (UI_FIGURE (figure), plot, NULL);
  return 1;
}

void
ui_figure_grid_cut (GtkGrid *grid, int n, int columns)
{
  gtk_widget_set_visible (GTK_WIDGET (grid), n > 0);
  for (GtkWidget *figure; (figure = gtk_grid_get_child_at (grid, n % columns, n / columns)); n++)
    gtk_grid_remove (grid, figure);
}
