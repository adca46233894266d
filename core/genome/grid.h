/* Bins of one size over all 24 chromosomes, numbered through the genome. The last of a chromosome is short.
 */
#pragma once

#include "base/record.h"
#include "genome/genome.h"

#define MIN_BIN_SIZE 1000
#define MAX_BIN_SIZE 50000000

typedef struct {
  Build build;
  int bin_size;
  int first[N_CHROMS + 1]; /* chromosome c has bins first[c] to first[c + 1] − 1 */
} Grid;

Grid grid_make (Build build, int bin_size);
gboolean grid_equal (const Grid *a, const Grid *b);
int grid_chrom_of (const Grid *grid, int bin);
void grid_describe (Record *record, Grid *grid);

static inline int
grid_bins (const Grid *grid)
{
  return grid->first[N_CHROMS];
}

static inline int
grid_autosomal_bins (const Grid *grid)
{
  return grid->first[N_AUTOSOMES];
}

/* The number of bases in a chromosome's `index`th bin. */
static inline int
grid_bin_length (const Grid *grid, int chrom, int index)
{
  return MIN (grid->bin_size, chrom_length (grid->build, chrom) - index * grid->bin_size);
}

/* Whether each bin of `coarse` is a whole number of `fine`'s, so that sums on it are exact. */
static inline gboolean
grid_nests (const Grid *fine, const Grid *coarse)
{
  return fine->build == coarse->build && fine->bin_size > 0 && coarse->bin_size % fine->bin_size == 0;
}

/* The grid nearest to `wanted_size` whose bins are whole numbers of `grid`'s. */
Grid grid_coarsen (const Grid *grid, int wanted_size);

/* Sums `values` on `from` into `sums` on `to`, of the same build. A bin that straddles two is shared between
 * them by overlap. */
void grid_sum (const Grid *from, const float *values, const Grid *to, float *sums);

/* The weighted mean, in each bin of `to`, of the values that are not NAN; NAN without any. Free with
 * g_free(). */
float *grid_mean (const Grid *from, const float *values, const float *weights, const Grid *to);
