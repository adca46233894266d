/* Changing a sample's clinical details, its patient or its pregnancy. */
#include "workflow/correction.h"

#include "base/i18n.h"
#include "workflow/case.h"
#include "workflow/patients.h"

int
fields_changed (const Clinical *before, const Clinical *after)
{
  int fields = 0;
  for (int field = 0; field < N_CLINICAL_FIELDS; field++) {
    g_autofree char *old = clinical_text (before, field);
    g_autofree char *new = clinical_text (after, field);
    fields |= !g_str_equal (old, new) << field;
  }
  return fields;
}

char *
fields_text (int fields)
{
  GString *text = g_string_new (NULL);
  for (int field = 0; field < N_CLINICAL_FIELDS; field++)
    if (fields >> field & 1)
      g_string_append_printf (text, "%s%s", text->len ? ", " : "", clinical_field_key (field));
  return g_string_free (text, FALSE);
}

/* When two records turn out to be of one pregnancy, what is known of its outcome stays known. */
static void
carry_outcome (Db *db, gint64 from, gint64 to)
{
  auto_row StoredOutcome *outcome = db_latest (db, &outcomes_table, "pregnancy", from);
  auto_row StoredOutcome *known = db_latest (db, &outcomes_table, "pregnancy", to);
  if (outcome && !known) {
    outcome->id = 0;
    outcome->pregnancy = to;
    db_add (db, &outcomes_table, outcome);
  }
}

static void
require_no_report (Db *db, const Dossier *dossier)
{
  if (dossier_has_current_report (dossier))
    db_fail (db, CHORION_ERROR_RULE,
             _ ("%s has a signed report. Withdraw it before giving the sample to another patient."),
             dossier->sample->sample_id);
}

/* An analysis rests on the details, so the two are replaced together. `*scored` stays NULL for a sample that
 * has none yet. */
static gboolean
score_again (Scorer *scorer, const Dossier *dossier, const Clinical *clinical, Scored **scored,
             GError **error)
{
  if (dossier->analysis)
    *scored = scorer_score (scorer, dossier->sample, clinical, error);
  return !dossier->analysis || *scored;
}

static void
finish_change (Db *db, const Dossier *dossier, const Scored *scored, gint64 details)
{
  if (scored)
    scored_store (db, scored, dossier->sample, details);
  case_refresh (db, dossier->sample->id);
}

void
correction_store (Db *db, const Dossier *dossier, const Clinical *clinical, const Scored *scored,
                  const char *reason)
{
  const char *sample_id = dossier->sample->sample_id;
  g_autofree char *old_key = patient_key (dossier->clinical.patient_id);
  g_autofree char *new_key = patient_key (clinical->patient_id);
  gboolean moves = patient_is_another (&dossier->clinical, clinical);
  gint64 pregnancy = dossier->details->pregnancy;
  if (moves || (new_key && !old_key))
    pregnancy = pregnancy_for (db, sample_id, clinical, moves ? 0 : pregnancy);
  if (!moves)
    carry_outcome (db, dossier->details->pregnancy, pregnancy);
  gint64 details = details_add (db, dossier->sample->id, pregnancy, clinical);
  if (dossier_has_current_report (dossier))
    db_add (db, &amendments_table, &(StoredAmendment){ 0, dossier->report->id, reason });
  /* The names of the fields alone: the values stay in the versions of the details. */
  g_autofree char *fields = fields_text (fields_changed (&dossier->clinical, clinical));
  audit_log (db, moves ? ACTION_REASSIGN : ACTION_CORRECT, sample_id, "%s: %s", fields, reason);
  finish_change (db, dossier, scored, details);
}

gboolean
case_correct (Session *session, const char *sample_id, gint64 token, const Clinical *clinical,
              const char *reason, GError **error)
{
  if (!clinical_check (clinical, error))
    return FALSE;
  g_autoptr (Session) own = session_fork (session);
  g_autoptr (Db) reading = session_read (own, PERMIT_CURATE);
  g_autoptr (Dossier) seen = dossier_claim (reading, sample_id, token);
  g_autoptr (Scorer) scorer = scorer_new (own, reading);
  if (seen && patient_is_another (&seen->clinical, clinical) && session_require (own, reading, PERMIT_DECIDE))
    require_no_report (reading, seen);
  require_reason (reading, reason);
  if (!db_commit (reading, error))
    return FALSE;
  if (clinical_equal (&seen->clinical, clinical))
    return TRUE;

  g_autoptr (Scored) scored = NULL;
  if (!score_again (scorer, seen, clinical, &scored, error))
    return FALSE;
  g_autoptr (Db) db = session_write (own, PERMIT_CURATE);
  g_autoptr (Dossier) dossier = dossier_claim (db, sample_id, seen->listed->token);
  if (dossier)
    correction_store (db, dossier, clinical, scored, reason);
  return db_commit (db, error);
}

static void
give_to (Db *db, const Dossier *dossier, const Dossier *other, const Scored *scored, const char *reason)
{
  gint64 details = details_add (db, dossier->sample->id, other->details->pregnancy, &other->clinical);
  audit_log (db, ACTION_REASSIGN, dossier->sample->sample_id, "swapped with %s: %s", other->sample->sample_id,
             reason);
  finish_change (db, dossier, scored, details);
}

gboolean
case_reassign (Session *session, const char *sample_id, const char *other_id, const char *reason,
               GError **error)
{
  g_autoptr (Session) own = session_fork (session);
  g_autoptr (Db) reading = session_read (own, PERMIT_DECIDE);
  g_autoptr (Dossier) first = dossier_find (reading, sample_id);
  g_autoptr (Dossier) second = dossier_find (reading, other_id);
  g_autoptr (Scorer) scorer = scorer_new (own, reading);
  if (require_reason (reading, reason)) {
    if (first->sample->id == second->sample->id || first->sample->role != ROLE_CASE ||
        second->sample->role != ROLE_CASE)
      db_fail (reading, CHORION_ERROR_RULE,
               _ ("A swap is between two different cases. Check the sample IDs."));
    require_no_report (reading, first);
    require_no_report (reading, second);
  }
  g_autoptr (Scored) first_scored = NULL;
  g_autoptr (Scored) second_scored = NULL;
  if (!db_commit (reading, error) || !score_again (scorer, first, &second->clinical, &first_scored, error) ||
      !score_again (scorer, second, &first->clinical, &second_scored, error))
    return FALSE;

  g_autoptr (Db) db = session_write (own, PERMIT_DECIDE);
  dossier_free (dossier_claim (db, sample_id, first->listed->token));
  dossier_free (dossier_claim (db, other_id, second->listed->token));
  give_to (db, first, second, first_scored, reason);
  give_to (db, second, first, second_scored, reason);
  return db_commit (db, error);
}

static void
link_to (Db *db, const Dossier *dossier, const Dossier *first)
{
  const char *sample_id = dossier->sample->sample_id;
  if (first && patient_is_another (&first->clinical, &dossier->clinical))
    db_fail (db, CHORION_ERROR_RULE,
             _ ("%s and %s are of different patients. Correct the details of one first."), sample_id,
             first->sample->sample_id);
  if (first)
    carry_outcome (db, dossier->details->pregnancy, first->details->pregnancy);
  details_add (db, dossier->sample->id, first ? first->details->pregnancy : pregnancy_add (db),
               &dossier->clinical);
  audit_log (db, ACTION_LINK, sample_id, "%s", first ? first->sample->sample_id : "none");
  case_refresh (db, dossier->sample->id);
}

gboolean
case_link_repeat (Session *session, const char *sample_id, const char *first_id, GError **error)
{
  g_autoptr (Db) db = session_write (session, first_id ? PERMIT_CURATE : PERMIT_DECIDE);
  g_autoptr (Dossier) dossier = dossier_find (db, sample_id);
  g_autoptr (Dossier) first = first_id ? dossier_find (db, first_id) : NULL;
  if (db_ok (db))
    link_to (db, dossier, first);
  return db_commit (db, error);
}
