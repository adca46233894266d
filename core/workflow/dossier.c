#include "workflow/dossier.h"

#include <math.h>

#include "base/i18n.h"
#include "workflow/case.h"
#include "workflow/consent.h"
#include "workflow/free-text.h"

#define EARLIEST_WEEKS 10

Call
call_in (CallSets calls, int condition)
{
  if (calls.absent >> condition & 1)
    return CALL_NO_CALL;
  if (calls.high >> condition & 1)
    return CALL_HIGH_RISK;
  return calls.grey >> condition & 1 ? CALL_GREY_ZONE : CALL_LOW_RISK;
}

void
call_set (CallSets *calls, int condition, Call call)
{
  int others = ~(1 << condition);
  calls->high = (calls->high & others) | (call == CALL_HIGH_RISK) << condition;
  calls->grey = (calls->grey & others) | (call == CALL_GREY_ZONE) << condition;
  calls->absent = (calls->absent & others) | (call == CALL_NO_CALL) << condition;
}

static CallSets
calls_among (CallSets calls, int conditions)
{
  return (CallSets){ calls.high & conditions, calls.grey & conditions, calls.absent & conditions };
}

Outcome
outcome_of (int affected)
{
  return affected == NO_OUTCOME ? (Outcome){ 0 } : (Outcome){ TRUE, affected };
}

void
clinical_load (Db *db, gint64 details, Clinical *clinical)
{
  auto_row StoredDetails *row = db_get (db, &details_table, details);
  GError *error = NULL;
  g_autofree Clinical *loaded =
      row ? record_load (RECORD_DESCRIBE (clinical_describe), sizeof *loaded, row->clinical, &error) : NULL;
  db_take_error (db, error);
  if (loaded)
    *clinical = *loaded;
  else
    clinical_init (clinical);
}

void
verdicts_load (Db *db, gint64 decision, int asked, Verdict *verdicts, char **reasons)
{
  g_autoptr (GPtrArray) rows = db_all (db, &verdicts_table, "decision", decision);
  for (guint i = 0; i < rows->len; i++) {
    const StoredVerdict *row = rows->pdata[i];
    if (!(asked >> row->condition & 1))
      continue;
    verdicts[row->condition] = (Verdict){ TRUE, row->call, row->remedy };
    if (reasons)
      reasons[row->condition] = g_strdup (row->reason);
  }
}

static int
clinical_flags (const Clinical *clinical)
{
  return (clinical->history != 0) << FLAG_HISTORY |
         (clinical->gestational_weeks < EARLIEST_WEEKS) << FLAG_EARLY |
         (isnan (clinical->maternal_age) != 0) << FLAG_MISSING_AGE |
         (isnan (clinical->gestational_weeks) != 0) << FLAG_MISSING_GESTATION |
         (clinical->fetuses == 0) << FLAG_MISSING_FETUSES;
}

static int
analysis_flags (const Dossier *dossier)
{
  const StoredAnalysis *analysis = dossier->analysis;
  CallSets calls = calls_among (analysis->calls, dossier->asked);
  /* A sample with no call at all says nothing of what the laboratory can measure. */
  gboolean unmeasured = !analysis->both_sexes && calls.absent != dossier->asked;
  return (calls.high != 0) << FLAG_HIGH_RISK | (calls.grey != 0) << FLAG_GREY_ZONE |
         (calls.absent != 0) << FLAG_NO_CALL | (analysis->tumour != 0) << FLAG_TUMOUR_PATTERN |
         (unmeasured && !dossier->policy->accept_unmeasured_ff) << FLAG_UNMEASURED_FETAL_FRACTION |
         (analysis->maternal && dossier->clinical.maternal_findings) << FLAG_MATERNAL_FINDING;
}

static int
sample_flags (Db *db, const StoredSample *sample)
{
  g_autoptr (GPtrArray) alike = db_all (db, &samples_table, "digest", sample->digest);
  auto_row StoredAcceptance *accepted = db_latest (db, &lot_acceptances_table, "lot", sample->lot);
  return (alike->len > 1) << FLAG_SAME_READS | (sample->lot && !accepted) << FLAG_NEW_LOT;
}

static void
compare_with_earlier (Db *db, Dossier *dossier)
{
  SexCall sex = dossier->analysis ? dossier->analysis->sex : SEX_NO_CALL;
  g_autoptr (GPtrArray) samples = query_pregnancy (db, dossier->details->pregnancy);
  for (guint i = 0; i < samples->len; i++) {
    const StoredCase *earlier = samples->pdata[i];
    if (earlier->id == dossier->sample->id)
      return;
    auto_row StoredAnalysis *analysis = db_get (db, &analyses_table, earlier->analysis);
    if (analysis && analysis->sex != SEX_NO_CALL && sex != SEX_NO_CALL && analysis->sex != sex)
      dossier->flags |= 1 << FLAG_SEX_DIFFERS;
    if (earlier->flags || earlier->calls.high || earlier->calls.grey || earlier->calls.absent)
      dossier->flags |= 1 << FLAG_REPEAT_OF_FLAGGED;
    dossier->failed_before |= (earlier->calls.absent & ((1 << N_AUTOSOMES) - 1)) != 0;
  }
}

/* A decision is about one analysis and the flags of the time, and does not outlive a withdrawal. */
static StoredDecision *
decision_in_force (Db *db, const Dossier *dossier)
{
  auto_row StoredDecision *decision = db_latest (db, &decisions_table, "analysis", dossier->analysis->id);
  if (!decision || dossier->flags & ~decision->flags ||
      (dossier->withdrawal && decision->id <= dossier->withdrawal->last_decision))
    return NULL;
  return g_steal_pointer (&decision);
}

static void
apply_verdicts (Dossier *dossier)
{
  int open = dossier->calls.high | dossier->calls.grey | dossier->calls.absent;
  gboolean any = FALSE;
  for (int condition = 0; condition < N_CONDITIONS; condition++) {
    if (dossier->verdicts[condition].decided) {
      call_set (&dossier->calls, condition, dossier->verdicts[condition].call);
      open &= ~(1 << condition);
      any = TRUE;
    }
  }
  dossier->decided = any && !open;
}

/* Whether the latest analysis makes the calls that the current report was based on. */
static gboolean
report_still_holds (Db *db, const Dossier *dossier, const StoredDecision *signed_decision)
{
  auto_row StoredAnalysis *signed_analysis = db_get (db, &analyses_table, signed_decision->analysis);
  CallSets then = calls_among (signed_analysis ? signed_analysis->calls : (CallSets){ 0 },
                               dossier->report->asked & dossier->asked);
  CallSets now = calls_among (dossier->analysis->calls, dossier->report->asked & dossier->asked);
  gboolean sex_told =
      dossier->report->with_sex && !dossier->policy->sex_locked &&
      (dossier->clinical.sex_chromosomes == SEX_CONSENT_YES || then.high >> CONDITION_SEX & 1) &&
      signed_analysis && signed_analysis->sex != SEX_NO_CALL;
  return memcmp (&then, &now, sizeof now) == 0 &&
         (!sex_told || signed_analysis->sex == dossier->analysis->sex);
}

static void
assess_analysed (Db *db, Dossier *dossier)
{
  gboolean current = dossier_has_current_report (dossier);
  auto_row StoredDecision *as_signed = db_get (db, &decisions_table, current ? dossier->report->decision : 0);
  gboolean settled = as_signed && !dossier->amendment && report_still_holds (db, dossier, as_signed);
  dossier->decision = settled ? g_steal_pointer (&as_signed) : decision_in_force (db, dossier);
  if (settled)
    dossier->asked &= dossier->report->asked;
  if (dossier->decision)
    verdicts_load (db, dossier->decision->id, dossier->asked, dossier->verdicts, dossier->reasons);
  dossier->calls = calls_among (dossier->analysis->calls, dossier->asked);
  apply_verdicts (dossier);

  if (current)
    dossier->status = settled ? CASE_SIGNED : CASE_TO_AMEND;
  else if (dossier->withdrawal && !dossier->decided)
    dossier->status = CASE_WITHDRAWN;
  else
    dossier->status = dossier->flags && !dossier->decided ? CASE_TO_REVIEW : CASE_READY;
}

static void
assess (Db *db, Dossier *dossier)
{
  dossier->asked = consent_asked (&dossier->clinical, dossier->policy->sex_locked);
  dossier->status = CASE_WAITING;
  if (dossier->sample->role == ROLE_CASE) {
    dossier->flags = clinical_flags (&dossier->clinical) | sample_flags (db, dossier->sample) |
                     (dossier->analysis ? analysis_flags (dossier) : 0);
    compare_with_earlier (db, dossier);
  }
  if (dossier->analysis)
    assess_analysed (db, dossier);
}

static void
exchange (const char **a, const char **b)
{
  const char *first = *a;
  *a = *b;
  *b = first;
}

StoredSample *
sample_as_filed (Db *db, StoredSample *sample)
{
  auto_row StoredRefiling *filing = sample ? db_latest (db, &refilings_table, "sample", sample->id) : NULL;
  if (filing) {
    sample->role = filing->role;
    sample->expected = filing->expected;
    exchange (&sample->run, &filing->run);
    exchange (&sample->lot, &filing->lot);
    exchange (&sample->instrument, &filing->instrument);
  }
  return sample;
}

Dossier *
dossier_load (Db *db, gint64 sample)
{
  g_autoptr (Dossier) dossier = g_new0 (Dossier, 1);
  dossier->sample = sample_as_filed (db, db_get (db, &samples_table, sample));
  dossier->details = db_latest (db, &details_table, "sample", sample);
  dossier->listed = db_latest (db, &cases_table, "id", sample);
  dossier->analysis = db_latest (db, &analyses_table, "sample", sample);
  dossier->report = db_latest (db, &reports_table, "sample", sample);
  dossier->policy = policy_current (db);
  if (!dossier->sample || !dossier->details || (dossier->report && !dossier->analysis)) {
    db_fail_damaged (db, details_table.table);
    return NULL;
  }
  if (dossier->report) {
    dossier->withdrawal = db_latest (db, &withdrawals_table, "report", dossier->report->id);
    dossier->amendment = db_latest (db, &amendments_table, "report", dossier->report->id);
  }
  clinical_load (db, dossier->details->id, &dossier->clinical);
  assess (db, dossier);
  return db_ok (db) ? g_steal_pointer (&dossier) : NULL;
}

StoredSample *
sample_find (Db *db, const char *sample_id)
{
  StoredSample *sample = db_latest (db, &samples_table, "sample_id", sample_id);
  if (!sample)
    db_fail (db, CHORION_ERROR_NOT_FOUND, _ ("The project has no sample “%s”. Check the ID, or import it."),
             sample_id);
  return sample;
}

Dossier *
dossier_find (Db *db, const char *sample_id)
{
  auto_row StoredSample *sample = sample_find (db, sample_id);
  g_autoptr (Dossier) dossier = sample ? dossier_load (db, sample->id) : NULL;
  if (dossier && !dossier->listed)
    db_fail_damaged (db, cases_table.table);
  return db_ok (db) ? g_steal_pointer (&dossier) : NULL;
}

Dossier *
dossier_claim (Db *db, const char *sample_id, gint64 token)
{
  g_autoptr (Dossier) dossier = dossier_find (db, sample_id);
  if (dossier && token != TOKEN_ANY && token != dossier->listed->token)
    db_fail (db, CHORION_ERROR_STALE, _ ("%s has changed since it was shown. Look at it again."), sample_id);
  return db_ok (db) ? g_steal_pointer (&dossier) : NULL;
}

void
dossier_free (Dossier *dossier)
{
  if (!dossier)
    return;
  gpointer rows[] = { dossier->sample,   dossier->details, dossier->listed,     dossier->analysis,
                      dossier->decision, dossier->report,  dossier->withdrawal, dossier->amendment };
  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    row_free (rows[i]);
  for (int condition = 0; condition < N_CONDITIONS; condition++)
    g_free (dossier->reasons[condition]);
  clinical_clear (&dossier->clinical);
  policy_free (dossier->policy);
  g_free (dossier);
}

gboolean
dossier_has_current_report (const Dossier *dossier)
{
  return dossier->report && !dossier->withdrawal;
}

char *
dossier_amendment_reason (const Dossier *dossier)
{
  if (dossier->withdrawal)
    return consented_reason (dossier, dossier->withdrawal->reason);
  return dossier->amendment ? consented_reason (dossier, dossier->amendment->reason) : NULL;
}

gboolean
dossier_require_open (Db *db, const Dossier *dossier)
{
  const char *sample_id = dossier->sample->sample_id;
  if (dossier->sample->role != ROLE_CASE)
    db_fail (db, CHORION_ERROR_RULE, _ ("%s is not a case, so it has no report."), sample_id);
  else if (!dossier->analysis)
    db_fail (db, CHORION_ERROR_RULE, _ ("%s has not been analysed. Analyse it first."), sample_id);
  else if (dossier_has_current_report (dossier) && !dossier->amendment)
    db_fail (db, CHORION_ERROR_RULE,
             _ ("%s is signed. To change its report, open an amendment and give the reason."), sample_id);
  return db_ok (db);
}
