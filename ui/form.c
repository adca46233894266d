#include "ui/form.h"

#include "base/i18n.h"
#include "ui/notice.h"
#include "ui/task-private.h"
#include "ui/widgets.h"

typedef struct {
  const char *key;
  GtkWidget *row, *control;
  UiNeed need;
  GtkWidget *repeats; /* the row that this one must equal */
} Field;

struct _UiForm {
  AdwWindow parent;
  GtkWidget *confirm, *error, *body, *progress_area;
  GtkWidget *group; /* the list that takes the next field, or NULL */
  GtkWidget *owner;
  GArray *fields;
  UiRequest *request;
  gboolean working;
};

G_DEFINE_FINAL_TYPE (UiForm, ui_form, ADW_TYPE_WINDOW)

static char *
field_text (const Field *field)
{
  if (!gtk_widget_get_visible (field->row))
    return NULL;
  if (GTK_IS_SWITCH (field->control))
    return g_strdup_printf ("%d", gtk_switch_get_active (GTK_SWITCH (field->control)));
  if (ADW_IS_COMBO_ROW (field->control))
    return g_strdup_printf ("%u", adw_combo_row_get_selected (ADW_COMBO_ROW (field->control)));
  g_autofree char *text = g_strdup (gtk_editable_get_text (GTK_EDITABLE (field->control)));
  if (!ADW_IS_PASSWORD_ENTRY_ROW (field->control))
    g_strstrip (text);
  return *text ? g_steal_pointer (&text) : NULL;
}

static void
wipe (gpointer text)
{
  if (text)
    explicit_bzero (text, strlen (text));
  g_free (text);
}

static GtkWidget *
first_unanswered (UiForm *self)
{
  for (guint i = 0; i < self->fields->len; i++) {
    const Field *field = &g_array_index (self->fields, Field, i);
    char *text = field_text (field);
    gboolean missing = !text && field->need == UI_REQUIRED && gtk_widget_get_visible (field->row);
    wipe (text);
    if (missing)
      return field->row;
  }
  return NULL;
}

static void
update_confirm (UiForm *self)
{
  gtk_widget_set_sensitive (self->confirm, !self->working && !first_unanswered (self));
}

static void
show_error (UiForm *self, const char *message)
{
  g_autofree char *valid = g_utf8_make_valid (message ? message : "", -1);
  gtk_label_set_text (GTK_LABEL (self->error), valid);
  gtk_widget_set_visible (self->error, message != NULL);
}

static void
set_working (UiForm *self, gboolean working)
{
  self->working = working;
  gtk_window_set_focus (GTK_WINDOW (self), NULL);
  gtk_widget_set_sensitive (self->body, !working);
  update_confirm (self);
}

/* Goes to a password if there is one, since that is what is most often to be typed again. */
static void
focus_field (UiForm *self)
{
  GtkWidget *target = first_unanswered (self);
  for (guint i = 0; !target && i < self->fields->len; i++)
    if (ADW_IS_PASSWORD_ENTRY_ROW (g_array_index (self->fields, Field, i).row))
      target = g_array_index (self->fields, Field, i).row;
  if (!target)
    target = self->fields->len ? g_array_index (self->fields, Field, 0).row : self->confirm;
  gtk_widget_grab_focus (target);
}

static gboolean
finished (GtkWidget *progress_area, const GError *error)
{
  GtkRoot *root = gtk_widget_get_root (progress_area);
  if (!root)
    return FALSE;
  UiForm *self = UI_FORM (root);
  set_working (self, FALSE);
  if (!error || g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
    gtk_window_destroy (GTK_WINDOW (self));
    return FALSE;
  }
  show_error (self, error->message);
  focus_field (self);
  return TRUE;
}

static gboolean
repeats_agree (UiForm *self)
{
  for (guint i = 0; i < self->fields->len; i++) {
    const Field *field = &g_array_index (self->fields, Field, i);
    if (field->repeats && !g_str_equal (gtk_editable_get_text (GTK_EDITABLE (field->row)),
                                        gtk_editable_get_text (GTK_EDITABLE (field->repeats))))
      return FALSE;
  }
  return TRUE;
}

static void
submit (UiForm *self)
{
  if (self->working || first_unanswered (self)) {
    focus_field (self);
    return;
  }
  show_error (self, repeats_agree (self) ? NULL : _ ("The two passwords differ. Type them again."));
  if (!repeats_agree (self))
    return;
  for (guint i = 0; i < self->fields->len; i++) {
    const Field *field = &g_array_index (self->fields, Field, i);
    g_hash_table_insert (self->request->answers, (gpointer) field->key, field_text (field));
  }
  set_working (self, TRUE);
  ui_request_start (self->request, self->progress_area, finished);
}

static gboolean
close_requested (UiForm *self)
{
  if (self->working)
    ui_request_cancel (self->request);
  return self->working;
}

/* libadwaita 1.2 crashes if a password row is destroyed while it has the focus. */
static void
ui_form_unmap (GtkWidget *widget)
{
  gtk_window_set_focus (GTK_WINDOW (widget), NULL);
  GTK_WIDGET_CLASS (ui_form_parent_class)->unmap (widget);
}

static void
ui_form_finalize (GObject *object)
{
  UiForm *self = UI_FORM (object);
  g_array_unref (self->fields);
  ui_request_unref (self->request);
  G_OBJECT_CLASS (ui_form_parent_class)->finalize (object);
}

static void
ui_form_class_init (UiFormClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  G_OBJECT_CLASS (class)->finalize = ui_form_finalize;
  widget_class->unmap = ui_form_unmap;
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("form.ui"));
  gtk_widget_class_bind_template_child (widget_class, UiForm, confirm);
  gtk_widget_class_bind_template_child (widget_class, UiForm, error);
  gtk_widget_class_bind_template_child (widget_class, UiForm, body);
  gtk_widget_class_bind_template_child (widget_class, UiForm, progress_area);
  gtk_widget_class_bind_template_callback (widget_class, submit);
  gtk_widget_class_bind_template_callback (widget_class, close_requested);
}

static void
ui_form_init (UiForm *self)
{
  self->fields = g_array_new (FALSE, FALSE, sizeof (Field));
  gtk_widget_init_template (GTK_WIDGET (self));
}

UiForm *
ui_form_new (GtkWidget *owner, const UiTask *task, gpointer data, const char *title, const char *explanation,
             const char *confirm)
{
  UiForm *self = g_object_new (UI_TYPE_FORM, "title", title, NULL);
  self->owner = owner;
  self->request = ui_request_new (owner, task, data);
  self->request->answers = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, wipe);
  gtk_button_set_label (GTK_BUTTON (self->confirm), confirm);
  if (explanation)
    ui_form_add_widget (self, ui_label (explanation, NULL));
  return self;
}

void
ui_form_add_widget (UiForm *form, GtkWidget *widget)
{
  if (GTK_IS_LABEL (widget))
    ui_dialog_width (widget);
  gtk_box_append (GTK_BOX (form->body), widget);
  form->group = NULL;
}

void
ui_form_add_group (UiForm *form, const char *heading)
{
  if (heading)
    ui_form_add_widget (form, ui_label (heading, "heading"));
  form->group = NULL;
}

static GtkWidget *
add_field (UiForm *self, const char *title, Field field)
{
  if (!self->group) {
    GtkWidget *list = ui_boxed_list ();
    ui_form_add_widget (self, list);
    self->group = list;
  }
  g_object_set (field.row, "use-markup", FALSE, "title", title, NULL);
  gtk_list_box_append (GTK_LIST_BOX (self->group), field.row);
  g_signal_connect_swapped (field.row, "notify::visible", G_CALLBACK (update_confirm), self);
  g_array_append_val (self->fields, field);
  return field.row;
}

static GtkWidget *
add_entry (UiForm *self, GtkWidget *row, const char *key, const char *title, UiNeed need)
{
  g_signal_connect_swapped (row, "changed", G_CALLBACK (update_confirm), self);
  g_signal_connect_swapped (row, "entry-activated", G_CALLBACK (submit), self);
  return add_field (self, title, (Field){ key, row, row, need });
}

GtkWidget *
ui_form_add_text (UiForm *form, const char *key, const char *title, const char *text, UiNeed need)
{
  return add_entry (form, g_object_new (ADW_TYPE_ENTRY_ROW, "text", text ? text : "", NULL), key, title,
                    need);
}

GtkWidget *
ui_form_add_password (UiForm *form, const char *key, const char *title)
{
  return add_entry (form, adw_password_entry_row_new (), key, title, UI_REQUIRED);
}

void
ui_form_make_optional (UiForm *form, const char *key)
{
  for (guint i = 0; i < form->fields->len; i++)
    if (g_str_equal (g_array_index (form->fields, Field, i).key, key))
      g_array_index (form->fields, Field, i).need = UI_OPTIONAL;
}

void
ui_form_add_new_password (UiForm *form, const char *key)
{
  GtkWidget *first = ui_form_add_password (form, key, _ ("New password"));
  ui_form_add_password (form, "repeated-password", _ ("New password again"));
  g_array_index (form->fields, Field, form->fields->len - 1).repeats = first;
}

GtkWidget *
ui_form_add_choice (UiForm *form, const char *key, const char *title, const char *const *options, int chosen)
{
  g_autoptr (GtkStringList) model = gtk_string_list_new (options);
  GtkWidget *row = g_object_new (ADW_TYPE_COMBO_ROW, "model", model, "selected", chosen, NULL);
  return add_field (form, title, (Field){ key, row, row });
}

GtkWidget *
ui_form_add_switch (UiForm *form, const char *key, const char *title, gboolean on)
{
  GtkWidget *toggle = g_object_new (GTK_TYPE_SWITCH, "active", on, "valign", GTK_ALIGN_CENTER, NULL);
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "activatable-widget", toggle, NULL);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), ui_named (toggle, title));
  return add_field (form, title, (Field){ key, row, toggle });
}

void
ui_form_set_destructive (UiForm *form)
{
  gtk_widget_remove_css_class (form->confirm, "suggested-action");
  gtk_widget_add_css_class (form->confirm, "destructive-action");
}

void
ui_form_present (UiForm *form)
{
  update_confirm (form);
  focus_field (form);
  ui_present_dialog (g_steal_pointer (&form->owner), GTK_WINDOW (form));
}

const char *
ui_answer (const UiRequest *request, const char *key)
{
  return g_hash_table_lookup (request->answers, key);
}

int
ui_answer_number (const UiRequest *request, const char *key)
{
  const char *text = ui_answer (request, key);
  return text ? (int) g_ascii_strtoll (text, NULL, 10) : -1;
}
