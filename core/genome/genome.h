/* Human genome builds and their chromosomes. A chromosome is an index: 0 is chromosome 1. */
#pragma once

#include <gio/gio.h>

enum {
  CHROM_13 = 12,
  CHROM_18 = 17,
  CHROM_21 = 20,
  CHROM_X = 22,
  CHROM_Y = 23,
  N_AUTOSOMES = 22,
  N_CHROMS = 24,
};

/* The common trisomies in the order of reporting: 21, 18, 13. */
#define N_COMMON 3
extern const int common_chroms[N_COMMON];

/* The chromosome's place in common_chroms, or −1. */
int chrom_common_index (int chrom);

typedef enum {
  BUILD_GRCH37,
  BUILD_GRCH38,
  BUILD_T2T,
  N_BUILDS
} Build;

const char *build_name (Build build);
int chrom_length (Build build, int chrom);

/* "1" to "22", "X" or "Y". */
const char *chrom_name (int chrom);

/* Reads "21", "chr21", "NC_000021.9" and the like. −1 for any other contig. */
int chrom_parse (const char *name);

/* Reads "GRCh37", "hg19", "hg38", "T2T-CHM13" and the like. FALSE for any other name. */
gboolean build_parse (const char *name, Build *build);

/* The one build whose chromosomes have these lengths, to within less than `tolerance` bases. A length of 0 is
 * unknown. Y is not compared, since assemblies borrow it from each other. FALSE if none fits, or several. */
gboolean build_recognise (const gint64 lengths[N_CHROMS], int tolerance, Build *build);
