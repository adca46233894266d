/* One case, as a geneticist reviews it.
 *
 * A view carries a token. Whatever is decided, corrected or signed with that token is refused with
 * CHORION_ERROR_STALE if the case has changed since. Open the case again after each change. */
#pragma once

#include "input/counts.h"
#include "report/result.h"
#include "screen/profile.h"
#include "workflow/flags.h"
#include "workflow/session.h"

/* For the command line, which shows nothing beforehand. */
#define TOKEN_ANY 0

/* For case_decide(): each condition that was asked for. */
#define ALL_CONDITIONS (-1)

typedef struct {
  int version;
  ReportState state;
  char *signed_by, *countersigned_by; /* names */
  gint64 signed_at;
  char *amendment_reason, *withdrawal_reason;
  gboolean has_letter; /* to the clinician */
} ReportRow;

/* Another sample of the same pregnancy. */
typedef struct {
  char *sample_id, *run, *collected;
  gboolean earlier;
  CaseStatus status;
  int flags;
  double gestational_weeks;
  Analysis *analysis; /* NULL while it waits */
} Repeat;

typedef struct {
  char *login, *name, *text;
  gint64 time;
} Comment;

typedef struct {
  char *sample_id, *run, *lot, *instrument, *file;
  SampleRole role;
  gint64 imported, token;
  Clinical clinical;
  Outcome outcome;
  CountTallies tallies;

  CaseStatus status;
  int flags; /* bit f is set for each Flag */
  int asked; /* bit c is set for each condition that the report will give */
  gboolean sex_locked;
  gboolean lacks_identifiers; /* too few to sign; adding them voids a decision */
  gboolean failed_before;     /* an earlier sample of the pregnancy gave no result */

  /* The latest analysis, whole unless sex is locked. Both are NULL while the case waits. */
  Analysis *analysis;
  Profile *profile; /* also NULL for a sample that could not be scored */
  gint64 analysis_number;
  int reference;
  gboolean reference_approved;

  Verdict verdicts[N_CONDITIONS];
  char *reasons[N_CONDITIONS]; /* for the record; no report prints them */
  char *message;               /* for the patient, printed on the report; NULL if there is none */
  char *decided_by;
  gint64 decided_at;
  char *amendment_reason; /* of the amendment in hand, as the report will print it */
  char *obstacle;         /* why it cannot be signed now, whoever asks; NULL if it can */

  GPtrArray *reports;  /* ReportRow, newest first */
  GPtrArray *repeats;  /* Repeat, oldest first */
  GPtrArray *comments; /* Comment: each user's one note, oldest first */
  GPtrArray *history;  /* AuditEntry (audit.h), newest first, without the viewings */
} CaseView;

/* Logs the viewing, once for each user and sitting. Also opens a run control. */
CaseView *case_open (Session *session, const char *sample_id, GError **error);
void case_view_free (CaseView *view);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CaseView, case_view_free)

/* Records one verdict, and keeps the others. An override, which includes "no result" (CALL_NO_CALL) in place
 * of a call, needs a reason. With `decided` FALSE, takes the verdict back. */
gboolean case_decide (Session *session, const char *sample_id, gint64 token, int condition, Verdict verdict,
                      const char *reason, GError **error);

/* Accepts the computed call, with the suggested remedy, for each condition asked for that has no verdict.
 * `reason` may be NULL. */
gboolean case_accept (Session *session, const char *sample_id, gint64 token, const char *reason,
                      GError **error);

/* Sets the geneticist's words for the patient, or with blank text removes them. They are part of the
 * decision, and become void with it. Words that name a sex or a finding outside the consent are refused. */
gboolean case_set_message (Session *session, const char *sample_id, gint64 token, const char *text,
                           GError **error);

/* Replaces the signed-in user's note on the case. Cheap enough for each pause in typing; keeps the token. */
gboolean case_comment (Session *session, const char *sample_id, const char *text, GError **error);

/* Stores new clinical details or consent and analyses the case again. Voids an unsigned decision; a signed
 * case becomes CASE_TO_AMEND. Giving it to another patient needs a geneticist, and its report withdrawn. */
gboolean case_correct (Session *session, const char *sample_id, gint64 token, const Clinical *clinical,
                       const char *reason, GError **error);

/* After a sample swap: each of the two takes the other's patient, and is analysed again. Their reports must
 * have been withdrawn. */
gboolean case_reassign (Session *session, const char *sample_id, const char *other_id, const char *reason,
                        GError **error);

/* Samples with one patient ID and matching dates are linked on import. This links `sample_id` to the
 * pregnancy of `first_id` where they were not, or with `first_id` NULL gives it a pregnancy of its own. */
gboolean case_link_repeat (Session *session, const char *sample_id, const char *first_id, GError **error);

const char *sample_role_label (SampleRole role);

const char *remedy_key (Remedy remedy); /* "redraw" */
const char *remedy_label (Remedy remedy);
