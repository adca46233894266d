#include "ui/widgets.h"

#include "base/i18n.h"

#include <math.h>

#define ABSENT "–"
#define DIALOG_CHARS 56

GtkWidget *
ui_named (GtkWidget *widget, const char *name)
{
  gtk_accessible_update_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  return widget;
}

void
ui_mend_names (GtkWidget *widget)
{
  if (GTK_IS_BUTTON (widget) && gtk_button_get_use_underline (GTK_BUTTON (widget))) /* "_Sign Sign" */
    gtk_accessible_reset_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL);
  else if (GTK_IS_BUTTON (widget) && gtk_widget_get_ancestor (widget, ADW_TYPE_PASSWORD_ENTRY_ROW)) /* none */
    ui_named (widget, gtk_widget_get_tooltip_text (widget));
  else if (GTK_IS_LABEL (widget) && GTK_IS_CHECK_BUTTON (gtk_widget_get_parent (widget))) /* "_Low risk" */
    ui_named (gtk_widget_get_parent (widget), gtk_label_get_text (GTK_LABEL (widget)));
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child;
       child = gtk_widget_get_next_sibling (child))
    ui_mend_names (child);
}

GtkWidget *
ui_label (const char *text, const char *style)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text ? text : ABSENT, "xalign", 0.0, "wrap", TRUE,
                                   "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);
  /* A hyphen added where an ID wraps would be read as part of it. */
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  pango_attr_list_insert (attributes, pango_attr_insert_hyphens_new (FALSE));
  gtk_label_set_attributes (GTK_LABEL (label), attributes);
  if (style)
    gtk_widget_add_css_class (label, style);
  return label;
}

GtkWidget *
ui_label_take (char *text, const char *style)
{
  g_autofree char *owned = text;
  return ui_label (owned, style);
}

GtkWidget *
ui_dialog_width (GtkWidget *label)
{
  g_object_set (label, "width-chars", DIALOG_CHARS, "max-width-chars", DIALOG_CHARS, NULL);
  return label;
}

GtkWidget *
ui_button (const char *label, GCallback clicked, gpointer owner)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", label, "valign", GTK_ALIGN_CENTER, NULL);
  g_signal_connect_swapped (button, "clicked", clicked, owner);
  return button;
}

GtkWidget *
ui_action_button (const char *label, const char *action, const char *style)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", label, "valign", GTK_ALIGN_CENTER, NULL);
  gtk_actionable_set_detailed_action_name (GTK_ACTIONABLE (button), action);
  if (style)
    gtk_widget_add_css_class (button, style);
  return button;
}

GtkWidget *
ui_icon_button (const char *icon, const char *name, GCallback clicked, gpointer owner)
{
  GtkWidget *button = ui_button (NULL, clicked, owner);
  g_object_set (button, "icon-name", icon, "tooltip-text", name, "has-frame", FALSE, NULL);
  return ui_named (button, name);
}

GtkWidget *
ui_menu_button (const char *resource, const char *icon, const char *name)
{
  g_autoptr (GtkBuilder) builder = resource ? gtk_builder_new_from_resource (resource) : gtk_builder_new ();
  GtkWidget *button =
      g_object_new (GTK_TYPE_MENU_BUTTON, "menu-model", gtk_builder_get_object (builder, "menu"), "icon-name",
                    icon, "tooltip-text", name, NULL);
  return ui_named (button, name);
}

GtkWidget *
ui_card (const char *heading)
{
  GtkWidget *card = gtk_box_new (GTK_ORIENTATION_VERTICAL, 8);
  gtk_widget_add_css_class (card, "card");
  gtk_widget_add_css_class (card, "padded");
  if (heading)
    gtk_box_append (GTK_BOX (card), ui_label (heading, "heading"));
  return card;
}

GtkWidget *
ui_boxed_list (void)
{
  GtkWidget *list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
  gtk_widget_add_css_class (list, "boxed-list");
  return list;
}

GtkWidget *
ui_row (const char *title, const char *subtitle)
{
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, NULL);
  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (row), title);
  adw_action_row_set_subtitle (ADW_ACTION_ROW (row), subtitle ? subtitle : "");
  return row;
}

GtkWidget *
ui_empty_state (const char *icon, const char *title, const char *description)
{
  g_autofree char *markup = g_markup_escape_text (description ? description : "", -1);
  return g_object_new (ADW_TYPE_STATUS_PAGE, "icon-name", icon, "title", title, "description", markup,
                       "hexpand", TRUE, "vexpand", TRUE, NULL);
}

GtkWidget *
ui_with_next_step (GtkWidget *state, const char *label, const char *action)
{
  GtkWidget *button = ui_action_button (label, action, "pill");
  gtk_widget_set_halign (button, GTK_ALIGN_CENTER);
  adw_status_page_set_child (ADW_STATUS_PAGE (state), button);
  return state;
}

GtkWidget *
ui_scrolled_page (GtkWidget *child, int max_width)
{
  g_object_set (child, "margin-start", 18, "margin-end", 18, "margin-top", 14, "margin-bottom", 14, NULL);
  if (max_width)
    child = g_object_new (ADW_TYPE_CLAMP, "child", child, "maximum-size", max_width, "tightening-threshold",
                          max_width, NULL);
  return g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", child, "hscrollbar-policy", GTK_POLICY_NEVER,
                       "hexpand", TRUE, "vexpand", TRUE, NULL);
}

static void
measure_nothing (GtkWidget *bin, GtkOrientation orientation, int for_size, int *least, int *natural,
                 int *least_baseline, int *natural_baseline)
{
  *least = *natural = 0;
}

static void
allocate_if_room (GtkWidget *bin, int width, int height, int baseline)
{
  GtkWidget *child = gtk_widget_get_first_child (bin);
  GtkRequisition least;
  gtk_widget_get_preferred_size (child, &least, NULL);
  gboolean fits = least.width <= width && least.height <= height;
  gtk_widget_set_child_visible (child, fits);
  if (fits)
    gtk_widget_allocate (child, width, height, -1, NULL);
}

GtkWidget *
ui_if_room (GtkWidget *child)
{
  GtkWidget *bin = g_object_new (ADW_TYPE_BIN, "child", child, "vexpand", TRUE, NULL);
  gtk_widget_set_layout_manager (bin, gtk_custom_layout_new (NULL, measure_nothing, allocate_if_room));
  return bin;
}

void
ui_clear (GtkWidget *container)
{
  for (GtkWidget *child; (child = gtk_widget_get_first_child (container));)
    if (GTK_IS_LIST_BOX (container))
      gtk_list_box_remove (GTK_LIST_BOX (container), child);
    else
      gtk_widget_unparent (child);
}

static int
next_grid_row (GtkWidget *grid)
{
  int row = -1;
  GtkWidget *last = gtk_widget_get_last_child (grid);
  if (last)
    gtk_grid_query_child (GTK_GRID (grid), last, NULL, &row, NULL, NULL);
  return row + 1;
}

static void
append_texts (GtkWidget *grid, const char *style, const char *text, va_list others)
{
  int row = next_grid_row (grid);
  for (int column = 0; text; text = va_arg (others, const char *)) {
    GtkWidget *label = ui_label (text, style);
    gtk_label_set_wrap_mode (GTK_LABEL (label), PANGO_WRAP_WORD);
    gtk_grid_attach (GTK_GRID (grid), label, column++, row, 1, 1);
  }
}

GtkWidget *
ui_grid_new (const char *heading, ...)
{
  GtkWidget *grid = g_object_new (GTK_TYPE_GRID, "column-spacing", 18, "row-spacing", 6, NULL);
  gtk_widget_add_css_class (grid, "numeric");
  va_list others;
  va_start (others, heading);
  append_texts (grid, "column-heading", heading, others);
  va_end (others);
  return grid;
}

void
ui_grid_append (GtkWidget *grid, const char *text, ...)
{
  va_list others;
  va_start (others, text);
  append_texts (grid, NULL, text, others);
  va_end (others);
}

void
ui_grid_append_widgets (GtkWidget *grid, GtkWidget *cell, ...)
{
  va_list others;
  va_start (others, cell);
  for (int column = 0, row = next_grid_row (grid); cell; cell = va_arg (others, GtkWidget *))
    gtk_grid_attach (GTK_GRID (grid), cell, column++, row, 1, 1);
  va_end (others);
}

char *
ui_number_text (double value, int decimals)
{
  return isnan (value) ? g_strdup (ABSENT) : number_text (value, decimals);
}

char *
ui_percent_text (double fraction, int decimals)
{
  if (isnan (fraction))
    return g_strdup (ABSENT);
  g_autofree char *number = ui_number_text (100 * fraction, decimals);
  /* Translators: a percentage. */
  return g_strdup_printf (_ ("%s%%"), number);
}

char *
ui_reads_text (double reads)
{
  if (!(reads >= 1e5))
    return ui_number_text (reads, 0);
  g_autofree char *millions = number_text (reads / 1e6, 1);
  return g_strdup_printf (_ ("%s million"), millions);
}

char *
ui_time_text (gint64 time)
{
  g_autoptr (GDateTime) local = time ? g_date_time_new_from_unix_local (time) : NULL;
  return local ? g_date_time_format (local, "%F %R") : g_strdup (ABSENT);
}
