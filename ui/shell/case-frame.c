#include "ui/shell/case-frame.h"

#include "base/i18n.h"
#include "ui/context-private.h"
#include "ui/notice.h"
#include "ui/pages.h"
#include "ui/review/case-commands.h"
#include "ui/review/lists.h"
#include "ui/review/patient-panel.h"
#include "ui/shell/account.h"
#include "ui/shell/sidebar-row.h"
#include "ui/widgets.h"

#define NUMBERED_PAGES 9

struct _UiCaseFrame {
  GtkBox parent;
  GtkLabel *position;
  GtkBox *side;
  AdwHeaderBar *header;
  AdwWindowTitle *title;
  UiBadge *status;
  GtkStack *pages;
  GtkWidget *page_list;
  UiWorklist *worklist;
  const char *first_page;
  char *sample_id; /* on screen */
};

G_DEFINE_FINAL_TYPE (UiCaseFrame, ui_case_frame, GTK_TYPE_BOX)

void
ui_case_frame_show_page (UiCaseFrame *frame, const char *name)
{
  gtk_stack_set_visible_child_name (frame->pages, name);
  ui_sidebar_mark (frame->page_list, name);
}

/* Counts from the case being fetched, so that a key pressed twice quickly moves twice. */
static const char *
neighbour (GtkWidget *widget, int step)
{
  return ui_worklist_neighbour (UI_CASE_FRAME (widget)->worklist, ui_context_wanted_sample (widget), step);
}

static gboolean
has_next (GtkWidget *widget)
{
  return neighbour (widget, 1) != NULL;
}

static gboolean
has_previous (GtkWidget *widget)
{
  return neighbour (widget, -1) != NULL;
}

static void
go_to_next (GtkWidget *widget)
{
  if (has_next (widget))
    ui_open_sample (widget, neighbour (widget, 1));
}

static void
go_to_previous (GtkWidget *widget)
{
  if (has_previous (widget))
    ui_open_sample (widget, neighbour (widget, -1));
}

const UiCommand case_frame_commands[] = {
  { "next", N_ ("Next case"), "<Alt>Down", go_to_next, has_next },
  { "previous", N_ ("Previous case"), "<Alt>Up", go_to_previous, has_previous },
  { "back", N_ ("Back to the list"), "Escape", ui_context_close_case },
  { 0 },
};

static void
turn_to_case (UiCaseFrame *self, const char *sample_id)
{
  g_free (self->sample_id);
  self->sample_id = g_strdup (sample_id);
  ui_case_frame_show_page (self, self->first_page);
  g_autofree char *position = ui_worklist_follow (self->worklist, sample_id);
  gtk_label_set_text (self->position, position);
  /* Not on a button, where a stray key would act on a case that has yet to be read. */
  gtk_widget_grab_focus (gtk_widget_get_first_child (self->page_list));
}

static void
refresh (GtkWidget *widget)
{
  UiCaseFrame *self = UI_CASE_FRAME (widget);
  const char *sample_id = ui_sample_id (widget);
  if (!sample_id)
    return;
  const CaseView *view = ui_case (widget);
  const Clinical *clinical = ui_clinical (widget);
  adw_window_title_set_title (self->title, sample_id);
  adw_window_title_set_subtitle (self->title, clinical->patient_name ? clinical->patient_name : "");
  gboolean has_status = view && view->role == ROLE_CASE;
  ui_badge_set (self->status, has_status ? status_tone (view->status) : UI_TONE_PLAIN,
                has_status ? case_status_label (view->status) : NULL);
  if (g_strcmp0 (sample_id, self->sample_id) != 0)
    turn_to_case (self, sample_id);
}

/* The next case to be opened starts on the first page, even if it is this one again. */
static void
forget_closed_case (UiCaseFrame *self)
{
  if (!ui_sample_id (GTK_WIDGET (self)))
    g_clear_pointer (&self->sample_id, g_free);
}

static void
ui_case_frame_finalize (GObject *object)
{
  g_free (UI_CASE_FRAME (object)->sample_id);
  G_OBJECT_CLASS (ui_case_frame_parent_class)->finalize (object);
}

static void
ui_case_frame_class_init (UiCaseFrameClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  G_OBJECT_CLASS (class)->finalize = ui_case_frame_finalize;
  g_type_ensure (UI_TYPE_BADGE);
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("shell/case-frame.ui"));
  gtk_widget_class_bind_template_child (widget_class, UiCaseFrame, position);
  gtk_widget_class_bind_template_child (widget_class, UiCaseFrame, side);
  gtk_widget_class_bind_template_child (widget_class, UiCaseFrame, header);
  gtk_widget_class_bind_template_child (widget_class, UiCaseFrame, title);
  gtk_widget_class_bind_template_child (widget_class, UiCaseFrame, status);
  gtk_widget_class_bind_template_child (widget_class, UiCaseFrame, pages);
}

static void
ui_case_frame_init (UiCaseFrame *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  gtk_widget_init_template (widget);
  gtk_box_append (self->side, self->page_list = ui_sidebar_list_new ());
  gtk_box_append (self->side, gtk_separator_new (GTK_ORIENTATION_HORIZONTAL));
  gtk_box_append (self->side, ui_patient_panel_new ());
  adw_header_bar_pack_end (self->header, ui_account_new ());
  ui_watch (widget, UI_CHANGE_CASE, refresh);
  ui_commands_install (widget, "frame", case_frame_commands);
  ui_commands_install (widget, "case", case_commands);
  g_signal_connect (self, "unmap", G_CALLBACK (forget_closed_case), NULL);
}

static void
add_page (UiCaseFrame *self, const UiPage *page, int number)
{
  gtk_stack_add_named (self->pages, ui_page_holder_new (page), page->name);
  ui_sidebar_append (self->page_list, page->icon, _ (page->title), 0, "win.show-page", page->name);
  g_autofree char *key = g_strdup_printf ("<Alt>%d", number);
  if (number <= NUMBERED_PAGES)
    ui_add_shortcut (GTK_WIDGET (self), key, "win.show-page", g_variant_new_string (page->name));
}

/* A button that is there only while its action can be taken. */
static void
add_next_step (UiCaseFrame *self, const char *label, const char *action, const char *style)
{
  GtkWidget *button = ui_action_button (label, action, style);
  g_object_bind_property (button, "sensitive", button, "visible", G_BINDING_SYNC_CREATE);
  adw_header_bar_pack_end (self->header, button);
}

GtkWidget *
ui_case_frame_new (GtkWidget *widget, UiWorklist *worklist)
{
  UiCaseFrame *self = g_object_new (UI_TYPE_CASE_FRAME, NULL);
  self->worklist = worklist;
  g_autoptr (GPtrArray) pages = ui_pages_offered (widget, UI_PLACE_CASE);
  for (guint i = 0; i < pages->len; i++)
    add_page (self, pages->pdata[i], i + 1);
  self->first_page = ((const UiPage *) pages->pdata[0])->name;
  if (ui_may (widget, PERMIT_LABORATORY))
    adw_header_bar_pack_end (self->header, ui_menu_button (UI_RESOURCE ("shell/case-menu.ui"),
                                                           "view-more-symbolic", _ ("More for This Case")));
  add_next_step (self, _ ("Sign…"), "case.sign", "suggested-action");
  add_next_step (self, _ ("Accept Calls"), "case.accept", "suggested-action");
  add_next_step (self, _ ("Save Report…"), "case.save", NULL);
  return GTK_WIDGET (self);
}
