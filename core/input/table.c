/* A table's rows on a grid. Every bin must be there exactly once: one that is silently 0 would look like a
 * deletion. */
#include "input/table.h"

#include <math.h>

#include "base/error.h"
#include "base/i18n.h"
#include "input/file.h"

typedef struct {
  gint64 lengths[N_CHROMS]; /* 0 for a chromosome without rows */
  int origin;               /* 1 if starts count from 1 */
  int bin_size;
} Extent;

static Extent
measure (const TableRows *rows)
{
  Extent extent = { 0 };
  if (rows->n == 0)
    return extent;
  const TableRow *first = rows->rows;
  for (const TableRow *row = rows->rows; row < rows->rows + rows->n; row++) {
    extent.lengths[row->chrom] = MAX (extent.lengths[row->chrom], row->end);
    if (row->start < first->start)
      first = row;
  }
  extent.origin = first->start == 1;
  extent.bin_size = first->end - first->start + extent.origin;
  return extent;
}

static gboolean
find_grid (const char *path, const Extent *extent, Table *table, GError **error)
{
  for (int c = 0; c < N_AUTOSOMES; c++)
    if (extent->lengths[c] == 0)
      return fail (error, CHORION_ERROR_INPUT,
                   _ ("%s has no rows for chromosome %s. Check that the file is whole, and that it names "
                      "human chromosomes."),
                   path, chrom_name (c));
  if (extent->bin_size < MIN_BIN_SIZE || extent->bin_size > MAX_BIN_SIZE)
    return fail (error, CHORION_ERROR_LIMIT, _ ("%s has bins of %d bases. Use bins of %d to %d bases."), path,
                 extent->bin_size, MIN_BIN_SIZE, MAX_BIN_SIZE);
  /* Large bins fit several builds: the closest is the one. */
  Build build, stated;
  gboolean found = build_recognise (extent->lengths, 1, &build);
  for (int quarters = 4; !found && quarters > 0; quarters--)
    found = build_recognise (extent->lengths, extent->bin_size / 4 * quarters + 4, &build);
  if (!found)
    return fail (error, CHORION_ERROR_INPUT,
                 _ ("The chromosome lengths in %s fit none of GRCh37, GRCh38 and T2T-CHM13. Check that the "
                    "file is whole, with a row for every bin."),
                 path);
  const char *note = g_hash_table_lookup (table->notes, "build");
  if (note && build_parse (note, &stated) && stated != build)
    return fail (
        error, CHORION_ERROR_INPUT,
        _ ("%s says that it is %s, but its chromosome lengths are those of %s. Make the table again."), path,
        build_name (stated), build_name (build));
  table->grid = grid_make (build, extent->bin_size);
  return TRUE;
}

static gboolean
place_rows (const char *path, const TableRows *rows, const Extent *extent, Table *table, guint8 *seen,
            GError **error)
{
  const Grid *grid = &table->grid;
  int size = grid->bin_size, n_columns = 0, columns[N_VALUE_COLUMNS];
  for (int column = 0; column < N_VALUE_COLUMNS; column++)
    if (table->values[column])
      columns[n_columns++] = column;
  for (const TableRow *row = rows->rows; row < rows->rows + rows->n; row++) {
    int start = row->start - extent->origin, bin = grid->first[row->chrom] + start / size;
    if (start % size != 0 || row->end != MIN (start + size, extent->lengths[row->chrom]))
      return fail (error, CHORION_ERROR_INPUT,
                   _ ("%s, line %d: %d to %d is not one of the table’s bins of %d bases. Use bins of one "
                      "size, from 0."),
                   path, row->line, row->start, row->end, size);
    if (bin >= grid->first[row->chrom + 1])
      continue; /* past the chromosome's end, where lengths were rounded up */
    if (seen[bin])
      return fail (error, CHORION_ERROR_INPUT,
                   _ ("%s, line %d: this bin has a row already. Give one sample in each table."), path,
                   row->line);
    seen[bin] = TRUE;
    for (int i = 0; i < n_columns; i++)
      table->values[columns[i]][bin] = row->values[columns[i]];
  }
  return TRUE;
}

/* X and Y may be absent altogether, and so may the short last bin. Y may be the shortest of the builds'. */
static gboolean
check_complete (const char *path, const Extent *extent, const Grid *grid, const guint8 *seen, GError **error)
{
  for (int c = 0; c < N_CHROMS; c++) {
    int needed = chrom_length (c == CHROM_Y ? BUILD_GRCH38 : grid->build, c) / grid->bin_size;
    const guint8 *bins = seen + grid->first[c], *gap = memchr (bins, FALSE, needed);
    if (gap && extent->lengths[c] > 0)
      return fail (
          error, CHORION_ERROR_INPUT,
          _ ("%s has no row for the bin at %s:%d. Check that the file is whole, and write empty bins too."),
          path, chrom_name (c), (int) (gap - bins) * grid->bin_size);
  }
  return TRUE;
}

static gboolean
fill (const char *path, const TableRows *rows, Table *table, GError **error)
{
  Extent extent = measure (rows);
  if (!find_grid (path, &extent, table, error))
    return FALSE;
  int n = grid_bins (&table->grid);
  for (int column = 0; column < N_VALUE_COLUMNS; column++)
    table->values[column] = rows->has[column] ? g_new0 (float, n) : NULL;
  for (int bin = 0; rows->has[COLUMN_GC] && bin < n; bin++)
    table->values[COLUMN_GC][bin] = NAN;
  g_autofree guint8 *seen = g_malloc0 (n);
  return place_rows (path, rows, &extent, table, seen, error) &&
         check_complete (path, &extent, &table->grid, seen, error);
}

gboolean
table_read (const char *path, Table *table, GError **error)
{
  *table = (Table){ .notes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free) };
  gsize size;
  g_autofree char *text = file_load (path, MAX_TABLE_MB, &size, error);
  TableRows rows = { 0 };
  gboolean ok =
      text && table_parse (path, text, size, &rows, table->notes, error) && fill (path, &rows, table, error);
  g_free (rows.rows);
  return ok;
}

void
table_clear (Table *table)
{
  for (int column = 0; column < N_VALUE_COLUMNS; column++)
    g_free (table->values[column]);
  g_clear_pointer (&table->notes, g_hash_table_unref);
}
