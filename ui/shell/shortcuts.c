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

static const UiCommand figure_keys[] = {
  { "", N_ ("Zoom in and out, or reset"), "plus minus 0" },
  { "", N_ ("Pan or turn"), "Left Right Up Down" },
  { "", N_ ("Go from sample to sample"), "space" },
  { "", N_ ("Open that sample"), "Return" },
  { 0 },
};

static void
add_keys (GtkWidget *card, const UiCommand *commands)
{
  for (const UiCommand *command = commands; command->name; command++) {
    if (!command->title)
      continue;
    GtkWidget *line = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12),
              *title = ui_label (_ (command->title), NULL);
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
  GtkWidget *page = g_object_new (GTK_TYPE_BOX, "spacing", 14, "homogeneous", TRUE, NULL), *columns[3];
  for (gsize i = 0; i < G_N_ELEMENTS (columns); i++)
    gtk_box_append (GTK_BOX (page), columns[i] = gtk_box_new (GTK_ORIENTATION_VERTICAL, 14));
  add_card (columns[0], _ ("Worklist"), worklist_keys, project_commands);
  add_card (columns[0], _ ("Moving Through Cases"), case_frame_commands, page_keys);
  add_card (columns[1], _ ("Reviewing a Case"), case_commands, NULL);
  add_card (columns[2], _ ("A Figure With the Focus"), figure_keys, NULL);
  add_card (columns[2], _ ("General"), window_commands, NULL);

  GtkWidget *content = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  gtk_box_append (GTK_BOX (content), adw_header_bar_new ());
  gtk_box_append (GTK_BOX (content), ui_scrolled_page (page, 0));
  ui_present_dialog (window, g_object_new (ADW_TYPE_WINDOW, "title", _ ("Keyboard Shortcuts"), "content",
                                           content, "default-width", 1240, "default-height", 600, NULL));
}
