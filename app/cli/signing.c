/* Signing reports, and what can happen to one afterwards. */
#include "workflow/signing.h"
#include "cli.h"
#include "terminal.h"

static char *run, *reason, *output;
static gboolean letter;

static gboolean
finish_signing (Invocation *call, gboolean ok, const Batch *batch)
{
  report_batch (call, batch);
  if (ok || batch->done > 0)
    say (ngettext ("Signed %d report.", "Signed %d reports.", batch->done), batch->done);
  if (batch->skipped > 0)
    say (ngettext ("%d was skipped.", "%d were skipped.", batch->skipped), batch->skipped);
  return ok;
}

static gboolean
sign (Invocation *call, GError **error)
{
  if ((call->n_args > 0) == (run != NULL))
    return fail (error, CHORION_ERROR_USAGE, _ ("Name the samples to sign, or give --run."));
  g_autofree SignRequest *requests = g_new (SignRequest, call->n_args);
  for (int i = 0; i < call->n_args; i++)
    requests[i] = (SignRequest){ call->args[i], TOKEN_ANY };

  const char *password = call->password ?: "";
  g_auto (Batch) batch = { 0 };
  gboolean ok = run ? sign_run (call->session, run, password, &call->job, &batch, error)
                    : sign_cases (call->session, requests, call->n_args, password, &call->job, &batch, error);
  return finish_signing (call, ok, &batch);
}

static gboolean
countersign (Invocation *call, GError **error)
{
  g_auto (Batch) batch = { 0 };
  gboolean ok =
      reports_countersign (call->session, call->args, call->password ?: "", &call->job, &batch, error);
  return finish_signing (call, ok, &batch);
}

static gboolean
draft (Invocation *call, GError **error)
{
  return require (output, "-o", error) &&
         save_document (call, (letter ? letter_draft : report_draft) (call->session, call->args[0], error),
                        output, error);
}

static gboolean
amend (Invocation *call, GError **error)
{
  return require (reason, "--reason", error) &&
         report_amend (call->session, call->args[0], TOKEN_ANY, reason, error);
}

static gboolean
withdraw (Invocation *call, GError **error)
{
  return require (reason, "--reason", error) &&
         report_withdraw (call->session, call->args[0], TOKEN_ANY, reason, error);
}

const Command signing_commands[] = {
  { "draft", "PROJECT SAMPLE -o FILE", N_ ("Write a report as it would be signed now, marked as a draft"),
    draft, 1, 1, OPTIONS (FILE_OPTION (output), LETTER_OPTION (letter)) },
  { "sign", "PROJECT SAMPLE...|--run RUN", N_ ("Render, sign and store reports"), sign, 0, ANY_NUMBER,
    OPTIONS (
        { "run", 0, 0, G_OPTION_ARG_STRING, &run, N_ ("Every unflagged low-risk case of this run"), "RUN" }),
    N_ ("Needs a geneticist. A flagged case needs a decision first.") },
  { "countersign", "PROJECT SAMPLE...", N_ ("Add a manager's signature to signed reports"), countersign, 1,
    ANY_NUMBER },
  { "amend", "PROJECT SAMPLE --reason TEXT", N_ ("Reopen a signed case for a new version of its report"),
    amend, 1, 1, OPTIONS (REASON_OPTION (reason)),
    N_ ("Then decide and sign again. The old report is kept, as superseded.") },
  { "withdraw", "PROJECT SAMPLE --reason TEXT", N_ ("Withdraw a signed report"), withdraw, 1, 1,
    OPTIONS (REASON_OPTION (reason)) },
  { NULL },
};
