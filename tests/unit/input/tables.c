/* Count tables, GC tracks and the stored form of counts. */
#include <glib/gstdio.h>
#include <math.h>

#include "base/error.h"
#include "input/count-file.h"
#include "input/fasta.h"
#include "input/gc-file.h"
#include "support/support.h"
#include "unit/input/fixtures.h"

#define BIN 1000000

static Counts *
read_ok (const char *path)
{
  g_autoptr (GError) error = NULL;
  Counts *counts = counts_read (path, NULL, NULL, &error);
  g_assert_no_error (error);
  return counts;
}

static void
test_packing_loses_nothing (void)
{
  for (guint32 seed = 0; seed < 46; seed++) {
    g_autoptr (Counts) counts = fixture_counts (seed % N_BUILDS, 3 * BIN + (int) seed * 7919, seed);
    if (seed >= 23) {
      counts->total[seed] = seed % 2 ? 0.1234F : 1.0F / 3;
      counts->gc[seed] = seed % 2 ? 0.4842621F : 0.4843F;
      g_clear_pointer (&counts->forward, g_free);
      g_clear_pointer (&counts->sizes, g_free);
    }
    g_autoptr (GBytes) packed = counts_pack (counts);
    g_autoptr (Counts) unpacked = counts_unpack (packed, NULL);
    assert_counts_equal (counts, unpacked);
  }
}

static void
test_damage_to_packed_counts_is_found (void)
{
  g_autoptr (Counts) counts = fixture_counts (BUILD_GRCH37, 50 * BIN, 5);
  g_autoptr (GByteArray) packed = g_bytes_unref_to_array (counts_pack (counts));
  for (guint at = 0; at < packed->len; at += 13) {
    g_autoptr (GError) error = NULL;
    g_autoptr (GBytes) cut = g_bytes_new (packed->data, at);
    g_assert_null (counts_unpack (cut, NULL));
    packed->data[at] ^= 4;
    g_autoptr (GBytes) changed = g_bytes_new (packed->data, packed->len);
    packed->data[at] ^= 4;
    g_assert_null (counts_unpack (changed, &error));
    g_assert_error (error, CHORION_ERROR, CHORION_ERROR_DAMAGED);
  }
}

static void
test_tables_lose_nothing (void)
{
  for (guint32 seed = 0; seed < 6; seed++) {
    g_autoptr (Counts) counts = fixture_counts (seed % N_BUILDS, BIN * (1 + 9 * (int) seed), 4 * seed + 1);
    counts->gc[0] = 0.4842621F;
    counts->gc[1] = 0.0307F;
    const char *path = test_scratch (seed % 2 ? "table.tsv.gz" : "table.tsv");
    g_assert_true (counts_write (counts, path, NULL));
    g_autoptr (Counts) back = read_ok (path);
    assert_counts_equal (counts, back);
    GStatBuf status;
    g_assert_no_errno (g_stat (path, &status));
    g_assert_cmpint (status.st_mode & 0077, ==, 0);

    g_autofree char *digest = counts_digest (counts), *same = counts_digest (back);
    back->total[3]++;
    g_autofree char *other = counts_digest (back);
    g_assert_cmpstr (digest, ==, same);
    g_assert_cmpstr (digest, !=, other);
  }
}

/* GRCh37 with 7 reads in each bin, after replacing a pattern. */
static const char *
edited_table (const char *pattern, const char *replacement)
{
  Grid grid = grid_make (BUILD_GRCH37, BIN);
  g_autoptr (GString) text = g_string_new ("chrom\tstart\tend\tcount\n");
  for (int c = 0; c < N_CHROMS; c++)
    for (int i = 0; i < grid.first[c + 1] - grid.first[c]; i++)
      g_string_append_printf (text, "%s\t%d\t%d\t7\n", chrom_name (c), i * BIN,
                              i * BIN + grid_bin_length (&grid, c, i));
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
  g_assert_true (g_regex_match (regex, text->str, 0, NULL));
  g_autofree char *edited = g_regex_replace (regex, text->str, -1, 0, replacement, 0, NULL);
  return test_write ("edited.tsv", edited);
}

static void
test_other_spellings_give_the_same (void)
{
  static const char *const edits[][2] = {
    { "\n", "\r\n" },
    { "\n", "\r" },
    { "\t", "," },
    { "\t", "; " },
    { "\t", "  " },
    { "\n\\z", "" },
    { "\n", "\t\n\n" },
    { "\\A", "\xEF\xBB\xBF" },
    { "\\A", "#" },
    { "\\A", "Run 7\n\n" },
    { "\\A.*", "Chromosome\tStart\tEnd\tReads" },
    { "^([0-9XY])", "chr\\1" },
    { "^X", "23" },
    { "([^\t\n]+)", "\"\\1\"" },
    { "\t([0-9]+)000000\t", "\t\\1e+06\t" },
    { "\t7$", "\t7.0" },
    { "\t7$", "\t7,0" },
    { "^(.*)\t(.*)$", "\\2\tnote\t\\1" },
    { "\\z", "MT\t0\t16569\t900\n" },
    { "\t249250621\t", "\t250000000\t" },
    { "(?s)\n(1\t.*?\n)(2\t.*)", "\n\\2\\1" },
    { "^(\\w+\t[0-9]*)0\t", "\\g<1>1\t" },
  };
  g_autoptr (Counts) clean = read_ok (edited_table ("chrom", "chrom"));
  g_assert_cmpfloat (counts_autosomal_reads (clean), ==, 7 * grid_autosomal_bins (&clean->grid));
  for (gsize i = 0; i < G_N_ELEMENTS (edits); i++) {

    g_autoptr (Counts) counts = read_ok (edited_table (edits[i][0], edits[i][1]));
    assert_counts_equal (clean, counts);
  }
  /* An empty column is no GC track: as one, it would mask every bin. */
  g_autoptr (Counts) blank = fixture_counts (BUILD_GRCH37, BIN, 1);
  for (int bin = 0; bin < grid_bins (&blank->grid); bin++)
    blank->gc[bin] = NAN;
  g_assert_true (counts_write (blank, test_scratch ("blank.tsv"), NULL));
  g_autoptr (Counts) no_gc = read_ok (test_scratch ("blank.tsv"));
  g_assert_null (no_gc->gc);
  g_autoptr (Counts) no_y = read_ok (edited_table ("^Y.*\n", ""));
  g_assert_cmpfloat (no_y->total[no_y->grid.first[CHROM_Y]], ==, 0);
  g_autoptr (Counts) corrected = read_ok (edited_table ("^(1\t0\t.*)\t7", "\\1\t-2"));
  g_assert_cmpfloat (corrected->total[0], ==, 0);
}

static void
test_bad_tables_name_the_cause (void)
{
  static const char *const edits[][3] = {
    { "^(1\t0\t.*)\t7", "\\1\tseven", "line 2: “seven” is not a count" },
    { "^(1\t0\t.*)\t7", "\\1\tNA", "line 2: “NA” is not a count" },
    { "^(1\t0\t.*)\t7", "\\1\t-700", "line 2: “-700” is not a count" },
    { "^(1\t0\t.*)\t7", "\\1\t1,234", "no thousands separator" },
    { "^(1\t0\t.*)\t7", "\\1", "line 2: the row has fewer cells" },
    { "^(1\t0\t.*)\t7", "\\1\t7\t8", "line 2: the row has more cells" },
    { "^(2\t0\t.*\n)", "\\1\\1", "has a row already" },
    { "^21\t5000000\t.*\n", "", "no row for the bin at 21:5000000" },
    { "^21\t5000000\t6000000", "21\t5000000\t5500000", "bins of one size" },
    { "(?s)^21\t.*", "", "no rows for chromosome 21" },
    { "(?s)^X\t9000000\t.*", "", "fit none of" },
    { "(?s)^Y\t9000000\t.*", "", "no row for the bin at Y:9000000" },
    { "\\A", "# build=GRCh38\n", "says that it is GRCh38" },
    { "\\A", "# sizes=1 2 3\n", "“# sizes=” is damaged" },
    { "\t7$", "\t0", "no countable read" },
    { "count", "forward", "both “forward” and “reverse”" },
    { "\\A.*\n", "", "not in a known format" },
    { "(?s).+", "", "is empty" },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (edits); i++) {
    g_autoptr (GError) error = NULL;
    g_assert_null (counts_read (edited_table (edits[i][0], edits[i][1]), NULL, NULL, &error));
    assert_error_says (error, "edited.tsv");
    assert_error_says (error, edits[i][2]);
  }
}

static void
test_truncated_gzip (void)
{
  g_autoptr (Counts) counts = fixture_counts (BUILD_GRCH37, BIN, 7);
  const char *path = test_scratch ("cut.tsv.gz");
  g_assert_true (counts_write (counts, path, NULL));
  g_assert_no_errno (truncate (path, 20000));
  g_autoptr (GError) error = NULL;
  g_assert_null (counts_read (path, NULL, NULL, &error));
  assert_error_says (error, "truncated or corrupt");
}

static void
test_real_tables (void)
{
  const char *ion_path = test_shared ("data/real/iontorrent/ion01.tsv.gz");
  if (!ion_path)
    return;
  g_autoptr (Counts) ion = read_ok (ion_path);
  g_assert_cmpint (ion->grid.bin_size, ==, 60000);
  g_assert_cmpfloat (ion->total[299], ==, 63);
  g_assert_null (ion->forward);
  g_assert_false (ion->filters.known);
  g_autoptr (Counts) groningen = read_ok (test_shared ("data/real/groningen/sample101.tsv.gz"));
  g_assert_cmpint (groningen->grid.build, ==, BUILD_GRCH37);
  g_assert_cmpfloat (groningen->forward[0], ==, 150);
  g_assert_cmpfloat (groningen->total[0], ==, 283);
  g_autoptr (GcTrack) track = gc_track_read (test_shared ("data/genome/GRCh38.gc.tsv.gz"), NULL, NULL);
  g_assert_cmpint (track->grid.build, ==, BUILD_GRCH38);
  g_assert_cmpfloat (track->gc[1], ==, 0.37674F);
  g_assert_true (isnan (track->gc[grid_bins (&track->grid) - 1]));
}

static void
test_gc_files (void)
{
  g_autoptr (GError) percent = NULL, no_column = NULL, partial = NULL;
  g_assert_null (gc_track_read (edited_table ("count", "gc"), NULL, &percent));
  assert_error_says (percent, "line 2: “7” is not a GC share");
  g_assert_null (gc_track_read (edited_table ("chrom", "chrom"), NULL, &no_column));
  assert_error_says (no_column, "no column “gc”");
  const char *fasta = test_write ("part.fa", ">chr1 of another species\nACGTACGT\n");
  g_assert_true (file_is_fasta (fasta));
  g_assert_null (gc_track_read (fasta, NULL, &partial));
  assert_error_says (partial, "fit none of");
}

/* Only chromosome 21 has bases, so that three billion need not be read. */
static void
test_gc_from_fasta (void)
{
  g_autoptr (GString) text = g_string_new (">chrM\nGGGG\n>chr21 > described\r\n");
  int length = chrom_length (BUILD_GRCH38, CHROM_21);
  for (int at = 0; at < length; at += 100) {
    const char *line = at < 5000 ? "NNNNNNNNNN" : at < 10000 ? "gcNNNNNNat" : "GCGaaaaTTT";
    for (int i = at; i < MIN (at + 100, length); i += 10)
      g_string_append_len (text, line, MIN (10, length - i));
    g_string_append (text, "\r\n");
  }
  g_autoptr (GBytes) packed = fixture_gzip (text->str, text->len);
  const char *path = test_scratch ("genome.fa.gz");
  fixture_write (path, packed);
  g_autoptr (GcTrack) track = fasta_gc (path, NULL, NULL);
  g_assert_cmpint (track->grid.build, ==, BUILD_GRCH38);
  const float *gc = track->gc + track->grid.first[CHROM_21];
  g_assert_true (isnan (gc[0]));
  g_assert_cmpfloat (gc[1], ==, 0.5F);
  for (int bin = 2; bin < length / 5000; bin++)
    g_assert_cmpfloat (gc[bin], ==, 0.3F);
  g_autoptr (GError) error = NULL;
  g_assert_null (gc_track_read (path, NULL, &error));
  assert_error_says (error, "no GC for chromosome 1");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/tables/packing-loses-nothing", test_packing_loses_nothing);
  g_test_add_func ("/tables/damage-to-packed-counts-is-found", test_damage_to_packed_counts_is_found);
  g_test_add_func ("/tables/lose-nothing", test_tables_lose_nothing);
  g_test_add_func ("/tables/other-spellings-give-the-same", test_other_spellings_give_the_same);
  g_test_add_func ("/tables/bad-ones-name-the-cause", test_bad_tables_name_the_cause);
  g_test_add_func ("/tables/truncated-gzip", test_truncated_gzip);
  g_test_add_func ("/tables/real", test_real_tables);
  g_test_add_func ("/tables/gc-files", test_gc_files);
  g_test_add_func ("/tables/gc-from-fasta", test_gc_from_fasta);
  return g_test_run ();
}
