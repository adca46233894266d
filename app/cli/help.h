/* The list of commands, and the help and manual page that are made from it. */
#pragma once

#include "cli.h"

/* The command that the first one or two words name, or NULL. */
const Command *command_find (char *const *words);

/* The commands whose name starts with `prefix`, one a line. FALSE if there is none. */
gboolean print_commands (FILE *stream, const char *prefix);

void print_help (FILE *stream);

/* In roff. `common` are the options that every command takes. */
void print_manual (const GOptionEntry *common);
