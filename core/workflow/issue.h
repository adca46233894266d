/* For workflow/ alone: a case as it is told, cut down to consent, and its stored reports. */
#pragma once

#include "report/report.h"
#include "workflow/case.h"
#include "workflow/dossier.h"

/* Owns all that its content points to. */
typedef struct {
  ReportContent content;
  Policy *policy;
} Issue;

/* The report that would be signed now, and the newest as it was signed. NULL if the transaction has failed.
 */
Issue *issue_next (Session *session, Db *db, const Dossier *dossier);
Issue *issue_signed (Session *session, Db *db, const Dossier *dossier);
void issue_free (Issue *issue);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Issue, issue_free)

/* The address with the contact details, and a page setup that borrows that and the policy. */
char *letterhead_address (const Policy *policy);
PageSetup letterhead_setup (const Policy *policy, const char *address);

/* The result alone, as signed. Fill it with zeros first. */
void result_load_signed (Db *db, const Dossier *dossier, CaseResult *result);
void result_clear (CaseResult *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CaseResult, result_clear)

/* A row: see project/rows.h. */
ReportRow *report_row_load (Db *db, const StoredReport *report);

/* The stored PDF, with any countersignature. */
GBytes *report_pdf_load (Db *db, const StoredReport *report);

/* These fail the transaction if there is no report, or no current one. */
gboolean require_report (Db *db, const Dossier *dossier);
gboolean require_current_report (Db *db, const Dossier *dossier);

/* The line by which a signed PDF names its decision's entry in the audit trail to a program. The page has the
 * same hash for a reader. */
char *audit_anchor (const char *hash);
