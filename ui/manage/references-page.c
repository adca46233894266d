/* Every reference that the laboratory has built. */
#include "base/i18n.h"
#include "ui/manage/pages.h"
#include "ui/manage/reference-review.h"
#include "ui/task.h"
#include "ui/widgets.h"

G_DECLARE_FINAL_TYPE (UiReferencesPage, ui_references_page, UI, REFERENCES_PAGE, AdwBin)

struct _UiReferencesPage {
  AdwBin parent;
  GtkStack *stack;
  AdwPreferencesGroup *group;
  GtkWidget *list;
  AdwBin *review;
  gboolean sex_locked; /* when the review was opened */
};

G_DEFINE_FINAL_TYPE (UiReferencesPage, ui_references_page, ADW_TYPE_BIN)

static void
open_review (UiReferencesPage *self, GObject *row)
{
  self->sex_locked = ui_policy (GTK_WIDGET (self))->sex_locked;
  adw_bin_set_child (self->review, ui_reference_review_new (g_object_get_data (row, "reference")));
  gtk_stack_set_visible_child_name (self->stack, "review");
}

static void
close_review (GtkWidget *widget, const char *action, GVariant *target)
{
  UiReferencesPage *self = UI_REFERENCES_PAGE (widget);
  gtk_stack_set_visible_child_name (self->stack, ui_state (widget)->newest_reference ? "list" : "none");
  adw_bin_set_child (self->review, NULL);
}

static char *
describe (const ReferenceRow *reference)
{
  g_autofree char *created = ui_time_text (reference->created);
  g_autofree char *approved = ui_time_text (reference->approved);
  GString *text = g_string_new (NULL);
  g_string_append_printf (text, _ ("Built %s by %s."), created, reference->created_by);
  g_string_append_c (text, ' ');
  if (reference->approved)
    g_string_append_printf (text, _ ("Approved %s by %s."), approved, reference->approved_by);
  g_string_append_c (text, '\n');
  g_string_append_printf (text, _ ("Controls: %d. Training samples: %d. Left out: %d."),
                          reference->n_controls, reference->n_training, reference->n_left_out);
  g_string_append_printf (text, "\n%s", reference->settings);
  return g_string_free (text, FALSE);
}

static GtkWidget *
row_new (UiReferencesPage *self, ReferenceRow *reference)
{
  g_autofree char *title = g_strdup_printf (_ ("Reference %d"), reference->number);
  g_autofree char *subtitle = describe (reference);
  GtkWidget *row = ui_row (title, subtitle);
  GtkWidget *badge = ui_badge_new (UI_TONE_PLAIN, NULL);
  ui_reference_badge_set (UI_BADGE (badge), reference);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), badge);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), gtk_image_new_from_icon_name ("go-next-symbolic"));
  gtk_list_box_row_set_activatable (GTK_LIST_BOX_ROW (row), TRUE);
  g_object_set_data (G_OBJECT (row), "reference", reference);
  g_signal_connect_swapped (row, "activated", G_CALLBACK (open_review), self);
  return row;
}

static gboolean
read_references (UiRequest *request, GError **error)
{
  return (request->result = references_list (request->session, error)) != NULL;
}

static void
show_references (GtkWidget *widget, UiRequest *request)
{
  UiReferencesPage *self = UI_REFERENCES_PAGE (widget);
  GPtrArray *references = g_steal_pointer (&request->result);
  close_review (widget, NULL, NULL);
  ui_clear (self->list);
  for (guint i = 0; i < references->len; i++)
    gtk_list_box_append (GTK_LIST_BOX (self->list), row_new (self, references->pdata[i]));
  g_object_set_data_full (G_OBJECT (self), "references", references, (GDestroyNotify) g_ptr_array_unref);
}

static void
reload (GtkWidget *widget)
{
  static const UiTask task = { .failure = N_ ("Could Not List the References"),
                               .work = read_references,
                               .done = show_references,
                               .free_result = (GDestroyNotify) g_ptr_array_unref };
  ui_run (widget, &task, NULL);
}

static void
follow_project (GtkWidget *widget)
{
  UiReferencesPage *self = UI_REFERENCES_PAGE (widget);
  int n = ui_state (widget)->n_untrained;
  g_autofree char *untrained =
      g_strdup_printf (ngettext ("%d sample has been added for the next reference.",
                                 "%d samples have been added for the next reference.", n),
                       n);
  g_autofree char *text =
      g_strjoin (" ", _ ("Open one to see what it would change. It is used once a manager approves it."),
                 n ? untrained : NULL, NULL);
  adw_preferences_group_set_description (self->group, text);
  if (adw_bin_get_child (self->review) && self->sex_locked != ui_policy (widget)->sex_locked)
    close_review (widget, NULL, NULL);
}

static void
ui_references_page_class_init (UiReferencesPageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("manage/references-page.ui"));
  gtk_widget_class_bind_template_child (widget_class, UiReferencesPage, stack);
  gtk_widget_class_bind_template_child (widget_class, UiReferencesPage, group);
  gtk_widget_class_bind_template_child (widget_class, UiReferencesPage, list);
  gtk_widget_class_bind_template_child (widget_class, UiReferencesPage, review);
  gtk_widget_class_install_action (widget_class, "references.back", NULL, close_review);
}

static void
ui_references_page_init (UiReferencesPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  ui_watch (GTK_WIDGET (self), UI_CHANGE_REFERENCE, reload);
  ui_watch (GTK_WIDGET (self), UI_CHANGE_PROJECT, follow_project);
}

GtkWidget *
ui_references_page_new (void)
{
  return g_object_new (ui_references_page_get_type (), NULL);
}
