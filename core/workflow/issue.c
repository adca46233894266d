#include "workflow/issue.h"

#include "base/i18n.h"
#include "project/trail.h"
#include "workflow/consent.h"
#include "workflow/stored.h"

/* What a report is made from. */
typedef struct {
  gint64 analysis, decision;
  gboolean sex_locked, failed_before;
  const Clinical *present; /* consent that has been taken back since counts at once; may be NULL */
} Basis;

static void
result_load (Db *db, const char *sample_id, const Basis *basis, CaseResult *result, Profile **profile)
{
  auto_row StoredAnalysis *row = db_get (db, &analyses_table, basis->analysis);
  Clinical *clinical = g_new (Clinical, 1);
  clinical_load (db, row ? row->details : 0, clinical);
  if (basis->present)
    consent_narrow (clinical, basis->present);
  Analysis *analysis = analysis_load (db, basis->analysis, profile);
  if (analysis)
    consent_cut (analysis, profile ? *profile : NULL, clinical, basis->sex_locked);
  *result = (CaseResult){ .sample_id = g_strdup (sample_id),
                          .clinical = clinical,
                          .analysis = analysis,
                          .sex_locked = basis->sex_locked,
                          .failed_before = basis->failed_before };
  verdicts_load (db, basis->decision, consent_asked (clinical, basis->sex_locked), result->verdicts, NULL);
}

void
result_clear (CaseResult *result)
{
  g_free ((char *) result->sample_id);
  record_free (RECORD_DESCRIBE (clinical_describe), (Clinical *) result->clinical);
  analysis_free ((Analysis *) result->analysis);
  *result = (CaseResult){ 0 };
}

/* Lifting the lock adds nothing to what was signed under it. */
static Basis
signed_basis (Db *db, const Dossier *dossier)
{
  const StoredReport *report = dossier->report;
  auto_row StoredDecision *decision = db_get (db, &decisions_table, report->decision);
  gboolean without_sex = dossier->policy->sex_locked || !report->with_sex;
  return (Basis){ decision ? decision->analysis : 0, report->decision, without_sex, report->failed_before,
                  dossier->withdrawal ? NULL : &dossier->clinical };
}

void
result_load_signed (Db *db, const Dossier *dossier, CaseResult *result)
{
  Basis basis = signed_basis (db, dossier);
  result_load (db, dossier->sample->sample_id, &basis, result, NULL);
}

char *
letterhead_address (const Policy *policy)
{
  if (policy->address && policy->contact)
    return g_strconcat (policy->address, "\n", policy->contact, NULL);
  return g_strdup (policy->address ? policy->address : policy->contact);
}

PageSetup
letterhead_setup (const Policy *policy, const char *address)
{
  return (PageSetup){ policy->laboratory, address, policy->logo, policy->language,
                      policy->letter_paper ? PAPER_LETTER : PAPER_A4 };
}

static char *
decision_hash (Db *db, const StoredDecision *decision)
{
  auto_row StoredEntry *entry = db_get (db, &audit_table, decision ? decision->entry : 0);
  return entry ? g_strdup (entry->hash) : NULL;
}

/* Which version it is, and who signs it when. */
typedef struct {
  int version;
  const char *amendment, *signer;
  gint64 time;
} Heading;

static Issue *
issue_load (Session *session, Db *db, const Dossier *dossier, const Basis *basis, const Heading *heading)
{
  g_autoptr (Issue) issue = g_new0 (Issue, 1);
  Policy *policy = issue->policy = policy_current (db);
  policy_load_logo (db, policy);
  auto_row StoredAnalysis *analysis = db_get (db, &analyses_table, basis->analysis);
  auto_row StoredDecision *decision = db_get (db, &decisions_table, basis->decision);
  int reference = analysis ? analysis->reference : 0;
  issue->content = (ReportContent){
    .setup = letterhead_setup (policy, letterhead_address (policy)),
    .reference = reference,
    .analysis = basis->analysis,
    .version = heading->version,
    .amendment = g_strdup (heading->amendment),
    .comment = decision ? g_strdup (decision->message) : NULL,
    .audit_hash = decision_hash (db, decision),
    .signer = g_strdup (heading->signer),
    .issued = g_date_time_new_from_unix_local (heading->time),
    .simulated = session_is_simulated (session),
    .reference_approved = query_is_approved (db, reference),
    .language_approved = policy_approves_language (policy),
    .annex = policy->annex,
  };
  result_load (db, dossier->sample->sample_id, basis, &issue->content.result,
               policy->annex ? (Profile **) &issue->content.profile : NULL);
  return db_ok (db) ? g_steal_pointer (&issue) : NULL;
}

Issue *
issue_next (Session *session, Db *db, const Dossier *dossier)
{
  Basis basis = { dossier->analysis->id, dossier->decision ? dossier->decision->id : 0,
                  dossier->policy->sex_locked, dossier->failed_before };
  g_autofree char *amendment = dossier_amendment_reason (dossier);
  Heading heading = { dossier->report ? dossier->report->version + 1 : 1, amendment,
                      session_role (session) == USER_GENETICIST ? db_actor (db)->name : NULL,
                      db_actor (db)->time };
  return issue_load (session, db, dossier, &basis, &heading);
}

Issue *
issue_signed (Session *session, Db *db, const Dossier *dossier)
{
  const StoredReport *report = dossier->report;
  auto_row StoredUser *signer = db_get (db, &users_table, report->signer);
  Basis basis = signed_basis (db, dossier);
  Heading heading = { report->version, report->amendment, signer ? signer->name : NULL, report->time };
  return issue_load (session, db, dossier, &basis, &heading);
}

void
issue_free (Issue *issue)
{
  if (!issue)
    return;
  ReportContent *content = &issue->content;
  const char *texts[] = { content->setup.address, content->amendment, content->comment, content->audit_hash,
                          content->signer };
  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    g_free ((char *) texts[i]);
  g_clear_pointer (&content->issued, g_date_time_unref);
  profile_free ((Profile *) content->profile);
  result_clear (&content->result);
  policy_free (issue->policy);
  g_free (issue);
}

static char *
signer_name (Db *db, gint64 signer)
{
  auto_row StoredUser *user = db_get (db, &users_table, signer);
  return user ? g_strdup (user->name) : NULL;
}

#define ROW ReportRow
static const Shape report_shape = SHAPE (NULL, COLUMN (signed_by), COLUMN (countersigned_by),
                                         COLUMN (amendment_reason), COLUMN (withdrawal_reason));

ReportRow *
report_row_load (Db *db, const StoredReport *report)
{
  auto_row StoredWithdrawal *withdrawal = db_latest (db, &withdrawals_table, "report", report->id);
  auto_row StoredCountersignature *counter = db_latest (db, &countersignatures_table, "report", report->id);
  auto_row StoredReport *next = query_report (db, report->sample, report->version + 1);
  ReportRow *row = row_new (&report_shape);
  *row = (ReportRow){ .version = report->version,
                      .state = withdrawal ? REPORT_WITHDRAWN
                               : next     ? REPORT_SUPERSEDED
                                          : REPORT_CURRENT,
                      .signed_by = signer_name (db, report->signer),
                      .countersigned_by = signer_name (db, counter ? counter->signer : 0),
                      .signed_at = report->time,
                      .has_letter = report->letter_digest != NULL,
                      .amendment_reason = g_strdup (report->amendment),
                      .withdrawal_reason = withdrawal ? g_strdup (withdrawal->reason) : NULL };
  return row;
}

GBytes *
report_pdf_load (Db *db, const StoredReport *report)
{
  GBytes *pdf = db_get_data (db, "report_files", report->id, TRUE);
  g_autofree char *digest = pdf ? bytes_digest (pdf) : NULL;
  if (g_strcmp0 (digest, report->digest) != 0)
    db_fail_damaged (db, "report_files");
  auto_row StoredCountersignature *counter = db_latest (db, &countersignatures_table, "report", report->id);
  if (!counter)
    return pdf;
  GByteArray *whole = g_bytes_unref_to_array (pdf);
  g_byte_array_append (whole, g_bytes_get_data (counter->appended, NULL),
                       g_bytes_get_size (counter->appended));
  return g_byte_array_free_to_bytes (whole);
}

gboolean
require_report (Db *db, const Dossier *dossier)
{
  if (!dossier->report)
    db_fail (db, CHORION_ERROR_NOT_FOUND, _ ("%s has no signed report. A geneticist must sign it first."),
             dossier->sample->sample_id);
  return db_ok (db);
}

gboolean
require_current_report (Db *db, const Dossier *dossier)
{
  if (require_report (db, dossier) && dossier->withdrawal)
    db_fail (db, CHORION_ERROR_RULE,
             _ ("The report of %s is withdrawn. A geneticist must decide on the case and sign it again."),
             dossier->sample->sample_id);
  return db_ok (db);
}

char *
audit_anchor (const char *hash)
{
  return g_strdup_printf ("%%Chorion audit trail entry %s\n", hash);
}
