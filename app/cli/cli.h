/* What the commands of chorion-cli share. A command reads its options, calls workflow/ and prints. */
#pragma once

#include <stdio.h>

#include "base/error.h"
#include "base/i18n.h"
#include "input/clinical.h"
#include "workflow/session.h"

typedef struct {
  const char *project;     /* the first argument */
  const char *const *args; /* the others, ending in NULL */
  int n_args;
  Session *session;     /* open and signed in, unless the command sets `no_project` */
  const char *user;     /* of --user, or NULL */
  const char *password; /* that user's */
  Job job;
  int problems; /* samples that failed without stopping the command; any makes the exit status 1 */
} Invocation;

#define ANY_NUMBER G_MAXINT

/* Texts are marked with N_(). */
typedef struct {
  const char *name;      /* one word or two */
  const char *arguments; /* as shown in the usage line */
  const char *summary;
  gboolean (*run) (Invocation *call, GError **error);
  int min_args, max_args;      /* after the first */
  const GOptionEntry *options; /* may be NULL */
  const char *details;         /* may be NULL */
  gboolean no_project;         /* the first argument is not an existing project */
} Command;

/* A list of options, in place. */
#define OPTIONS(...) ((const GOptionEntry[]){ __VA_ARGS__, G_OPTION_ENTRY_NULL })

#define FILE_OPTION(variable)                                                                                \
  {                                                                                                          \
    "output", 'o', 0, G_OPTION_ARG_FILENAME, &(variable), N_ ("The file to write"), "FILE"                   \
  }
#define LETTER_OPTION(variable)                                                                              \
  {                                                                                                          \
    "letter", 0, 0, G_OPTION_ARG_NONE, &(variable),                                                          \
        N_ ("The letter to the clinician, in place of the report")                                           \
  }
#define REASON_OPTION(variable)                                                                              \
  {                                                                                                          \
    "reason", 0, 0, G_OPTION_ARG_STRING, &(variable), N_ ("Why, for the record"), "TEXT"                     \
  }

/* Each list ends with a command that has no name. */
extern const Command screening_commands[], count_commands[], demo_commands[], reference_commands[],
    listing_commands[], review_commands[], run_commands[], signing_commands[], counselling_commands[],
    export_commands[], user_commands[], management_commands[], integrity_commands[], validate_commands[];

/* Signs the session in, if there is a --user. */
gboolean sign_in (Invocation *call, GError **error);

/* A usage error unless the option was given. */
gboolean require (gconstpointer value, const char *option, GError **error);

/* A usage error if both paths are the same file. */
gboolean check_not_input (const char *output, const char *input, GError **error);

/* The first line of `file`. Without a file, asks at the terminal, or else fails and names `option`. */
char *read_password (const char *file, const char *option, const char *prompt, GError **error);

/* The index, below `n`, of the key `word`; or −1, with a usage error that lists the keys. */
int choose (const char *option, const char *word, const char *(*key) (int index), int n, GError **error);
#define CHOICES(function) ((const char *(*) (int) ) (function))

/* Applies "COLUMN=VALUE" assignments, which may be NULL, as if they were cells of a sample sheet. */
gboolean assign_clinical (Clinical *clinical, char *const *assignments, GError **error);

/* Writes a batch's notes and problems to standard error, and counts the problems. */
void report_batch (Invocation *call, const Batch *batch);

/* Takes `pdf`, which is NULL if making it failed, saves it and prints the path. */
gboolean save_document (Invocation *call, GBytes *pdf, const char *path, GError **error);

/* Commands that others are made of. */
gboolean print_worklist (Invocation *call, gboolean unsigned_only, GError **error);
gboolean print_users (Invocation *call, GError **error);
gboolean print_reference (Invocation *call, int number, GError **error);
