#include "genome/genome.h"

const int common_chroms[N_COMMON] = { CHROM_21, CHROM_18, CHROM_13 };

static const int chrom_lengths[N_BUILDS][N_CHROMS] = {
  [BUILD_GRCH37] = { 249250621, 243199373, 198022430, 191154276, 180915260, 171115067, 159138663, 146364022,
                     141213431, 135534747, 135006516, 133851895, 115169878, 107349540, 102531392, 90354753,
                     81195210,  78077248,  59128983,  63025520,  48129895,  51304566,  155270560, 59373566 },
  [BUILD_GRCH38] = { 248956422, 242193529, 198295559, 190214555, 181538259, 170805979, 159345973, 145138636,
                     138394717, 133797422, 135086622, 133275309, 114364328, 107043718, 101991189, 90338345,
                     83257441,  80373285,  58617616,  64444167,  46709983,  50818468,  156040895, 57227415 },
  [BUILD_T2T] = { 248387328, 242696752, 201105948, 193574945, 182045439, 172126628, 160567428, 146259331,
                  150617247, 134758134, 135127769, 133324548, 113566686, 101161492, 99753195,  96330374,
                  84276897,  80542538,  61707364,  66210255,  45090682,  51324926,  154259566, 62460029 },
};

static const char *const build_names[N_BUILDS][5] = {
  [BUILD_GRCH37] = { "GRCh37", "hg19", "b37", "hs37d5" },
  [BUILD_GRCH38] = { "GRCh38", "hg38" },
  [BUILD_T2T] = { "T2T-CHM13", "T2T", "CHM13", "hs1" },
};

/* Runs of RefSeq and GenBank accessions that name the chromosomes. */
static const struct {
  const char *prefix;
  int number, step, chrom, n;
} accessions[] = {
  { "NC_", 1, 1, 0, N_CHROMS },        { "NC_", 60925, 1, 0, N_CHROMS }, { "CM", 663, 1, 0, N_CHROMS },
  { "CP", 68277, -1, 0, CHROM_X + 1 }, { "CP", 86569, 1, CHROM_Y, 1 },
};

int
chrom_common_index (int chrom)
{
  for (int i = 0; i < N_COMMON; i++)
    if (common_chroms[i] == chrom)
      return i;
  return -1;
}

const char *
build_name (Build build)
{
  return build_names[build][0];
}

gboolean
build_parse (const char *name, Build *build)
{
  for (Build b = 0; b < N_BUILDS; b++)
    for (const char *const *known = build_names[b]; *known; known++)
      if (g_ascii_strcasecmp (name, *known) == 0) {
        *build = b;
        return TRUE;
      }
  return FALSE;
}

gboolean
build_recognise (const gint64 lengths[N_CHROMS], int tolerance, Build *build)
{
  int fitting = 0;
  for (Build b = 0; b < N_BUILDS; b++) {
    gboolean fits = TRUE;
    for (int c = 0; c < CHROM_Y; c++)
      fits &= lengths[c] == 0 || ABS (lengths[c] - chrom_lengths[b][c]) < tolerance;
    if (fits) {
      *build = b;
      fitting++;
    }
  }
  return fitting == 1;
}

int
chrom_length (Build build, int chrom)
{
  return chrom_lengths[build][chrom];
}

const char *
chrom_name (int chrom)
{
  static const char names[N_CHROMS][3] = { "1",  "2",  "3",  "4",  "5",  "6",  "7",  "8",
                                           "9",  "10", "11", "12", "13", "14", "15", "16",
                                           "17", "18", "19", "20", "21", "22", "X",  "Y" };
  return names[chrom];
}

static int
parse_accession (const char *name)
{
  static const char digits[] = "0123456789";
  for (gsize i = 0; i < G_N_ELEMENTS (accessions); i++) {
    if (!g_str_has_prefix (name, accessions[i].prefix))
      continue;
    const char *number = name + strlen (accessions[i].prefix);
    if (strspn (number, digits) != 6)
      continue;
    const char *rest = number[6] == '.' ? number + 7 + strspn (number + 7, digits) : number + 6;
    int place = ((int) g_ascii_strtoll (number, NULL, 10) - accessions[i].number) * accessions[i].step;
    if (!*rest && place >= 0 && place < accessions[i].n)
      return accessions[i].chrom + place;
  }
  return -1;
}

int
chrom_parse (const char *name)
{
  const char *bare = g_ascii_strncasecmp (name, "chr", 3) == 0 ? name + 3 : name;
  bare += *bare == '0';
  for (int c = 0; c < N_CHROMS; c++)
    if (g_ascii_strcasecmp (bare, chrom_name (c)) == 0)
      return c;
  return parse_accession (name);
}
