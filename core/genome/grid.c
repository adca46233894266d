#include "genome/grid.h"

#include <math.h>

Grid
grid_make (Build build, int bin_size)
{
  Grid grid = { .build = build, .bin_size = bin_size };
  for (int c = 0; c < N_CHROMS; c++)
    grid.first[c + 1] = grid.first[c] + (chrom_length (build, c) - 1) / bin_size + 1;
  return grid;
}

gboolean
grid_equal (const Grid *a, const Grid *b)
{
  return a->build == b->build && a->bin_size == b->bin_size;
}

int
grid_chrom_of (const Grid *grid, int bin)
{
  int chrom = 0;
  for (int c = 1; c < N_CHROMS; c++)
    chrom += bin >= grid->first[c];
  return chrom;
}

void
grid_describe (Record *record, Grid *grid)
{
  record_enum (record, "build", &grid->build, N_BUILDS);
  record_int (record, "bin_size", &grid->bin_size, MIN_BIN_SIZE, MAX_BIN_SIZE);
  if (record_is_loading (record))
    *grid = grid_make (grid->build, grid->bin_size);
}

Grid
grid_coarsen (const Grid *grid, int wanted_size)
{
  int factor = MAX (1, (wanted_size + grid->bin_size / 2) / grid->bin_size);
  return grid_make (grid->build, factor * grid->bin_size);
}

static inline void
sum_groups (const float *restrict values, int n, int factor, float *restrict sums)
{
  int whole = (n - 1) / factor;
  for (int i = 0; i < whole; i++) {
    float sum = 0;
    for (int j = 0; j < factor; j++)
      sum += values[i * factor + j];
    sums[i] = sum;
  }
  sums[whole] = 0;
  for (int j = whole * factor; j < n; j++)
    sums[whole] += values[j];
}

/* The papers' grids get a loop of their own, which the compiler unrolls. */
static void
sum_nested (const float *values, int n, int factor, float *sums)
{
  if (factor == 2)
    sum_groups (values, n, 2, sums);
  else if (factor == 4)
    sum_groups (values, n, 4, sums);
  else if (factor == 10)
    sum_groups (values, n, 10, sums);
  else
    sum_groups (values, n, factor, sums);
}

static void
sum_by_overlap (const float *values, int from_size, int length, int to_size, float *sums)
{
  int from = 0, from_start = 0;
  for (int start = 0; start < length; start += to_size) {
    int end = MIN (start + to_size, length);
    float sum = 0;
    for (int at = start; at < end;) {
      int from_end = MIN (from_start + from_size, length), stop = MIN (from_end, end);
      sum += values[from] * ((float) (stop - at) / (float) (from_end - from_start));
      at = stop;
      if (stop == from_end) {
        from++;
        from_start = from_end;
      }
    }
    *sums++ = sum;
  }
}

void
grid_sum (const Grid *from, const float *values, const Grid *to, float *sums)
{
  g_return_if_fail (from->build == to->build);
  if (grid_equal (from, to)) {
    memmove (sums, values, grid_bins (to) * sizeof *sums);
    return;
  }
  for (int c = 0; c < N_CHROMS; c++) {
    if (grid_nests (from, to))
      sum_nested (values + from->first[c], from->first[c + 1] - from->first[c], to->bin_size / from->bin_size,
                  sums + to->first[c]);
    else
      sum_by_overlap (values + from->first[c], from->bin_size, chrom_length (from->build, c), to->bin_size,
                      sums + to->first[c]);
  }
}

float *
grid_mean (const Grid *from, const float *values, const float *weights, const Grid *to)
{
  int n = grid_bins (from);
  if (grid_equal (from, to))
    return g_memdup2 (values, n * sizeof *values);
  g_autofree float *terms = g_new (float, n);
  g_autofree float *known = g_new (float, grid_bins (to));
  float *means = g_new (float, grid_bins (to));
  for (int i = 0; i < n; i++)
    terms[i] = isnan (values[i]) ? 0 : weights[i];
  grid_sum (from, terms, to, known);
  for (int i = 0; i < n; i++)
    terms[i] = isnan (values[i]) ? 0 : weights[i] * values[i];
  grid_sum (from, terms, to, means);
  for (int i = 0; i < grid_bins (to); i++)
    means[i] = known[i] > 0 ? means[i] / known[i] : NAN;
  return means;
}
