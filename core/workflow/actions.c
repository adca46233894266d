/* What the audit trail calls each action, and the checks on the words that users add to it. */
#include "base/i18n.h"
#include "project/trail.h"
#include "workflow/access.h"
#include "workflow/audit.h"

#define MAX_TEXT_LENGTH 10000

static const struct {
  const char *key, *label;
} actions[N_ACTIONS] = {
  [ACTION_CREATE] = { "create", N_ ("Created the project") },
  [ACTION_GENOME] = { "genome", N_ ("Set the genome") },
  [ACTION_SIGN_IN] = { "sign_in", N_ ("Signed in") },
  [ACTION_WRONG_PASSWORD] = { "wrong_password", N_ ("Gave a wrong password") },
  [ACTION_USER] = { "user", N_ ("Changed an account") },
  [ACTION_POLICY] = { "policy", N_ ("Changed the policy") },
  [ACTION_LIST_CONTROL] = { "list_control", N_ ("Listed a run’s control") },
  [ACTION_IMPORT] = { "import", N_ ("Imported") },
  [ACTION_TRAIN] = { "train", N_ ("Built a reference") },
  [ACTION_APPROVE] = { "approve", N_ ("Approved a reference") },
  [ACTION_VALIDATE] = { "validate", N_ ("Validated a reference") },
  [ACTION_ANALYSE] = { "analyse", N_ ("Analysed") },
  [ACTION_RELEASE_RUN] = { "release_run", N_ ("Released a run") },
  [ACTION_ACCEPT_LOT] = { "accept_lot", N_ ("Accepted a reagent lot") },
  [ACTION_VIEW] = { "view", N_ ("Viewed") },
  [ACTION_COMMENT] = { "comment", N_ ("Commented") },
  [ACTION_DECIDE] = { "decide", N_ ("Decided") },
  [ACTION_CORRECT] = { "correct", N_ ("Corrected the details") },
  [ACTION_REASSIGN] = { "reassign", N_ ("Reassigned the sample") },
  [ACTION_LINK] = { "link", N_ ("Changed the link to a first sample") },
  [ACTION_REFILE] = { "refile", N_ ("Refiled the sample") },
  [ACTION_SIGN] = { "sign", N_ ("Signed") },
  [ACTION_COUNTERSIGN] = { "countersign", N_ ("Countersigned") },
  [ACTION_AMEND] = { "amend", N_ ("Opened an amendment") },
  [ACTION_WITHDRAW] = { "withdraw", N_ ("Withdrew the report") },
  [ACTION_DISCLOSE] = { "disclose", N_ ("Recorded who was told") },
  [ACTION_OUTCOME] = { "outcome", N_ ("Recorded the outcome") },
  [ACTION_EXPORT] = { "export", N_ ("Exported") },
  [ACTION_BACK_UP] = { "back_up", N_ ("Made a backup") },
  [ACTION_RESTORE] = { "restore", N_ ("Restored from a backup") },
};

const char *
action_key (Action action)
{
  return actions[action].key;
}

const char *
audit_action_label (const char *action)
{
  for (int i = 0; i < N_ACTIONS; i++)
    if (g_str_equal (action, actions[i].key))
      return _ (actions[i].label);
  return action;
}

void
audit_log (Db *db, Action action, const char *sample_id, const char *format, ...)
{
  if (!db_ok (db))
    return;
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *detail = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  trail_append (db, actions[action].key, sample_id, *detail ? detail : NULL);
}

gboolean
text_is_blank (const char *text)
{
  return !text || text[strspn (text, " \t\r\n")] == '\0';
}

gboolean
require_short (Db *db, const char *text)
{
  if (text && g_utf8_strlen (text, -1) > MAX_TEXT_LENGTH)
    db_fail (db, CHORION_ERROR_LIMIT, _ ("The text is longer than %d characters. Shorten it."),
             MAX_TEXT_LENGTH);
  return db_ok (db);
}

gboolean
require_reason (Db *db, const char *reason)
{
  if (text_is_blank (reason))
    db_fail (db, CHORION_ERROR_RULE, _ ("This needs a reason, for the record. Give one."));
  return require_short (db, reason);
}
