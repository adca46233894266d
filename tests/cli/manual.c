/* The commands that the manual shows. */
#include "cohort.h"
#include "shell.h"

#define SHELL_BLOCKS "awk '/^```/ { inside = $0 == \"```sh\"; next } inside'"

static const char *
source_root (void)
{
  return g_test_get_filename (G_TEST_DIST, "..", NULL);
}

/* Runs a page's shell blocks in order, with the window left out and the demo made small. */
static const char *
run_page (const char *page)
{
  return shell_ok (
      "chorion() { test -f \"$1\"; }\n" SHELL_BLOCKS
      " '%s/docs/%s' | sed 's/^chorion-cli demo .*/& --small/' > page.sh; set -x; source page.sh",
      source_root (), page);
}

static void
test_first_run (void)
{
  CohortFiles files = { .bin_size = 2000000, .reads = 12e6, .n_controls = 20, .n_cases = 2 };
  write_cohort (test_scratch ("."), &files);
  test_write ("manager.txt", "made-up password\n");
  test_write ("geneticist.txt", "another made-up password\n");
  assert_contains (run_page ("first-run.md"), "genuine");
  g_assert_cmpstr (shell_ok ("ls reports"), ==, "case1.pdf\ncase2.pdf\n");
}

static void
check_demo_scenarios (JsonArray *cases)
{
  static const char *const high_risk[][2] = {
    { "SIM-T21", "21" },  { "SIM-T18", "18" },       { "SIM-T13", "13" },
    { "SIM-T7", "7" },    { "SIM-TWINS-T21", "21" }, { "SIM-MATERNAL-DUP", "" },
    { "SIM-TUMOUR", "" }, { "SIM-PROTOCOL", "" },    { "SIM-LOW-RISK", "" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (high_risk); i++)
    g_assert_cmpstr (chromosomes_called (find_case (cases, high_risk[i][0]), "high_risk"), ==,
                     high_risk[i][1]);
  g_assert_cmpstr (chromosomes_called (find_case (cases, "SIM-SHALLOW"), "low_risk"), ==, "");

  static const char *const sexes[][2] = {
    { "SIM-X", "X" },     { "SIM-XXX", "XXX" },     { "SIM-XXY", "XXY" },
    { "SIM-XYY", "XYY" }, { "SIM-TWINS", "XX+XY" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (sexes); i++) {
    JsonObject *sex = json_object_get_object_member (find_case (cases, sexes[i][0]), "sex");
    g_assert_cmpstr (json_object_get_string_member (sex, "call"), ==, sexes[i][1]);
  }
}

static void
test_command_line (void)
{
  const char *out = run_page ("command-line.md");
  assert_contains (out, "Password: demo-password");
  assert_contains (out, "Trisomy 21: Grey zone");
  assert_contains (out, "superseded");
  assert_contains (out, "countersigned by Demo Manager");
  assert_contains (shell_ok ("pdftotext reports/SIM-T21-v2.pdf - | tr A-Z a-z"), "simulated");

  JsonArray *cases = exported ("restored.chorion");
  g_assert_cmpstr (
      json_object_get_string_member (chromosome_of (find_case (cases, "SIM-GREY"), "21"), "decision"), ==,
      "no_call");
  check_demo_scenarios (cases);
}

static void
test_every_command_is_listed (void)
{
  g_assert_cmpstr (
      shell_ok ("chorion-cli --help | grep -oP '^  \\K[a-z-]+( [a-z]+)?' | while read -r name; do\n"
                "  grep -qE \"(chorion-cli |\\`)$name[ \\`]\" '%s/docs/command-line.md' || echo $name\n"
                "done",
                source_root ()),
      ==, "");
}

/* Other pages' examples name the reader's own files. An unknown command or option fails before --help is
 * seen. */
static void
test_other_pages_parse (void)
{
  shell_ok ("cd '%s'; pages=$(ls README.md docs/*.md | grep -vE 'command-line|first-run'); (($(wc -l <<< "
            "$pages) > 1))\n"
            "cat $pages | sed -e ':a;/\\\\$/{N;s/\\\\\\n//;ba}' | sed -nE 's/^ *(\\$ "
            ")?(build\\/app\\/)?(chorion-cli [^#|>]*).*/\\3--help/p' |\n"
            "  sed 's/--help$/ --help/' | sort -u | xargs -t -L1 env > /dev/null",
            source_root ());
}

static void
test_manual_page (void)
{
  Ran ran = shell ("chorion-cli --manual | groff -k -man -ww -Tutf8 -P-cbou");
  g_assert_cmpstr (ran.err, ==, "");
  assert_contains (ran.out, "--new-password-file");
}

static void
test_completion (void)
{
  g_assert_cmpstr (
      shell_ok (
          "set +e; source /usr/share/bash-completion/bash_completion; source '%s/data/chorion-cli.bash'\n"
          "for COMP_LINE in 'chorion-cli scr' 'chorion-cli user dis' 'chorion-cli count --bin'; do\n"
          "  COMP_WORDS=($COMP_LINE); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); COMP_POINT=${#COMP_LINE}\n"
          "  _chorion_cli; echo \"${COMPREPLY[*]}\"\n"
          "done",
          source_root ()),
      ==, "screen\ndisable\n--bin-size\n");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/manual/first-run", test_first_run);
  g_test_add_func ("/manual/command-line", test_command_line);
  g_test_add_func ("/manual/every-command-is-listed", test_every_command_is_listed);
  g_test_add_func ("/manual/other-pages-parse", test_other_pages_parse);
  g_test_add_func ("/manual/manual-page", test_manual_page);
  g_test_add_func ("/manual/completion", test_completion);
  return g_test_run ();
}
