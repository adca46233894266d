#include "ui/review/lists.h"

#include "base/i18n.h"

static const CaseList laboratory_lists[] = {
  { "unsigned", N_ ("Unsigned"), "document-edit-symbolic", SHOW_UNSIGNED, TRUE, N_ ("Nothing to Sign"),
    N_ ("Add the next run’s sample sheet, or drop it on this window.") },
  { "attention", N_ ("Needs a Person"), "chorion-doubt-symbolic", SHOW_NEEDS_PERSON, TRUE,
    N_ ("Nothing to Review"),
    N_ ("A case comes here when it is flagged, or when its report must be amended.") },
  { "all", N_ ("All Cases"), "view-list-symbolic", SHOW_ALL, FALSE, N_ ("No Cases Yet"),
    N_ ("Add a sample sheet, alignments or count tables, or drop them on this window.") },
  { 0 },
};

static const CaseList counselling_lists[] = {
  { "signed", N_ ("Signed Results"), "view-list-symbolic", SHOW_SIGNED, FALSE, N_ ("No Results Yet"),
    N_ ("A result comes here once a geneticist has signed it.") },
  { "untold", N_ ("Not Yet Told"), "chat-message-new-symbolic", SHOW_UNTOLD, TRUE,
    N_ ("Everybody Has Been Told"), N_ ("A signed result stays here until you record who was told of it.") },
  { "no-outcome", N_ ("No Outcome Yet"), "appointment-soon-symbolic", SHOW_NO_OUTCOME, TRUE,
    N_ ("Follow-Up Is Complete"),
    N_ ("A signed result stays here until you record how the pregnancy turned out.") },
  { 0 },
};

const CaseList *
case_lists (Session *session)
{
  return session_may (session, PERMIT_LABORATORY) ? laboratory_lists : counselling_lists;
}

const char *
run_title (const char *name)
{
  return *name ? name : _ ("Without a Run");
}

UiTone
status_tone (CaseStatus status)
{
  static const UiTone tones[N_CASE_STATUSES] = {
    [CASE_TO_AMEND] = UI_TONE_ACCENT,
    [CASE_TO_REVIEW] = UI_TONE_ACCENT,
    [CASE_WITHDRAWN] = UI_TONE_ACCENT,
  };
  return tones[status];
}
