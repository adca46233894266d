#include "genome/cytobands.h"

#include "base/resource.h"

#define MAX_BANDS 64 /* chromosome 1 has 63 */

typedef struct {
  int n;
  Cytoband bands[MAX_BANDS];
} Ideogram;

static Ideogram ideograms[N_BUILDS][N_CHROMS];

static void
add_band (char **cells)
{
  static const char *const stains[N_STAINS] = { "gneg",    "gpos25", "gpos50", "gpos75",
                                                "gpos100", "acen",   "gvar",   "stalk" };
  Build build = BUILD_GRCH37;
  build_parse (cells[0], &build);
  Ideogram *ideogram = &ideograms[build][chrom_parse (cells[1])];
  g_assert (ideogram->n < MAX_BANDS);
  Cytoband *band = &ideogram->bands[ideogram->n++];
  band->start = (int) g_ascii_strtoll (cells[2], NULL, 10);
  band->end = (int) g_ascii_strtoll (cells[3], NULL, 10);
  g_strlcpy (band->name, cells[4], sizeof band->name);
  while (!g_str_equal (stains[band->stain], cells[5]))
    band->stain++;
}

static gpointer
load (gpointer unused)
{
  g_autoptr (GBytes) table = resource_bytes ("data/cytobands.tsv");
  g_auto (GStrv) lines = g_strsplit (g_bytes_get_data (table, NULL), "\n", -1);
  for (char **line = lines; **line; line++) {
    g_auto (GStrv) cells = g_strsplit (*line, "\t", -1);
    if (**line != '#')
      add_band (cells);
  }
  return NULL;
}

const Cytoband *
cytobands_of (Build build, int chrom, int *n)
{
  static GOnce once = G_ONCE_INIT;
  g_once (&once, load, NULL);
  *n = ideograms[build][chrom].n;
  return ideograms[build][chrom].bands;
}

int
cytobands_centromere (Build build, int chrom)
{
  int n;
  const Cytoband *bands = cytobands_of (build, chrom, &n);
  for (int i = 0; i < n; i++)
    if (bands[i].name[0] == 'q')
      return bands[i].start;
  return -1;
}

static const Cytoband *
band_at (const Cytoband *bands, int n, int position)
{
  int i = 0;
  while (i < n - 1 && bands[i].end <= position)
    i++;
  return &bands[i];
}

char *
cytobands_label (Build build, int chrom, int start, int end)
{
  int n;
  const Cytoband *bands = cytobands_of (build, chrom, &n);
  if (n == 0)
    return NULL;
  const Cytoband *first = band_at (bands, n, start), *last = band_at (bands, n, MAX (start, end - 1));
  return g_strconcat (chrom_name (chrom), first->name, first == last ? NULL : "-", last->name, NULL);
}
