/* Backing up and restoring. */
#include "base/i18n.h"
#include "ui/choose.h"
#include "ui/commands.h"
#include "ui/manage/pages.h"
#include "ui/manage/restore.h"
#include "ui/manage/saving.h"
#include "ui/shell/opening.h"
#include "ui/widgets.h"
#include "workflow/audit.h"
#include "workflow/backup.h"

#define BACKUP_ACTION "back_up"

G_DECLARE_FINAL_TYPE (UiBackupPage, ui_backup_page, UI, BACKUP_PAGE, AdwBin)

struct _UiBackupPage {
  AdwBin parent;
  GtkWidget *last;
};

G_DEFINE_FINAL_TYPE (UiBackupPage, ui_backup_page, ADW_TYPE_BIN)

static gboolean
find_backups (UiRequest *request, GError **error)
{
  return (request->result = audit_list (request->session, &(AuditQuery){ .search = BACKUP_ACTION }, error)) !=
         NULL;
}

static void
show_last_backup (GtkWidget *widget, UiRequest *request)
{
  const GPtrArray *entries = request->result;
  const AuditEntry *last = NULL;
  for (guint i = 0; i < entries->len && !last; i++)
    if (g_str_equal (((AuditEntry *) entries->pdata[i])->action, BACKUP_ACTION))
      last = entries->pdata[i];
  g_autofree char *time = ui_time_text (last ? last->time : 0);
  g_autofree char *title = last ? g_strdup_printf (_ ("Last backed up %s by %s"), time, last->user)
                                : g_strdup (_ ("Not backed up yet"));
  g_autofree char *path = g_filename_display_name (session_path (request->session));
  g_autofree char *subtitle = g_strdup_printf (_ ("This project: %s"), path);
  g_object_set (UI_BACKUP_PAGE (widget)->last, "title", title, "subtitle", subtitle, NULL);
}

static void
refresh (GtkWidget *widget)
{
  static const UiTask task = { .work = find_backups,
                               .done = show_last_backup,
                               .free_result = (GDestroyNotify) g_ptr_array_unref };
  ui_run (widget, &task, NULL);
}

static gboolean
back_up (UiRequest *request, GError **error)
{
  return ui_saving_begin (request, error) &&
         backup_create (request->session, request->paths[0], request->job, error);
}

static void
backed_up (GtkWidget *widget, UiRequest *request)
{
  refresh (widget);
}

static void
choose_backup (GtkWidget *widget)
{
  static const UiTask task = { .changes = TRUE,
                               .progress = N_ ("Backing up"),
                               .failure = N_ ("Could Not Back Up"),
                               .work = back_up,
                               .done = backed_up };
  g_autofree char *project = ui_project_name (session_path (ui_session (widget)));
  g_autofree char *name = ui_dated_name (project, ".backup");
  ui_choose (widget, &(UiChooser){ UI_CHOOSE_SAVE, _ ("Back Up the Project"), name }, &task, NULL);
}

static void
ui_backup_page_class_init (UiBackupPageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("manage/backup-page.ui"));
  gtk_widget_class_bind_template_child (widget_class, UiBackupPage, last);
}

static void
ui_backup_page_init (UiBackupPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  static const UiCommand commands[] = {
    { "create", .run = choose_backup },
    { "restore", .run = ui_restore_backup },
    { 0 },
  };
  ui_commands_install (GTK_WIDGET (self), "backup", commands);
  g_signal_connect (self, "map", G_CALLBACK (refresh), NULL);
}

GtkWidget *
ui_backup_page_new (void)
{
  return g_object_new (ui_backup_page_get_type (), NULL);
}
