/* The audit trail, verification and backups. */
#include "cli.h"
#include "terminal.h"
#include "workflow/audit.h"
#include "workflow/backup.h"

static char *search;
static int limit = 50;

static gboolean
audit (Invocation *call, GError **error)
{
  AuditQuery query = { .sample_id = call->args[0], .search = search, .limit = MAX (limit, 0) };
  g_autoptr (GPtrArray) entries = audit_list (call->session, &query, error);
  if (!entries)
    return FALSE;
  g_autoptr (Table) table = table_new (_ ("Entry|Time|User|Action|Sample|Detail"));
  for (guint i = 0; i < entries->len; i++) {
    const AuditEntry *entry = entries->pdata[i];
    table_number (table, (double) entry->number, 0);
    table_time (table, entry->time);
    table_text (table, entry->user);
    table_text (table, audit_action_label (entry->action));
    table_text (table, entry->sample_id);
    table_take (table, audit_detail_text (entry));
  }
  table_print (table);
  return TRUE;
}

static void
verify_file (Invocation *call, const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (VerifiedReport) report = verify_report (call->session, path, &error);
  if (!report) {
    warn_user (_ ("Error: %s"), error->message);
    call->problems++;
    return;
  }
  say (_ ("%s: genuine. Sample %s, version %d, signed by %s. State: %s."), path, report->sample_id,
       report->version, report->signed_by, report_state_key (report->state));
  if (report->countersigned_by)
    say (_ ("%s: countersigned by %s."), path, report->countersigned_by);
  if (report->state != REPORT_CURRENT)
    warn_user (_ ("%s: this report is no longer current. Do not act on it."), path);
}

static gboolean
verify (Invocation *call, GError **error)
{
  Verification verification;
  if (!verify_project (call->session, &call->job, &verification, error))
    return FALSE;
  g_autofree char *entries = number_text ((double) verification.n_entries, 0);
  say (_ ("%s is intact. Audit entries: %s. Signed reports: %d."), call->project, entries,
       verification.n_reports);
  for (int i = 0; i < call->n_args; i++)
    verify_file (call, call->args[i]);
  return TRUE;
}

static gboolean
backup (Invocation *call, GError **error)
{
  return backup_create (call->session, call->args[0], &call->job, error);
}

static gboolean
restore (Invocation *call, GError **error)
{
  call->session = backup_restore (call->project, call->args[0], &call->job, error);
  return call->session != NULL;
}

const Command integrity_commands[] = {
  { "audit", "PROJECT [SAMPLE]", N_ ("Show the audit trail, newest first"), audit, 0, 1,
    OPTIONS ({ "search", 0, 0, G_OPTION_ARG_STRING, &search, N_ ("Only entries with this text"), "TEXT" },
             { "limit", 0, 0, G_OPTION_ARG_INT, &limit, N_ ("At most this many (default: 50; 0 for all)"),
               "N" }) },
  { "verify", "PROJECT [PDF...]", N_ ("Check the audit trail, and these reports"), verify, 0, ANY_NUMBER,
    NULL, N_ ("A superseded or withdrawn report is genuine, and passes with a warning.") },
  { "backup", "PROJECT FILE", N_ ("Copy a project while others work on it"), backup, 1, 1 },
  { "restore", "BACKUP PROJECT", N_ ("Make a new project from a backup, and verify it"), restore, 1, 1,
    .no_project = TRUE },
  { NULL },
};
