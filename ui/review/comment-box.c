#include "ui/review/comment-box.h"

#include "base/i18n.h"
#include "ui/context-private.h"
#include "ui/task.h"
#include "ui/widgets.h"

#define PAUSE_MILLISECONDS 500
#define BOX_KEY "chorion-comment-box"

/* What the user has typed on one case. Saves may overlap, so each takes its turn and writes the newest text.
 */
typedef struct {
  char *sample_id;
  GMutex turn;
  char *unsaved; /* exchanged atomically; NULL once a save has taken it */
} Note;

struct _UiCommentBox {
  GtkBox parent;
  GtkLabel *state;
  GtkWidget *others, *field;
  GtkTextView *editor;
  Note *note;
  guint pause;
  gboolean edited, unsaved, filling;
};

G_DEFINE_FINAL_TYPE (UiCommentBox, ui_comment_box, GTK_TYPE_BOX)

static void
note_clear (gpointer data)
{
  Note *note = data;
  g_free (note->sample_id);
  g_free (note->unsaved);
  g_mutex_clear (&note->turn);
}

static void
note_unref (gpointer note)
{
  g_atomic_rc_box_release_full (note, note_clear);
}

static gboolean
write_note (UiRequest *request, GError **error)
{
  Note *note = request->data;
  g_mutex_lock (&note->turn);
  g_autofree char *text = g_atomic_pointer_exchange (&note->unsaved, NULL);
  gboolean ok = !text || case_comment (request->session, note->sample_id, text, error);
  g_mutex_unlock (&note->turn);
  return ok;
}

static void
written (GtkWidget *box, UiRequest *request)
{
  UiCommentBox *self = UI_COMMENT_BOX (box);
  if (request->data == self->note && !self->unsaved)
    gtk_label_set_text (self->state, _ ("Saved"));
}

static void
not_written (GtkWidget *box, UiRequest *request)
{
  UiCommentBox *self = UI_COMMENT_BOX (box);
  if (request->data != self->note)
    return;
  self->unsaved = TRUE;
  gtk_label_set_text (self->state, _ ("Not saved"));
}

static void
save (UiCommentBox *self)
{
  static const UiTask task = { .changes = TRUE,
                               .failure = N_ ("Could Not Save the Comment"),
                               .work = write_note,
                               .done = written,
                               .failed = not_written,
                               .free_data = note_unref };
  g_clear_handle_id (&self->pause, g_source_remove);
  if (!self->unsaved)
    return;
  self->unsaved = FALSE;
  char *text;
  g_object_get (gtk_text_view_get_buffer (self->editor), "text", &text, NULL);
  g_free (g_atomic_pointer_exchange (&self->note->unsaved, text));
  ui_run (GTK_WIDGET (self), &task, g_atomic_rc_box_acquire (self->note));
}

static void
paused (gpointer self)
{
  UI_COMMENT_BOX (self)->pause = 0;
  save (self);
}

static void
typed (UiCommentBox *self)
{
  if (self->filling)
    return;
  self->edited = self->unsaved = TRUE;
  gtk_label_set_text (self->state, _ ("Saving…"));
  if (!self->pause)
    self->pause = g_timeout_add_once (PAUSE_MILLISECONDS, paused, self);
}

static void
turn_to_case (UiCommentBox *self, const char *sample_id)
{
  save (self);
  g_clear_pointer (&self->note, note_unref);
  self->note = g_atomic_rc_box_new0 (Note);
  self->note->sample_id = g_strdup (sample_id);
  self->edited = FALSE;
  gtk_label_set_text (self->state, _ ("Not printed on the report"));
}

static void
fill_editor (UiCommentBox *self, const char *text)
{
  self->filling = TRUE;
  gtk_text_buffer_set_text (gtk_text_view_get_buffer (self->editor), text, -1);
  self->filling = FALSE;
}

static void
refresh (GtkWidget *box)
{
  UiCommentBox *self = UI_COMMENT_BOX (box);
  const CaseView *view = ui_case (box);
  if (!view)
    return;
  if (!self->note || !g_str_equal (self->note->sample_id, view->sample_id))
    turn_to_case (self, view->sample_id);
  const char *own = "";
  gboolean may_write = ui_may (box, PERMIT_CURATE);
  ui_clear (self->others);
  for (guint i = 0; i < view->comments->len; i++) {
    const Comment *comment = view->comments->pdata[i];
    if (may_write && g_strcmp0 (comment->login, session_login (ui_session (box))) == 0) {
      own = comment->text;
      continue;
    }
    g_autofree char *time = ui_time_text (comment->time);
    gtk_box_append (GTK_BOX (self->others),
                    ui_label_take (g_strdup_printf ("%s · %s", comment->name, time), "column-heading"));
    gtk_box_append (GTK_BOX (self->others), ui_label (comment->text, NULL));
  }
  gtk_widget_set_visible (self->others, gtk_widget_get_first_child (self->others) != NULL);
  gtk_widget_set_visible (self->field, may_write);
  if (!self->edited)
    fill_editor (self, own);
}

static void
ui_comment_box_map (GtkWidget *box)
{
  g_object_set_data (G_OBJECT (ui_main_window (box)), BOX_KEY, box);
  GTK_WIDGET_CLASS (ui_comment_box_parent_class)->map (box);
}

static void
ui_comment_box_unmap (GtkWidget *box)
{
  save (UI_COMMENT_BOX (box));
  g_object_set_data (G_OBJECT (ui_main_window (box)), BOX_KEY, NULL);
  GTK_WIDGET_CLASS (ui_comment_box_parent_class)->unmap (box);
}

static void
ui_comment_box_finalize (GObject *object)
{
  g_clear_pointer (&UI_COMMENT_BOX (object)->note, note_unref);
  G_OBJECT_CLASS (ui_comment_box_parent_class)->finalize (object);
}

static void
ui_comment_box_class_init (UiCommentBoxClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  G_OBJECT_CLASS (class)->finalize = ui_comment_box_finalize;
  widget_class->map = ui_comment_box_map;
  widget_class->unmap = ui_comment_box_unmap;
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("review/comment-box.ui"));
  gtk_widget_class_bind_template_child (widget_class, UiCommentBox, state);
  gtk_widget_class_bind_template_child (widget_class, UiCommentBox, others);
  gtk_widget_class_bind_template_child (widget_class, UiCommentBox, field);
  gtk_widget_class_bind_template_child (widget_class, UiCommentBox, editor);
  gtk_widget_class_bind_template_callback (widget_class, save);
}

static void
ui_comment_box_init (UiCommentBox *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_swapped (gtk_text_view_get_buffer (self->editor), "changed", G_CALLBACK (typed), self);
  ui_watch (GTK_WIDGET (self), UI_CHANGE_CASE, refresh);
}

GtkWidget *
ui_comment_box_new (void)
{
  return g_object_new (UI_TYPE_COMMENT_BOX, NULL);
}

void
ui_start_comment (GtkWidget *widget)
{
  gtk_widget_activate_action (widget, "win.show-page", "s", "summary");
  UiCommentBox *showing = g_object_get_data (G_OBJECT (ui_main_window (widget)), BOX_KEY);
  if (showing)
    gtk_widget_grab_focus (GTK_WIDGET (showing->editor));
}
