/* Counting. Each example is written as SAM and must give the same counts as BAM and CRAM. */
#include <glib/gstdio.h>
#include <math.h>

#include "base/error.h"
#include "input/count-file.h"
#include "input/file.h"
#include "support/support.h"
#include "unit/input/fixtures.h"

#define BIN 1000000
#define CHR1 "@SQ\tSN:1\tLN:249250621\n"
#define CHR21 "@SQ\tSN:21\tLN:48129895\n"
#define SORTED "@HD\tVN:1.6\tSO:coordinate\n"

static Counts *
count (const char *path, int threads, GError **error)
{
  CountOptions options = count_options_default ();
  options.bin_size = BIN;
  return counts_read (path, &options, &(Job){ .threads = threads }, error);
}

/* A record is "FLAG RNAME POS MAPQ CIGAR RNEXT PNEXT TLEN SEQ" and a line end. */
static const char *
write_sam (const char *header, const char *records)
{
  g_autoptr (GString) text = g_string_new (header);
  g_autofree char *tabbed = g_strdelimit (g_strdup (records), " ", '\t');
  int n = 0;
  for (char *rest = tabbed, *line; (line = strsep (&rest, "\n")) && *line;)
    g_string_append_printf (text, "r%d\t%s\t*\n", n++, line);
  return test_write ("reads.sam", text->str);
}

static const char *
converted (const char *sam_path, const char *mode)
{
  const char *path = test_scratch (strchr (mode, 'c') ? "reads.cram" : "reads.bam");
  fixture_convert (sam_path, path, mode, NULL);
  return path;
}

static void
assert_counts_as (const char *path, int threads, const Counts *expected)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (Counts) counts = count (path, threads, &error);
  g_assert_no_error (error);
  assert_counts_equal (expected, counts);
}

static Counts *
count_each_way (const char *header, const char *records)
{
  g_autoptr (GError) error = NULL;
  const char *path = write_sam (header, records);
  Counts *counts = count (path, 1, &error);
  g_assert_no_error (error);
  assert_counts_as (converted (path, "wb1"), 2, counts);
  assert_counts_as (converted (path, "wc"), 2, counts);
  return counts;
}

static void
assert_bin (const Counts *counts, int chrom, int index, int forward, int reverse)
{
  int bin = counts->grid.first[chrom] + index;
  g_assert_cmpfloat (counts->forward[bin], ==, forward);
  g_assert_cmpfloat (counts->total[bin], ==, forward + reverse);
}

static void
assert_refused (const char *path, const char *words)
{
  g_autoptr (GError) error = NULL;
  g_assert_null (count (path, 2, &error));
  assert_error_says (error, words);
  assert_error_says (error, path);
}

static void
test_filters (void)
{
  g_autoptr (Counts) counts = count_each_way (CHR1, "0 1 1000000 1 4M * 0 0 GGCA\n"
                                                    "16 1 999999 60 4M * 0 0 ATNT\n"
                                                    "0 1 1000001 255 4M * 0 0 GGGG\n"
                                                    "0 1 10 0 4M * 0 0 GGGG\n"
                                                    "256 1 20 60 4M * 0 0 GGGG\n"
                                                    "2048 1 30 60 4M * 0 0 GGGG\n"
                                                    "512 1 40 60 4M * 0 0 GGGG\n"
                                                    "1024 1 50 60 4M * 0 0 GGGG\n"
                                                    "4 * 0 0 * * 0 0 GGGG\n");
  assert_bin (counts, 0, 0, 1, 1);
  assert_bin (counts, 0, 1, 1, 0);
  g_assert_cmpfloat (counts->gc[0], ==, 0.4286F);
  g_assert_true (isnan (counts->gc[2]));
  g_assert_null (counts->short_fragments);
  CountTallies tallies = {
    .records = 9, .unmapped = 1, .secondary = 2, .qc_failed = 1, .marked_duplicates = 1, .low_mapq = 1
  };
  g_assert_cmpmem (&counts->tallies, sizeof tallies, &tallies, sizeof tallies);

  CountOptions lenient = { .bin_size = BIN, .min_mapq = 0, .remove_duplicates = FALSE };
  g_autoptr (Counts) all = counts_read (test_scratch ("reads.bam"), &lenient, NULL, NULL);
  assert_bin (all, 0, 0, 3, 1);
  g_assert_null (all->gc);
}

/* Bases are tallied in words, which a long run of one kind must not overflow. */
static void
test_long_read_gc (void)
{
  g_autofree char *strong = g_strnfill (901, 'G');
  g_autofree char *weak = g_strnfill (99, 'A');
  g_autofree char *record = g_strdup_printf ("0 1 1000 60 1000M * 0 0 %s%s\n", strong, weak);
  g_autoptr (Counts) counts = count_each_way (CHR1, record);
  g_assert_cmpfloat (counts->gc[0], ==, 0.901F);
}

/* Ion Torrent's reads vary in length, so reverse duplicates share their right end only. */
static void
test_duplicates_share_strand_and_five_prime_end (void)
{
  g_autoptr (Counts) counts = count_each_way (CHR1, "0 1 100 60 4M * 0 0 ACGT\n"
                                                    "0 1 100 60 6M * 0 0 ACGTAC\n"
                                                    "16 1 100 60 4M * 0 0 ACGT\n"
                                                    "16 1 100 60 5M * 0 0 ACGTA\n"
                                                    "16 1 1000001 60 2M * 0 0 AC\n"
                                                    "16 1 999997 60 1S2M2D1I2M * 0 0 ACGTAC\n");
  assert_bin (counts, 0, 0, 1, 3);
  assert_bin (counts, 0, 1, 0, 0);
  g_assert_cmpfloat (counts->tallies.unmarked_duplicates, ==, 2);
  g_assert_cmpfloat (counts_peak_size (counts), ==, 6);
}

static void
test_pairs (void)
{
  g_autoptr (Counts) counts = count_each_way (
      CHR1 CHR21,
      /* Its first read is reverse and in the next bin; the second read's quality does not matter. */
      "163 1 999951 0 4M = 1000097 150 ACGT\n83 1 1000097 60 4M = 999951 -150 ACGT\n"
      /* A duplicate, and one with another right end. */
      "99 1 2000001 60 4M = 2000148 151 ACGT\n147 1 2000148 60 4M = 2000001 -151 ACGT\n"
      "99 1 2000001 60 4M = 2000148 151 ACGT\n147 1 2000148 60 4M = 2000001 -151 ACGT\n"
      "99 1 2000001 60 4M = 2000149 152 ACGT\n147 1 2000149 60 4M = 2000001 -152 ACGT\n"
      /* The first read decides. */
      "99 1 3000001 0 4M = 3000101 104 ACGT\n147 1 3000101 60 4M = 3000001 -104 ACGT\n"
      /* An unmapped mate, one on another chromosome, a distant one, and a single read. */
      "73 1 4000001 60 4M = 4000001 0 ACGT\n133 1 4000001 0 * = 4000001 0 ACGT\n"
      "81 21 5000001 60 4M 1 101 0 ACGT\n161 1 101 60 4M 21 5000001 0 ACGT\n"
      "161 1 6000001 60 4M = 9000001 3000004 ACGT\n81 1 9000001 60 4M = 6000001 -3000004 ACGT\n"
      "0 1 7000001 60 4M * 0 0 ACGT\n");
  assert_bin (counts, 0, 0, 0, 1);
  assert_bin (counts, 0, 2, 2, 0);
  assert_bin (counts, 0, 4, 1, 0);
  assert_bin (counts, CHROM_21, 5, 0, 1);
  assert_bin (counts, 0, 6, 0, 1);
  assert_bin (counts, 0, 7, 1, 0);
  g_assert_cmpfloat (counts_autosomal_reads (counts), ==, 7);
  g_assert_cmpfloat (counts->short_fragments[0], ==, 1);
  g_assert_cmpfloat (counts->short_fragments[2] + counts->short_fragments[4] + counts->short_fragments[7], ==,
                     0);
  g_assert_cmpfloat (
      counts->sizes[150] * counts->sizes[151] * counts->sizes[152] * counts->sizes[N_SIZES - 1], ==, 1);
  g_assert_cmpfloat (counts->sizes[4], ==, 0);
}

/* In lexical order, with no Y, and with reads on one strand only. */
static void
test_other_contigs (void)
{
  static const char *const others[] = { "chrM",   "chr21_KI270872v1_alt", "chrUn_GL000195v1", "hs38d1",
                                        "chrEBV", "HLA-A*01:01:01:01" };
  g_autoptr (GString) header = g_string_new (
      "@SQ\tSN:chr10\tLN:133797422\n@SQ\tSN:chr2\tLN:242193529\n@SQ\tSN:NC_000021.9\tLN:46709983\n");
  g_autoptr (GString) records = g_string_new ("0 chr10 1 60 4M * 0 0 ACGT\n0 chr2 1000001 60 4M * 0 0 "
                                              "ACGT\n0 NC_000021.9 46709980 60 4M * 0 0 ACGT\n");
  for (gsize i = 0; i < G_N_ELEMENTS (others); i++) {
    g_string_append_printf (header, "@SQ\tSN:%s\tLN:5000\n", others[i]);
    g_string_append_printf (records, "0 %s 1 60 4M * 0 0 ACGT\n", others[i]);
  }
  g_autoptr (Counts) counts = count_each_way (header->str, records->str);
  g_assert_cmpint (counts->grid.build, ==, BUILD_GRCH38);
  assert_bin (counts, 9, 0, 1, 0);
  assert_bin (counts, 1, 1, 1, 0);
  assert_bin (counts, CHROM_21, 46, 1, 0);
  g_assert_cmpfloat (counts_autosomal_reads (counts), ==, 3);
  g_assert_cmpfloat (counts->tallies.other_contig, ==, 6);

  g_autofree char *t2t = fixture_contigs (BUILD_T2T, "chr");
  g_autoptr (Counts) newest = count_each_way (t2t, "16 chrY 62460026 60 4M * 0 0 ACGT\n");
  g_assert_cmpint (newest->grid.build, ==, BUILD_T2T);
  assert_bin (newest, CHROM_Y, 62, 0, 1);
}

static void
test_nothing_to_count (void)
{
  assert_refused (
      converted (write_sam ("@SQ\tSN:scaffold1\tLN:900\n", "0 scaffold1 1 60 4M * 0 0 ACGT\n"), "wb"),
      "is a human chromosome");
  assert_refused (write_sam ("@SQ\tSN:chr1\tLN:195471971\n", ""), "fit none of");
  assert_refused (write_sam (CHR1 "@SQ\tSN:21\tLN:46709983\n", ""), "fit none of");
  assert_refused (write_sam (CHR1 "@SQ\tSN:chr1\tLN:248956422\n", ""), "chromosome 1 twice");
  assert_refused (write_sam (CHR1, "0 1 1 0 4M * 0 0 ACGT\n"), "1 under the mapping-quality floor");
  assert_refused (test_write ("reads.fq", "@r1\nACGT\n+\nIIII\n"), "not aligned");
  assert_refused (test_scratch ("absent.bam"), "Cannot read");
  const char *blank = converted (write_sam (CHR1, ""), "wb");
  assert_refused (blank, "no countable read");
  g_autoptr (Counts) control =
      counts_read (blank, &(CountOptions){ .bin_size = BIN, .allow_empty = TRUE }, NULL, NULL);
  g_assert_cmpfloat (counts_autosomal_reads (control), ==, 0);
}

#define N_READS 24000
#define N_PLACES 3000

/* Reads of every length to 70 at few places, so that many are duplicates. `distinct` counts the others. */
static GPtrArray *
random_records (int *distinct, double *gc)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autofree guint8 *seen = g_malloc0 (4 * N_PLACES);
  GPtrArray *records = g_ptr_array_new_null_terminated (N_READS, g_free, TRUE);
  int strong = 0, known = 0;
  for (int i = 0; i < N_READS; i++) {
    int second = i >= N_READS / 2, reverse = g_rand_boolean (random),
        place = g_rand_int_range (random, 0, N_PLACES);
    int length = g_rand_int_range (random, 1, 71), five_prime = 1000 + 101 * place;
    char bases[71] = { 0 };
    for (int j = 0; j < length; j++) {
      bases[j] = "ACGTTN"[g_rand_int_range (random, 0, 6)];
      strong += !second && (bases[j] == 'C' || bases[j] == 'G');
      known += !second && bases[j] != 'N';
    }
    g_ptr_array_add (records,
                     g_strdup_printf ("%d %s %d 60 %dM * 0 0 %s\n", 16 * reverse, second ? "21" : "1",
                                      five_prime - reverse * (length - 1), length, bases));
    *distinct += !seen[4 * place + 2 * second + reverse];
    seen[4 * place + 2 * second + reverse] = TRUE;
  }
  *gc = (double) strong / known;
  return records;
}

static void
test_order_threads_and_blocks_do_not_matter (void)
{
  int distinct = 0;
  double gc;
  g_autoptr (GPtrArray) records = random_records (&distinct, &gc);
  g_autofree char *grouped = g_strjoinv ("", (char **) records->pdata);
  g_autoptr (Counts) counts = count_each_way (SORTED CHR1 CHR21, grouped);
  g_assert_cmpfloat (counts_autosomal_reads (counts), ==, distinct);
  g_assert_cmpfloat_with_epsilon (counts->gc[0], gc, 5.1e-5);

  gsize size;
  g_autofree char *plain = file_load (test_scratch ("reads.bam"), 10, &size, NULL);
  for (int threads = 1; threads <= 4; threads++) {
    fixture_write_bgzf (test_scratch ("blocks.bam"), (guint8 *) plain, size,
                        1000 * threads * threads * threads + 1);
    assert_counts_as (test_scratch ("blocks.bam"), threads, counts);
  }

  for (int i = 1; i < N_READS; i++) {
    gpointer *other = &records->pdata[i * 7919 % (i + 3) % i], record = records->pdata[i];
    records->pdata[i] = *other;
    *other = record;
  }
  g_autofree char *shuffled = g_strjoinv ("", (char **) records->pdata);
  assert_counts_as (converted (write_sam (CHR1 CHR21, shuffled), "wb1"), 2, counts);
  assert_counts_as (converted (write_sam (SORTED CHR1 CHR21, shuffled), "wb1"), 2, counts);
}

static void
test_damage (void)
{
  const char *sam_path = write_sam (CHR1, "0 1 1 60 4M * 0 0 ACGT\n0 1 9 60 4M * 0 0 ACGT\n");
  for (const char *const *mode = (const char *const[]){ "wb", "wc", NULL }; *mode; mode++) {
    const char *path = converted (sam_path, *mode);
    g_autofree char *data = NULL;
    gsize size, end_block = strchr (*mode, 'c') ? 38 : 28;
    g_assert_true (g_file_get_contents (path, &data, &size, NULL));
    g_assert_no_errno (truncate (path, (off_t) (size - end_block)));
    assert_refused (path, "no end-of-file block");
    g_assert_no_errno (truncate (path, (off_t) size / 2));
    assert_refused (path, "truncated");
  }
  gsize size;
  const char *path = converted (sam_path, "wb0");
  g_autofree char *plain = file_load (path, 1, &size, NULL), *packed = NULL;
  gsize packed_size;
  g_assert_true (g_file_get_contents (path, &packed, &packed_size, NULL));
  packed[packed_size - 28 - 8 - 6] ^= 1; /* a base, which only the checksum guards */
  g_assert_true (g_file_set_contents (path, packed, (gssize) packed_size, NULL));
  assert_refused (path, "corrupt");
  fixture_write_bgzf (path, (guint8 *) plain, size - 1, 1000);
  assert_refused (path, "corrupt");
  assert_refused (write_sam (CHR1, "0 1 1 60 4M * 0 0 ACGT\n0 1 9 60\n"), "line 3: the record");
}

static void
test_cancelling (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;
  g_cancellable_cancel (cancellable);
  g_assert_null (counts_read (write_sam (CHR1, "0 1 1 60 4M * 0 0 ACGT\n"), NULL,
                              &(Job){ .cancellable = cancellable }, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

/* Chromosome 21 as all A, on one line, with its index. */
static const char *
write_genome (void)
{
  g_autofree char *bases = g_strnfill (5 + chrom_length (BUILD_GRCH37, CHROM_21), 'A');
  memcpy (bases, ">21\n", 4); // NOLINT(bugprone-not-null-terminated-result)
  bases[4 + chrom_length (BUILD_GRCH37, CHROM_21)] = '\n';
  test_write ("genome.fa.fai", "21\t48129895\t4\t48129895\t48129896\n");
  return test_write ("genome.fa", bases);
}

/* The header names a server of the test's own as the genome's home, and nothing may call it. */
static void
test_cram_without_its_genome_stays_offline (void)
{
  g_autoptr (GSocket) server =
      g_socket_new (G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP, NULL);
  g_autoptr (GSocketAddress) any_port = g_inet_socket_address_new_from_string ("127.0.0.1", 0);
  g_assert_true (g_socket_bind (server, any_port, FALSE, NULL) && g_socket_listen (server, NULL));
  g_autoptr (GSocketAddress) address = g_socket_get_local_address (server, NULL);
  g_autofree char *url = g_strdup_printf ("http://127.0.0.1:%d/genome.fa",
                                          g_inet_socket_address_get_port (G_INET_SOCKET_ADDRESS (address)));
  g_autofree char *header =
      g_strdup_printf ("@SQ\tSN:21\tLN:48129895\tM5:0123456789abcdef0123456789abcdef\tUR:%s\n", url);

  const char *path = test_scratch ("reads.cram"), *genome = write_genome ();
  fixture_convert (write_sam (header, "99 21 1 60 4M = 101 104 AAGA\n147 21 101 60 4M = 1 -104 AAAA\n"), path,
                   "wc", genome);
  CountOptions options = count_options_default ();
  options.bin_size = BIN;
  options.fasta = genome;
  g_autoptr (Counts) with = counts_read (path, &options, NULL, NULL);
  g_assert_cmpfloat (with->gc[with->grid.first[CHROM_21]], ==, 0.25);

  g_assert_no_errno (g_unlink (genome));
  g_clear_pointer (&with->gc, g_free);
  assert_counts_as (path, 2, with);
  assert_refused (url, "no network connection");
  g_assert_cmpint (g_socket_condition_check (server, G_IO_IN), ==, 0);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/alignments/filters", test_filters);
  g_test_add_func ("/alignments/long-read-gc", test_long_read_gc);
  g_test_add_func ("/alignments/duplicates-share-strand-and-five-prime-end",
                   test_duplicates_share_strand_and_five_prime_end);
  g_test_add_func ("/alignments/pairs", test_pairs);
  g_test_add_func ("/alignments/other-contigs", test_other_contigs);
  g_test_add_func ("/alignments/nothing-to-count", test_nothing_to_count);
  g_test_add_func ("/alignments/order-threads-and-blocks-do-not-matter",
                   test_order_threads_and_blocks_do_not_matter);
  g_test_add_func ("/alignments/damage", test_damage);
  g_test_add_func ("/alignments/cancelling", test_cancelling);
  g_test_add_func ("/alignments/cram-without-its-genome-stays-offline",
                   test_cram_without_its_genome_stays_offline);
  return g_test_run ();
}
