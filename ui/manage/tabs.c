#include "ui/manage/tabs.h"

#include "base/i18n.h"
#include "ui/widgets.h"

G_DECLARE_FINAL_TYPE (UiTabs, ui_tabs, UI, TABS, GtkBox)

struct _UiTabs {
  GtkBox parent;
  GtkStack *stack;
};

G_DEFINE_FINAL_TYPE (UiTabs, ui_tabs, GTK_TYPE_BOX)

static void
ui_tabs_class_init (UiTabsClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("manage/tabs.ui"));
  gtk_widget_class_bind_template_child (widget_class, UiTabs, stack);
}

static void
ui_tabs_init (UiTabs *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
ui_tabs_new (const UiPage *tabs)
{
  UiTabs *self = g_object_new (ui_tabs_get_type (), NULL);
  for (const UiPage *tab = tabs; tab->title; tab++)
    gtk_stack_add_titled (self->stack, ui_page_holder_new (tab), NULL, _ (tab->title));
  return GTK_WIDGET (self);
}
