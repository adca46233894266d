/* `demo`: a simulated project to try everything on. */
#include "workflow/demo/demo.h"
#include "cli.h"
#include "terminal.h"

static gboolean small;

static gboolean
demo (Invocation *call, GError **error)
{
  call->session = demo_create (call->project, small ? DEMO_SMALL : DEMO_FULL, &call->job, error);
  if (!call->session)
    return FALSE;
  say (_ ("Created %s. Its samples are simulated and its people are made up."), call->project);
  return print_worklist (call, TRUE, error) && print_users (call, error);
}

const Command demo_commands[] = {
  { "demo", "PROJECT", N_ ("Create a simulated project to try everything on"), demo, 0, 0,
    OPTIONS ({ "small", 0, 0, G_OPTION_ARG_NONE, &small, N_ ("Use coarser bins and fewer samples") }),
    N_ ("Prints the cases that are not signed yet, and the users with their passwords."),
    .no_project = TRUE },
  { NULL },
};
