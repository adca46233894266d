#include "ui/shell/workspace.h"

#include "base/i18n.h"
#include "ui/choose.h"
#include "ui/context-private.h"
#include "ui/review/add-files.h"
#include "ui/review/cases-page.h"
#include "ui/review/project-commands.h"
#include "ui/review/setup-page.h"
#include "ui/shell/account.h"
#include "ui/shell/case-frame.h"
#include "ui/shell/sidebar.h"
#include "ui/shell/window-commands.h"
#include "ui/widgets.h"

struct _UiWorkspace {
  AdwBin parent;
  GtkStack *modes, *pages;
  GtkWidget *laboratory;
  GtkBox *side;
  AdwHeaderBar *side_header, *header;
  AdwWindowTitle *title;
  GtkWidget *sidebar, *cases;
  GtkWidget *case_frame; /* NULL until a case is first opened */
};

G_DEFINE_FINAL_TYPE (UiWorkspace, ui_workspace, ADW_TYPE_BIN)

static void
show_beside_sidebar (UiWorkspace *self, GtkWidget *page, const char *name, const char *title)
{
  gtk_stack_set_visible_child (self->pages, page);
  adw_window_title_set_title (self->title, title);
  ui_sidebar_set_page (UI_SIDEBAR (self->sidebar), name);
  ui_context_close_case (GTK_WIDGET (self));
}

/* `list` NULL is the list of `run`. */
static void
show_cases (UiWorkspace *self, const CaseList *list, const char *run)
{
  ui_context_set_run (GTK_WIDGET (self), run);
  ui_cases_page_set_list (UI_CASES_PAGE (self->cases), list);
  show_beside_sidebar (self, self->cases, list ? list->name : NULL, list ? _ (list->title) : run_title (run));
}

static void
show_laboratory_page (UiWorkspace *self, const UiPage *page)
{
  if (!gtk_stack_get_child_by_name (self->pages, page->name))
    gtk_stack_add_named (self->pages, ui_page_holder_new (page), page->name);
  show_beside_sidebar (self, gtk_stack_get_child_by_name (self->pages, page->name), page->name,
                       _ (page->title));
  ui_context_set_run (GTK_WIDGET (self), NULL);
}

static void
show_page (GtkWidget *widget, const char *action, GVariant *target)
{
  UiWorkspace *self = UI_WORKSPACE (widget);
  const char *name = g_variant_get_string (target, NULL);
  const UiPage *page = ui_page_named (widget, name);
  for (const CaseList *list = case_lists (ui_session (widget)); list->name; list++)
    if (g_str_equal (list->name, name))
      show_cases (self, list, NULL);
  if (g_str_equal (name, setup_page.name) && ui_may (widget, setup_page.permit))
    show_laboratory_page (self, &setup_page);
  else if (page && page->place == UI_PLACE_LABORATORY)
    show_laboratory_page (self, page);
  else if (page && page->place == UI_PLACE_RUN && ui_run_name (widget))
    ui_cases_page_show_tab (UI_CASES_PAGE (self->cases), name);
  else if (page && page->place == UI_PLACE_CASE && ui_sample_id (widget))
    ui_case_frame_show_page (UI_CASE_FRAME (self->case_frame), name);
}

static void
show_run (GtkWidget *widget, const char *action, GVariant *target)
{
  show_cases (UI_WORKSPACE (widget), NULL, g_variant_get_string (target, NULL));
}

static void
open_sample (GtkWidget *widget, const char *action, GVariant *target)
{
  ui_open_sample (widget, g_variant_get_string (target, NULL));
}

static void
follow_case (GtkWidget *widget)
{
  UiWorkspace *self = UI_WORKSPACE (widget);
  const char *sample_id = ui_sample_id (widget);
  if (sample_id && !self->case_frame) {
    self->case_frame = ui_case_frame_new (widget, ui_cases_page_worklist (UI_CASES_PAGE (self->cases)));
    gtk_stack_add_child (self->modes, self->case_frame);
  }
  GtkWidget *mode = sample_id ? self->case_frame : self->laboratory;
  if (mode == gtk_stack_get_visible_child (self->modes))
    return;
  gtk_root_set_focus (gtk_widget_get_root (widget), NULL); /* each mode places it, and the stack must not */
  gtk_stack_set_visible_child (self->modes, mode);
}

static void
offer_adding (UiWorkspace *self)
{
  GtkWidget *menu = ui_menu_button (UI_RESOURCE ("shell/project-menu.ui"), "pan-down-symbolic",
                                    _ ("More Ways to Add and Analyse"));
  GtkWidget *buttons = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  gtk_widget_add_css_class (buttons, "linked");
  gtk_box_append (GTK_BOX (buttons), ui_action_button (_ ("Add Files…"), "project.add-files", NULL));
  gtk_box_append (GTK_BOX (buttons), menu);
  adw_header_bar_pack_start (self->header, buttons);
  ui_accept_drops (GTK_WIDGET (self), ui_add_paths);
}

static void
appear (GtkWidget *widget)
{
  UiWorkspace *self = UI_WORKSPACE (widget);
  const ProjectState *state = ui_state (widget);
  /* The state may not yet count a first user who has only just been added. */
  gboolean only_user = session_login (ui_session (widget)) && state->n_users < 2;
  if (ui_setup_unfinished (widget) && (!state->active_reference || !state->n_cases || only_user))
    show_laboratory_page (self, &setup_page);
  else
    show_cases (self, case_lists (ui_session (widget)), NULL);
}

static void
ui_workspace_class_init (UiWorkspaceClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("shell/workspace.ui"));
  gtk_widget_class_bind_template_child (widget_class, UiWorkspace, modes);
  gtk_widget_class_bind_template_child (widget_class, UiWorkspace, pages);
  gtk_widget_class_bind_template_child (widget_class, UiWorkspace, laboratory);
  gtk_widget_class_bind_template_child (widget_class, UiWorkspace, side);
  gtk_widget_class_bind_template_child (widget_class, UiWorkspace, side_header);
  gtk_widget_class_bind_template_child (widget_class, UiWorkspace, header);
  gtk_widget_class_bind_template_child (widget_class, UiWorkspace, title);
  gtk_widget_class_install_action (widget_class, "win.show-page", "s", show_page);
  gtk_widget_class_install_action (widget_class, "win.show-run", "s", show_run);
  gtk_widget_class_install_action (widget_class, "win.open-sample", "s", open_sample);
}

static void
ui_workspace_init (UiWorkspace *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  GtkWidget *menu = ui_main_menu_button ();
  gtk_menu_button_set_primary (GTK_MENU_BUTTON (menu), TRUE);
  adw_header_bar_pack_end (self->side_header, menu);
  adw_header_bar_pack_end (self->header, ui_account_new ());
  gtk_box_append (self->side, self->sidebar = ui_sidebar_new ());
  ui_commands_install (self->laboratory, "project", project_commands);
  ui_watch (GTK_WIDGET (self), 0, appear);
  ui_watch (GTK_WIDGET (self), UI_CHANGE_CASE, follow_case);
}

GtkWidget *
ui_workspace_new (GtkWidget *window)
{
  UiWorkspace *self = g_object_new (UI_TYPE_WORKSPACE, NULL);
  gtk_stack_add_child (self->pages, self->cases = ui_cases_page_new (window));
  if (ui_may_add (window))
    offer_adding (self);
  return GTK_WIDGET (self);
}
