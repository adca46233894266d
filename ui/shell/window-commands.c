#include "ui/shell/window-commands.h"

#include "base/i18n.h"
#include "ui/manage/restore.h"
#include "ui/notice.h"
#include "ui/shell/opening.h"
#include "ui/shell/shortcuts.h"
#include "ui/widgets.h"
#include "ui/window-private.h"

static void
show_about (GtkWidget *window)
{
  ui_present_dialog (
      window,
      g_object_new (
          ADW_TYPE_ABOUT_WINDOW, "application-name", "Chorion", "application-icon", APP_ID, "version",
          CHORION_VERSION, "developer-name", _ ("Review of non-invasive prenatal tests"), "license-type",
          GTK_LICENSE_GPL_3_0, "comments",
          _ ("Chorion scores each pregnancy against the laboratory’s own controls, shows the evidence, "
             "and turns a geneticist’s decision into a signed report.\n\nIt is not a certified medical "
             "device. A laboratory must validate it on its own samples."),
          NULL));
}

static void
lock (GtkWidget *window)
{
  ui_window_lock (UI_WINDOW (window));
}

static void
quit (GtkWidget *window)
{
  gtk_window_close (GTK_WINDOW (window));
}

static gboolean
has_project (GtkWidget *window)
{
  return ui_session (window) != NULL;
}

static gboolean
has_users (GtkWidget *window)
{
  return has_project (window) && ui_state (window)->n_users > 0;
}

/* A locked window shows no dialog. */
static gboolean
is_unlocked (GtkWidget *window)
{
  return !ui_window_is_locked (UI_WINDOW (window));
}

const UiCommand window_commands[] = {
  { "new", N_ ("New project"), "<Control>n", ui_create_project, is_unlocked },
  { "open", N_ ("Open a project"), "<Control>o", ui_choose_project, is_unlocked },
  { "demo", .run = ui_open_demo, .available = is_unlocked },
  { "restore", .run = ui_restore_backup, .available = is_unlocked },
  { "close", N_ ("Close the project"), "<Control>w", ui_close_project, has_project },
  { "lock", N_ ("Lock, or switch user"), "<Control>l", lock, has_users },
  { "shortcuts", N_ ("Keyboard shortcuts"), "<Control>question", ui_show_shortcuts, is_unlocked },
  { "about", .run = show_about, .available = is_unlocked },
  { "quit", N_ ("Quit"), "<Control>q", quit },
  { 0 },
};

GtkWidget *
ui_main_menu_button (void)
{
  return ui_menu_button (UI_RESOURCE ("shell/main-menu.ui"), "open-menu-symbolic", _ ("Main Menu"));
}
