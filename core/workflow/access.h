/* For workflow/ alone: transactions on behalf of the session's user, and what they log. */
#pragma once

#include "project/queries.h"
#include "report/key.h"
#include "workflow/policy.h"

/* Each is never NULL. If the user lacks the permit, the transaction starts out failed. */
Db *session_read (Session *session, Permit permit);
Db *session_write (Session *session, Permit permit);

/* For what needs no permit. */
Db *session_begin (Session *session, DbAccess access);

/* Fails the transaction unless the user has this permit too. */
gboolean session_require (Session *session, Db *db, Permit permit);

/* The same project with the present user, whoever signs in later. Long work starts with this. */
Session *session_fork (Session *session);

Project *session_project (Session *session);
gboolean session_is_simulated (Session *session);
gboolean session_is_read_only (Session *session);

/* The user's key. A wrong password is logged. */
SigningKey *session_unlock (Session *session, const char *login, const char *password, StoredUser **user,
                            GError **error);

/* Fails the transaction if a stored key is not the one that the user's record vouches for. */
void users_check_keys (Db *db);

typedef enum {
  ACTION_CREATE,
  ACTION_GENOME,
  ACTION_SIGN_IN,
  ACTION_WRONG_PASSWORD,
  ACTION_USER,
  ACTION_POLICY,
  ACTION_LIST_CONTROL,
  ACTION_IMPORT,
  ACTION_TRAIN,
  ACTION_APPROVE,
  ACTION_VALIDATE,
  ACTION_ANALYSE,
  ACTION_RELEASE_RUN,
  ACTION_ACCEPT_LOT,
  ACTION_VIEW,
  ACTION_COMMENT,
  ACTION_DECIDE,
  ACTION_CORRECT,
  ACTION_REASSIGN,
  ACTION_LINK,
  ACTION_REFILE,
  ACTION_SIGN,
  ACTION_COUNTERSIGN,
  ACTION_AMEND,
  ACTION_WITHDRAW,
  ACTION_DISCLOSE,
  ACTION_OUTCOME,
  ACTION_EXPORT,
  ACTION_BACK_UP,
  ACTION_RESTORE,
  N_ACTIONS
} Action;

const char *action_key (Action action);

/* Appends to the audit trail. The detail is part of the record: it is made of keys and of users' own words,
 * is not translated, and holds no patient's name. */
void audit_log (Db *db, Action action, const char *sample_id, const char *format, ...) G_GNUC_PRINTF (4, 5);

/* Logs what changes nothing else, in a transaction of its own. A read-only project logs nothing. */
gboolean session_log (Session *session, Permit permit, Action action, const char *sample_id,
                      const char *detail, GError **error);

/* The same for a viewing, unless this user's last was logged a short while ago. */
gboolean session_log_view (Session *session, const char *sample_id, const char *what, GError **error);

/* Fails the transaction if a reason is missing or too long. */
gboolean require_reason (Db *db, const char *reason);

/* Fails it if a text that a user typed is too long. NULL is fine. */
gboolean require_short (Db *db, const char *text);
gboolean text_is_blank (const char *text);

/* A version of the policy, or the one in force, without the logo. Never NULL. */
Policy *policy_load (Db *db, gint64 version);
Policy *policy_current (Db *db);
void policy_load_logo (Db *db, Policy *policy);
gboolean sex_is_locked (Db *db);

/* The laboratory's own table, or NULL for the default. */
typedef struct RiskTable RiskTable;
RiskTable *policy_risk_table (Db *db, const Policy *policy);

/* Commits, and gives `value` up to the caller if that worked. */
#define commit_with(db, value, error) (db_commit (db, error) ? g_steal_pointer (&(value)) : NULL)
