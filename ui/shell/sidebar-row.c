#include "ui/shell/sidebar-row.h"

#include "ui/widgets.h"

#define LONG_TITLE 24 /* characters that may not fit */

/* The list's own selection would follow the focus, and so turn pages as one tabs through it. */
GtkWidget *
ui_sidebar_list_new (void)
{
  GtkWidget *list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
  gtk_widget_add_css_class (list, "navigation-sidebar");
  return list;
}

GtkWidget *
ui_sidebar_append (GtkWidget *list, const char *icon, const char *title, int count, const char *action,
                   const char *target)
{
  GtkWidget *line = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 10), *label = ui_label (title, NULL);
  g_object_set (label, "hexpand", TRUE, "max-width-chars", 1, "lines", 2, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                NULL);
  gtk_box_append (GTK_BOX (line), gtk_image_new_from_icon_name (icon));
  gtk_box_append (GTK_BOX (line), label);
  if (count > 0) {
    GtkWidget *number = ui_label_take (ui_number_text (count, 0), "count");
    g_object_set (number, "wrap", FALSE, "valign", GTK_ALIGN_CENTER, "xalign", 0.5, NULL);
    gtk_box_append (GTK_BOX (line), number);
  }
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", line, "action-target",
                                 g_variant_new_string (target), "action-name", action, NULL);
  gtk_list_box_append (GTK_LIST_BOX (list), ui_named (row, title));
  if (g_utf8_strlen (title, -1) > LONG_TITLE)
    gtk_widget_set_tooltip_text (row, title);
  return row;
}

void
ui_sidebar_mark (GtkWidget *list, const char *target)
{
  for (GtkWidget *row = gtk_widget_get_first_child (list); row; row = gtk_widget_get_next_sibling (row)) {
    GVariant *own = gtk_actionable_get_action_target_value (GTK_ACTIONABLE (row));
    gboolean marked = g_strcmp0 (g_variant_get_string (own, NULL), target) == 0;
    if (marked)
      gtk_widget_set_state_flags (row, GTK_STATE_FLAG_SELECTED, FALSE);
    else
      gtk_widget_unset_state_flags (row, GTK_STATE_FLAG_SELECTED);
    if (marked && gtk_widget_get_focus_child (list))
      gtk_widget_grab_focus (row);
    gtk_accessible_update_state (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_STATE_SELECTED, marked, -1);
  }
}
