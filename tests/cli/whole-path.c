/* From a folder of BAM files to a signed report that other programs accept. */
#include "cohort.h"
#include "shell.h"

#define MANAGER " --user mia --password-file pw"
#define GENETICIST " --user gus --password-file pw"

static void
check_tampering (void)
{
  shell_ok ("cp out/case1.pdf changed.pdf; printf '\\001' | dd of=changed.pdf bs=1 seek=900 conv=notrunc "
            "status=none\n"
            "! cmp -s changed.pdf out/case1.pdf");
  shell_fails (1, "changed.pdf", "chorion-cli verify p changed.pdf");
  shell_fails (1, "longer.pdf",
               "{ cat out/case1.pdf; echo more; } > longer.pdf; chorion-cli verify p longer.pdf");

  shell_ok ("cp p forged\n"
            "sqlite3 p \"SELECT 'DROP TRIGGER ' || name || ';' FROM sqlite_master WHERE type = 'trigger'\" | "
            "sqlite3 forged\n"
            "sqlite3 forged 'UPDATE audit SET time = time + 1 WHERE rowid = 3'");
  shell_fails (1, "3", "chorion-cli verify forged");
}

static void
test_bams_to_signed_report (void)
{
  write_cohort (
      test_scratch ("run"),
      &(CohortFiles){ .bin_size = 1000000, .reads = 1.1e6, .n_controls = 11, .n_cases = 1, .bam = TRUE });
  assert_contains (shell_ok ("chorion-cli screen p run/samples.csv"), "High risk");
  g_assert_cmpstr (chromosomes_called (find_case (exported ("p"), "case1"), "high_risk"), ==, "21");

  /* The password file as Notepad saves it must equal the plain one. */
  shell_ok ("echo 'long enough' > pw; printf '\\xef\\xbb\\xbflong enough\\r\\n' > notepad\n"
            "chorion-cli user add p mia --name 'Made-up Manager' --role manager --new-password-file notepad\n"
            "chorion-cli user add p gus --name 'Made-up Geneticist' --role geneticist --new-password-file "
            "pw" MANAGER);
  shell_fails (1, "geneticist", "chorion-cli decide p case1 --accept");
  shell_fails (1, "case1", "chorion-cli sign p case1" GENETICIST);
  shell_ok ("chorion-cli decide p case1 --accept --message 'Ring us'" GENETICIST "\n"
            "chorion-cli sign p case1" GENETICIST "\n"
            "chorion-cli report p case1 -o out\n"
            "qpdf --check out/case1.pdf");
  g_assert_cmpstr (shell_ok ("stat -c %%a p out/case1.pdf"), ==, "600\n600\n");
  assert_contains (shell_ok ("pdftotext out/case1.pdf -"), "Ring us");
  const char *signature = shell_ok ("pdfsig -nocert out/case1.pdf");
  assert_contains (signature, "Signature is Valid");
  assert_contains (signature, "ETSI.CAdES.detached");
  assert_contains (signature, "Total document signed");
  assert_contains (shell_ok ("chorion-cli verify p out/case1.pdf"), "genuine");
  check_tampering ();
}

static void
test_forms_and_repairs (void)
{
  write_cohort (test_scratch ("run"),
                &(CohortFiles){ .bin_size = 1000000, .reads = 8e6, .n_controls = 12, .n_cases = 1 });
  /* Every command takes --user, before its name or after. */
  shell_ok ("echo 'long enough' > pw; chorion-cli init p --simulated" MANAGER "\n"
            "chorion-cli import p run/case1.* --role control\n"
            "chorion-cli refile p case1 --set role=case --reason 'The wrong role'\n"
            "chorion-cli user add p mia --name 'Made-up Manager' --role manager --new-password-file pw\n"
            "chorion-cli --user=mia --password-file pw user add p gus --name G --role geneticist "
            "--new-password-file pw\n"
            "chorion-cli refile p case1 --set run=R --reason 'Left out'" MANAGER "\n"
            "grep -v case1 run/samples.csv > run/controls.csv; chorion-cli screen p run/controls.csv");
  shell_fails (2, "not a command", "chorion-cli --user mia");
  shell_fails (2, "cannot be refiled", "chorion-cli refile p case1 --set file=x --reason why" MANAGER);

  shell_ok ("chorion-cli policy p --risks > risks.tsv; echo '# Ours' >> risks.tsv\n"
            "chorion-cli policy p --set risks=risks.tsv" MANAGER "\n"
            "chorion-cli policy p --risks | cmp - risks.tsv\n"
            "chorion-cli" GENETICIST " decide p case1 --accept --reason 'All methods agree'");
  assert_contains (shell_ok ("chorion-cli audit p case1"), "Trisomy 21: High risk (All methods agree)");
  assert_contains (shell_ok ("chorion-cli draft p case1 -o d.pdf; pdftotext d.pdf -"), "Simulated data");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/path/bams-to-signed-report", test_bams_to_signed_report);
  g_test_add_func ("/path/forms-and-repairs", test_forms_and_repairs);
  return g_test_run ();
}
