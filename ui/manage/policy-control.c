#include "ui/manage/policy-control.h"

#define VALUES_KEY "chorion-values"

#define FOR_EACH_CHECK(check, box)                                                                           \
  for (GtkWidget *check = gtk_widget_get_first_child (box); check;                                           \
       check = gtk_widget_get_next_sibling (check))

void
policy_control_set_choices (AdwComboRow *row, const char *const *values, const char *const *labels)
{
  g_autoptr (GtkStringList) model = gtk_string_list_new (labels);
  g_object_set_data_full (G_OBJECT (row), VALUES_KEY, g_strdupv ((GStrv) values),
                          (GDestroyNotify) g_strfreev);
  adw_combo_row_set_model (row, G_LIST_MODEL (model));
}

static double
unit_of (GtkWidget *spin)
{
  if (gtk_widget_has_css_class (spin, "percent"))
    return 0.01;
  return gtk_widget_has_css_class (spin, "millions") ? 1e6 : 1;
}

/* Takes a decimal comma or a point, whatever the locale. */
static int
parse_number (GtkWidget *spin, double *value)
{
  g_autofree char *text = g_strdup (gtk_editable_get_text (GTK_EDITABLE (spin)));
  if (gtk_spin_button_get_digits (GTK_SPIN_BUTTON (spin)) > 0)
    g_strdelimit (text, ",", '.');
  char *end;
  *value = g_ascii_strtod (g_strstrip (text), &end);
  return *text && !*end ? TRUE : GTK_INPUT_ERROR;
}

/* From the text, since the value follows only once the focus has left. What is no number is passed on, for
 * policy_set() to refuse. */
static char *
read_number (GtkWidget *spin)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  double shown;
  if (parse_number (spin, &shown) == GTK_INPUT_ERROR)
    return g_strdup (gtk_editable_get_text (GTK_EDITABLE (spin)));
  return g_strdup (g_ascii_formatd (text, sizeof text, "%.10g", shown * unit_of (spin)));
}

/* The wheel scrolls the page, and must not change a limit that passes under the pointer. */
static void
set_up_spin_button (GtkWidget *spin)
{
  g_signal_connect (spin, "input", G_CALLBACK (parse_number), NULL);
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (spin);
  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++) {
    g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);
    if (GTK_IS_EVENT_CONTROLLER_SCROLL (controller))
      gtk_event_controller_set_propagation_phase (GTK_EVENT_CONTROLLER (controller), GTK_PHASE_NONE);
  }
}

static char *
read_checks (GtkWidget *box)
{
  GString *list = g_string_new (NULL);
  FOR_EACH_CHECK (check, box)
  {
    if (gtk_check_button_get_active (GTK_CHECK_BUTTON (check)))
      g_string_append_printf (list, "%s%s", list->len ? "," : "", gtk_widget_get_name (check));
  }
  return g_string_free (list, FALSE);
}

/* What has the property "text". */
static gpointer
text_holder (GtkWidget *control)
{
  return GTK_IS_TEXT_VIEW (control) ? (gpointer) gtk_text_view_get_buffer (GTK_TEXT_VIEW (control)) : control;
}

char *
policy_control_read (GtkWidget *control)
{
  GStrv choices = g_object_get_data (G_OBJECT (control), VALUES_KEY);
  if (choices)
    return g_strdup (choices[adw_combo_row_get_selected (ADW_COMBO_ROW (control))]);
  if (GTK_IS_SWITCH (control))
    return g_strdup (gtk_switch_get_active (GTK_SWITCH (control)) ? "on" : "off");
  if (GTK_IS_SPIN_BUTTON (control))
    return read_number (control);
  if (GTK_IS_BOX (control))
    return read_checks (control);
  char *text;
  g_object_get (text_holder (control), "text", &text, NULL);
  return g_strstrip (text);
}

static void
write_checks (GtkWidget *box, const char *list)
{
  g_auto (GStrv) ticked = g_strsplit (list, ",", -1);
  FOR_EACH_CHECK (check, box)
  {
    gtk_check_button_set_active (GTK_CHECK_BUTTON (check),
                                 g_strv_contains ((const char *const *) ticked, gtk_widget_get_name (check)));
  }
}

void
policy_control_write (GtkWidget *control, const char *value)
{
  GStrv choices = g_object_get_data (G_OBJECT (control), VALUES_KEY);
  if (choices) {
    for (int i = 0; choices[i]; i++)
      if (g_str_equal (choices[i], value))
        adw_combo_row_set_selected (ADW_COMBO_ROW (control), i);
  } else if (GTK_IS_SWITCH (control)) {
    gtk_switch_set_active (GTK_SWITCH (control), g_str_equal (value, "on"));
  } else if (GTK_IS_SPIN_BUTTON (control)) {
    gtk_spin_button_set_value (GTK_SPIN_BUTTON (control), g_ascii_strtod (value, NULL) / unit_of (control));
  } else if (GTK_IS_BOX (control)) {
    write_checks (control, value);
  } else {
    g_object_set (text_holder (control), "text", value, NULL);
  }
}

void
policy_control_attach (GtkWidget *control, GCallback edited, gpointer owner)
{
  if (GTK_IS_SPIN_BUTTON (control))
    set_up_spin_button (control);
  if (ADW_IS_COMBO_ROW (control)) {
    g_signal_connect_object (control, "notify::selected", edited, owner, G_CONNECT_SWAPPED);
  } else if (GTK_IS_SWITCH (control) || GTK_IS_CHECK_BUTTON (control)) {
    g_signal_connect_object (control, "notify::active", edited, owner, G_CONNECT_SWAPPED);
  } else if (GTK_IS_BOX (control)) {
    FOR_EACH_CHECK (check, control)
    {
      policy_control_attach (check, edited, owner);
    }
  } else {
    g_signal_connect_object (text_holder (control), "changed", edited, owner, G_CONNECT_SWAPPED);
  }
}
