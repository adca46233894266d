/* The audit trail: searching, verifying and exporting it. */
#include "base/error.h"
#include "base/i18n.h"
#include "ui/choose.h"
#include "ui/commands.h"
#include "ui/evidence/facts.h"
#include "ui/manage/feed.h"
#include "ui/manage/pages.h"
#include "ui/manage/saving.h"
#include "ui/widgets.h"
#include "workflow/audit.h"
#include "workflow/exports.h"

G_DECLARE_FINAL_TYPE (UiAuditPage, ui_audit_page, UI, AUDIT_PAGE, GtkBox)

struct _UiAuditPage {
  GtkBox parent;
  GtkEditable *search;
  GtkCheckButton *changes_only;
  UiFeed *feed;
  AdwBin *verdict;
  GtkActionBar *bar;
  GtkLabel *count, *detail, *hash;
};

G_DEFINE_FINAL_TYPE (UiAuditPage, ui_audit_page, GTK_TYPE_BOX)

enum {
  COLUMN_NUMBER,
  COLUMN_TIME,
  COLUMN_USER,
  COLUMN_ACTION,
  COLUMN_SAMPLE,
  COLUMN_DETAIL,
  N_COLUMNS
};

static const UiColumn columns[N_COLUMNS] = {
  [COLUMN_NUMBER] = { N_ ("Entry"), 7, .numeric = TRUE },
  [COLUMN_TIME] = { N_ ("Time"), 16 },
  [COLUMN_USER] = { N_ ("User"), 10 },
  [COLUMN_ACTION] = { N_ ("Action"), 17 },
  [COLUMN_SAMPLE] = { N_ ("Sample"), 14 },
  [COLUMN_DETAIL] = { N_ ("Detail"), 12, .expand = TRUE },
};

static char *
entry_cell (gconstpointer row, int column, UiTone *tone)
{
  const AuditEntry *entry = row;
  switch (column) {
  case COLUMN_NUMBER:
    return ui_number_text ((double) entry->number, 0);
  case COLUMN_TIME:
    return ui_time_text (entry->time);
  case COLUMN_USER:
    return g_strdup (entry->user);
  case COLUMN_ACTION:
    return g_strdup (audit_action_label (entry->action));
  case COLUMN_SAMPLE:
    return g_strdup (entry->sample_id);
  default: {
    char *detail = audit_detail_text (entry);
    return detail ? g_strdelimit (detail, "\n", ' ') : NULL;
  }
  }
}

static GPtrArray *
read_entries (Session *session, const UiFeedQuery *wanted, int *total, GError **error)
{
  AuditQuery query = { .search = wanted->search, .changes_only = wanted->narrow, .limit = wanted->limit };
  return (*total = audit_count (session, &query, error)) < 0 ? NULL : audit_list (session, &query, error);
}

static gboolean
same_entry (gconstpointer a, gconstpointer b)
{
  return ((const AuditEntry *) a)->number == ((const AuditEntry *) b)->number;
}

static const UiFeedSource source = {
  .name = N_ ("Audit Trail"),
  .columns = columns,
  .n_columns = N_COLUMNS,
  .empty_icon = "document-open-recent-symbolic",
  .empty_title = N_ ("No Entries Yet"),
  .empty_advice = N_ ("Everything that is done to the project is recorded here."),
  .read = read_entries,
  .cell = entry_cell,
  .same = same_entry,
};

static void
ask_anew (UiAuditPage *self)
{
  ui_feed_ask (self->feed, gtk_editable_get_text (self->search), NULL,
               gtk_check_button_get_active (self->changes_only));
}

static void
show_entry (UiAuditPage *self)
{
  int n = ui_feed_get_total (self->feed);
  g_autofree char *total = ui_number_text (n, 0);
  g_autofree char *count = g_strdup_printf (ngettext ("%s entry", "%s entries", n), total);
  gtk_label_set_text (self->count, count);
  const AuditEntry *entry = ui_feed_get_selected (self->feed);
  gtk_action_bar_set_revealed (self->bar, entry != NULL);
  if (!entry)
    return;
  g_autofree char *detail = entry_cell (entry, COLUMN_DETAIL, NULL);
  ui_set_sentence (self->detail, g_strjoin (" · ", audit_action_label (entry->action),
                                            detail && *detail ? detail : NULL, NULL));
  ui_set_sentence (self->hash, g_strdup_printf (_ ("Hash: %s"), entry->hash));
}

static void
open_entry (UiAuditPage *self)
{
  const AuditEntry *entry = ui_feed_get_selected (self->feed);
  if (entry->sample_id)
    ui_open_sample (GTK_WIDGET (self), entry->sample_id);
}

/* Damage is the answer to the question, not a failure to answer it. */
static gboolean
check_project (UiRequest *request, GError **error)
{
  Verification *verification = request->data;
  g_autoptr (GError) fault = NULL;
  if (verify_project (request->session, request->job, verification, &fault))
    return TRUE;
  if (g_error_matches (fault, CHORION_ERROR, CHORION_ERROR_DAMAGED))
    request->result = g_strjoin (" ", _ ("The project is damaged."), fault->message, NULL);
  else
    g_propagate_error (error, g_steal_pointer (&fault));
  return request->result != NULL;
}

static void
show_verdict (GtkWidget *widget, UiRequest *request)
{
  const Verification *verification = request->data;
  g_autofree char *time = ui_time_text (g_get_real_time () / G_USEC_PER_SEC);
  g_autofree char *entries = ui_number_text ((double) verification->n_entries, 0);
  g_autofree char *reports = ui_number_text (verification->n_reports, 0);
  g_autofree char *intact = g_strdup_printf (
      _ ("The project is intact, as of %s. Entries checked: %s. Signed reports checked: %s."), time, entries,
      reports);
  adw_bin_set_child (UI_AUDIT_PAGE (widget)->verdict, request->result
                                                          ? ui_banner (UI_TONE_BAD, request->result, NULL)
                                                          : ui_banner (UI_TONE_GOOD, intact, NULL));
}

static void
verify (GtkWidget *widget)
{
  static const UiTask task = { .progress = N_ ("Verifying the project"),
                               .failure = N_ ("Could Not Verify the Project"),
                               .work = check_project,
                               .done = show_verdict,
                               .free_data = g_free,
                               .free_result = g_free };
  adw_bin_set_child (UI_AUDIT_PAGE (widget)->verdict, NULL);
  ui_run (widget, &task, g_new0 (Verification, 1));
}

static gboolean
write_trail (UiRequest *request, GOutputStream *out, GError **error)
{
  return export_audit (request->session, out, error);
}

static gboolean
save_trail (UiRequest *request, GError **error)
{
  return ui_saving_stream (request, write_trail, error);
}

static void
show_export (GtkWidget *widget, UiRequest *request)
{
  ui_feed_reload (UI_AUDIT_PAGE (widget)->feed);
}

static void
export_trail (GtkWidget *widget)
{
  static const UiTask task = { .changes = TRUE,
                               .progress = N_ ("Exporting"),
                               .failure = N_ ("Could Not Export"),
                               .work = save_trail,
                               .done = show_export };
  g_autofree char *name = ui_dated_name ("audit", ".csv");
  ui_choose (widget, &(UiChooser){ UI_CHOOSE_SAVE, _ ("Export the Whole Audit Trail"), name }, &task, NULL);
}

static void
focus_search (GtkWidget *widget)
{
  gtk_widget_grab_focus (GTK_WIDGET (UI_AUDIT_PAGE (widget)->search));
}

static void
ui_audit_page_class_init (UiAuditPageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  g_type_ensure (UI_TYPE_FEED);
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("manage/audit-page.ui"));
  gtk_widget_class_bind_template_child (widget_class, UiAuditPage, search);
  gtk_widget_class_bind_template_child (widget_class, UiAuditPage, changes_only);
  gtk_widget_class_bind_template_child (widget_class, UiAuditPage, feed);
  gtk_widget_class_bind_template_child (widget_class, UiAuditPage, verdict);
  gtk_widget_class_bind_template_child (widget_class, UiAuditPage, bar);
  gtk_widget_class_bind_template_child (widget_class, UiAuditPage, count);
  gtk_widget_class_bind_template_child (widget_class, UiAuditPage, detail);
  gtk_widget_class_bind_template_child (widget_class, UiAuditPage, hash);
  gtk_widget_class_bind_template_callback (widget_class, ask_anew);
  gtk_widget_class_bind_template_callback (widget_class, show_entry);
  gtk_widget_class_bind_template_callback (widget_class, open_entry);
}

static void
ui_audit_page_init (UiAuditPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  static const UiCommand commands[] = {
    { "verify", .run = verify },
    { "export", .run = export_trail },
    { "find", NULL, "<Control>f", focus_search },
    { 0 },
  };
  ui_feed_set_source (self->feed, &source);
  ui_commands_install (GTK_WIDGET (self), "audit", commands);
}

GtkWidget *
ui_audit_page_new (void)
{
  return g_object_new (ui_audit_page_get_type (), NULL);
}
