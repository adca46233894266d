/* Real plasma from two laboratories, NIPTeR's answers, and an independent simulator's alignments. */
#include "shell.h"
#include "stats/summary.h"

#define GENOME "--genome \"$CHORION_SHARED\"/data/genome/GRCh37.gc.tsv.gz"
#define N_ION 39

static gboolean
low_risk_for_common (JsonObject *item)
{
  static const char *const common[] = { "13", "18", "21" };
  for (guint i = 0; i < G_N_ELEMENTS (common); i++)
    if (!g_str_equal (json_object_get_string_member (chromosome_of (item, common[i]), "call"), "low_risk"))
      return FALSE;
  return TRUE;
}

static void
test_agrees_with_nipter (void)
{
  if (!test_shared ("data"))
    return;
  shell_ok ("chorion-cli screen p \"$CHORION_SHARED\"/data/agreement/samples.csv " GENOME
            " --set gc=bin --set chi2=on --set peak=off --set split=off --set ncv_max=4");
  JsonArray *cases = exported ("p");
  g_auto (GStrv) lines = g_strsplit (
      shell_ok ("grep -P '^bin\\ton\\t' \"$CHORION_SHARED\"/data/agreement/nipter.tsv"), "\n", -1);
  g_assert_cmpuint (g_strv_length (lines), >, 9);
  for (char **line = lines; **line; line++) {
    g_auto (GStrv) cells = g_strsplit (*line, "\t", -1);
    JsonObject *ours = chromosome_of (find_case (cases, cells[2]), cells[3]);
    g_assert_cmpfloat_with_epsilon (json_object_get_double_member (ours, "z"),
                                    g_ascii_strtod (cells[4], NULL), 0.001);
    g_assert_cmpfloat_with_epsilon (json_object_get_double_member (ours, "ncv"),
                                    g_ascii_strtod (cells[5], NULL), 0.001);
    for (guint i = 0; i < 4; i++)
      g_assert_cmpfloat_with_epsilon (
          json_array_get_double_element (json_object_get_array_member (ours, "rbz"), i),
          g_ascii_strtod (cells[6 + i], NULL), 0.001);
  }
}

static void
test_groningen (void)
{
  if (!test_shared ("data"))
    return;
  shell_ok ("chorion-cli screen p \"$CHORION_SHARED\"/data/agreement/samples.csv " GENOME);
  JsonArray *cases = exported ("p");
  g_assert_cmpstr (chromosomes_called (find_case (cases, "trisomy21"), "high_risk"), ==, "21");
  for (int number = 101; number <= 104; number++) {
    g_autofree char *sample_id = g_strdup_printf ("sample%d", number);
    g_assert_cmpstr (chromosomes_called (find_case (cases, sample_id), "high_risk"), ==, "");
  }

  /* Each 10 Mb of chromosome 21 is raised by at least a third of the whole chromosome's 0.048. */
  g_assert_cmpstr (
      shell_ok ("chorion-cli export p trisomy21 --format bedgraph -o tracks >&2\n"
                "awk '$1 ~ /^(chr)?21$/ { k = int($2 / 1e7); sum[k] += $4; n[k]++ }"
                "  END { for (k = 1; k <= 4; k++) printf \"%%d\", (sum[k] / n[k] > 0.016) }' tracks/*"),
      ==, "1111");
}

static void
assert_no_large_fetal_segment (JsonObject *item)
{
  JsonArray *segments = json_object_get_array_member (item, "segments");
  for (guint i = 0; i < json_array_get_length (segments); i++) {
    JsonObject *segment = json_array_get_object_element (segments, i);
    if (g_str_equal (json_object_get_string_member (segment, "origin"), "fetal"))
      g_assert_cmpint (json_object_get_int_member (segment, "end") -
                           json_object_get_int_member (segment, "start"),
                       <, 7000000);
  }
}

static void
test_ion_torrent (void)
{
  if (!test_shared ("data"))
    return;
  shell_ok ("chorion-cli screen p \"$CHORION_SHARED\"/data/real/iontorrent/samples.csv");
  JsonArray *cases = exported ("p");
  g_assert_cmpuint (json_array_get_length (cases), ==, 9);
  int low_risk = 0;
  double ffy[9], reported[9];
  for (guint i = 0; i < 9; i++) {
    JsonObject *item = json_array_get_object_element (cases, i);
    g_assert_cmpstr (chromosomes_called (item, "high_risk"), ==, "");
    g_assert_cmpstr (json_object_get_string_member (json_object_get_object_member (item, "sex"), "call"), !=,
                     "XX");
    assert_no_large_fetal_segment (item);
    low_risk += low_risk_for_common (item);
    ffy[i] = json_object_get_double_member (json_object_get_object_member (item, "fetal_fraction"), "ffy");
    reported[i] = g_ascii_strtod (
        shell_ok ("grep -w %s \"$CHORION_SHARED\"/data/real/iontorrent/reported.tsv | cut -f3",
                  json_object_get_string_member (item, "sample_id")),
        NULL);
  }
  g_assert_cmpint (low_risk, >=, 7);
  g_assert_cmpfloat (stats_correlation (ffy, reported, 9), >=, 0.98);
}

static void
test_each_ion_torrent_against_the_rest (void)
{
  if (!test_shared ("data"))
    return;
  int low_risk = 0;
  for (int i = 1; i <= N_ION; i++) {
    shell_ok ("rm -f p; echo sample_id,file,role,fetuses > sheet.csv\n"
              "for id in ion{01..%d}; do\n"
              "  [[ $id == ion%02d ]] && role=case || role=control\n"
              "  echo $id,\"$CHORION_SHARED\"/data/real/iontorrent/$id.tsv.gz,$role,1 >> sheet.csv\n"
              "done\n"
              "chorion-cli screen p sheet.csv",
              N_ION, i);
    JsonObject *item = json_array_get_object_element (exported ("p"), 0);
    g_assert_cmpstr (chromosomes_called (item, "high_risk"), ==, "");
    low_risk += low_risk_for_common (item);
  }
  g_test_message ("%d of %d are low risk for 13, 18 and 21", low_risk, N_ION);
  g_assert_cmpint (low_risk, >=, 35);
}

static void
test_count_matches_the_simulator (gconstpointer option)
{
  if (!test_shared ("tools/simulate"))
    return;
  shell_ok (
      "/usr/bin/python3 \"$CHORION_SHARED\"/tools/simulate c --controls 0 --cases 1 --reads 3e4 --bam %s",
      (const char *) option);
  assert_counts_to ("c/case00001.bam", "c/case00001.tsv.gz");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/real/agrees-with-nipter", test_agrees_with_nipter);
  g_test_add_func ("/real/groningen", test_groningen);
  g_test_add_func ("/real/ion-torrent", test_ion_torrent);
  g_test_add_data_func ("/count/single-reads", "", test_count_matches_the_simulator);
  g_test_add_data_func ("/count/pairs", "--paired", test_count_matches_the_simulator);
  g_test_add_func ("/real/each-ion-torrent-against-the-rest", test_each_ion_torrent_against_the_rest);
  return g_test_run ();
}
