/* Giemsa bands of GRCh37 and GRCh38, from the UCSC Genome Browser. Positions are 0-based, ends exclusive. */
#pragma once

#include "genome/genome.h"

typedef enum {
  STAIN_NEGATIVE,
  STAIN_25,
  STAIN_50,
  STAIN_75,
  STAIN_100,
  STAIN_CENTROMERE,
  STAIN_VARIABLE,
  STAIN_STALK,
  N_STAINS
} Stain;

typedef struct {
  int start, end;
  char name[12]; /* "q21.1" */
  Stain stain;
} Cytoband;

/* A chromosome's bands in order, never freed. `*n` is 0 for T2T-CHM13. */
const Cytoband *cytobands_of (Build build, int chrom, int *n);

/* Where the short arm ends, or −1 without bands. */
int cytobands_centromere (Build build, int chrom);

/* "21q21.1" or "5p15.33-p15.2"; NULL without bands. Free with g_free(). */
char *cytobands_label (Build build, int chrom, int start, int end);
