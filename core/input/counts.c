#include "input/counts.h"

#include <malloc.h>
#include <math.h>
#include <openssl/evp.h>

/* A sample's columns take megabytes each, and are made and freed all the time. By default glibc hands each
 * back to the kernel, whose page faults then take a fifth of the time to build a reference. */
__attribute__ ((constructor)) static void
keep_freed_columns (void)
{
  mallopt (M_MMAP_THRESHOLD, 16 << 20);
  mallopt (M_TRIM_THRESHOLD, 64 << 20);
}

static const struct {
  const char *key;
  gsize offset;
} tally_fields[N_TALLIES] = {
  { "records", offsetof (CountTallies, records) },
  { "unmapped", offsetof (CountTallies, unmapped) },
  { "secondary", offsetof (CountTallies, secondary) },
  { "qc_failed", offsetof (CountTallies, qc_failed) },
  { "marked_duplicates", offsetof (CountTallies, marked_duplicates) },
  { "low_mapq", offsetof (CountTallies, low_mapq) },
  { "unmarked_duplicates", offsetof (CountTallies, unmarked_duplicates) },
  { "other_contig", offsetof (CountTallies, other_contig) },
};

const char *
count_tally_key (int index)
{
  return tally_fields[index].key;
}

double *
count_tally (CountTallies *tallies, int index)
{
  return G_STRUCT_MEMBER_P (tallies, tally_fields[index].offset);
}

/* A copy of all but the bins. */
static Counts *
counts_shell (const Counts *counts, const Grid *grid)
{
  Counts *copy = g_new (Counts, 1);
  *copy = (Counts){ .grid = *grid,
                    .sizes = g_memdup2 (counts->sizes, N_SIZES * sizeof *counts->sizes),
                    .filters = counts->filters,
                    .tallies = counts->tallies };
  return copy;
}

Counts *
counts_new (const Grid *grid)
{
  Counts *counts = counts_shell (&(Counts){ .tallies = { NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN } }, grid);
  counts->total = g_new0 (float, grid_bins (grid));
  return counts;
}

Counts *
counts_copy (const Counts *counts)
{
  return counts_on (counts, &counts->grid);
}

void
counts_free (Counts *counts)
{
  if (!counts)
    return;
  g_free (counts->total);
  g_free (counts->forward);
  g_free (counts->short_fragments);
  g_free (counts->gc);
  g_free (counts->sizes);
  g_free (counts);
}

static float *
summed (const Grid *from, const float *values, const Grid *to)
{
  if (!values)
    return NULL;
  float *sums = g_new (float, grid_bins (to));
  grid_sum (from, values, to, sums);
  return sums;
}

Counts *
counts_on (const Counts *counts, const Grid *grid)
{
  Counts *copy = counts_shell (counts, grid);
  copy->total = summed (&counts->grid, counts->total, grid);
  copy->forward = summed (&counts->grid, counts->forward, grid);
  copy->short_fragments = summed (&counts->grid, counts->short_fragments, grid);
  copy->gc = counts->gc ? grid_mean (&counts->grid, counts->gc, counts->total, grid) : NULL;
  return copy;
}

double
counts_autosomal_reads (const Counts *counts)
{
  /* Several sums, so that the additions do not wait for each other. */
  double sums[8] = { 0 }, sum = 0;
  int n = grid_autosomal_bins (&counts->grid), bin = 0;
  for (; bin + 8 <= n; bin += 8)
    for (int j = 0; j < 8; j++)
      sums[j] += counts->total[bin + j];
  for (; bin < n; bin++)
    sum += counts->total[bin];
  for (int j = 0; j < 8; j++)
    sum += sums[j];
  return sum;
}

double
counts_peak_size (const Counts *counts)
{
  if (!counts->sizes)
    return NAN;
  int peak = 1; /* 0 and the last class are no single length */
  for (int size = 2; size < N_SIZES - 1; size++)
    if (counts->sizes[size] > counts->sizes[peak])
      peak = size;
  return counts->sizes[peak] > 0 ? (double) peak : NAN;
}

char *
counts_digest (const Counts *counts)
{
  /* OpenSSL's SHA-256 is several times faster than GLib's. */
  guint8 digest[32];
  EVP_Digest (counts->total, grid_bins (&counts->grid) * sizeof *counts->total, digest, NULL, EVP_sha256 (),
              NULL);
  GString *text = g_string_new (NULL);
  for (gsize i = 0; i < sizeof digest; i++)
    g_string_append_printf (text, "%02x", digest[i]);
  return g_string_free (text, FALSE);
}
