#include "ui/notice.h"

#include "base/i18n.h"
#include "ui/widgets.h"
#include "ui/window-private.h"

#define MAX_LISTED 200

void
ui_toast (GtkWidget *widget, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_autofree char *markup = g_markup_escape_text (text, -1);
  AdwToast *toast = adw_toast_new (markup);
  adw_toast_set_timeout (toast, 4);
  ui_window_add_toast (UI_WINDOW (ui_main_window (widget)), toast);
}

void
ui_present_dialog (GtkWidget *widget, GtkWindow *dialog)
{
  GtkEventController *keys = gtk_shortcut_controller_new ();
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (keys),
      gtk_shortcut_new (gtk_keyval_trigger_new (GDK_KEY_Escape, 0), gtk_named_action_new ("window.close")));
  gtk_widget_add_controller (GTK_WIDGET (dialog), keys);
  g_object_set (dialog, "modal", TRUE, "destroy-with-parent", TRUE, NULL);
  ui_window_add_dialog (UI_WINDOW (ui_main_window (widget)), dialog);
}

static void
show_message (GtkWidget *widget, const char *heading, const char *body, GtkWidget *details)
{
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (NULL, heading, body));
  adw_message_dialog_add_response (dialog, "close", _ ("_Close"));
  adw_message_dialog_set_default_response (dialog, "close");
  adw_message_dialog_set_extra_child (dialog, details);
  ui_present_dialog (widget, GTK_WINDOW (dialog));
}

void
ui_show_error (GtkWidget *widget, const char *heading, const char *message)
{
  g_autofree char *valid = g_utf8_make_valid (message, -1);
  show_message (widget, heading, valid, NULL);
}

static void
list_messages (GtkWidget *list, GStrv messages, const char *icon)
{
  int n = messages ? g_strv_length (messages) : 0;
  for (int i = 0; i < MIN (n, MAX_LISTED); i++) {
    GtkWidget *line = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 10);
    gtk_box_append (GTK_BOX (line), g_object_new (GTK_TYPE_IMAGE, "icon-name", icon, "valign",
                                                  GTK_ALIGN_START, "margin-top", 2, NULL));
    gtk_box_append (GTK_BOX (line),
                    ui_dialog_width (ui_label_take (g_utf8_make_valid (messages[i], -1), NULL)));
    gtk_box_append (GTK_BOX (list), line);
  }
  int more = n - MAX_LISTED;
  if (more > 0)
    gtk_box_append (
        GTK_BOX (list),
        ui_label_take (g_strdup_printf (ngettext ("And %d more.", "And %d more.", more), more), NULL));
}

void
ui_show_batch (GtkWidget *widget, const char *summary, const Batch *batch)
{
  GtkWidget *list = ui_card (NULL);
  list_messages (list, batch->problems, "dialog-error-symbolic");
  list_messages (list, batch->notes, "chorion-info-symbolic");
  GtkWidget *details =
      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", list, "hscrollbar-policy", GTK_POLICY_NEVER,
                    "propagate-natural-height", TRUE, "max-content-height", 320, NULL);
  show_message (widget, batch->problems ? _ ("Some Samples Need Attention") : _ ("Finished, With Remarks"),
                summary, details);
}
