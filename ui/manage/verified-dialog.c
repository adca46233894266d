#include "ui/manage/verified-dialog.h"

#include "base/i18n.h"
#include "ui/badge.h"
#include "ui/choose.h"
#include "ui/notice.h"
#include "ui/widgets.h"
#include "workflow/audit.h"

#define MAX_GOOD_LISTED 100

G_DECLARE_FINAL_TYPE (UiVerifiedDialog, ui_verified_dialog, UI, VERIFIED_DIALOG, AdwWindow)

struct _UiVerifiedDialog {
  AdwWindow parent;
  AdwBin *summary;
  GtkListBox *list;
};

G_DEFINE_FINAL_TYPE (UiVerifiedDialog, ui_verified_dialog, ADW_TYPE_WINDOW)

static void
ui_verified_dialog_class_init (UiVerifiedDialogClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("manage/verified-dialog.ui"));
  gtk_widget_class_bind_template_child (widget_class, UiVerifiedDialog, summary);
  gtk_widget_class_bind_template_child (widget_class, UiVerifiedDialog, list);
}

static void
ui_verified_dialog_init (UiVerifiedDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

typedef struct {
  VerifiedReport *report; /* NULL if it failed */
  char *fault;
} Check;

static void
check_clear (gpointer data)
{
  Check *check = data;
  g_clear_pointer (&check->report, verified_report_free);
  g_free (check->fault);
}

static gboolean
check_files (UiRequest *request, GError **error)
{
  GArray *checks = request->result = g_array_new (FALSE, FALSE, sizeof (Check));
  g_array_set_clear_func (checks, check_clear);
  for (guint i = 0, n = g_strv_length (request->paths); i < n; i++) {
    if (!job_continue (request->job, error))
      return FALSE;
    job_report (request->job, _ ("Verifying"), (double) i / n);
    g_autoptr (GError) fault = NULL;
    Check check = { verify_report (request->session, request->paths[i], &fault) };
    check.fault = fault ? g_utf8_make_valid (fault->message, -1) : NULL;
    g_array_append_val (checks, check);
  }
  return TRUE;
}

static gboolean
is_good (const Check *check)
{
  return check->report && check->report->state == REPORT_CURRENT;
}

static char *
describe (const VerifiedReport *report)
{
  g_autofree char *time = ui_time_text (report->signed_at);
  GString *text = g_string_new (NULL);
  g_string_printf (text, _ ("Sample %s, version %d, signed %s by %s."), report->sample_id, report->version,
                   time, report->signed_by);
  if (report->countersigned_by)
    g_string_append_printf (g_string_append_c (text, ' '), _ ("Countersigned by %s."),
                            report->countersigned_by);
  if (report->state != REPORT_CURRENT)
    g_string_append (g_string_append_c (text, ' '),
                     _ ("It is genuine, but no longer current. Do not act on it."));
  return g_string_free (text, FALSE);
}

static GtkWidget *
row_new (const char *path, const Check *check)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *text = check->report ? describe (check->report) : g_strdup (check->fault);
  GtkWidget *row = ui_row (name, text);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row),
                             !check->report ? ui_badge_new (UI_TONE_BAD, _ ("Not verified"))
                             : is_good (check)
                                 ? ui_badge_new (UI_TONE_GOOD, _ ("Genuine"))
                                 : ui_badge_new (UI_TONE_WARNING, report_state_label (check->report->state)));
  return row;
}

/* Those that need attention come first. */
static void
show_checks (GtkWidget *widget, UiRequest *request)
{
  const GArray *checks = request->result;
  UiVerifiedDialog *dialog = g_object_new (ui_verified_dialog_get_type (), NULL);
  guint n_good = 0, n_bad = 0;
  for (guint i = 0; i < checks->len; i++) {
    const Check *check = &g_array_index (checks, Check, i);
    if (!is_good (check))
      gtk_list_box_insert (dialog->list, row_new (request->paths[i], check), n_bad++);
    else if (n_good++ < MAX_GOOD_LISTED)
      gtk_list_box_append (dialog->list, row_new (request->paths[i], check));
  }
  g_autofree char *summary = g_strdup_printf (_ ("Genuine and current: %u of %u."), n_good, checks->len);
  adw_bin_set_child (dialog->summary, ui_banner (n_bad ? UI_TONE_BAD : UI_TONE_GOOD, summary, NULL));
  ui_present_dialog (widget, GTK_WINDOW (dialog));
}

void
ui_verify_files (GtkWidget *widget)
{
  static const UiTask task = { .progress = N_ ("Verifying"),
                               .work = check_files,
                               .done = show_checks,
                               .free_result = (GDestroyNotify) g_array_unref };
  ui_choose (
      widget,
      &(UiChooser){ UI_CHOOSE_FILES, _ ("Choose Reports to Verify"), NULL, _ ("PDF documents"), "pdf" },
      &task, NULL);
}
