/* `count` on alignments whose counts are known. */
#include "cohort.h"
#include "input/count-file.h"
#include "shell.h"

static void
test_known_counts (void)
{
  g_autoptr (SimLab) lab =
      sim_lab_new (&(SimLabOptions){ .grid = grid_make (BUILD_GRCH38, 50000), .stranded = TRUE });
  g_autoptr (Counts) counts =
      sim_sample (lab, &(SimSample){ .reads = 3e4, .fetal_fraction = 0.1, .fetus = "XY" });
  write_bam (test_scratch ("reads.bam"), counts, sim_lab_gc (lab), 36);
  g_assert_true (counts_write (counts, test_scratch ("truth.tsv"), NULL));
  assert_counts_to ("reads.bam", "truth.tsv");

  shell_ok ("chorion-cli count truth.tsv -o /dev/stdout | cmp - truth.tsv");
  shell_fails (1, "already a table", "chorion-cli count truth.tsv --bin-size 100000 -o wider.tsv");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/count/known-counts", test_known_counts);
  return g_test_run ();
}
