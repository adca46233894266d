#include "workflow/decision.h"

#include "base/i18n.h"
#include "project/trail.h"
#include "screen/names.h"
#include "workflow/case.h"
#include "workflow/consent.h"
#include "workflow/free-text.h"
#include "workflow/stored.h"

#define MAX_MESSAGE_LENGTH 1000

static const struct {
  const char *key, *label;
} remedies[N_REMEDIES] = {
  [REMEDY_NONE] = { "none", N_ ("No further step") },
  [REMEDY_RESEQUENCE] = { "resequence", N_ ("Resequence") },
  [REMEDY_REDRAW] = { "redraw", N_ ("Redraw") },
  [REMEDY_REFER] = { "refer", N_ ("Refer") },
};

const char *
remedy_key (Remedy remedy)
{
  return remedies[remedy].key;
}

const char *
remedy_label (Remedy remedy)
{
  return _ (remedies[remedy].label);
}

/* Accepted low risks go unnamed. */
static char *
verdicts_text (const Dossier *dossier)
{
  GString *text = g_string_new (NULL);
  int accepted = 0;
  g_string_printf (text, "analysis %d", (int) dossier->analysis->id);
  for (int condition = 0; condition < N_CONDITIONS; condition++) {
    Verdict verdict = dossier->verdicts[condition];
    Call computed = call_in (dossier->analysis->calls, condition);
    const char *reason = dossier->reasons[condition];
    if (!verdict.decided)
      continue;
    if (verdict.call == CALL_LOW_RISK && computed == CALL_LOW_RISK && !reason) {
      accepted++;
      continue;
    }
    g_string_append_printf (text, "; %s: %s", condition_key (condition), call_key (computed));
    if (verdict.call != computed)
      g_string_append_printf (text, " → %s", call_key (verdict.call));
    if (verdict.remedy != REMEDY_NONE)
      g_string_append_printf (text, ", %s", remedy_key (verdict.remedy));
    if (reason)
      g_string_append_printf (text, " (%s)", reason);
  }
  if (accepted)
    g_string_append_printf (text, "; low_risk accepted: %d", accepted);
  return g_string_free (text, FALSE);
}

/* Each decision holds all of its verdicts, so that it can be read without those before it. */
static void
store_decision (Db *db, const Dossier *dossier, const char *message)
{
  StoredDecision decision = { .analysis = dossier->analysis->id,
                              .flags = dossier->flags,
                              .entry = db_last_id (db, audit_table.table) + 1,
                              .author = db_actor (db)->name,
                              .time = db_actor (db)->time,
                              .message = message };
  gint64 id = db_add (db, &decisions_table, &decision);
  for (int condition = 0; condition < N_CONDITIONS; condition++) {
    Verdict verdict = dossier->verdicts[condition];
    if (verdict.decided)
      db_add (
          db, &verdicts_table,
          &(StoredVerdict){ 0, id, condition, verdict.call, verdict.remedy, dossier->reasons[condition] });
  }
  g_autofree char *text = verdicts_text (dossier);
  audit_log (db, ACTION_DECIDE, dossier->sample->sample_id, "%s%s", text, message ? "; with a message" : "");
  case_refresh (db, dossier->sample->id);
}

static const char *
message_of (const Dossier *dossier)
{
  return dossier->decision ? dossier->decision->message : NULL;
}

static gboolean
is_unresolved (Call call)
{
  return call == CALL_GREY_ZONE || call == CALL_NO_CALL;
}

static void
set_verdict (Db *db, Dossier *dossier, int condition, Verdict verdict, const char *reason)
{
  const char *sample_id = dossier->sample->sample_id;
  Call computed = call_in (dossier->analysis->calls, condition);
  g_autofree char *label = condition_label (condition);
  if (!is_unresolved (verdict.call))
    verdict.remedy = REMEDY_NONE;
  if (!(dossier->asked >> condition & 1))
    db_fail (
        db, CHORION_ERROR_RULE,
        _ ("%s: “%s” was not asked for, so the report will not give it. Correct the consent if it should."),
        sample_id, label);
  else if (verdict.decided && verdict.call != computed && text_is_blank (reason))
    db_fail (db, CHORION_ERROR_RULE, _ ("%s: overriding the call for “%s” needs a reason. Give one."),
             sample_id, label);
  else if (verdict.decided && verdict.remedy == REMEDY_REDRAW && dossier->analysis->tumour)
    db_fail (db, CHORION_ERROR_RULE,
             _ ("%s may show a maternal tumour, which a redraw would only delay. Refer instead."), sample_id);
  else if (verdict.decided && remedy_is_ruled_out (verdict.remedy, dossier->failed_before))
    db_fail (db, CHORION_ERROR_RULE,
             _ ("%s is the second sample of this pregnancy with no result, so no redraw is offered. Refer "
                "instead."),
             sample_id);
  require_short (db, reason);
  dossier->verdicts[condition] = verdict.decided ? verdict : (Verdict){ 0 };
  g_free (dossier->reasons[condition]);
  dossier->reasons[condition] = verdict.decided && !text_is_blank (reason) ? g_strdup (reason) : NULL;
}

gboolean
case_decide (Session *session, const char *sample_id, gint64 token, int condition, Verdict verdict,
             const char *reason, GError **error)
{
  g_autoptr (Db) db = session_write (session, PERMIT_DECIDE);
  g_autoptr (Dossier) dossier = dossier_claim (db, sample_id, token);
  if (dossier && dossier_require_open (db, dossier)) {
    for (int each = 0; each < N_CONDITIONS; each++)
      if (condition == ALL_CONDITIONS ? dossier->asked >> each & 1 : each == condition)
        set_verdict (db, dossier, each, verdict, reason);
    store_decision (db, dossier, message_of (dossier));
  }
  return db_commit (db, error);
}

void
decision_accept_rest (Db *db, Dossier *dossier, const char *reason)
{
  g_autoptr (Analysis) analysis =
      dossier->calls.grey | dossier->calls.absent ? analysis_load (db, dossier->analysis->id, NULL) : NULL;
  /* The report prints the remedy, so it must not follow from a fetal fraction that only a male has. */
  if (analysis)
    consent_cut (analysis, NULL, &dossier->clinical, dossier->policy->sex_locked);
  gboolean changed = FALSE, findings = FALSE;
  for (int condition = 0; condition < N_CONDITIONS; condition++)
    findings |= !dossier->verdicts[condition].decided && call_in (dossier->calls, condition) != CALL_LOW_RISK;
  for (int condition = 0; condition < N_CONDITIONS; condition++) {
    if (!(dossier->asked >> condition & 1) || dossier->verdicts[condition].decided)
      continue;
    Call call = call_in (dossier->analysis->calls, condition);
    Remedy remedy = analysis && is_unresolved (call) ? suggest_remedy (analysis, condition) : REMEDY_NONE;
    dossier->verdicts[condition] =
        (Verdict){ TRUE, call, remedy_is_ruled_out (remedy, dossier->failed_before) ? REMEDY_REFER : remedy };
    /* The reason goes with the findings or, if there are none, with the first low risk. */
    if (!text_is_blank (reason) && (call != CALL_LOW_RISK || (!findings && !changed)))
      dossier->reasons[condition] = g_strdup (reason);
    changed = TRUE;
  }
  if (changed)
    store_decision (db, dossier, message_of (dossier));
}

gboolean
case_accept (Session *session, const char *sample_id, gint64 token, const char *reason, GError **error)
{
  g_autoptr (Db) db = session_write (session, PERMIT_DECIDE);
  g_autoptr (Dossier) dossier = dossier_claim (db, sample_id, token);
  if (dossier && dossier_require_open (db, dossier) && require_short (db, reason))
    decision_accept_rest (db, dossier, reason);
  return db_commit (db, error);
}

gboolean
case_set_message (Session *session, const char *sample_id, gint64 token, const char *text, GError **error)
{
  g_autofree char *message = text_is_blank (text) ? NULL : g_strstrip (g_utf8_make_valid (text, -1));
  g_autoptr (Db) db = session_write (session, PERMIT_DECIDE);
  g_autoptr (Dossier) dossier = dossier_claim (db, sample_id, token);
  if (message && g_utf8_strlen (message, -1) > MAX_MESSAGE_LENGTH)
    db_fail (db, CHORION_ERROR_LIMIT, _ ("The text is longer than %d characters. Shorten it."),
             MAX_MESSAGE_LENGTH);
  if (dossier && dossier_require_open (db, dossier) && require_consented_message (db, dossier, message) &&
      g_strcmp0 (message, message_of (dossier)) != 0)
    store_decision (db, dossier, message);
  return db_commit (db, error);
}
