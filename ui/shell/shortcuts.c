#include "ui/shell/shortcuts.h"

#include "base/i18n.h"
#include "ui/notice.h"
#include "ui/review/case-commands.h"
#include "ui/review/project-commands.h"
#include "ui/shell/case-frame.h"
#include "ui/shell/window-commands.h"
#include "ui/widgets.h"

/* Keys that belong to a widget, not to a command. */
static const UiCommand worklist_keys[] = {
  { "", N_ ("Search"), "<Control>f" },
  { "", N_ ("Open the selected case"), "Return" },
  { 0 },
};

static const UiCommand page_keys[] = {
  { "", N_ ("Go to a page"), "<Alt>1...9" },
  { 0 },
};

static void
add_keys (GtkWidget *card, const UiCommand *commands)
{
  for (const UiCommand *command = commands; command->name; command++) {
    if (!command->title)
      continue;
    GtkWidget *line = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12), *title = ui_label (_ (command->title), NULL);
    gtk_widget_set_hexpand (title, TRUE);
    gtk_box_append (GTK_BOX (line), title);
    gtk_box_append (GTK_BOX (line), g_object_new (GTK_TYPE_SHORTCUT_LABEL, "accelerator", command->shortcut,
                                                  "valign", GTK_ALIGN_CENTER, NULL));
    gtk_box_append (GTK_BOX (card), line);
  }
}

static void
add_card (GtkWidget *column, const char *heading, const UiCommand *first, const UiCommand *second)
{
  GtkWidget *card = ui_card (heading);
  add_keys (card, first);
  if (second)
    add_keys (card, second);
  gtk_box_append (GTK_BOX (column), card);
}

void
ui_show_shortcuts (GtkWidget *window)
{
  GtkWidget *left = gtk_box_new (GTK_ORIENTATION_VERTICAL, 14), *right = gtk_box_new (GTK_ORIENTATION_VERTICAL, 14);
  add_card (left, _ ("Worklist"), worklist_keys, project_commands);
  add_card (left, _ ("General"), window_commands, NULL);
  add_card (right, _ ("Moving Through Cases"), case_frame_commands, page_keys);
  add_card (right, _ ("Reviewing a Case"), case_commands, NULL);

  GtkWidget *columns = g_object_new (GTK_TYPE_BOX, "spacing", 14, "homogeneous", TRUE, NULL);
  gtk_box_append (GTK_BOX (columns), left);
  gtk_box_append (GTK_BOX (columns), right);
  GtkWidget *content = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  gtk_box_append (GTK_BOX (content), adw_header_bar_new ());
  gtk_box_append (GTK_BOX (content), ui_scrolled_page (columns, 0));
  ui_present_dialog (window, g_object_new (ADW_TYPE_WINDOW, "title", _ ("Keyboard Shortcuts"), "content", content,
                                           "default-width", 900, "default-height", 660, NULL));
}
