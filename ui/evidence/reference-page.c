/* The active reference. */
#include "base/i18n.h"
#include "ui/evidence/facts.h"
#include "ui/evidence/pages.h"
#include "ui/evidence/reference-view.h"
#include "ui/task.h"
#include "ui/widgets.h"
#include "workflow/references.h"

G_DECLARE_FINAL_TYPE (UiReferencePage, ui_reference_page, UI, REFERENCE_PAGE, AdwBin)

struct _UiReferencePage {
  AdwBin parent;
  GtkStack *stack;
  GtkLabel *title, *origin;
  UiBadge *approval;
  UiReferenceView *view;
  int number; /* on show, or on its way */
  gboolean sex_locked;
};

G_DEFINE_FINAL_TYPE (UiReferencePage, ui_reference_page, ADW_TYPE_BIN)

static void
show_summary (GtkWidget *widget, UiRequest *request)
{
  UiReferencePage *self = UI_REFERENCE_PAGE (widget);
  ui_reference_view_take (self->view, g_steal_pointer (&request->result));
  gtk_stack_set_visible_child_name (self->stack, "content");
}

static void
forget_number (GtkWidget *widget, UiRequest *request)
{
  UI_REFERENCE_PAGE (widget)->number = 0;
}

static void
refresh (GtkWidget *widget)
{
  static const UiTask task = { .failure = N_ ("Could Not Read the Reference"),
                               .work = ui_read_reference,
                               .done = show_summary,
                               .failed = forget_number,
                               .free_result = (GDestroyNotify) reference_summary_free };
  UiReferencePage *self = UI_REFERENCE_PAGE (widget);
  const ProjectState *state = ui_state (widget);
  if (state->active_reference == 0) {
    gtk_stack_set_visible_child_name (self->stack, "none");
    return;
  }

  ui_set_sentence (self->title, g_strdup_printf (_ ("Reference %d"), state->active_reference));
  ui_badge_set (self->approval, state->approved ? UI_TONE_GOOD : UI_TONE_WARNING,
                state->approved ? _ ("Approved for clinical use") : _ ("Not validated for clinical use"));
  ui_set_sentence (self->origin,
                   state->newest_reference > state->active_reference
                       ? g_strdup_printf (_ ("Reference %d is newer, and waits for a manager’s approval."),
                                          state->newest_reference)
                       : NULL);
  if (self->number == state->active_reference && self->sex_locked == ui_policy (widget)->sex_locked)
    return;
  self->number = state->active_reference;
  self->sex_locked = ui_policy (widget)->sex_locked;
  gtk_stack_set_visible_child_name (self->stack, "loading");
  ui_run (widget, &task, GINT_TO_POINTER (self->number));
}

static void
ui_reference_page_class_init (UiReferencePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  g_type_ensure (UI_TYPE_BADGE);
  g_type_ensure (UI_TYPE_REFERENCE_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("evidence/reference-page.ui"));
  gtk_widget_class_bind_template_child (widget_class, UiReferencePage, stack);
  gtk_widget_class_bind_template_child (widget_class, UiReferencePage, title);
  gtk_widget_class_bind_template_child (widget_class, UiReferencePage, approval);
  gtk_widget_class_bind_template_child (widget_class, UiReferencePage, origin);
  gtk_widget_class_bind_template_child (widget_class, UiReferencePage, view);
}

static void
ui_reference_page_init (UiReferencePage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  ui_watch (GTK_WIDGET (self), UI_CHANGE_PROJECT, refresh);
}

GtkWidget *
ui_reference_page_new (void)
{
  return g_object_new (ui_reference_page_get_type (), NULL);
}
