/* Deciding on a case, and correcting what is known of it. */
#include "cli.h"
#include "screen/names.h"
#include "terminal.h"
#include "workflow/case.h"

static char *condition_name, *call_name, *remedy_name, *reason, *message;
static char **assignments;
static gboolean accept_all, undo;

static gboolean
decide_condition (Invocation *call, GError **error)
{
  if (!require (condition_name, "--condition", error))
    return FALSE;
  int condition = condition_parse (condition_name);
  if (condition < 0)
    return fail (error, CHORION_ERROR_USAGE, _ ("--condition cannot be “%s”. Use 1 to 22, sex or segments."),
                 condition_name);
  Verdict verdict = { .decided = !undo };
  if (!undo) {
    int decision = choose ("--call", call_name, CHOICES (call_key), N_CALLS, error);
    if (decision < 0)
      return FALSE;
    int remedy =
        remedy_name ? choose ("--next", remedy_name, CHOICES (remedy_key), N_REMEDIES, error) : REMEDY_NONE;
    if (remedy < 0)
      return FALSE;
    verdict.call = decision;
    verdict.remedy = remedy;
  }
  return case_decide (call->session, call->args[0], TOKEN_ANY, condition, verdict, reason, error);
}

static gboolean
decide (Invocation *call, GError **error)
{
  gboolean one = condition_name || call_name || remedy_name || undo;
  if (!one && !accept_all && !message)
    return fail (error, CHORION_ERROR_USAGE, _ ("Give --accept, or --condition with --call."));
  if (undo && (call_name || accept_all))
    return fail (error, CHORION_ERROR_USAGE, _ ("--undo goes with --condition alone."));
  if ((one && !decide_condition (call, error)) ||
      (message && !case_set_message (call->session, call->args[0], TOKEN_ANY, message, error)) ||
      (accept_all && !case_accept (call->session, call->args[0], TOKEN_ANY, one ? NULL : reason, error)))
    return FALSE;

  g_autoptr (CaseView) view = case_open (call->session, call->args[0], error);
  if (!view)
    return FALSE;
  say ("%s: %s", view->sample_id, case_status_label (view->status));
  if (view->obstacle)
    say ("%s", view->obstacle);
  return TRUE;
}

static gboolean
comment (Invocation *call, GError **error)
{
  return case_comment (call->session, call->args[0], call->args[1], error);
}

static gboolean
correct (Invocation *call, GError **error)
{
  if (!require (assignments, "--set", error) || !require (reason, "--reason", error))
    return FALSE;
  g_autoptr (CaseView) view = case_open (call->session, call->args[0], error);
  return view && assign_clinical (&view->clinical, assignments, error) &&
         case_correct (call->session, view->sample_id, view->token, &view->clinical, reason, error);
}

static gboolean
reassign (Invocation *call, GError **error)
{
  return require (reason, "--reason", error) &&
         case_reassign (call->session, call->args[0], call->args[1], reason, error);
}

static gboolean
link_repeat (Invocation *call, GError **error)
{
  return case_link_repeat (call->session, call->args[0], call->args[1], error);
}

const Command review_commands[] = {
  { "decide", "PROJECT SAMPLE --accept|--condition 21 --call CALL --reason TEXT",
    N_ ("Record a geneticist's decision"), decide, 1, 1,
    OPTIONS (
        { "accept", 0, 0, G_OPTION_ARG_NONE, &accept_all, N_ ("Accept every computed call not decided yet") },
        { "condition", 0, 0, G_OPTION_ARG_STRING, &condition_name, N_ ("1 to 22, sex or segments"),
          "CONDITION" },
        { "call", 0, 0, G_OPTION_ARG_STRING, &call_name, N_ ("low_risk, grey_zone, high_risk or no_call"),
          "CALL" },
        REASON_OPTION (reason),
        { "next", 0, 0, G_OPTION_ARG_STRING, &remedy_name, N_ ("resequence, redraw or refer"), "STEP" },
        { "message", 0, 0, G_OPTION_ARG_STRING, &message, N_ ("Words for the patient, printed on the report"),
          "TEXT" },
        { "undo", 0, 0, G_OPTION_ARG_NONE, &undo, N_ ("Take back the decision on that condition") }),
    N_ ("A call that differs from the computed one needs a reason.") },
  { "comment", "PROJECT SAMPLE TEXT", N_ ("Replace your note on a case"), comment, 2, 2 },
  { "correct", "PROJECT SAMPLE --set COLUMN=VALUE --reason TEXT", N_ ("Correct clinical details or consent"),
    correct, 1, 1,
    OPTIONS ({ "set", 0, 0, G_OPTION_ARG_STRING_ARRAY, &assignments, N_ ("A cell, as in a sample sheet"),
               "COLUMN=VALUE" },
             REASON_OPTION (reason)),
    N_ ("The case is analysed again. This voids an unsigned decision, and asks for an amendment of a signed "
        "one.") },
  { "reassign", "PROJECT SAMPLE OTHER --reason TEXT", N_ ("Exchange the patients of two swapped samples"),
    reassign, 2, 2, OPTIONS (REASON_OPTION (reason)), N_ ("Withdraw their reports first.") },
  { "link", "PROJECT SAMPLE [FIRST]", N_ ("Mark a sample as a repeat of another"), link_repeat, 1, 2, NULL,
    N_ ("Without FIRST, gives the sample a pregnancy of its own.") },
  { NULL },
};
