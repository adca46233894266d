#include "ui/harness/inspect.h"

static void
collect (GtkWidget *widget, GPtrArray *widgets)
{
  if (!gtk_widget_get_mapped (widget))
    return;
  g_ptr_array_add (widgets, widget);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child;
       child = gtk_widget_get_next_sibling (child))
    collect (child, widgets);
}

GPtrArray *
inspect_showing (GtkWidget *root)
{
  GPtrArray *widgets = g_ptr_array_new ();
  collect (root, widgets);
  return widgets;
}

char *
inspect_text (GtkWidget *widget)
{
  if (GTK_IS_LABEL (widget))
    return g_strdup (gtk_label_get_text (GTK_LABEL (widget)));
  if (GTK_IS_INSCRIPTION (widget))
    return g_strdup (gtk_inscription_get_text (GTK_INSCRIPTION (widget)));
  if (GTK_IS_TEXT (widget))
    return g_strdup (gtk_editable_get_text (GTK_EDITABLE (widget)));
  char *text = NULL;
  if (GTK_IS_TEXT_VIEW (widget))
    g_object_get (gtk_text_view_get_buffer (GTK_TEXT_VIEW (widget)), "text", &text, NULL);
  return text;
}

static char *
first_words (GtkWidget *root)
{
  g_autoptr (GPtrArray) widgets = inspect_showing (root);
  for (guint i = 0; i < widgets->len; i++) {
    g_autofree char *text = GTK_IS_LABEL (widgets->pdata[i]) ? inspect_text (widgets->pdata[i]) : NULL;
    if (text && *text)
      return g_steal_pointer (&text);
  }
  return NULL;
}

char *
inspect_name (GtkWidget *widget)
{
  GtkAccessible *accessible = GTK_ACCESSIBLE (widget);
  if (ADW_IS_PREFERENCES_ROW (widget))
    return g_strdup (adw_preferences_row_get_title (ADW_PREFERENCES_ROW (widget)));
  if ((GTK_IS_BUTTON (widget) && gtk_button_get_use_underline (GTK_BUTTON (widget))) ||
      (GTK_IS_CHECK_BUTTON (widget) && gtk_check_button_get_use_underline (GTK_CHECK_BUTTON (widget))))
    return first_words (widget);
  if (gtk_test_accessible_has_property (accessible, GTK_ACCESSIBLE_PROPERTY_LABEL)) {
    /* GTK has no getter, but a failed check returns the actual value. */
    char *name = gtk_test_accessible_check_property (accessible, GTK_ACCESSIBLE_PROPERTY_LABEL, "");
    if (name)
      return name;
  }
  gboolean named_by_its_words = GTK_IS_BUTTON (widget) || GTK_IS_CHECK_BUTTON (widget) ||
                                GTK_IS_MENU_BUTTON (widget) || GTK_IS_LIST_BOX_ROW (widget) ||
                                GTK_IS_FLOW_BOX_CHILD (widget) || GTK_IS_EXPANDER (widget);
  if (named_by_its_words)
    return first_words (widget);
  if (gtk_test_accessible_has_relation (accessible, GTK_ACCESSIBLE_RELATION_LABELLED_BY))
    return first_words (gtk_widget_get_parent (widget));
  return NULL;
}

static gboolean
is_whole_control (GtkWidget *widget)
{
  return GTK_IS_BUTTON (widget) || GTK_IS_CHECK_BUTTON (widget) || GTK_IS_MENU_BUTTON (widget) ||
         GTK_IS_SWITCH (widget) || GTK_IS_DROP_DOWN (widget) || GTK_IS_SCALE (widget) ||
         GTK_IS_EDITABLE (widget) || GTK_IS_TEXT_VIEW (widget) || ADW_IS_COMBO_ROW (widget);
}

gboolean
inspect_is_control (GtkWidget *widget)
{
  for (GtkWidget *outer = widget; (outer = gtk_widget_get_parent (outer));)
    if (is_whole_control (outer))
      return FALSE;
  if (GTK_IS_LIST_BOX_ROW (widget) && gtk_list_box_row_get_activatable (GTK_LIST_BOX_ROW (widget)))
    return TRUE;
  return is_whole_control (widget) || GTK_IS_DRAWING_AREA (widget) || GTK_IS_COLUMN_VIEW (widget) ||
         GTK_IS_FLOW_BOX_CHILD (widget) || GTK_IS_EXPANDER (widget);
}
