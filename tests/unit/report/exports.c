/* What is written is read back by json-glib and libcsv. */
#include "example.h"
#include "report/decimal.h"
#include "report/export.h"
#include "report/output-file.h"

#include <csv.h>
#include <glib/gstdio.h>
#include <json-glib/json-glib.h>

#define AWKWARD "=1+1, \"O'Brien\"\\\n<b>"

static char *
export_text (ExportFormat format, const Example *example, int copies)
{
  g_autoptr (GOutputStream) stream = g_memory_output_stream_new_resizable ();
  g_autoptr (Exporter) exporter = exporter_new (format, stream);
  const char *flags[] = { "grey_zone", "history", NULL };
  ExportCase item = { example->content.result, 2, 7, "R1", "unsigned", flags, 1, "Signer",
                      "2026-05-08T14:30:00Z" };
  for (int i = 0; i < copies; i++)
    g_assert_true (exporter_add (exporter, &item, NULL));
  g_assert_true (exporter_finish (exporter, NULL));
  GMemoryOutputStream *memory = G_MEMORY_OUTPUT_STREAM (stream);
  return g_strndup (g_memory_output_stream_get_data (memory), g_memory_output_stream_get_data_size (memory));
}

static void
assert_members (JsonObject *object, const char *expected)
{
  g_autoptr (GList) names = json_object_get_members (object);
  g_autoptr (GString) found = g_string_new (NULL);
  for (GList *name = names; name; name = name->next)
    g_string_append_printf (found, "%s%s", found->len ? " " : "", (char *) name->data);
  g_assert_cmpstr (found->str, ==, expected);
}

static void
test_json (void)
{
  g_autoptr (Example) example = example_new ();
  example->content.result.sample_id = AWKWARD;
  example->content.result.verdicts[CHROM_21] = (Verdict){ TRUE, CALL_NO_CALL };
  example_add_segment (example, (Segment){ 4, 0, 9000000, -0.07, -11, ORIGIN_FETAL });
  g_autofree char *text = export_text (EXPORT_JSON, example, 50);
  g_autoptr (JsonNode) root = json_from_string (text, NULL);
  g_assert_cmpuint (json_array_get_length (json_node_get_array (root)), ==, 50);
  assert_lacks (text, ",}");
  assert_lacks (text, ",]");

  JsonObject *last = json_array_get_object_element (json_node_get_array (root), 49);
  assert_members (last,
                  "sample_id reference analysis status flags qc fetal_fraction sex chromosomes segments");
  assert_members (json_object_get_object_member (last, "qc"), "pass reasons reads match_qc match_qc_cutoff");
  assert_members (json_object_get_object_member (last, "fetal_fraction"), "used sd ffy ffx preface size");
  g_assert_cmpstr (json_object_get_string_member (last, "sample_id"), ==, AWKWARD);

  JsonObject *chromosomes = json_object_get_object_member (last, "chromosomes");
  JsonObject *chr21 = json_object_get_object_member (chromosomes, "21");
  g_assert_cmpuint (json_object_get_size (chromosomes), ==, N_AUTOSOMES);
  assert_members (chr21, "call decision z mad_z ncv rbz adavar svm_probability log10_bf dosage dosage_sd "
                         "log10_lr prior posterior ppv npv");
  g_assert_cmpstr (json_object_get_string_member (chr21, "call"), ==, "low_risk");
  g_assert_cmpstr (json_object_get_string_member (chr21, "decision"), ==, "no_call");
  g_assert_true (json_object_get_null_member (chr21, "ppv"));
  assert_has (text, "\"rbz\":[-0.25,0,0.25,0.5]");
  assert_has (text, "\"segments\":[{\"chrom\":\"5\",\"start\":0,\"end\":9000000,\"log2_ratio\":-0.07,\"z\":-"
                    "11,\"origin\":\"fetal\"}]");

  g_autofree char *empty = export_text (EXPORT_JSON, example, 0);
  g_assert_cmpstr (empty, ==, "[\n]\n");
}

/* A table's cells, row after row. */
typedef struct {
  GPtrArray *cells;
  guint n_columns;
} Table;

static void
add_cell (void *text, size_t length, void *table)
{
  g_ptr_array_add (((Table *) table)->cells, g_strndup (text ? text : "", length));
}

static void
end_row (int terminator, void *data)
{
  Table *table = data;
  if (!table->n_columns)
    table->n_columns = table->cells->len;
  g_assert_cmpuint (table->cells->len % table->n_columns, ==, 0);
}

static Table
export_table (ExportFormat format, const Example *example)
{
  g_autofree char *text = export_text (format, example, 1);
  Table table = { g_ptr_array_new_with_free_func (g_free) };
  g_test_queue_destroy ((GDestroyNotify) g_ptr_array_unref, table.cells);
  struct csv_parser parser;
  csv_init (&parser, CSV_STRICT);
  g_assert_cmpuint (csv_parse (&parser, text, strlen (text), add_cell, end_row, &table), ==, strlen (text));
  csv_free (&parser);
  return table;
}

static const char *
cell (Table table, guint row, const char *title)
{
  guint column;
  g_assert_true (g_ptr_array_find_with_equal_func (table.cells, title, g_str_equal, &column));
  return table.cells->pdata[row * table.n_columns + column];
}

static void
test_csv (void)
{
  g_autoptr (Example) example = example_new ();
  example->content.result.sample_id = AWKWARD;
  example_add_segment (example, (Segment){ 4, 0, 9000000, -0.07, -11, ORIGIN_FETAL });
  Table table = export_table (EXPORT_CSV, example);
  g_assert_cmpuint (table.cells->len, ==, 2 * table.n_columns);
  g_assert_cmpstr (cell (table, 1, "sample_id"), ==, "'" AWKWARD);
  g_assert_cmpstr (cell (table, 1, "flags"), ==, "grey_zone history");
  g_assert_cmpstr (cell (table, 1, "chr21_z"), ==, "-1");
  g_assert_cmpstr (cell (table, 1, "chr21_rbz4"), ==, "0.5");
  g_assert_cmpstr (cell (table, 1, "fetal_fraction_size"), ==, "");
  g_assert_cmpstr (cell (table, 1, "segments"), ==, "chr5:0-9000000:loss:fetal");
}

static void
test_lis (void)
{
  g_autoptr (Example) example = example_new ();
  example_call (example, CHROM_18, CALL_NO_CALL, REASON_LOW_FETAL_FRACTION, NAN);
  example->content.result.verdicts[CHROM_18] = (Verdict){ TRUE, CALL_NO_CALL, REMEDY_REDRAW };
  example->content.result.verdicts[CHROM_13] = (Verdict){ TRUE, CALL_HIGH_RISK };
  Table table = export_table (EXPORT_LIS, example);
  g_assert_cmpuint (table.cells->len, ==, 4 * table.n_columns);
  g_assert_cmpstr (cell (table, 1, "chance_after"), ==, "under 1 in 10,000");
  g_assert_cmpstr (cell (table, 1, "fetal_sex"), ==, "");
  g_assert_cmpstr (cell (table, 2, "result"), ==, "no_call");
  g_assert_cmpstr (cell (table, 2, "next_step"), ==, "redraw");
  g_assert_cmpstr (cell (table, 3, "result"), ==, "high_risk");
  g_assert_cmpstr (cell (table, 3, "chance_after"), ==, "");
}

static void
test_sex_lock (void)
{
  for (ExportFormat format = 0; format < N_EXPORT_FORMATS; format++) {
    g_autoptr (Example) example = example_new ();
    example->clinical.sex_chromosomes = SEX_CONSENT_YES;
    example->content.result.sex_locked = TRUE;
    example->analysis->fetal_fraction.measured_for_both_sexes = FALSE;
    g_autofree char *male = export_text (format, example, 1);
    example->analysis->sex.call = SEX_XX;
    example->analysis->fetal_fraction = (FetalFraction){ NAN, NAN, 0, 0, NAN, NAN };
    example_add_segment (example, (Segment){ CHROM_X, 0, 9000000, -0.07, -11, ORIGIN_MATERNAL });
    g_autofree char *female = export_text (format, example, 1);
    g_assert_cmpstr (male, ==, female);
  }
}

static void
test_multiqc (void)
{
  g_autoptr (Example) example = example_new ();
  example->content.result.sample_id = "#1\tA";
  example->analysis->quality.misfit = NAN;
  g_autofree char *text = export_text (EXPORT_MULTIQC, example, 1);
  assert_has (text, "\tMatch QC\n'#1 A\tpass\t12.345678\t9.4\tNA\t0.3333333333\n");
}

static char *
track_text (TrackFormat format, const Example *example, gboolean sex_locked)
{
  Grid grid = grid_make (BUILD_GRCH37, 10000000);
  g_autofree float *ratios = g_new (float, grid_bins (&grid));
  for (int bin = 0; bin < grid_bins (&grid); bin++)
    ratios[bin] = bin == 0 ? NAN : 0.25;
  g_autoptr (GBytes) track =
      track_render (format, "S1", example->analysis, &(Profile){ grid, ratios }, sex_locked);
  return g_strndup (g_bytes_get_data (track, NULL), g_bytes_get_size (track));
}

static void
test_tracks (void)
{
  g_autoptr (Example) example = example_new ();
  example_add_segment (example, (Segment){ CHROM_21, 10000000, 30000000, -0.5, -11, ORIGIN_MATERNAL });
  g_autofree char *bins = track_text (TRACK_BEDGRAPH, example, FALSE),
                  *locked = track_text (TRACK_BEDGRAPH, example, TRUE);
  assert_lacks (bins, "chr1\t0\t");
  assert_has (bins, "chr21\t40000000\t48129895\t0.25\n");
  assert_has (bins, "chrX");
  assert_lacks (locked, "chrX");

  g_autofree char *bed = track_text (TRACK_BED, example, FALSE),
                  *seg = track_text (TRACK_SEG, example, FALSE);
  assert_has (bed, "\nchr21\t10000000\t30000000\tmaternal_loss\n");
  assert_has (seg, "S1\tchr21\t1\t10000000\t1\t0.25\nS1\tchr21\t10000001\t30000000\t2\t-0."
                   "5\nS1\tchr21\t30000001\t48129895\t2\t0.25\n");
}

static void
test_decimals (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GString) text = g_string_new (NULL);
  for (int i = 0; i < 20000; i++) {
    double value = (i % 10 ? g_rand_double_range (random, -1, 1) : 1 - 1e-13) *
                   pow (10, g_rand_int_range (random, -30, 15));
    decimal_append (g_string_truncate (text, 0), value);
    g_assert_cmpfloat_with_epsilon (g_ascii_strtod (text->str, NULL) / value, 1, 5.1e-10);
  }
}

static void
test_file_names (void)
{
  static const char *const names[][2] = {
    { "S1", "S1.pdf" },       { "../x", "%2E.%2Fx.pdf" },       { "O'Brien =1+1", "O'Brien =1+1.pdf" },
    { "<b>", "%3Cb%3E.pdf" }, { "李 مريم", "李 مريم.pdf" },     { "a%2Fb", "a%252Fb.pdf" },
    { "nul", "%6Eul.pdf" },   { "-r\n\xff", "%2Dr%0A%FF.pdf" },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++) {
    g_autofree char *name = output_file_name (names[i][0], ".pdf");
    g_assert_cmpstr (name, ==, names[i][1]);
  }
  g_autofree char *longer = g_strnfill (400, 'a');
  g_autofree char *one = output_file_name (longer, ".pdf"), *other = output_file_name (longer + 1, ".pdf");
  g_assert_cmpuint (strlen (one), <, 255);
  g_assert_cmpstr (one, !=, other);
}

static void
test_whole_or_not_at_all (void)
{
  const char *path = test_write ("table.csv", "old");
  OutputFile *abandoned = output_file_open (path, NULL);
  g_assert_cmpint (g_output_stream_write (output_file_stream (abandoned), "half", 4, NULL, NULL), ==, 4);
  output_file_free (abandoned);
  g_autofree char *folder = g_path_get_dirname (path), *listing = RUN ("ls", "-A", folder),
                  *kept = RUN ("cat", path);
  g_assert_cmpstr (listing, ==, "table.csv\n");
  g_assert_cmpstr (kept, ==, "old");

  g_autoptr (GBytes) contents = g_bytes_new_static ("newer", 5);
  g_assert_true (output_file_write (path, contents, NULL));
  GStatBuf status;
  g_assert_no_errno (g_stat (path, &status));
  g_assert_cmpint (status.st_size, ==, 5);
  g_assert_cmpint (status.st_mode & 0777, ==, 0600);

  g_autoptr (GError) error = NULL;
  g_autofree char *nowhere = g_build_filename (folder, "absent", "table.csv", NULL);
  g_assert_false (output_file_write (nowhere, contents, &error));
  assert_has (error->message, "absent/table.csv");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/exports/json", test_json);
  g_test_add_func ("/exports/csv", test_csv);
  g_test_add_func ("/exports/lis", test_lis);
  g_test_add_func ("/exports/sex-lock", test_sex_lock);
  g_test_add_func ("/exports/multiqc", test_multiqc);
  g_test_add_func ("/exports/tracks", test_tracks);
  g_test_add_func ("/exports/decimals", test_decimals);
  g_test_add_func ("/exports/file-names", test_file_names);
  g_test_add_func ("/exports/whole-or-not-at-all", test_whole_or_not_at_all);
  return g_test_run ();
}
