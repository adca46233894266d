/* chorion-cli: finds the command, reads what all commands share, and turns the outcome into an exit status.
 */
#include <glib-unix.h>
#include <langinfo.h>
#include <locale.h>

#include "help.h"
#include "terminal.h"

#define EXIT_USAGE 2
#define MAX_THREADS 1024

static char *user, *password_file;
static int threads;
static int interruption; /* the signal that cancelled the command */

static const GOptionEntry common_options[] = {
  { "user", 0, 0, G_OPTION_ARG_STRING, &user, N_ ("Act as this user, not as the system account"), "LOGIN" },
  { "password-file", 0, 0, G_OPTION_ARG_FILENAME, &password_file,
    N_ ("Read that user's password from a file, not from the terminal"), "FILE" },
  { "threads", 0, 0, G_OPTION_ARG_INT, &threads, N_ ("Use this many threads (default: one per core)"), "N" },
  G_OPTION_ENTRY_NULL,
};

static gboolean
interrupt (int signal_number, GCancellable *cancellable)
{
  g_atomic_int_set (&interruption, signal_number);
  g_cancellable_cancel (cancellable);
  return G_SOURCE_REMOVE;
}

static gboolean
on_interrupt (gpointer cancellable)
{
  return interrupt (SIGINT, cancellable);
}

static gboolean
on_terminate (gpointer cancellable)
{
  return interrupt (SIGTERM, cancellable);
}

static gpointer
watch_signals (gpointer unused)
{
  while (!g_atomic_int_get (&interruption))
    g_main_context_iteration (NULL, TRUE);
  return NULL;
}

/* The first Ctrl-C cancels the job at its next step. A second one ends the process, which is safe too. */
static Job
start_job (void)
{
  GCancellable *cancellable = g_cancellable_new ();
  g_unix_signal_add (SIGINT, on_interrupt, cancellable);
  g_unix_signal_add (SIGTERM, on_terminate, cancellable);
  g_thread_unref (g_thread_new ("signals", watch_signals, NULL));
  return (Job){ cancellable, isatty (STDERR_FILENO) ? show_progress : NULL, NULL, threads };
}

/* Leaves the arguments in `*argv`, after the program's name. */
static gboolean
parse_options (const Command *command, int *argc, char ***argv, GError **error)
{
  g_autoptr (GOptionContext) context = g_option_context_new (command->arguments);
  g_autofree char *name = g_strconcat ("chorion-cli ", command->name, NULL);
  g_set_prgname (name);
  g_option_context_set_summary (context, _ (command->summary));
  if (command->details)
    g_option_context_set_description (context, _ (command->details));
  if (command->options)
    g_option_context_add_main_entries (context, command->options, GETTEXT_PACKAGE);
  g_option_context_add_main_entries (context, common_options, GETTEXT_PACKAGE);
  if (!g_option_context_parse (context, argc, argv, error))
    return FALSE;

  /* GLib leaves the "--" in place when an argument after it starts with a dash. */
  for (int i = 1; i < *argc; i++)
    if (g_str_equal ((*argv)[i], "--")) {
      memmove (*argv + i, *argv + i + 1, ((*argc)-- - i) * sizeof (char *));
      break;
    }
  if (*argc - 2 < command->min_args)
    return fail (error, CHORION_ERROR_USAGE, _ ("An argument is missing."));
  if (*argc - 2 > command->max_args)
    return fail (error, CHORION_ERROR_USAGE, _ ("“%s” is one argument too many."),
                 (*argv)[command->max_args + 2]);
  if (threads < 0 || threads > MAX_THREADS)
    return fail (error, CHORION_ERROR_USAGE, _ ("--threads must be from 1 to %d."), MAX_THREADS);
  return !password_file || require (user, "--user", error);
}

static gboolean
run_command (const Command *command, int argc, char **argv, GError **error)
{
  if (!parse_options (command, &argc, &argv, error))
    return FALSE;
  g_autofree char *password = NULL;
  if (user && !(password = read_password (password_file, "--password-file", _ ("Password: "), error)))
    return FALSE;

  Invocation call = { argv[1], (const char *const *) argv + 2, argc - 2, NULL, user, password, start_job () };
  gboolean ok =
      command->no_project || ((call.session = session_open (call.project, error)) && sign_in (&call, error));
  ok = ok && command->run (&call, error);
  g_clear_pointer (&call.session, session_unref);
  clear_progress ();

  if (ok && (fflush (stdout) != 0 || ferror (stdout)))
    return fail (error, CHORION_ERROR_STORAGE, _ ("The results could not be written to standard output."));
  if (ok && call.problems > 0)
    return fail (error, CHORION_ERROR_INPUT,
                 ngettext ("%d item failed, as said above. Everything else was done.",
                           "%d items failed, as said above. Everything else was done.", call.problems),
                 call.problems);
  return ok;
}

static int
explain_failure (const Command *command, const GError *error)
{
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
    warn_user (_ ("Cancelled. What was finished is kept; run the command again for the rest."));
    /* Dying of the signal tells a calling script to stop too. */
    signal (interruption, SIG_DFL);
    raise (interruption);
    return EXIT_FAILURE;
  }
  warn_user (_ ("Error: %s"), error->message);
  if (error->domain != G_OPTION_ERROR && !g_error_matches (error, CHORION_ERROR, CHORION_ERROR_USAGE))
    return EXIT_FAILURE;
  warn_user (_ ("Usage: chorion-cli %s %s"), command->name, command->arguments);
  warn_user (_ ("Add --help for the options."));
  return EXIT_USAGE;
}

static gboolean
asks_for_help (const char *word)
{
  return word && (g_str_equal (word, "help") || g_str_equal (word, "--help") || g_str_equal (word, "-h"));
}

static int
run_without_command (char **words)
{
  if (asks_for_help (words[0])) {
    print_help (stdout);
  } else if (g_str_equal (words[0], "--version")) {
    say ("chorion-cli %s", CHORION_VERSION);
  } else if (g_str_equal (words[0], "--manual")) {
    print_manual (common_options);
  } else if (!asks_for_help (words[1]) || !print_commands (stdout, words[0])) {
    warn_user (_ ("“%s” is not a command. “chorion-cli --help” lists them."), words[0]);
    print_commands (stderr, words[0]);
    return EXIT_USAGE;
  }
  return EXIT_SUCCESS;
}

/* How many of the words are options that every command takes, with their values. */
static int
count_common_options (char *const *words)
{
  for (const GOptionEntry *option = common_options; words[0] && option->long_name; option++) {
    g_autofree char *alone = g_strconcat ("--", option->long_name, NULL);
    g_autofree char *joined = g_strconcat (alone, "=", NULL);
    int n = g_str_has_prefix (words[0], joined) ? 1 : g_str_equal (words[0], alone) && words[1] ? 2 : 0;
    if (n > 0)
      return n + count_common_options (words + n);
  }
  return 0;
}

int
main (int argc, char **argv)
{
  i18n_init ();
  /* Cron jobs and cluster nodes often have no locale, but their arguments are still UTF-8. */
  if (g_str_equal (nl_langinfo (CODESET), "ANSI_X3.4-1968"))
    setlocale (LC_CTYPE, "C.UTF-8");
  /* A limit on file size is then an error to report, as a full disk is. */
  signal (SIGXFSZ, SIG_IGN);

  if (argc < 2) {
    print_help (stderr);
    return EXIT_USAGE;
  }
  if (argc > 2 && g_str_equal (argv[1], "help")) {
    memmove (argv + 1, argv + 2, (argc - 2) * sizeof (char *));
    argv[argc - 1] = "--help";
  }
  /* The common options may also come before the command, whose name they then write over. */
  int leading = count_common_options (argv + 1);
  char **name = argv + 1 + (argv[1 + leading] ? leading : 0);
  const Command *command = command_find (name);
  if (!command)
    return run_without_command (name);
  int words = strchr (command->name, ' ') ? 2 : 1;
  memmove (argv + 1 + words, argv + 1, leading * sizeof (char *));
  g_autoptr (GError) error = NULL;
  return run_command (command, argc - words, argv + words, &error) ? EXIT_SUCCESS
                                                                   : explain_failure (command, error);
}
