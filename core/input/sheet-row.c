#include "input/sheet-row.h"

#include <glib/gstdio.h>
#include <math.h>

#include "base/error.h"
#include "base/i18n.h"
#include "input/cell.h"
#include "input/file.h"

#define RECENT_DAYS 90

typedef struct {
  const SheetReader *reader;
  const CellRow *cells;
  SheetRow *row;
} Reading;

void
sheet_fault (SheetReader *reader, int line, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *cause = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_ptr_array_add (reader->faults, g_strdup_printf (_ ("%s, line %d: %s"), reader->path, line, cause));
}

static gboolean
read_id (const Reading *reading, const char *text, GError **error)
{
  reading->row->sample_id = g_strdup (text);
  return *text ||
         fail (error, CHORION_ERROR_INPUT, _ ("The sample has no ID. Give it one, or remove the row."));
}

/* A sample without a file is reported when it is read, so that it does not hold up the others. */
static gboolean
find_file (const Reading *reading, GError **error)
{
  const char *id = reading->row->sample_id ? reading->row->sample_id : "";
  const GPtrArray *found = g_hash_table_lookup (reading->reader->files, id);
  reading->row->file =
      found ? g_strdup (found->pdata[0]) : g_strconcat (reading->reader->folder, "/", id, ".bam", NULL);
  return !found || found->len == 1 ||
         fail (error, CHORION_ERROR_INPUT,
               _ ("Both %s and %s could be this sample’s. Add a column “file” to say which."),
               (char *) found->pdata[0], (char *) found->pdata[1]);
}

/* The cell is taken as it is, since a file's name may hold anything, and then as typed on Windows. */
static gboolean
read_file (const Reading *reading, GError **error)
{
  const char *name = cell_at (reading->cells, reading->reader->columns[FIELD_FILE]),
             *folder = reading->reader->folder;
  if (!*name)
    return fail (error, CHORION_ERROR_INPUT, _ ("The sample has no file. Name one, or remove the row."));
  if (path_is_url (name))
    return fail_url (error, name);
  char *path = g_path_is_absolute (name) ? g_strdup (name) : g_build_filename (folder, name, NULL);
  reading->row->file = g_file_test (path, G_FILE_TEST_EXISTS) ? path : g_strdelimit (path, "\\", '/');
  return TRUE;
}

/* VeriSeq's column. Its Control is a sample of known result, never part of the baseline. */
static gboolean
read_sample_type (const Reading *reading, const char *text, GError **error)
{
  SheetRow *row = reading->row;
  gboolean agrees = TRUE;
  if (cell_is (text, "control runcontrol ntc")) {
    SampleRole role = cell_is (text, "ntc") ? ROLE_NTC : ROLE_RUN_CONTROL;
    agrees = row->role == role || !*cell_at (reading->cells, reading->reader->columns[FIELD_ROLE]);
    row->role = role;
  } else if (cell_is (text, "singleton twin twins")) {
    int fetuses = cell_is (text, "singleton") ? 1 : 2;
    agrees = row->clinical.fetuses == 0 || row->clinical.fetuses == fetuses;
    row->clinical.fetuses = fetuses;
  } else if (!cell_is_missing (text) && !cell_is (text, "test case sample plasma blood cfdna")) {
    return fail (error, CHORION_ERROR_INPUT,
                 _ ("“%s” is not a sample type. Write Singleton, Twin, Control or NTC."), text);
  }
  return agrees ||
         fail (error, CHORION_ERROR_INPUT,
               _ ("“%s” contradicts the row’s role or number of fetuses. Correct one of them."), text);
}

static gboolean
read_outcome (const Reading *reading, const char *text, GError **error)
{
  SheetRow *row = reading->row;
  if (!outcome_parse (text, &row->outcome, error))
    return FALSE;
  return row->role != ROLE_CONTROL || !row->outcome.affected ||
         fail (error, CHORION_ERROR_INPUT,
               _ ("A control must be euploid, but this one is “%s”. Give it the role training."), text);
}

static gboolean
read_label (char **label, const char *text)
{
  *label = cell_is_missing (text) ? NULL : g_strdup (text);
  return TRUE;
}

/* Two long IDs that a spreadsheet has rounded may have become one. */
static gboolean
check_not_mangled (const char *cell, GError **error)
{
  g_auto (GStrv) mangled =
      *cell ? cell_match (cell, "[0-9][.,][0-9]+e\\+[0-9]+|#(?:REF!|VALUE!|NAME\\?|DIV/0!)|###+") : NULL;
  return !mangled || fail (error, CHORION_ERROR_INPUT,
                           _ ("“%s” is a spreadsheet’s error or rounded number. Format the column as text, "
                              "and enter the value again."),
                           cell);
}

static gboolean
read_field (const Reading *reading, int field, GError **error)
{
  SheetRow *row = reading->row;
  const char *cell = cell_at (reading->cells, reading->reader->columns[field]);
  if ((field == FIELD_SAMPLE_ID || field == CLINICAL_PATIENT_ID || field == CLINICAL_PATIENT_NAME) &&
      !check_not_mangled (cell, error))
    return FALSE;
  if (field < N_CLINICAL_FIELDS)
    return !*cell || clinical_set (&row->clinical, field, cell, error);
  if (field == FIELD_FILE)
    return reading->reader->files ? find_file (reading, error) : read_file (reading, error);
  g_autofree char *text = cell_tidy (cell, error);
  if (!text)
    return FALSE;
  switch (field) {
  case FIELD_SAMPLE_ID:
    return read_id (reading, text, error);
  case FIELD_ROLE:
    return sample_role_parse (text, &row->role, error);
  case FIELD_SAMPLE_TYPE:
    return read_sample_type (reading, text, error);
  case FIELD_RUN:
    return read_label (&row->run, *text || !reading->reader->run ? text : reading->reader->run);
  case FIELD_LOT:
    return read_label (&row->lot, text);
  case FIELD_INSTRUMENT:
    return read_label (&row->instrument, text);
  case FIELD_OUTCOME:
    return read_outcome (reading, text, error);
  default:
    return outcome_parse (text, &row->expected, error);
  }
}

static void
settle_outcomes (SheetRow *row)
{
  Outcome expected = row->expected.known ? row->expected : row->outcome;
  row->expected = row->role == ROLE_RUN_CONTROL ? (Outcome){ TRUE, expected.affected } : (Outcome){ 0 };
  if (row->role == ROLE_RUN_CONTROL || row->role == ROLE_NTC)
    row->outcome = (Outcome){ 0 };
}

/* A case is sequenced within days of its collection, so a recent file's date stands in for a missing one. An
 * older date may be an archiver's, and the age then stays unknown. */
static gboolean
age_from_file (SheetRow *row, GError **error)
{
  GStatBuf status;
  if (row->role != ROLE_CASE || !isnan (row->clinical.maternal_age) || !row->clinical.date_of_birth ||
      !row->file || g_stat (row->file, &status) != 0)
    return TRUE;
  double days_old = difftime (time (NULL), status.st_mtime) / (24 * 3600);
  if (days_old < -1 || days_old > RECENT_DAYS)
    return TRUE;
  g_autoptr (GDateTime) written = g_date_time_new_from_unix_utc (status.st_mtime);
  g_autofree char *day = written ? g_date_time_format (written, "%F") : NULL;
  g_autofree char *age = cell_number_text (floor (10 * clinical_age_on (&row->clinical, day)) / 10);
  row->clinical.age_estimated = clinical_set (&row->clinical, CLINICAL_MATERNAL_AGE, age, NULL);
  return row->clinical.age_estimated ||
         fail (error, CHORION_ERROR_INPUT,
               _ ("The date of birth gives an age of %s when the sample’s file was written. Correct it, or "
                  "add the date of collection."),
               age);
}

void
sheet_row_read (SheetReader *reader, const CellRow *cells, SheetRow *row)
{
  *row = (SheetRow){ .line = cells->line };
  clinical_init (&row->clinical);
  if (cells->cells->len > reader->headings->cells->len) {
    sheet_fault (reader, cells->line, "%s",
                 _ ("The row has more cells than the header. Give every column a heading, and put quotation "
                    "marks round a cell with a comma in it."));
    return;
  }
  guint faults_before = reader->faults->len;
  for (int field = 0; field < N_FIELDS; field++) {
    g_autoptr (GError) error = NULL;
    int column = reader->columns[reader->columns[field] >= 0 ? field : FIELD_SAMPLE_ID];
    if (!read_field (&(Reading){ reader, cells, row }, field, &error))
      g_ptr_array_add (reader->faults,
                       g_strdup_printf (_ ("%s, line %d, column “%s”: %s"), reader->path, cells->line,
                                        cell_at (reader->headings, column), error->message));
  }
  settle_outcomes (row);
  for (int field = 0; field < N_CLINICAL_FIELDS; field++)
    row->unstated |= (reader->columns[field] < 0 && !(field == CLINICAL_FETUSES && row->clinical.fetuses))
                     << field;
  g_autoptr (GError) error = NULL;
  if (reader->faults->len == faults_before &&
      !(clinical_check (&row->clinical, &error) && age_from_file (row, &error)))
    sheet_fault (reader, cells->line, _ ("Check the column “%s”. %s"),
                 cell_at (reader->headings, reader->columns[CLINICAL_DATE_OF_BIRTH]), error->message);
}

gboolean
sheet_row_equal (const SheetRow *a, const SheetRow *b)
{
  return g_strcmp0 (a->file, b->file) == 0 && a->role == b->role && g_strcmp0 (a->run, b->run) == 0 &&
         g_strcmp0 (a->lot, b->lot) == 0 && g_strcmp0 (a->instrument, b->instrument) == 0 &&
         a->outcome.known == b->outcome.known && a->outcome.affected == b->outcome.affected &&
         a->expected.affected == b->expected.affected && clinical_equal (&a->clinical, &b->clinical);
}

void
sheet_row_clear (SheetRow *row)
{
  g_free (row->sample_id);
  g_free (row->file);
  g_free (row->run);
  g_free (row->lot);
  g_free (row->instrument);
  clinical_clear (&row->clinical);
}
