/* The converters and the Snakemake workflow in scripts/. R and Snakemake are optional. */
#include "cli/cohort.h"
#include "cli/shell.h"
#include "input/count-file.h"

#define BIN 50000

static const char *
script (const char *name)
{
  return g_test_get_filename (G_TEST_DIST, "..", "scripts", name, NULL);
}

static gboolean
have (const char *program)
{
  g_autofree char *path = g_find_program_in_path (program);
  if (!path)
    g_test_skip_printf ("%s is not installed", program);
  return path != NULL;
}

/* For Python and R alike: "249250621,243199373,…". */
static const char *
lengths_of (Build build)
{
  GString *list = g_string_new (NULL);
  for (int c = 0; c < N_CHROMS; c++)
    g_string_append_printf (list, "%s%d", c ? "," : "", chrom_length (build, c));
  g_test_queue_free (list->str);
  return g_string_free (list, FALSE);
}

/* The fixtures give the nth bin of chromosome c, both from 1, n + c reads; with strands, c are reverse. */
static void
assert_converted (const char *name, Build build, gboolean stranded)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (Counts) counts = counts_read (test_scratch (name), NULL, NULL, &error);
  g_assert_no_error (error);
  Grid grid = grid_make (build, BIN);
  g_assert_true (grid_equal (&counts->grid, &grid));
  g_assert_cmpint (counts->forward != NULL, ==, stranded);
  for (int c = 0; c < N_CHROMS; c++)
    for (int bin = grid.first[c], n = 1; bin < grid.first[c + 1]; bin++, n++) {
      g_assert_cmpfloat (counts->total[bin], ==, n + c + 1);
      g_assert_true (!stranded || counts->forward[bin] == (float) n);
    }
}

static void
test_wisecondorx (void)
{
  shell_ok ("/usr/bin/python3 - <<'END'\n"
            "import numpy as np, os\n"
            "sample = {str(c): np.arange(1, int(n / 5e4 + 1) + 1, dtype=np.int32) + c for c, n in "
            "enumerate([%s], 1)}\n"
            "np.savez_compressed('s.npz', binsize=5e4, sample=sample, quality={'mapped': 1})\n"
            "np.savez_compressed('code.npz', binsize=5e4, sample={'1': os.getcwd})\n"
            "END",
            lengths_of (BUILD_GRCH38));
  shell_ok ("'%s' out s.npz", script ("wisecondorx_to_table.py"));
  assert_converted ("out/s.tsv.gz", BUILD_GRCH38, FALSE);
  assert_contains (shell ("'%s' out code.npz", script ("wisecondorx_to_table.py")).err,
                   "which is not an array");
}

static void
test_nipter (void)
{
  if (!have ("Rscript"))
    return;
  shell_ok ("Rscript --default-packages=base - <<'END'\n"
            "make <- function(lengths, name, separate) {\n"
            "  blank <- matrix(0, 24, 4986); inside <- col(blank) <= ceiling(lengths / 5e4)\n"
            "  strands <- list(col(blank) * inside, row(blank) * inside)\n"
            "  if (!separate) strands <- list(strands[[1]] + strands[[2]])\n"
            "  structure(class = 'NIPTSample', list(autosomal_chromosome_reads = lapply(strands, `[`, 1:22, "
            "TRUE),\n"
            "    correction_status_autosomal_chromosomes = 'Uncorrected', sex_chromosome_reads = "
            "lapply(strands, `[`, 23:24, TRUE),\n"
            "    correction_status_sex_chromosomes = 'Uncorrected', sample_name = name))\n"
            "}\n"
            "saveRDS(make(c(%s), 'x', TRUE), 'one.rds')\n"
            "saveRDS(structure(class = 'NIPTControlGroup', list(samples = list(make(c(%s), '../c', "
            "FALSE)))), 'group.rds')\n"
            "END",
            lengths_of (BUILD_GRCH37), lengths_of (BUILD_GRCH38));
  shell_ok ("'%s' out one.rds group.rds", script ("nipter_to_table.R"));
  assert_converted ("out/one.tsv.gz", BUILD_GRCH37, TRUE);
  assert_converted ("out/_._c.tsv.gz", BUILD_GRCH38, FALSE);
}

/* The workflow must give what `screen` gives, with IDs and names that a shell would trip over. */
static void
test_snakemake (void)
{
  if (!have ("snakemake"))
    return;
  write_cohort (test_scratch ("past"),
                &(CohortFiles){ .bin_size = 5000000, .reads = 8e6, .n_controls = 16, .n_cases = 1 });
  test_write ("run 1/it's $a.sam", "@SQ\tSN:1\tLN:249250621\nr\t0\t1\t1\t60\t4M\t*\t0\t0\tACGT\t*\n");
  test_write ("run 1/water.sam", "@SQ\tSN:1\tLN:249250621\n");
  test_write ("run 1/new.csv", "Sample ID;File;Role;Age\n../$x;it's $a.sam;;34,5\nW;water.sam;ntc\n");
  shell_ok ("chorion-cli screen direct.chorion past/samples.csv\n"
            "cp direct.chorion jobs.chorion\n"
            "chorion-cli screen direct.chorion 'run 1/new.csv'\n"
            "snakemake -q --cores 2 -s '%s' --config 'sheet=run 1/new.csv' project=jobs.chorion",
            script ("snakemake/Snakefile"));
  g_assert_cmpstr (shell_ok ("ls tables | wc -l"), ==, "2\n");
  const char *jobs = shell_ok ("chorion-cli export jobs.chorion --format json");
  assert_contains (jobs, "../$x");
  g_assert_cmpstr (jobs, ==, shell_ok ("chorion-cli export direct.chorion --format json"));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/scripts/wisecondorx", test_wisecondorx);
  g_test_add_func ("/scripts/nipter", test_nipter);
  g_test_add_func ("/scripts/snakemake", test_snakemake);
  return g_test_run ();
}
