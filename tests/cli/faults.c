/* Wrong usage, bad input and interruptions. */
#include "cohort.h"
#include "shell.h"

static void
small_cohort (int n_controls, int n_cases)
{
  write_cohort (
      test_scratch ("run"),
      &(CohortFiles){ .bin_size = 2000000, .reads = 8e6, .n_controls = n_controls, .n_cases = n_cases });
}

static void
test_wrong_usage (void)
{
  shell_fails (2, "Usage", "chorion-cli");
  shell_fails (2, "frobnicate", "chorion-cli frobnicate p");
  shell_fails (2, "user add", "chorion-cli user");
  shell_fails (2, "--colour", "chorion-cli init p --colour");
  shell_fails (2, "missing", "chorion-cli import p");
  shell_fails (2, "“q”", "chorion-cli init p q");
  shell_fails (2, "-o", "chorion-cli count x.bam");
  shell_fails (2, "loess", "chorion-cli screen p s.csv --set gc=magic");
  g_assert_cmpstr (shell_ok ("ls"), ==, "");

  shell_ok ("chorion-cli init p");
  shell_fails (2, "json", "chorion-cli export p --format xml");
  shell_fails (2, "replace", "chorion-cli export p --format json -o ./p");
  shell_fails (2, "low_risk", "chorion-cli decide p S1 --condition 21 --call fine");
  shell_fails (2, "--password-file", "chorion-cli status p --user someone");
  shell_fails (1, "standard output", "chorion-cli status p > /dev/full");
}

static void
test_not_a_project (void)
{
  shell_fails (1, "absent", "chorion-cli analyse absent");
  shell_fails (1, "notes.txt", "echo precious > notes.txt; chorion-cli analyse notes.txt");
  shell_fails (1, "notes.txt", "chorion-cli init notes.txt");
  shell_fails (1, "notes.txt", "chorion-cli demo notes.txt");
  shell_fails (1, "absent.csv", "chorion-cli screen p absent.csv");
  g_assert_cmpstr (shell_ok ("ls; cat notes.txt"), ==, "notes.txt\nprecious\n");
}

static void
test_broken_alignments (void)
{
  write_cohort (test_scratch ("run"),
                &(CohortFiles){ .bin_size = 2000000, .reads = 2e4, .n_cases = 1, .bam = TRUE });
  shell_fails (1, "cut.bam", "head -c 100000 run/case1.bam > cut.bam; chorion-cli count cut.bam -o t.tsv");
  shell_fails (1, "corrupt.bam",
               "cp run/case1.bam corrupt.bam; echo rubbish | dd of=corrupt.bam bs=1 seek=90000 conv=notrunc "
               "status=none\n"
               "chorion-cli count corrupt.bam -o t.tsv");
  shell_fails (2, "replace", "chorion-cli count run/case1.bam -o run/case1.bam");
  g_assert_cmpstr (shell_ok ("ls -A"), ==, "corrupt.bam\ncut.bam\nrun\n");
}

static void
test_one_bad_file_costs_no_other (void)
{
  small_cohort (12, 4);
  shell_fails (1, "case2", "mv run/case2.tsv.gz away; chorion-cli screen p run/samples.csv");
  g_assert_cmpuint (json_array_get_length (exported ("p")), ==, 3);
  assert_contains (shell_ok ("mv away run/case2.tsv.gz; chorion-cli screen p run/samples.csv"),
                   "Analysed 1 sample.");
  shell_fails (1, "case3", "mkdir other; cp run/case4.tsv.gz other/case3.tsv.gz; chorion-cli import p other");
  g_assert_cmpuint (json_array_get_length (exported ("p")), ==, 4);
}

static void
test_too_few_controls (void)
{
  small_cohort (4, 1);
  shell_fails (1, "10", "chorion-cli screen p run/samples.csv");
  g_assert_cmpstr (shell_ok ("chorion-cli references p"), ==, "");
}

static void
test_screen_with_a_new_genome (void)
{
  small_cohort (12, 1);
  shell_ok (
      "chorion-cli screen p run/samples.csv\n"
      "zcat run/control1.tsv.gz | awk -v OFS='\\t' 'BEGIN { print \"chrom\", \"start\", \"end\", \"gc\" }"
      " $2 ~ /^[0-9]+$/ && !/^#/ { print $1, $2, $3, 0.35 + NR %% 20 / 100 }' > gc.tsv");
  assert_contains (shell_ok ("chorion-cli screen p run/samples.csv --genome gc.tsv"), "Reference 2");
  g_assert_null (strstr (shell_ok ("chorion-cli screen p run/samples.csv --genome gc.tsv"), "Reference 3"));
}

/* Signals the command once `table` has a row. Whenever that lands, running it again gives the same results.
 */
static void
test_interrupted (gconstpointer signal_name)
{
  small_cohort (12, 24);
  const char *results =
      "chorion-cli export p --format json | grep -oE '\"(sample_id|call|dosage)\" *: *[^,]*'";
  const char *expected = shell_ok ("chorion-cli screen p run/samples.csv --threads 1 >&2; %s", results);
  static const char *const moments[] = { "Created", "Imported", "Reference" };
  for (guint i = 0; i < G_N_ELEMENTS (moments); i++) {
    shell_ok ("rm -f p* log; set -m\n"
              "chorion-cli screen p run/samples.csv > log & pid=$!\n"
              "until grep -qs ^%s log || ! kill -0 $pid; do sleep 0.005; done\n"
              "sleep 0.02; kill -%s $pid || true; wait $pid || (($? > 128))\n"
              "chorion-cli verify p",
              moments[i], (const char *) signal_name);
    g_assert_cmpstr (shell_ok ("chorion-cli screen p run/samples.csv >&2; %s", results), ==, expected);
  }
}

static void
test_no_locale (void)
{
  small_cohort (0, 1);
  shell_ok ("export LC_ALL=C; mv run/case1.tsv.gz -- '-Zoë 王.tsv.gz'; chorion-cli init p; chorion-cli "
            "import p -- -Zo*");
  assert_contains (shell_ok ("LC_ALL=C chorion-cli list p --search 王"), "-Zoë 王");
}

static void
test_progress_only_on_a_terminal (void)
{
  small_cohort (0, 2);
  g_assert_cmpstr (shell ("chorion-cli init p; chorion-cli import p run/case1.tsv.gz").err, ==, "");
  assert_contains (shell_ok ("script -qec 'chorion-cli import p run/case2.tsv.gz > results' /dev/null"), "%");
  g_assert_cmpstr (shell_ok ("cat results"), ==, "Imported 1 sample.\n");
}

static void
test_passwords_and_certificates (void)
{
  shell_ok ("echo 'the old one' > old; echo 'the new one' > new; echo secret > p12; chorion-cli init p\n"
            "chorion-cli user add p mia --name Mia --role manager --new-password-file old\n"
            "chorion-cli user password p --new-password-file new --user mia --password-file old");
  shell_fails (1, "password", "chorion-cli status p --user mia --password-file old");
  shell_fails (1, "absent", "chorion-cli status p --user mia --password-file absent");
  assert_contains (
      shell_ok (
          "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj '/CN=Made-up Hospital' "
          "-keyout key.pem -out cert.pem\n"
          "openssl pkcs12 -export -inkey key.pem -in cert.pem -passout file:p12 -out id.p12\n"
          "chorion-cli user certificate p mia id.p12 --certificate-password-file p12 --user mia "
          "--password-file new\n"
          "chorion-cli user list p"),
      "Made-up Hospital");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/faults/wrong-usage", test_wrong_usage);
  g_test_add_func ("/faults/not-a-project", test_not_a_project);
  g_test_add_func ("/faults/broken-alignments", test_broken_alignments);
  g_test_add_func ("/faults/one-bad-file-costs-no-other", test_one_bad_file_costs_no_other);
  g_test_add_func ("/faults/too-few-controls", test_too_few_controls);
  g_test_add_func ("/faults/screen-with-a-new-genome", test_screen_with_a_new_genome);
  g_test_add_data_func ("/faults/killed", "KILL", test_interrupted);
  g_test_add_data_func ("/faults/ctrl-c", "INT", test_interrupted);
  g_test_add_func ("/faults/no-locale", test_no_locale);
  g_test_add_func ("/faults/progress-only-on-a-terminal", test_progress_only_on_a_terminal);
  g_test_add_func ("/faults/passwords-and-certificates", test_passwords_and_certificates);
  return g_test_run ();
}
