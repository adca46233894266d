#include "unit/input/fixtures.h"

#include <archive.h>
#include <archive_entry.h>
#include <htslib/bgzf.h>
#include <htslib/sam.h>
#include <libdeflate.h>
#include <math.h>

void
assert_error_says (const GError *error, const char *words)
{
  if (!error || !strstr (error->message, words))
    g_error ("expected an error with “%s”, but got: %s", words, error ? error->message : "none");
}

static void
assert_bins_equal (const float *a, const float *b, int n)
{
  g_assert_cmpint (!a, ==, !b);
  for (int i = 0; a && b && i < n; i++)
    if (!isnan (a[i]) || !isnan (b[i]))
      g_assert_cmpfloat (a[i], ==, b[i]);
}

void
assert_counts_equal (const Counts *a, const Counts *b)
{
  g_assert_true (grid_equal (&a->grid, &b->grid));
  int n = grid_bins (&a->grid);
  assert_bins_equal (a->total, b->total, n);
  assert_bins_equal (a->forward, b->forward, n);
  assert_bins_equal (a->short_fragments, b->short_fragments, n);
  assert_bins_equal (a->gc, b->gc, n);
  g_assert_cmpmem (a->sizes, a->sizes ? N_SIZES * sizeof (double) : 0, b->sizes,
                   b->sizes ? N_SIZES * sizeof (double) : 0);
  g_assert_cmpmem (&a->filters, sizeof a->filters, &b->filters, sizeof b->filters);
  g_assert_cmpmem (&a->tallies, sizeof a->tallies, &b->tallies, sizeof b->tallies);
}

Counts *
fixture_counts (Build build, int bin_size, guint32 seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  Grid grid = grid_make (build, bin_size);
  Counts *counts = counts_new (&grid);
  int n = grid_bins (&grid), most = 2 << seed % 23;
  counts->forward = g_new (float, n);
  counts->short_fragments = g_new (float, n);
  counts->gc = g_new (float, n);
  for (int bin = 0; bin < n; bin++) {
    int total = g_rand_int_range (random, 0, most);
    counts->total[bin] = (float) total;
    counts->forward[bin] = (float) g_rand_int_range (random, 0, total + 1);
    counts->short_fragments[bin] = (float) g_rand_int_range (random, 0, total + 1);
    counts->gc[bin] = total > 0 ? (float) (g_rand_int_range (random, 0, 101) / 100.0) : NAN;
  }
  counts->sizes = g_new (double, N_SIZES);
  for (int size = 0; size < N_SIZES; size++)
    counts->sizes[size] = g_rand_int_range (random, 0, 1000000);
  for (int i = 0; i < N_TALLIES; i++)
    *count_tally (&counts->tallies, i) = g_rand_int (random);
  counts->filters = (CountFilters){ TRUE, 30, TRUE };
  return counts;
}

char *
fixture_contigs (Build build, const char *prefix)
{
  GString *lines = g_string_new (NULL);
  for (int c = 0; c < N_CHROMS; c++)
    g_string_append_printf (lines, "@SQ\tSN:%s%s\tLN:%d\n", prefix, chrom_name (c), chrom_length (build, c));
  return g_string_free (lines, FALSE);
}

void
fixture_convert (const char *from, const char *to, const char *mode, const char *fasta)
{
  htsFile *in = hts_open (from, "r"), *out = hts_open (to, mode);
  if (fasta)
    g_assert_no_errno (hts_set_fai_filename (out, fasta));
  else if (strchr (mode, 'c'))
    hts_set_opt (out, CRAM_OPT_NO_REF, 1);
  sam_hdr_t *header = sam_hdr_read (in);
  g_assert_no_errno (sam_hdr_write (out, header));
  bam1_t *record = bam_init1 ();
  int status;
  while ((status = sam_read1 (in, header, record)) >= 0)
    g_assert_no_errno (sam_write1 (out, header, record));
  g_assert_cmpint (status, ==, -1);
  g_assert_no_errno (hts_close (out));
  hts_close (in);
  bam_destroy1 (record);
  sam_hdr_destroy (header);
}

void
fixture_write_bgzf (const char *path, const guint8 *data, gsize size, gsize block_size)
{
  BGZF *out = bgzf_open (path, "w0");
  for (gsize at = 0; at < size; at += block_size) {
    g_assert_no_errno (bgzf_write (out, data + at, MIN (block_size, size - at)));
    g_assert_no_errno (bgzf_flush (out));
  }
  g_assert_no_errno (bgzf_close (out));
}

GBytes *
fixture_gzip (const void *data, gsize size)
{
  struct libdeflate_compressor *compressor = libdeflate_alloc_compressor (1);
  gsize room = libdeflate_gzip_compress_bound (compressor, size);
  char *packed = g_malloc (room);
  size = libdeflate_gzip_compress (compressor, data, size, packed, room);
  libdeflate_free_compressor (compressor);
  return g_bytes_new_take (packed, size);
}

static la_ssize_t
append (struct archive *zip, void *bytes, const void *data, size_t size)
{
  g_byte_array_append (bytes, data, size);
  return (la_ssize_t) size;
}

static void
add_part (struct archive *zip, const char *name, const char *element, const char *inside)
{
  g_autofree char *xml =
      g_strconcat ("<?xml version=\"1.0\"?><", element, ">", inside, "</", element, ">", NULL);
  struct archive_entry *entry = archive_entry_new ();
  archive_entry_set_pathname (entry, name);
  archive_entry_set_filetype (entry, AE_IFREG);
  archive_write_header (zip, entry);
  archive_write_data (zip, xml, strlen (xml));
  archive_entry_free (entry);
}

GBytes *
fixture_xlsx (const char *workbook, const char *styles, const char *strings, const char *const *worksheets)
{
  GByteArray *bytes = g_byte_array_new ();
  struct archive *zip = archive_write_new ();
  archive_write_set_format_zip (zip);
  archive_write_set_options (zip, "zip:compression-level=1");
  archive_write_set_bytes_in_last_block (zip, 1);
  archive_write_open (zip, bytes, NULL, append, NULL);
  for (int i = 0; worksheets[i]; i++) {
    g_autofree char *name = g_strdup_printf ("xl/worksheets/sheet%d.xml", i + 1);
    add_part (zip, name, "sheetData", worksheets[i]);
  }
  add_part (zip, "xl/workbook.xml", "workbook", workbook);
  add_part (zip, "xl/styles.xml", "styleSheet", styles);
  add_part (zip, "xl/sharedStrings.xml", "sst", strings);
  archive_write_free (zip);
  return g_byte_array_free_to_bytes (bytes);
}

void
fixture_write (const char *path, GBytes *bytes)
{
  unlink (path); /* which spares a sync */
  g_assert_true (
      g_file_set_contents (path, g_bytes_get_data (bytes, NULL), (gssize) g_bytes_get_size (bytes), NULL));
}
