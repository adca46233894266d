#include "ui/manage/policy-editor.h"

#include "base/i18n.h"
#include "ui/manage/policy-control.h"
#include "ui/notice.h"
#include "ui/widgets.h"

typedef struct {
  GtkWidget *control;
  char *saved; /* as the control shows it, which may be rounded */
} Field;

struct _UiPolicyEditor {
  GtkBox parent;
  GtkRevealer *revealer;
  GHashTable *fields; /* by key */
  gint64 version;
  gboolean loading;
};

G_DEFINE_FINAL_TYPE (UiPolicyEditor, ui_policy_editor, GTK_TYPE_BOX)

static void
field_free (gpointer field)
{
  g_free (((Field *) field)->saved);
  g_free (field);
}

/* NULL unless it differs from what is saved. */
static char *
edit_of (const Field *field)
{
  g_autofree char *value = policy_control_read (field->control);
  return field->saved && !g_str_equal (value, field->saved) ? g_steal_pointer (&value) : NULL;
}

static GStrv
list_edits (UiPolicyEditor *self)
{
  g_autoptr (GStrvBuilder) assignments = g_strv_builder_new ();
  GHashTableIter fields;
  g_hash_table_iter_init (&fields, self->fields);
  for (gpointer key, field; g_hash_table_iter_next (&fields, &key, &field);) {
    g_autofree char *edit = edit_of (field);
    g_autofree char *assignment = g_strconcat (key, "=", edit, NULL);
    if (edit)
      g_strv_builder_add (assignments, assignment);
  }
  return g_strv_builder_end (assignments);
}

static void
edited (UiPolicyEditor *self)
{
  if (self->loading)
    return;
  g_auto (GStrv) edits = list_edits (self);
  gtk_revealer_set_reveal_child (self->revealer, edits[0] != NULL);
  g_signal_emit_by_name (self, "edited");
}

static GtkWidget *
find_control (GtkWidget *widget, const char *key)
{
  if (g_strcmp0 (gtk_buildable_get_buildable_id (GTK_BUILDABLE (widget)), key) == 0)
    return widget;
  GtkWidget *found = NULL;
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child && !found;
       child = gtk_widget_get_next_sibling (child))
    found = find_control (child, key);
  return found;
}

static Field *
field_of (UiPolicyEditor *self, const char *key)
{
  GtkWidget *control =
      g_hash_table_contains (self->fields, key) ? NULL : find_control (GTK_WIDGET (self), key);
  if (control) {
    g_hash_table_insert (self->fields, g_strdup (key), g_memdup2 (&(Field){ control }, sizeof (Field)));
    policy_control_attach (control, G_CALLBACK (edited), self);
  }
  return g_hash_table_lookup (self->fields, key);
}

static void
load_field (Field *field, const char *value, gboolean keep_edit)
{
  g_autofree char *edit = keep_edit ? edit_of (field) : NULL;
  policy_control_write (field->control, value);
  g_free (field->saved);
  field->saved = policy_control_read (field->control);
  if (edit)
    policy_control_write (field->control, edit);
}

static void
load (UiPolicyEditor *self, gboolean keep_edits)
{
  const Policy *policy = ui_policy (GTK_WIDGET (self));
  g_auto (GStrv) assignments = policy_assignments (policy);
  self->version = policy->version;
  self->loading = TRUE;
  for (char **assignment = assignments; *assignment; assignment++) {
    g_auto (GStrv) parts = g_strsplit (*assignment, "=", 2);
    Field *field = field_of (self, parts[0]);
    if (field)
      load_field (field, parts[1], keep_edits);
  }
  self->loading = FALSE;
  edited (self);
}

static void
refresh (GtkWidget *widget)
{
  UiPolicyEditor *self = UI_POLICY_EDITOR (widget);
  if (self->version != ui_policy (widget)->version)
    load (self, TRUE);
}

static void
discard (GtkWidget *widget, const char *action, GVariant *target)
{
  load (UI_POLICY_EDITOR (widget), FALSE);
}

static gboolean
apply (UiRequest *request, const char *const *assignments, const char *done, GError **error)
{
  ProjectState before, after;
  if (!session_state (request->session, &before, error) ||
      !policy_set (request->session, assignments, error) || !session_state (request->session, &after, error))
    return FALSE;
  int n = after.n_waiting - before.n_waiting;
  g_autofree char *waiting = g_strdup_printf (
      ngettext ("%d sample now waits to be analysed again.", "%d samples now wait to be analysed again.", n),
      n);
  request->message = g_strjoin (" ", done, n > 0 ? waiting : NULL, NULL);
  return TRUE;
}

static gboolean
apply_edits (UiRequest *request, GError **error)
{
  return apply (request, request->data, _ ("The changes are in force."), error);
}

static void
save (GtkWidget *widget, const char *action, GVariant *target)
{
  static const UiTask task = { .changes = TRUE,
                               .failure = N_ ("Could Not Save the Changes"),
                               .work = apply_edits,
                               .free_data = (GDestroyNotify) g_strfreev };
  ui_run (widget, &task, list_edits (UI_POLICY_EDITOR (widget)));
}

static gboolean
apply_file (UiRequest *request, GError **error)
{
  g_autofree char *assignment =
      g_strconcat (request->data, "=", request->paths ? request->paths[0] : "", NULL);
  return apply (request, (const char *const[]){ assignment, NULL },
                request->paths ? _ ("The file is saved in the project.") : _ ("Removed."), error);
}

static const UiTask file_task = {
  .changes = TRUE, .failure = N_ ("Could Not Use the File"), .work = apply_file, .free_data = g_free
};

void
ui_policy_choose_file (GtkWidget *widget, const char *key, const UiChooser *chooser)
{
  ui_choose (widget, chooser, &file_task, g_strdup (key));
}

void
ui_policy_clear_file (GtkWidget *widget, const char *key)
{
  ui_run (widget, &file_task, g_strdup (key));
}

char *
ui_policy_editor_read (UiPolicyEditor *editor, const char *key)
{
  g_autofree char *value = policy_control_read (field_of (editor, key)->control);
  return *value ? g_steal_pointer (&value) : NULL;
}

/* The template's bar comes first, and belongs under what the page has put inside. */
static void
ui_policy_editor_root (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (ui_policy_editor_parent_class)->root (widget);
  gtk_widget_insert_before (GTK_WIDGET (UI_POLICY_EDITOR (widget)->revealer), widget, NULL);
}

static void
remind (GtkWidget *widget)
{
  gboolean window_stays = gtk_widget_get_mapped (GTK_WIDGET (gtk_widget_get_root (widget)));
  if (window_stays && gtk_revealer_get_reveal_child (UI_POLICY_EDITOR (widget)->revealer))
    ui_toast (widget, "%s", _ ("Your changes to the settings have not been saved"));
}

static void
ui_policy_editor_finalize (GObject *object)
{
  g_hash_table_unref (UI_POLICY_EDITOR (object)->fields);
  G_OBJECT_CLASS (ui_policy_editor_parent_class)->finalize (object);
}

static void
ui_policy_editor_class_init (UiPolicyEditorClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  G_OBJECT_CLASS (class)->finalize = ui_policy_editor_finalize;
  widget_class->root = ui_policy_editor_root;
  g_signal_new ("edited", UI_TYPE_POLICY_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("manage/policy-editor.ui"));
  gtk_widget_class_bind_template_child (widget_class, UiPolicyEditor, revealer);
  gtk_widget_class_install_action (widget_class, "editor.save", NULL, save);
  gtk_widget_class_install_action (widget_class, "editor.discard", NULL, discard);
}

static void
ui_policy_editor_init (UiPolicyEditor *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->fields = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, field_free);
  self->version = -1;
  g_signal_connect (self, "unmap", G_CALLBACK (remind), NULL);
  ui_watch (GTK_WIDGET (self), UI_CHANGE_PROJECT, refresh);
}
