/* The audit trail, and checking a project and its reports. */
#pragma once

#include "workflow/flags.h"
#include "workflow/session.h"

typedef struct {
  gint64 number, time;
  char *user;   /* a login, or "system:" and the account */
  char *action; /* a key, such as "decide" */
  char *sample_id, *detail, *hash;
} AuditEntry;

const char *audit_action_label (const char *action);

/* The detail in plain words, translated; NULL if there is none. Free it with g_free(). */
char *audit_detail_text (const AuditEntry *entry);

/* Zeroed, it asks for everything. */
typedef struct {
  const char *sample_id;
  const char *search; /* in the user, the action's key or label, the sample ID or the detail */
  gboolean changes_only;
  int offset, limit;
} AuditQuery;

/* −1 on failure. */
int audit_count (Session *session, const AuditQuery *query, GError **error);

/* AuditEntry, newest first. */
GPtrArray *audit_list (Session *session, const AuditQuery *query, GError **error);

typedef struct {
  gint64 n_entries;
  int n_reports;
} Verification;

/* Checks the file's structure, the hash chain, each record against the entry that made it, and the signatures
 * of every stored report. CHORION_ERROR_DAMAGED names the first fault. */
gboolean verify_project (Session *session, const Job *job, Verification *verification, GError **error);

typedef struct {
  char *sample_id;
  int version;
  gboolean letter; /* the clinician's letter that goes with the report */
  ReportState state;
  char *signed_by, *countersigned_by;
  gint64 signed_at;
} VerifiedReport;

/* Fails unless the file is whole, signed with this project's certificates, and one of its reports. One that
 * is superseded or withdrawn is genuine: look at `state`. */
VerifiedReport *verify_report (Session *session, const char *path, GError **error);
void verified_report_free (VerifiedReport *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (VerifiedReport, verified_report_free)
