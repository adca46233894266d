#include "ui/manage/reference-review.h"

#include "base/i18n.h"
#include "ui/evidence/facts.h"
#include "ui/evidence/reference-view.h"
#include "ui/manage/approval.h"
#include "ui/manage/comparison-card.h"
#include "ui/task.h"
#include "ui/widgets.h"

G_DECLARE_FINAL_TYPE (UiReferenceReview, ui_reference_review, UI, REFERENCE_REVIEW, GtkBox)

struct _UiReferenceReview {
  GtkBox parent;
  GtkLabel *title;
  UiBadge *badge;
  AdwBin *comparison;
  UiReferenceView *view;
  int number;
};

G_DEFINE_FINAL_TYPE (UiReferenceReview, ui_reference_review, GTK_TYPE_BOX)

void
ui_reference_badge_set (UiBadge *badge, const ReferenceRow *row)
{
  if (row->active && row->approved)
    ui_badge_set (badge, UI_TONE_GOOD, _ ("In use"));
  else if (row->active)
    ui_badge_set (badge, UI_TONE_WARNING, _ ("In use, not approved"));
  else if (row->approved)
    ui_badge_set (badge, UI_TONE_ABSENT, _ ("Replaced"));
  else
    ui_badge_set (badge, UI_TONE_ACCENT, _ ("Not approved"));
}

static void
show_summary (GtkWidget *widget, UiRequest *request)
{
  UiReferenceReview *self = UI_REFERENCE_REVIEW (widget);
  ui_reference_view_take (self->view, g_steal_pointer (&request->result));
  gtk_widget_show (GTK_WIDGET (self->view));
}

static gboolean
compare (UiRequest *request, GError **error)
{
  request->result =
      reference_compare (request->session, GPOINTER_TO_INT (request->data), request->job, error);
  return request->result != NULL;
}

/* Approval is offered only after this, so that a manager has seen what it would do. */
static void
finish_comparing (GtkWidget *widget, UiRequest *request)
{
  adw_bin_set_child (UI_REFERENCE_REVIEW (widget)->comparison,
                     request->result
                         ? ui_comparison_card_new (request->result)
                         : ui_banner (UI_TONE_WARNING,
                                      _ ("This reference has not been compared with the one in use."), NULL));
  gtk_widget_action_set_enabled (widget, "review.approve", ui_may (widget, PERMIT_MANAGE));
}

static void
appear (GtkWidget *widget)
{
  static const UiTask reading = { .failure = N_ ("Could Not Read the Reference"),
                                  .work = ui_read_reference,
                                  .done = show_summary,
                                  .free_result = (GDestroyNotify) reference_summary_free };
  static const UiTask comparing = { .progress = N_ ("Comparing the references"),
                                    .failure = N_ ("Could Not Compare the References"),
                                    .work = compare,
                                    .done = finish_comparing,
                                    .failed = finish_comparing,
                                    .free_result = (GDestroyNotify) reference_comparison_free };
  UiReferenceReview *self = UI_REFERENCE_REVIEW (widget);
  const ProjectState *state = ui_state (widget);
  gboolean active = self->number == state->active_reference;
  gtk_widget_action_set_enabled (widget, "review.approve",
                                 active && !state->approved && ui_may (widget, PERMIT_MANAGE));
  gtk_widget_set_visible (GTK_WIDGET (self->comparison), !active);
  ui_run (widget, &reading, GINT_TO_POINTER (self->number));
  if (!active)
    ui_run (widget, &comparing, GINT_TO_POINTER (self->number));
}

static void
approve (GtkWidget *widget, const char *action, GVariant *target)
{
  ui_ask_to_approve (widget, UI_REFERENCE_REVIEW (widget)->number);
}

static void
ui_reference_review_class_init (UiReferenceReviewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  g_type_ensure (UI_TYPE_BADGE);
  g_type_ensure (UI_TYPE_REFERENCE_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("manage/reference-review.ui"));
  gtk_widget_class_bind_template_child (widget_class, UiReferenceReview, title);
  gtk_widget_class_bind_template_child (widget_class, UiReferenceReview, badge);
  gtk_widget_class_bind_template_child (widget_class, UiReferenceReview, comparison);
  gtk_widget_class_bind_template_child (widget_class, UiReferenceReview, view);
  gtk_widget_class_install_action (widget_class, "review.approve", NULL, approve);
}

static void
ui_reference_review_init (UiReferenceReview *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  ui_watch (GTK_WIDGET (self), 0, appear);
}

GtkWidget *
ui_reference_review_new (const ReferenceRow *row)
{
  UiReferenceReview *self = g_object_new (ui_reference_review_get_type (), NULL);
  self->number = row->number;
  ui_set_sentence (self->title, g_strdup_printf (_ ("Reference %d"), row->number));
  ui_reference_badge_set (self->badge, row);
  return GTK_WIDGET (self);
}
