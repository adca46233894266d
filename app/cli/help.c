#include "help.h"

static const struct {
  const char *title;
  const Command *lists[4];
} sections[] = {
  { N_ ("Screening"), { demo_commands, count_commands, screening_commands } },
  { N_ ("References"), { reference_commands, validate_commands } },
  { N_ ("Review"), { listing_commands, review_commands, run_commands } },
  { N_ ("Reports and exports"), { signing_commands, export_commands } },
  { N_ ("Counselling"), { counselling_commands } },
  { N_ ("Management"), { user_commands, management_commands, integrity_commands } },
};

static const char about[] =
    N_ ("Screens non-invasive prenatal tests against a laboratory's own controls, and "
        "turns a geneticist's decision into a signed report.");
static const char statuses[] =
    N_ ("The exit status is 0 for success, 1 for a failure and 2 for wrong usage.");

/* The `index`th command of a section, or NULL past its end. */
static const Command *
section_command (guint section, int index)
{
  for (const Command *const *list = sections[section].lists; *list; list++)
    for (const Command *command = *list; command->name; command++)
      if (index-- == 0)
        return command;
  return NULL;
}

const Command *
command_find (char *const *words)
{
  const char *first = g_str_equal (words[0], "analyze") ? "analyse" : words[0];
  g_autofree char *both = g_strjoin (" ", first, words[1], NULL);
  const Command *command;
  for (guint s = 0; s < G_N_ELEMENTS (sections); s++)
    for (int i = 0; (command = section_command (s, i)); i++)
      if (g_str_equal (command->name, strchr (command->name, ' ') ? both : first))
        return command;
  return NULL;
}

gboolean
print_commands (FILE *stream, const char *prefix)
{
  gboolean any = FALSE;
  const Command *command;
  for (guint s = 0; s < G_N_ELEMENTS (sections); s++) {
    int shown = 0;
    for (int i = 0; (command = section_command (s, i)); i++) {
      if (!g_str_has_prefix (command->name, prefix))
        continue;
      if (shown++ == 0)
        fprintf (stream, "\n%s\n", _ (sections[s].title));
      fprintf (stream, "  %-18s%s\n", command->name, _ (command->summary));
      any = TRUE;
    }
  }
  return any;
}

void
print_help (FILE *stream)
{
  fprintf (stream, "%s\n\n%s\n", _ ("Usage: chorion-cli COMMAND PROJECT [ARGUMENT...] [OPTION...]"),
           _ (about));
  print_commands (stream, "");
  fprintf (stream, "\n%s\n%s\n", _ ("“chorion-cli COMMAND --help” explains a command."), _ (statuses));
}

static void
print_roff (const char *request, const char *text)
{
  g_autoptr (GString) escaped = g_string_new (text);
  g_string_replace (escaped, "\\", "\\e", 0);
  g_string_replace (escaped, "-", "\\-", 0);
  g_string_replace (escaped, "\n", " ", 0);
  printf ("%s%s\n", request, escaped->str);
}

static void
print_manual_options (const GOptionEntry *options)
{
  for (const GOptionEntry *option = options; option && option->long_name; option++) {
    g_autofree char *letter =
        option->short_name ? g_strdup_printf ("-%c, ", option->short_name) : g_strdup ("");
    g_autofree char *usage =
        g_strconcat (letter, "--", option->long_name, " ", option->arg_description, NULL);
    print_roff (".TP\n.B ", g_strchomp (usage));
    print_roff ("", option->description);
  }
}

void
print_manual (const GOptionEntry *common)
{
  puts (".TH CHORION\\-CLI 1 \"\" \"Chorion " CHORION_VERSION "\"\n.nh\n.ad l\n"
        ".SH NAME\nchorion\\-cli \\- screen and sign off non\\-invasive prenatal tests\n"
        ".SH SYNOPSIS\n.B chorion\\-cli\n.I COMMAND PROJECT\n.RI [ ARGUMENT ...]\n.RI [ OPTION ...]");
  print_roff (".SH DESCRIPTION\n", about);
  puts (".SH OPTIONS");
  print_manual_options (common);
  const Command *command;
  for (guint s = 0; s < G_N_ELEMENTS (sections); s++) {
    g_autofree char *title = g_ascii_strup (sections[s].title, -1);
    print_roff (".SH ", title);
    for (int i = 0; (command = section_command (s, i)); i++) {
      g_autofree char *usage = g_strjoin (" ", command->name, command->arguments, NULL);
      g_autofree char *text = g_strjoin (". ", command->summary, command->details ?: "", NULL);
      print_roff (".SS ", usage);
      print_roff ("", g_strchomp (text));
      print_manual_options (command->options);
    }
  }
  print_roff (".SH EXIT STATUS\n", statuses);
  puts (".SH SEE ALSO\n.BR chorion (1)");
}
