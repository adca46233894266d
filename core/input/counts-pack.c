/* Counts in the project file:
 *
 *   the size of a Summary record (4 bytes), the record, each column, 8 zero bytes, a CRC-32 of all that.
 *
 * A column is a byte that names its coding, then blocks of 32 whole numbers. A block is the width in bits of
 * its values above their least (1 byte), that least value (7 bits a byte), and the 32 values. */
#include <libdeflate.h>
#include <math.h>

#include "base/error.h"
#include "base/i18n.h"
#include "input/counts.h"

#define BLOCK 32
#define PADDING 8 /* lets any value be fetched with one 64-bit load */
#define MAX_BLOCK_BYTES (1 + 5 + 4 * BLOCK)
#define N_COLUMNS 4

/* The first coding that loses nothing is used. Decimals are 1 + value × scale, with 0 for NAN. */
enum {
  CODING_ABSENT,
  CODING_WHOLE,
  CODING_HUNDREDTHS,
  CODING_TEN_THOUSANDTHS,
  CODING_FLOAT_BITS,
  N_CODINGS
};

static void
summary_describe (Record *record, Counts *counts)
{
  record_struct (record, "grid", &counts->grid, grid_describe);
  gboolean has_sizes = counts->sizes != NULL;
  record_bool (record, "has_sizes", &has_sizes);
  record_doubles (record, "sizes", &counts->sizes, has_sizes ? N_SIZES : 0);
  record_bool (record, "filters_known", &counts->filters.known);
  record_int (record, "min_mapq", &counts->filters.min_mapq, 0, 255);
  record_bool (record, "duplicates_removed", &counts->filters.duplicates_removed);
  for (int i = 0; i < N_TALLIES; i++)
    record_double (record, count_tally_key (i), count_tally (&counts->tallies, i));
}

static float
scale_of (int coding)
{
  return coding == CODING_HUNDREDTHS ? 100 : 10000;
}

static inline void
decode (const guint32 *codes, int coding, float *values)
{
  float scale = scale_of (coding);
  if (coding == CODING_WHOLE)
    for (int i = 0; i < BLOCK; i++)
      values[i] = (float) (codes[i] & G_MAXINT32);
  else if (coding == CODING_FLOAT_BITS)
    memcpy (values, codes, BLOCK * sizeof *values);
  else
    for (int i = 0; i < BLOCK; i++)
      values[i] = codes[i] ? (float) ((codes[i] - 1) & G_MAXINT32) / scale : NAN;
}

/* FALSE if the coding would change a value. */
static gboolean
encode (const float *values, int coding, guint32 *codes)
{
  if (coding == CODING_FLOAT_BITS) {
    memcpy (codes, values, BLOCK * sizeof *values);
    return TRUE;
  }
  int offset = coding != CODING_WHOLE, same = TRUE;
  double scale = offset ? scale_of (coding) : 1;
  for (int i = 0; i < BLOCK; i++)
    codes[i] = values[i] >= 0 && values[i] * scale < 1e9 ? (int) rint (values[i] * scale) + offset : 0;
  float back[BLOCK];
  decode (codes, coding, back);
  for (int i = 0; i < BLOCK; i++)
    same &= back[i] == values[i] || (isnan (back[i]) && isnan (values[i]));
  return same;
}

static guint8 *
put_block (guint8 *out, const guint32 *codes)
{
  guint32 least = G_MAXUINT32, most = 0;
  for (int i = 0; i < BLOCK; i++) {
    least = MIN (least, codes[i]);
    most = MAX (most, codes[i]);
  }
  int width = most > least ? (int) g_bit_storage (most - least) : 0;
  *out++ = width;
  guint32 rest = least;
  for (; rest > 127; rest >>= 7)
    *out++ = rest | 128;
  *out++ = rest;
  guint64 bits = 0;
  for (int i = 0, held = 0; i < BLOCK; i++) {
    bits |= (guint64) (codes[i] - least) << held;
    held += width;
    memcpy (out, &bits, sizeof bits);
    out += held / 8;
    bits >>= held & ~7;
    held &= 7;
  }
  return out;
}

/* Where the column ends, or NULL if the coding does not suit it. */
static guint8 *
put_column (guint8 *out, const float *values, int n, int coding)
{
  *out++ = coding;
  for (int start = 0; coding != CODING_ABSENT && start < n; start += BLOCK) {
    float last[BLOCK] = { 0 };
    guint32 codes[BLOCK];
    const float *block =
        start + BLOCK <= n ? values + start : memcpy (last, values + start, (n - start) * sizeof *last);
    if (!encode (block, coding, codes))
      return NULL;
    out = put_block (out, codes);
  }
  return out;
}

GBytes *
counts_pack (const Counts *counts)
{
  g_autoptr (GBytes) summary = record_save (RECORD_DESCRIBE (summary_describe), counts);
  guint32 summary_size = g_bytes_get_size (summary);
  int n = grid_bins (&counts->grid);
  guint8 *data =
      g_malloc (4 + summary_size + N_COLUMNS * (gsize) (n / BLOCK + 2) * MAX_BLOCK_BYTES + PADDING + 4);
  guint8 *out = mempcpy (mempcpy (data, &summary_size, 4), g_bytes_get_data (summary, NULL), summary_size);
  const float *columns[N_COLUMNS] = { counts->total, counts->forward, counts->short_fragments, counts->gc };
  for (int i = 0; i < N_COLUMNS; i++) {
    guint8 *end = NULL;
    for (int coding = columns[i] ? CODING_WHOLE : CODING_ABSENT; !end; coding++)
      end = put_column (out, columns[i], n, coding);
    out = end;
  }
  out = (guint8 *) memset (out, 0, PADDING) + PADDING;
  guint32 crc = libdeflate_crc32 (0, data, out - data);
  gsize size = (guint8 *) mempcpy (out, &crc, 4) - data;
  return g_bytes_new_take (g_realloc (data, size), size);
}

static inline void
get_codes (const guint8 *in, int width, guint32 least, guint32 *codes)
{
  guint64 mask = (G_GUINT64_CONSTANT (1) << width) - 1;
  /* Eight values fill `width` bytes, so the same eight shifts come round four times. */
  for (int group = 0; group < BLOCK; group += 8, in += width) {
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++) {
      guint64 bits;
      memcpy (&bits, in + i * width / 8, sizeof bits);
      codes[group + i] = least + (guint32) (bits >> (i * width % 8) & mask);
    }
  }
}

/* Where the block ends, or NULL if that is after `end`. */
static inline const guint8 *
get_block (const guint8 *in, const guint8 *end, guint32 *codes)
{
  int width = *in++;
  guint32 least = 0;
  for (int shift = 0; shift < 32; shift += 7) {
    least |= (guint32) (*in & 127) << shift;
    if (*in++ < 128)
      break;
  }
  if (width > 32 || end - in < width * BLOCK / 8)
    return NULL;
  get_codes (in, width, least, codes);
  return in + width * BLOCK / 8;
}

static const guint8 *
get_column (const guint8 *in, const guint8 *end, int n, float **values)
{
  if (in >= end || *in >= N_CODINGS)
    return NULL;
  int coding = *in++;
  if (coding == CODING_ABSENT)
    return in;
  *values = g_new (float, n + BLOCK);
  for (int start = 0; start < n; start += BLOCK) {
    guint32 codes[BLOCK];
    in = get_block (in, end, codes);
    if (!in)
      return NULL;
    decode (codes, coding, *values + start);
  }
  return in;
}

static Counts *
unpack (GBytes *bytes)
{
  gsize size;
  const guint8 *data = g_bytes_get_data (bytes, &size);
  if (size < 4 + PADDING + 4)
    return NULL;
  guint32 summary_size, crc;
  memcpy (&summary_size, data, 4);
  memcpy (&crc, data + size - 4, 4);
  if (summary_size > size - (4 + PADDING + 4) || crc != libdeflate_crc32 (0, data, size - 4))
    return NULL;
  g_autoptr (GBytes) summary = g_bytes_new (data + 4, summary_size);
  g_autoptr (Counts) counts =
      record_load (RECORD_DESCRIBE (summary_describe), sizeof (Counts), summary, NULL);
  if (!counts)
    return NULL;
  const guint8 *in = data + 4 + summary_size, *end = data + size - PADDING - 4;
  float **columns[N_COLUMNS] = { &counts->total, &counts->forward, &counts->short_fragments, &counts->gc };
  for (int i = 0; in && i < N_COLUMNS; i++)
    in = get_column (in, end, grid_bins (&counts->grid), columns[i]);
  return in == end && counts->total ? g_steal_pointer (&counts) : NULL;
}

Counts *
counts_unpack (GBytes *bytes, GError **error)
{
  Counts *counts = unpack (bytes);
  if (!counts)
    fail (error, CHORION_ERROR_DAMAGED,
          _ ("A sample’s stored counts are damaged. Restore the project from a backup."));
  return counts;
}
