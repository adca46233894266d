#include "ui/progress.h"

#include "base/i18n.h"
#include "ui/widgets.h"

#define UPDATE_MILLISECONDS 100

struct _UiProgress {
  GtkBox parent;
  GtkWidget *stage_label, *bar, *cancel;
  GCancellable *cancellable;
  guint timer;
  GMutex lock; /* for the two below, which the job's threads write */
  char *stage;
  double fraction;
};

G_DEFINE_FINAL_TYPE (UiProgress, ui_progress, GTK_TYPE_BOX)

static void
note_progress (const char *stage, double fraction, gpointer data)
{
  UiProgress *self = data;
  g_mutex_lock (&self->lock);
  g_free (self->stage);
  self->stage = g_strdup (stage);
  self->fraction = fraction;
  g_mutex_unlock (&self->lock);
}

static gboolean
update (gpointer data)
{
  UiProgress *self = data;
  g_mutex_lock (&self->lock);
  gboolean stopping = g_cancellable_is_cancelled (self->cancellable);
  gtk_label_set_text (GTK_LABEL (self->stage_label), stopping ? _ ("Stopping…") : self->stage);
  gtk_widget_set_sensitive (self->cancel, !stopping);
  if (self->fraction > 0)
    gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (self->bar), self->fraction);
  else
    gtk_progress_bar_pulse (GTK_PROGRESS_BAR (self->bar));
  g_mutex_unlock (&self->lock);
  return G_SOURCE_CONTINUE;
}

static void
ui_progress_finalize (GObject *object)
{
  UiProgress *self = UI_PROGRESS (object);
  g_source_remove (self->timer);
  g_object_unref (self->cancellable);
  g_mutex_clear (&self->lock);
  g_free (self->stage);
  G_OBJECT_CLASS (ui_progress_parent_class)->finalize (object);
}

static void
ui_progress_class_init (UiProgressClass *class)
{
  G_OBJECT_CLASS (class)->finalize = ui_progress_finalize;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (class), "job");
}

static void
ui_progress_init (UiProgress *self)
{
  self->stage_label = g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "xalign", 1.0,
                                    "hexpand", TRUE, "max-width-chars", 1, NULL);
  gtk_widget_add_css_class (self->stage_label, "dim-label");
  self->bar = gtk_progress_bar_new ();
  self->timer = g_timeout_add (UPDATE_MILLISECONDS, update, self);
}

GtkWidget *
ui_progress_new (const char *title, Job *job)
{
  UiProgress *self = g_object_new (UI_TYPE_PROGRESS, "spacing", 18, NULL);
  self->cancellable = g_object_ref (job->cancellable);
  job->progress = note_progress;
  job->progress_data = self;

  GtkWidget *grid = g_object_new (GTK_TYPE_GRID, "row-spacing", 4, "column-spacing", 12, NULL);
  gtk_grid_attach (GTK_GRID (grid), ui_label (title, "heading"), 0, 0, 1, 1);
  gtk_grid_attach (GTK_GRID (grid), self->stage_label, 1, 0, 1, 1);
  gtk_grid_attach (GTK_GRID (grid), ui_named (self->bar, title), 0, 1, 2, 1);
  gtk_box_append (GTK_BOX (self), grid);
  self->cancel = ui_button (_ ("Cancel"), G_CALLBACK (g_cancellable_cancel), self->cancellable);
  gtk_box_append (GTK_BOX (self), self->cancel);
  return GTK_WIDGET (self);
}
