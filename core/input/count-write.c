/* Writing a count table. At 5 kb it has four million numbers, so whole ones and GC shares avoid printf. */
#include <libdeflate.h>
#include <math.h>
#include <stdio.h>

#include "base/error.h"
#include "base/i18n.h"
#include "input/count-file.h"

#define MAX_CELL 32

static char *
put_whole (char *out, guint32 number)
{
  int length = 1;
  for (guint64 power = 10; power <= number; power *= 10)
    length++;
  for (int i = length - 1; i >= 0; i--, number /= 10)
    out[i] = (char) ('0' + number % 10);
  return out + length;
}

/* A tab, then text that reads back as the same float. */
static char *
put_cell (char *out, float value)
{
  *out++ = '\t';
  if (isnan (value))
    return stpcpy (out, "NA");
  if (value >= 0 && value < 1e9 && value == (float) (int) value)
    return put_whole (out, (guint32) value);
  int share = value > 0 && value < 1 ? (int) lrint (value * 1e4) : 0;
  if ((float) (share / 1e4) != value)
    return out + strlen (g_ascii_formatd (out, MAX_CELL - 1, "%.9g", value));
  out = stpcpy (out, "0.");
  for (int unit = 1000; share > 0; share %= unit, unit /= 10)
    *out++ = (char) ('0' + share / unit);
  return out;
}

static void
put_notes (GString *text, const Counts *counts)
{
  g_string_append_printf (text, "# build=%s\n", build_name (counts->grid.build));
  if (counts->filters.known)
    g_string_append_printf (text, "# min_mapq=%d\n# duplicates_removed=%d\n", counts->filters.min_mapq,
                            counts->filters.duplicates_removed != FALSE);
  CountTallies tallies = counts->tallies;
  for (int i = 0; i < N_TALLIES; i++)
    if (!isnan (*count_tally (&tallies, i)))
      g_string_append_printf (text, "# %s=%.0f\n", count_tally_key (i), *count_tally (&tallies, i));
  for (int size = 0; counts->sizes && size < N_SIZES; size++)
    g_string_append_printf (text, "%s%.0f%c", size == 0 ? "# sizes=" : "", counts->sizes[size],
                            size < N_SIZES - 1 ? ' ' : '\n');
}

static void
put_row (GString *text, const Counts *counts, int chrom, int bin)
{
  char row[7 * MAX_CELL];
  int index = bin - counts->grid.first[chrom], start = index * counts->grid.bin_size;
  char *out = put_whole (stpcpy (stpcpy (row, chrom_name (chrom)), "\t"), start);
  out = put_whole (stpcpy (out, "\t"), start + grid_bin_length (&counts->grid, chrom, index));
  if (counts->forward)
    out = put_cell (put_cell (out, counts->forward[bin]), MAX (counts->total[bin] - counts->forward[bin], 0));
  else
    out = put_cell (out, counts->total[bin]);
  if (counts->short_fragments)
    out = put_cell (out, counts->short_fragments[bin]);
  if (counts->gc)
    out = put_cell (out, counts->gc[bin]);
  *out++ = '\n';
  g_string_append_len (text, row, out - row);
}

static GBytes *
gzipped (const GString *text)
{
  struct libdeflate_compressor *compressor = libdeflate_alloc_compressor (1);
  gsize size = libdeflate_gzip_compress_bound (compressor, text->len);
  char *data = g_malloc (size);
  size = libdeflate_gzip_compress (compressor, text->str, text->len, data, size);
  libdeflate_free_compressor (compressor);
  return g_bytes_new_take (g_realloc (data, size), size);
}

/* Each chromosome is a piece of text, or a gzip member, of its own. */
typedef struct {
  const Counts *counts;
  gboolean gzip;
  GBytes *pieces[N_CHROMS];
} Pieces;

static gboolean
format_piece (int chrom, gpointer data, GError **error)
{
  Pieces *pieces = data;
  const Counts *counts = pieces->counts;
  const int *first = counts->grid.first;
  g_autoptr (GString) text = g_string_sized_new (32 * (first[chrom + 1] - first[chrom]));
  if (chrom == 0) {
    put_notes (text, counts);
    g_string_append_printf (text, "chrom\tstart\tend\t%s%s%s\n",
                            counts->forward ? "forward\treverse" : "count",
                            counts->short_fragments ? "\tshort" : "", counts->gc ? "\tgc" : "");
  }
  for (int bin = first[chrom]; bin < first[chrom + 1]; bin++)
    put_row (text, counts, chrom, bin);
  pieces->pieces[chrom] = pieces->gzip ? gzipped (text) : g_string_free_to_bytes (g_steal_pointer (&text));
  return TRUE;
}

static GBytes *
format_table (const Counts *counts, gboolean gzip)
{
  Pieces pieces = { counts, gzip };
  job_for_each (NULL, NULL, N_CHROMS, format_piece, &pieces, NULL);
  gsize size = 0;
  for (int c = 0; c < N_CHROMS; c++)
    size += g_bytes_get_size (pieces.pieces[c]);
  GByteArray *table = g_byte_array_sized_new (size);
  for (int c = 0; c < N_CHROMS; c++) {
    g_byte_array_append (table, g_bytes_get_data (pieces.pieces[c], NULL),
                         g_bytes_get_size (pieces.pieces[c]));
    g_bytes_unref (pieces.pieces[c]);
  }
  return g_byte_array_free_to_bytes (table);
}

GBytes *
counts_format_table (const Counts *counts)
{
  return format_table (counts, FALSE);
}

/* A pipe or a device such as /dev/stdout is written to, and must not be replaced. */
static gboolean
write_stream (const char *path, const char *data, gsize size, GError **error)
{
  FILE *stream = fopen (path, "we");
  gboolean written = stream && fwrite (data, 1, size, stream) == size;
  return (stream && fclose (stream) == 0 && written) ||
         fail (error, CHORION_ERROR_STORAGE, _ ("Cannot write %s: %s."), path, g_strerror (errno));
}

gboolean
counts_write (const Counts *counts, const char *path, GError **error)
{
  g_autoptr (GBytes) bytes = format_table (counts, g_str_has_suffix (path, ".gz"));
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);
  if (g_file_test (path, G_FILE_TEST_IS_SYMLINK) ||
      (g_file_test (path, G_FILE_TEST_EXISTS) && !g_file_test (path, G_FILE_TEST_IS_REGULAR)))
    return write_stream (path, data, size, error);
  return g_file_set_contents_full (path, data, (gssize) size, G_FILE_SET_CONTENTS_CONSISTENT, 0600, error);
}
