/* The regions are ClinGen's dosage-sensitivity regions, rounded to 10 kb. Those of the Langer–Giedion,
 * Jacobsen and Phelan–McDermid syndromes are whole cytobands. They are here, and not in a data file, for
 * gettext. */
#include "genome/regions.h"

#include "base/i18n.h"

enum {
  LOSS,
  GAIN
};

#define N_MAPPED_BUILDS (BUILD_GRCH38 + 1)

static const struct {
  int chromosome;
  gboolean gain;
  int kb[N_MAPPED_BUILDS][2];
  const char *name;
} syndromes[] = {
  { 1, LOSS, { { 830, 6290 }, { 900, 6230 } }, N_ ("1p36 deletion syndrome") },
  { 1, LOSS, { { 146580, 147390 }, { 147110, 147920 } }, N_ ("1q21.1 deletion syndrome") },
  { 1, GAIN, { { 146580, 147390 }, { 147110, 147920 } }, N_ ("1q21.1 duplication syndrome") },
  { 2, LOSS, { { 59140, 62490 }, { 58910, 62260 } }, N_ ("2p15-p16.1 deletion syndrome") },
  { 2, LOSS, { { 239950, 242930 }, { 239030, 241990 } }, N_ ("2q37 deletion syndrome") },
  { 3, LOSS, { { 195760, 197340 }, { 196030, 197620 } }, N_ ("3q29 deletion syndrome") },
  { 4, LOSS, { { 330, 2010 }, { 340, 2010 } }, N_ ("Wolf–Hirschhorn syndrome") },
  { 5, LOSS, { { 40, 11350 }, { 40, 11350 } }, N_ ("Cri-du-chat syndrome") },
  { 5, LOSS, { { 175730, 177050 }, { 176300, 177620 } }, N_ ("Sotos syndrome") },
  { 7, LOSS, { { 72740, 74140 }, { 73330, 74730 } }, N_ ("Williams syndrome") },
  { 7, GAIN, { { 72740, 74140 }, { 73330, 74730 } }, N_ ("7q11.23 duplication syndrome") },
  { 8, LOSS, { { 112100, 119200 }, { 111100, 118300 } }, N_ ("Langer–Giedion syndrome") },
  { 10, LOSS, { { 81680, 88740 }, { 79920, 86980 } }, N_ ("10q22.3-q23.2 deletion syndrome") },
  { 11, LOSS, { { 31800, 32510 }, { 31780, 32490 } }, N_ ("WAGR syndrome") },
  { 11, LOSS, { { 43890, 46150 }, { 43870, 46130 } }, N_ ("Potocki–Shaffer syndrome") },
  { 11, LOSS, { { 121200, 135000 }, { 121300, 135080 } }, N_ ("Jacobsen syndrome") },
  { 15, LOSS, { { 23750, 28380 }, { 23470, 28130 } }, N_ ("Prader–Willi or Angelman syndrome") },
  { 15, GAIN, { { 23750, 28380 }, { 23470, 28130 } }, N_ ("15q11-q13 duplication syndrome") },
  { 15, LOSS, { { 72960, 75970 }, { 72670, 75680 } }, N_ ("15q24 deletion syndrome") },
  { 16, LOSS, { { 29650, 30200 }, { 29640, 30190 } }, N_ ("16p11.2 deletion syndrome") },
  { 16, GAIN, { { 29650, 30200 }, { 29640, 30190 } }, N_ ("16p11.2 duplication syndrome") },
  { 17, LOSS, { { 1250, 2590 }, { 1340, 2690 } }, N_ ("Miller–Dieker syndrome") },
  { 17, LOSS, { { 16810, 20210 }, { 16910, 20310 } }, N_ ("Smith–Magenis syndrome") },
  { 17, GAIN, { { 16810, 20210 }, { 16910, 20310 } }, N_ ("Potocki–Lupski syndrome") },
  { 17, LOSS, { { 34820, 36190 }, { 36460, 37850 } }, N_ ("17q12 deletion syndrome") },
  { 22, GAIN, { { 17390, 18590 }, { 16910, 18110 } }, N_ ("Cat eye syndrome") },
  { 22, LOSS, { { 18910, 21470 }, { 18920, 21110 } }, N_ ("22q11.2 deletion (DiGeorge) syndrome") },
  { 22, GAIN, { { 18910, 21470 }, { 18920, 21110 } }, N_ ("22q11.2 duplication syndrome") },
  { 22, LOSS, { { 49400, 51300 }, { 49100, 50810 } }, N_ ("Phelan–McDermid syndrome") },
};

#define N_REGIONS ((int) G_N_ELEMENTS (syndromes))

static Region regions[N_BUILDS][N_REGIONS];

static gpointer
place_regions (gpointer unused)
{
  for (int build = 0; build < N_MAPPED_BUILDS; build++)
    for (int i = 0; i < N_REGIONS; i++)
      regions[build][i] = (Region){ .chrom = syndromes[i].chromosome - 1,
                                    .start = 1000 * syndromes[i].kb[build][0],
                                    .end = 1000 * syndromes[i].kb[build][1],
                                    .gain = syndromes[i].gain,
                                    .name = syndromes[i].name };
  return NULL;
}

const Region *
regions_of (Build build, int *n)
{
  static GOnce once = G_ONCE_INIT;
  g_once (&once, place_regions, NULL);
  *n = build < N_MAPPED_BUILDS ? N_REGIONS : 0;
  return regions[build];
}

GPtrArray *
regions_touched (Build build, int chrom, int start, int end, gboolean gain)
{
  int n;
  const Region *all = regions_of (build, &n);
  GPtrArray *touched = g_ptr_array_new ();
  for (const Region *region = all; region < all + n; region++)
    if (region->chrom == chrom && !region->gain == !gain && region->start < end && start < region->end)
      g_ptr_array_add (touched, (gpointer) region);
  return touched;
}
