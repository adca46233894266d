#include "input/sheet.h"

#include "base/error.h"
#include "base/i18n.h"
#include "input/cell.h"
#include "input/file.h"
#include "input/sample-files.h"
#include "input/sheet-row.h"
#include "input/table.h"

#define MAX_FAULTS 10
#define HEAD_SIZE (64 << 10)

/* The separator that brings out the most headings. */
static char
find_separator (const char *text)
{
  char best = ',';
  int most = 0;
  g_autofree char *head = g_strndup (text, HEAD_SIZE);
  g_strdelimit (head, "\"", ' ');
  for (const char *separator = ",\t;|"; *separator; separator++) {
    g_autoptr (GArray) rows = cells_from_csv ("", head, strlen (head), *separator, NULL);
    int n_known = rows ? sheet_find_header (rows).n_known : 0;
    if (n_known > most) {
      most = n_known;
      best = *separator;
    }
  }
  return best;
}

static GArray *
read_text (const char *path, char *text, gsize size, GError **error)
{
  for (char *nul = text; (nul = memchr (nul, '\0', text + size - nul));)
    *nul = ' ';
  const char *invalid;
  if (!g_utf8_validate_len (text, size, &invalid)) {
    int line = 1;
    for (const char *at = text; at < invalid; at++)
      line += *at == '\n';
    fail (error, CHORION_ERROR_INPUT,
          _ ("%s, line %d: this is not UTF-8 text. Save the sheet as “CSV UTF-8” or xlsx."), path, line);
    return NULL;
  }
  gsize mark = g_str_has_prefix (text, "\xEF\xBB\xBF") ? 3 : 0;
  return cells_from_csv (path, text + mark, size - mark, find_separator (text + mark), error);
}

static GArray *
read_workbook (const char *path, const char *data, gsize size, GError **error)
{
  g_autoptr (GPtrArray) worksheets = cells_from_xlsx (path, data, size, error);
  if (!worksheets)
    return NULL;
  GArray *best = NULL;
  int most = 0, as_many = 0;
  for (guint i = 0; i < worksheets->len; i++) {
    int n_known = sheet_find_header (worksheets->pdata[i]).n_known;
    /* A worksheet that only mentions the samples is no rival to one with their details. */
    as_many += n_known > 1;
    if (n_known > most) {
      most = n_known;
      best = worksheets->pdata[i];
    }
  }
  if (as_many <= 1)
    return best ? g_array_ref (best) : cells_new ();
  fail (error, CHORION_ERROR_INPUT,
        _ ("%s has samples on more than one worksheet. Save each as a file of its own."), path);
  return NULL;
}

static GArray *
read_cells (const char *path, GError **error)
{
  gsize size;
  g_autofree char *data = file_load (path, MAX_SHEET_MB, &size, error);
  if (!data)
    return NULL;
  return strncmp (data, "PK\3\4", 4) == 0 ? read_workbook (path, data, size, error)
                                          : read_text (path, data, size, error);
}

/* Illumina's sheets name the run above the samples. */
static char *
find_run (const GArray *rows, const SheetHeader *header)
{
  for (int i = 0; i < header->row; i++) {
    const CellRow *row = &g_array_index (rows, CellRow, i);
    if (cell_is (cell_at (row, 0), "runname experimentname"))
      return cell_tidy (cell_at (row, 1), NULL);
  }
  return NULL;
}

static gboolean
starts_section (const CellRow *row)
{
  const char *first = cell_at (row, 0);
  return row->cells->len == 1 && *first == '[' && g_str_has_suffix (first, "]");
}

static gboolean
is_comment (const CellRow *row)
{
  const char *first = cell_at (row, 0);
  return (*first == '#' && (row->cells->len == 1 || first[1] == ' ')) || g_str_equal (first, "```");
}

/* Keeps the row after the last, unless its ID came before. An Illumina sheet repeats a sample for each lane.
 */
static void
keep_row (Sheet *sheet, SheetReader *reader, GHashTable *by_id)
{
  SheetRow *row = &sheet->rows[sheet->n_rows];
  const SheetRow *earlier =
      row->sample_id && *row->sample_id ? g_hash_table_lookup (by_id, row->sample_id) : NULL;
  if (!earlier) {
    if (row->sample_id)
      g_hash_table_insert (by_id, row->sample_id, row);
    sheet->n_rows++;
    return;
  }
  if (!sheet_row_equal (earlier, row))
    sheet_fault (reader, row->line,
                 _ ("The sample ID “%s” is on line %d too, with another file or other details. Give each "
                    "sample its own ID."),
                 row->sample_id, earlier->line);
  sheet_row_clear (row);
}

static gboolean
check_files_found (const Sheet *sheet, GHashTable *files, GError **error)
{
  for (int i = 0; files && i < sheet->n_rows; i++)
    if (g_hash_table_contains (files, sheet->rows[i].sample_id))
      return TRUE;
  return !files || fail (error, CHORION_ERROR_INPUT,
                         _ ("%s has no column “file”, and no file beside it is named after one of its "
                            "samples. Add that column."),
                         sheet->path);
}

static gboolean
read_rows (Sheet *sheet, const GArray *rows, const SheetHeader *header, const char *folder, GError **error)
{
  g_autoptr (GHashTable) files = NULL;
  if (header->columns[FIELD_FILE] < 0 && !(files = sample_files_by_id (folder, error)))
    return FALSE;
  g_autoptr (GPtrArray) faults = g_ptr_array_new_null_terminated (0, g_free, TRUE);
  g_autoptr (GHashTable) by_id = g_hash_table_new (g_str_hash, g_str_equal);
  g_autofree char *run = find_run (rows, header);
  const CellRow *headings = &g_array_index (rows, CellRow, header->row),
                *end = headings + (rows->len - header->row);
  SheetReader reader = { sheet->path, folder, headings, header->columns, files, run, faults };
  if (header->repeated >= 0)
    sheet_fault (&reader, headings->line,
                 _ ("The column “%s” means the same as an earlier one. Remove or rename one of them."),
                 cell_at (headings, header->repeated));
  sheet->rows = g_new (SheetRow, rows->len);
  for (const CellRow *cells = headings + 1;
       cells < end && !starts_section (cells) && faults->len < MAX_FAULTS; cells++) {
    if (is_comment (cells))
      continue;
    sheet_row_read (&reader, cells, &sheet->rows[sheet->n_rows]);
    keep_row (sheet, &reader, by_id);
  }
  if (faults->len > 0) {
    g_ptr_array_set_size (faults, (int) MIN (faults->len, MAX_FAULTS));
    g_autofree char *message = g_strjoinv ("\n", (char **) faults->pdata);
    return fail (error, CHORION_ERROR_INPUT, "%s", message);
  }
  if (sheet->n_rows == 0)
    return fail (error, CHORION_ERROR_INPUT, _ ("%s has a header but no samples. Add a row for each sample."),
                 sheet->path);
  return check_files_found (sheet, files, error);
}

static gboolean
read_sheet (Sheet *sheet, const char *absolute, GError **error)
{
  g_autoptr (GArray) rows = read_cells (sheet->path, error);
  if (!rows)
    return FALSE;
  SheetHeader header = sheet_find_header (rows);
  if (header.n_known == 0)
    return fail (error, CHORION_ERROR_INPUT,
                 _ ("%s has no column “sample_id”, and is no alignment or count table. A sample sheet needs "
                    "the columns sample_id and file."),
                 sheet->path);
  sheet->is_sheet = TRUE;
  sheet->ignored_columns = sheet_ignored_columns (rows, &header);
  g_autofree char *folder = g_path_get_dirname (absolute);
  return read_rows (sheet, rows, &header, folder, error);
}

static gboolean
list_files (Sheet *sheet, char **paths, int n, GError **error)
{
  if (n == 0)
    return fail (error, CHORION_ERROR_INPUT,
                 _ ("%s holds no BAM, CRAM or SAM file and no count table. Choose another folder."),
                 sheet->path);
  g_autoptr (GHashTable) by_id = g_hash_table_new (g_str_hash, g_str_equal);
  sheet->ignored_columns = g_new0 (char *, 1);
  sheet->rows = g_new0 (SheetRow, n);
  for (int i = 0; i < n; i++) {
    SheetRow *row = &sheet->rows[sheet->n_rows++];
    g_autofree char *stem = sample_file_stem (paths[i]);
    *row = (SheetRow){ .sample_id = cell_tidy (stem, error), .file = g_strdup (paths[i]) };
    clinical_init (&row->clinical);
    if (!row->sample_id)
      return FALSE;
    const char *other = g_hash_table_lookup (by_id, row->sample_id);
    if (other)
      return fail (
          error, CHORION_ERROR_INPUT,
          _ ("%s and %s would both be sample “%s”. Move one away, or list the files in a sample sheet."),
          other, paths[i], row->sample_id);
    g_hash_table_insert (by_id, row->sample_id, paths[i]);
  }
  return TRUE;
}

static gboolean
read_source (Sheet *sheet, GError **error)
{
  g_autofree char *absolute = g_canonicalize_filename (sheet->path, NULL);
  if (g_file_test (sheet->path, G_FILE_TEST_IS_DIR)) {
    g_autoptr (GPtrArray) paths = sample_files_in (absolute, error);
    return paths && list_files (sheet, (char **) paths->pdata, (int) paths->len, error);
  }
  FileKind kind;
  if (!file_kind (sheet->path, &kind, error))
    return FALSE;
  if (kind != FILE_OTHER || name_is_alignments (sheet->path) || file_is_count_table (sheet->path))
    return list_files (sheet, &absolute, 1, error);
  return read_sheet (sheet, absolute, error);
}

Sheet *
sheet_read (const char *path, GError **error)
{
  g_autoptr (Sheet) sheet = g_new0 (Sheet, 1);
  sheet->path = g_strdup (path);
  return read_source (sheet, error) ? g_steal_pointer (&sheet) : NULL;
}

void
sheet_free (Sheet *sheet)
{
  if (!sheet)
    return;
  for (int i = 0; i < sheet->n_rows; i++)
    sheet_row_clear (&sheet->rows[i]);
  g_free (sheet->rows);
  g_strfreev (sheet->ignored_columns);
  g_free (sheet->path);
  g_free (sheet);
}
