#include "ui/review/cases-page.h"

#include "base/i18n.h"
#include "ui/commands.h"
#include "ui/pages.h"
#include "ui/review/hold-ups.h"
#include "ui/widgets.h"

#define CASES_TAB "cases"

struct _UiCasesPage {
  GtkBox parent;
  GtkWidget *switcher, *search, *worklist;
  GtkStack *tabs;
};

G_DEFINE_FINAL_TYPE (UiCasesPage, ui_cases_page, GTK_TYPE_BOX)

void
ui_cases_page_show_tab (UiCasesPage *page, const char *name)
{
  gtk_stack_set_visible_child_name (page->tabs, name);
}

static void
start_search (GtkWidget *widget, const char *action, GVariant *target)
{
  ui_cases_page_show_tab (UI_CASES_PAGE (widget), CASES_TAB);
  gtk_widget_grab_focus (UI_CASES_PAGE (widget)->search);
}

static void
ui_cases_page_class_init (UiCasesPageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("review/cases-page.ui"));
  gtk_widget_class_bind_template_child (widget_class, UiCasesPage, switcher);
  gtk_widget_class_bind_template_child (widget_class, UiCasesPage, search);
  gtk_widget_class_bind_template_child (widget_class, UiCasesPage, tabs);
  gtk_widget_class_install_action (widget_class, "cases.search", NULL, start_search);
}

static void
ui_cases_page_init (UiCasesPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->worklist = ui_worklist_new (GTK_SEARCH_ENTRY (self->search));
  gtk_stack_add_titled (self->tabs, self->worklist, CASES_TAB, _ ("Cases"));
  GtkWidget *sort = ui_worklist_sort_button (UI_WORKLIST (self->worklist));
  gtk_widget_insert_after (sort, gtk_widget_get_parent (self->search), self->search);
  g_object_bind_property (self->search, "visible", sort, "visible", G_BINDING_DEFAULT);
  gtk_box_prepend (GTK_BOX (self), ui_hold_ups_new ());
  ui_add_shortcut (GTK_WIDGET (self), "<Control>f", "cases.search", NULL);
}

static void
follow_tab (UiCasesPage *self)
{
  gtk_widget_set_visible (self->search, gtk_stack_get_visible_child (self->tabs) == self->worklist);
}

GtkWidget *
ui_cases_page_new (GtkWidget *window)
{
  UiCasesPage *self = g_object_new (UI_TYPE_CASES_PAGE, NULL);
  g_autoptr (GPtrArray) pages = ui_pages_offered (window, UI_PLACE_RUN);
  for (guint i = 0; i < pages->len; i++) {
    const UiPage *page = pages->pdata[i];
    gtk_stack_add_titled (self->tabs, ui_page_holder_new (page), page->name, _ (page->title));
  }
  g_signal_connect_object (self->tabs, "notify::visible-child", G_CALLBACK (follow_tab), self,
                           G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}

void
ui_cases_page_set_list (UiCasesPage *page, const CaseList *list)
{
  gtk_widget_set_visible (page->switcher, !list);
  ui_worklist_set_list (UI_WORKLIST (page->worklist), list);
  if (list)
    ui_cases_page_show_tab (page, CASES_TAB);
}

UiWorklist *
ui_cases_page_worklist (UiCasesPage *page)
{
  return UI_WORKLIST (page->worklist);
}
