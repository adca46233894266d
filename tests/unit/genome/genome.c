#include <math.h>

#include "genome/cytobands.h"
#include "genome/gc-track.h"
#include "genome/regions.h"
#include "support/support.h"

static void
test_contig_names (void)
{
  static const struct {
    const char *name;
    int chrom;
  } names[] = {
    { "1", 0 },
    { "chr21", CHROM_21 },
    { "CHRX", CHROM_X },
    { "chr01", 0 },
    { "y", CHROM_Y },
    { "NC_000021.9", CHROM_21 },
    { "NC_000024.10", CHROM_Y },
    { "NC_060947.1", CHROM_X },
    { "CM000683.2", CHROM_21 },
    { "CP068257.2", CHROM_21 },
    { "chrM", -1 },
    { "MT", -1 },
    { "NC_012920.1", -1 },
    { "NC_007605", -1 },
    { "chr21_KI270872v1_alt", -1 },
    { "chr1_gl000191_random", -1 },
    { "hs37d5", -1 },
    { "NC_000021.9_alt", -1 },
    { "0", -1 },
    { "chr", -1 },
    { "", -1 },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    g_assert_cmpint (chrom_parse (names[i].name), ==, names[i].chrom);
}

static void
test_builds (void)
{
  Build build;
  gint64 lengths[N_CHROMS] = { 0 };
  g_assert_false (build_recognise (lengths, 1, &build));
  lengths[CHROM_21] = 46709983;
  g_assert_true (build_recognise (lengths, 1, &build));
  g_assert_cmpint (build, ==, BUILD_GRCH38);
  lengths[0] = 249250621; /* GRCh37's */
  g_assert_false (build_recognise (lengths, 1, &build));

  /* The assemblies' published totals. */
  const gint64 totals[N_BUILDS] = { 3095677412, 3088269832, 3117275501 };
  for (build = 0; build < N_BUILDS; build++) {
    gint64 total = 0;
    for (int c = 0; c < N_CHROMS; c++)
      total += chrom_length (build, c);
    g_assert_cmpint (total, ==, totals[build]);
  }
}

/* One read per base must stay one read per base, whatever the two grids. */
static void
test_regridding (void)
{
  static const int sizes[] = { 100000, 200000, 240000, 400000, 1000000, 7000001 };
  for (gsize pair = 0; pair < G_N_ELEMENTS (sizes) * G_N_ELEMENTS (sizes); pair++) {
    Grid from = grid_make (pair % N_BUILDS, sizes[pair / G_N_ELEMENTS (sizes)]);
    Grid to = grid_make (from.build, sizes[pair % G_N_ELEMENTS (sizes)]);
    g_autofree float *bases = g_new (float, grid_bins (&from));
    g_autofree float *sums = g_new (float, grid_bins (&to));
    for (int c = 0; c < N_CHROMS; c++)
      for (int bin = from.first[c]; bin < from.first[c + 1]; bin++)
        bases[bin] = (float) grid_bin_length (&from, c, bin - from.first[c]);
    grid_sum (&from, bases, &to, sums);
    for (int bin = 0; bin < grid_bins (&to); bin++) {
      int c = grid_chrom_of (&to, bin), length = grid_bin_length (&to, c, bin - to.first[c]);
      g_assert_cmpfloat_with_epsilon (sums[bin], (float) length, 1e-5 * length);
    }
  }
  Grid ion = grid_make (BUILD_GRCH37, 60000);
  g_assert_cmpint (grid_coarsen (&ion, 100000).bin_size, ==, 120000);
  g_assert_cmpint (grid_coarsen (&ion, 20000).bin_size, ==, 60000);
}

static void
test_gc_ignores_unknown_bins (void)
{
  GcTrack track = { .grid = grid_make (BUILD_GRCH37, 1000000) };
  g_autofree float *gc = track.gc = g_new0 (float, grid_bins (&track.grid));
  memcpy (gc, (float[]){ 0.25F, 0.75F, NAN, 0.375F, NAN, NAN }, 6 * sizeof *gc);
  Grid coarse = grid_make (BUILD_GRCH37, 2000000);
  g_autofree float *means = gc_track_on (&track, &coarse);
  g_assert_cmpfloat (means[0], ==, 0.5);
  g_assert_cmpfloat (means[1], ==, 0.375);
  g_assert_true (isnan (means[2]));
}

static void
test_bands_tile_each_chromosome (void)
{
  for (Build build = 0; build <= BUILD_GRCH38; build++)
    for (int c = 0; c < N_CHROMS; c++) {
      int n, end = 0;
      const Cytoband *bands = cytobands_of (build, c, &n);
      for (int i = 0; i < n; end = bands[i++].end)
        g_assert_cmpint (bands[i].start, ==, end);
      g_assert_cmpint (end, ==, chrom_length (build, c));
    }
  g_autofree char *one = cytobands_label (BUILD_GRCH37, CHROM_21, 16400000, 24000000);
  g_autofree char *several = cytobands_label (BUILD_GRCH38, 4, 0, 11000000);
  g_assert_cmpstr (one, ==, "21q21.1");
  g_assert_cmpstr (several, ==, "5p15.33-p15.2");
  g_assert_cmpint (cytobands_centromere (BUILD_GRCH37, CHROM_21), ==, 13200000);
  g_assert_null (cytobands_label (BUILD_T2T, 0, 0, 1000000));
}

static void
test_regions (void)
{
  int n;
  const Region *old = regions_of (BUILD_GRCH37, &n), *new = regions_of (BUILD_GRCH38, &n);
  for (int i = 0; i < n; i++) {
    int middle = (old[i].start + old[i].end) / 2, new_middle = (new[i].start + new[i].end) / 2;
    g_autofree char *band = cytobands_label (BUILD_GRCH37, old[i].chrom, middle, middle + 1);
    g_autofree char *new_band = cytobands_label (BUILD_GRCH38, new[i].chrom, new_middle, new_middle + 1);
    g_assert_cmpmem (band, strcspn (band, "."), new_band,
                     strcspn (new_band, ".")); /* sub-bands were redrawn */
  }
  g_autoptr (GPtrArray) lost = regions_touched (BUILD_GRCH38, 4, 0, 9000000, FALSE);
  g_autoptr (GPtrArray) gained = regions_touched (BUILD_GRCH38, 4, 0, 9000000, TRUE);
  g_autoptr (GPtrArray) unmapped = regions_touched (BUILD_T2T, 4, 0, 9000000, FALSE);
  g_assert_cmpint (lost->len, ==, 1);
  g_assert_cmpstr (((Region *) lost->pdata[0])->name, ==, "Cri-du-chat syndrome");
  g_assert_cmpint (gained->len + unmapped->len, ==, 0);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/genome/contig-names", test_contig_names);
  g_test_add_func ("/genome/builds", test_builds);
  g_test_add_func ("/genome/regridding", test_regridding);
  g_test_add_func ("/genome/gc-ignores-unknown-bins", test_gc_ignores_unknown_bins);
  g_test_add_func ("/genome/bands-tile-each-chromosome", test_bands_tile_each_chromosome);
  g_test_add_func ("/genome/regions", test_regions);
  return g_test_run ();
}
