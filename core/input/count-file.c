#include "input/count-file.h"

#include <math.h>

#include "base/error.h"
#include "base/i18n.h"
#include "input/alignments.h"
#include "input/file.h"
#include "input/table.h"
#include "stats/summary.h"

CountOptions
count_options_default (void)
{
  return (CountOptions){
    .bin_size = ALIGNMENT_BIN_SIZE, .min_mapq = 1, .remove_duplicates = TRUE, .read_gc = TRUE
  };
}

/* Reads a note of exactly `n` numbers from 0 to `highest`, if the table has it. */
static gboolean
read_note (const char *path, const Table *table, const char *key, double *numbers, int n, double highest,
           GError **error)
{
  char *at = g_hash_table_lookup (table->notes, key);
  gboolean ok = TRUE;
  for (int i = 0; at && ok && i < n; i++) {
    const char *start = at;
    numbers[i] = g_ascii_strtod (start, &at);
    ok = at != start && numbers[i] >= 0 && numbers[i] <= highest && (i < n - 1 || !*at);
  }
  return ok || fail (error, CHORION_ERROR_INPUT, _ ("%s: the line “# %s=” is damaged. Make the table again."),
                     path, key);
}

static gboolean
read_notes (const char *path, const Table *table, Counts *counts, GError **error)
{
  double min_mapq = NAN, duplicates_removed = NAN;
  if (g_hash_table_contains (table->notes, "sizes"))
    counts->sizes = g_new (double, N_SIZES);
  gboolean ok = read_note (path, table, "min_mapq", &min_mapq, 1, 255, error) &&
                read_note (path, table, "duplicates_removed", &duplicates_removed, 1, 1, error) &&
                read_note (path, table, "sizes", counts->sizes, N_SIZES, 1e15, error);
  for (int i = 0; ok && i < N_TALLIES; i++)
    ok = read_note (path, table, count_tally_key (i), count_tally (&counts->tallies, i), 1, 1e15, error);
  if (ok && !isnan (min_mapq) && !isnan (duplicates_removed))
    counts->filters = (CountFilters){ .known = TRUE,
                                      .min_mapq = (int) min_mapq,
                                      .duplicates_removed = duplicates_removed > 0 };
  return ok;
}

static gboolean
check_short_fragments (const char *path, const Counts *counts, GError **error)
{
  for (int bin = 0; counts->short_fragments && bin < grid_bins (&counts->grid); bin++) {
    if (counts->short_fragments[bin] <= counts->total[bin] * 1.0001)
      continue;
    int chrom = grid_chrom_of (&counts->grid, bin);
    return fail (
        error, CHORION_ERROR_INPUT,
        _ ("%s: the bin at %s:%d has more short fragments than fragments. Check the columns’ headings."),
        path, chrom_name (chrom), (bin - counts->grid.first[chrom]) * counts->grid.bin_size);
  }
  return TRUE;
}

static Counts *
read_count_table (const char *path, GError **error)
{
  g_auto (Table) table = { 0 };
  if (!table_read (path, &table, error))
    return NULL;
  float **values = table.values;
  gboolean stranded = values[COLUMN_FORWARD] && values[COLUMN_REVERSE];
  if (!stranded && !values[COLUMN_COUNT]) {
    fail (error, CHORION_ERROR_INPUT,
          _ ("%s has no counts. It needs a column “count”, or both “forward” and “reverse”."), path);
    return NULL;
  }
  g_autoptr (Counts) counts = counts_new (&table.grid);
  for (int bin = 0; bin < grid_bins (&table.grid); bin++)
    counts->total[bin] =
        stranded ? values[COLUMN_FORWARD][bin] + values[COLUMN_REVERSE][bin] : values[COLUMN_COUNT][bin];
  counts->forward = stranded ? g_steal_pointer (&values[COLUMN_FORWARD]) : NULL;
  counts->short_fragments = g_steal_pointer (&values[COLUMN_SHORT]);
  if (values[COLUMN_GC] && stats_count (values[COLUMN_GC], grid_bins (&table.grid)) > 0)
    counts->gc = g_steal_pointer (&values[COLUMN_GC]);
  if (!check_short_fragments (path, counts, error) || !read_notes (path, &table, counts, error))
    return NULL;
  return g_steal_pointer (&counts);
}

static gboolean
check_options (const CountOptions *options, GError **error)
{
  if (options->bin_size < MIN_BIN_SIZE || options->bin_size > MAX_BIN_SIZE)
    return fail (error, CHORION_ERROR_USAGE, _ ("The bin size must be from %d to %d bases."), MIN_BIN_SIZE,
                 MAX_BIN_SIZE);
  if (options->min_mapq < 0 || options->min_mapq > 255)
    return fail (error, CHORION_ERROR_USAGE, _ ("The lowest mapping quality must be from 0 to 255."));
  return TRUE;
}

static gboolean
check_not_empty (const char *path, const Counts *counts, GError **error)
{
  for (int bin = 0; bin < grid_bins (&counts->grid); bin++)
    if (counts->total[bin] > 0)
      return TRUE;
  const CountTallies *tallies = &counts->tallies;
  if (tallies->records > 0)
    return fail (error, CHORION_ERROR_INPUT,
                 _ ("%s has no countable read: of %.0f, %.0f are unmapped, %.0f under the mapping-quality "
                    "floor and %.0f on other contigs. Check the alignment."),
                 path, tallies->records, tallies->unmapped, tallies->low_mapq, tallies->other_contig);
  return fail (error, CHORION_ERROR_INPUT,
               _ ("%s has no countable read. If it is a no-template control, give it the role ntc."), path);
}

Counts *
counts_read (const char *path, const CountOptions *options, const Job *job, GError **error)
{
  CountOptions chosen = options ? *options : count_options_default ();
  FileKind kind;
  if (!check_options (&chosen, error) || !file_kind (path, &kind, error))
    return NULL;
  if (kind == FILE_FASTA || kind == FILE_FASTQ) {
    fail (error, CHORION_ERROR_INPUT,
          _ ("%s holds sequences that are not aligned. Align them, and give the BAM or CRAM file."), path);
    return NULL;
  }
  g_autoptr (Counts) counts =
      kind == FILE_ALIGNMENTS ? alignments_count (path, &chosen, job, error) : read_count_table (path, error);
  return counts && (chosen.allow_empty || check_not_empty (path, counts, error)) ? g_steal_pointer (&counts)
                                                                                 : NULL;
}
