#include "workflow/import.h"

#include <glib/gstdio.h>

#include "base/i18n.h"
#include "input/count-file.h"
#include "workflow/correction.h"
#include "workflow/patients.h"
#include "workflow/pipeline.h"
#include "workflow/stored.h"

typedef struct {
  Session *session;
  const ImportPlan *plan;
  ImportOptions options;
  Batch *batch;
  const StoredGenome *genome; /* may be NULL */
  GPtrArray *differing;       /* ImportRow: samples that the project has with other details */
} Import;

/* A sample that has been read. `counts` is NULL for one that the project has from this very file. */
typedef struct {
  GBytes *counts, *tallies;
  char *digest, *file_stamp;
  Build build;
  double reads;
} Reading;

static void
reading_free (gpointer data)
{
  Reading *reading = data;
  g_bytes_unref (reading->counts);
  g_bytes_unref (reading->tallies);
  g_free (reading->digest);
  g_free (reading->file_stamp);
  g_free (reading);
}

static gint64
file_size (int index, gpointer data)
{
  const char *file = ((Import *) data)->plan->rows[index].file;
  GStatBuf status;
  return file && g_stat (file, &status) == 0 ? status.st_size : 0;
}

/* The time of the last change of any kind, which no copying program can set back. */
static char *
stamp_of (const char *file)
{
  GStatBuf status;
  if (!file || g_stat (file, &status) != 0)
    return NULL;
  return g_strdup_printf ("%" G_GINT64_FORMAT " %" G_GINT64_FORMAT ".%09ld", (gint64) status.st_size,
                          (gint64) status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
}

static gboolean
is_imported_from (Session *session, const ImportRow *row, const char *stamp)
{
  g_autoptr (Db) db = session_begin (session, DB_READ);
  auto_row StoredSample *sample = db_latest (db, &samples_table, "sample_id", row->sample_id);
  return sample && g_strcmp0 (sample->file, row->file) == 0 &&
         (!stamp || g_strcmp0 (sample->file_stamp, stamp) == 0);
}

static Counts *
read_counts (const Import *import, int index, const Job *job, GError **error)
{
  const ImportRow *row = &import->plan->rows[index];
  if (import->options.make_counts)
    return import->options.make_counts (index, import->options.data, error);
  CountOptions options = count_options_default ();
  options.read_gc = row->role == ROLE_CONTROL && !import->genome;
  options.allow_empty = row->role == ROLE_NTC;
  options.fasta = import->options.genome;
  if (!options.fasta && import->genome && import->genome->fasta &&
      g_file_test (import->genome->fasta, G_FILE_TEST_EXISTS))
    options.fasta = import->genome->fasta;
  return counts_read (row->file, &options, job, error);
}

static gpointer
prepare_sample (int index, gpointer data, const Job *job, GError **error)
{
  const Import *import = data;
  const ImportRow *row = &import->plan->rows[index];
  if (row->problem) {
    fail (error, CHORION_ERROR_INPUT, "%s", row->problem);
    return NULL;
  }
  g_autofree char *stamp = stamp_of (row->file);
  if (row->present && is_imported_from (import->session, row, stamp))
    return g_new0 (Reading, 1);
  g_autoptr (Counts) counts = read_counts (import, index, job, error);
  if (!counts) {
    g_prefix_error (error, "%s: ", row->sample_id);
    return NULL;
  }
  Reading reading = { counts_pack (counts),   tallies_pack (&counts->tallies),
                      counts_digest (counts), g_steal_pointer (&stamp),
                      counts->grid.build,     counts_autosomal_reads (counts) };
  return g_memdup2 (&reading, sizeof reading);
}

static gboolean
is_of_a_patient (SampleRole role)
{
  return role == ROLE_CASE || role == ROLE_CONTROL || role == ROLE_TRAINING;
}

/* A sheet can supply an outcome, also later, but not overrule one. Returns whether it was new. */
static gboolean
add_outcome (Db *db, const Import *import, const ImportRow *row, gint64 pregnancy)
{
  if (!row->outcome.known || !is_of_a_patient (row->role))
    return FALSE;
  auto_row StoredOutcome *known = db_latest (db, &outcomes_table, "pregnancy", pregnancy);
  if (!known)
    db_add (db, &outcomes_table,
            &(StoredOutcome){
                .pregnancy = pregnancy, .affected = row->outcome.affected, .author = db_actor (db)->name });
  else if (known->affected != row->outcome.affected)
    messages_add (&import->batch->notes,
                  _ ("The pregnancy of %s already has another outcome, which is kept. To change it, record "
                     "the outcome."),
                  row->sample_id);
  return !known;
}

/* The first column that contradicts where the sample is filed, or NULL. An empty cell contradicts nothing. */
static const char *
contradicted_column (const ImportRow *row, const StoredSample *sample)
{
  if (row->role != sample->role)
    return "role";
  if (row->run && !g_str_equal (row->run, sample->run))
    return "run";
  if (row->lot && g_strcmp0 (row->lot, sample->lot) != 0)
    return "lot";
  if (row->instrument && g_strcmp0 (row->instrument, sample->instrument) != 0)
    return "instrument";
  return row->role == ROLE_RUN_CONTROL && row->outcome.affected != sample->expected ? "outcome" : NULL;
}

static void
take_news (Db *db, const Import *import, const ImportRow *row, const StoredSample *sample)
{
  auto_row StoredDetails *details = db_latest (db, &details_table, "sample", sample->id);
  g_auto (Clinical) stored;
  clinical_load (db, details ? details->id : 0, &stored);
  if (details && !patient_is_another (&stored, &row->clinical) &&
      add_outcome (db, import, row, details->pregnancy)) {
    audit_log (db, ACTION_OUTCOME, row->sample_id, "from a sample sheet");
    case_refresh (db, sample->id);
  }
  if (db_ok (db) && !clinical_equal (&stored, &row->clinical))
    g_ptr_array_add (import->differing, (gpointer) row);
}

static void
meet_again (Db *db, const Import *import, const ImportRow *row, const Reading *reading, StoredSample *sample)
{
  if (reading->digest && !g_str_equal (reading->digest, sample->digest)) {
    db_fail (db, CHORION_ERROR_INPUT,
             _ ("The project already has a sample %s, with other reads than %s. Give a repeat a sample ID of "
                "its own."),
             row->sample_id, row->file ? row->file : row->sample_id);
    return;
  }
  gboolean as_imported = !contradicted_column (row, sample);
  sample_as_filed (db, sample);
  const char *column = row->bare ? NULL : contradicted_column (row, sample);
  if (column && as_imported)
    messages_add (&import->batch->notes, _ ("%s keeps its corrections (%s), which the sheet does not have."),
                  row->sample_id, column);
  else if (column)
    messages_add (&import->batch->problems,
                  _ ("%s is already in the project with another value for “%s”, which stays as it is. "
                     "Correct the sheet, or refile the sample."),
                  row->sample_id, column);
  if (row->bare && sample->role != row->role)
    messages_add (&import->batch->notes, _ ("%s is already in the project as “%s”, and stays so."),
                  row->sample_id, sample_role_key (sample->role));
  if (!row->bare && sample->role == row->role && is_of_a_patient (row->role))
    take_news (db, import, row, sample);
}

static void
check_build (Db *db, const Import *import, const ImportRow *row, Build build)
{
  auto_row StoredSample *first = import->genome ? NULL : query_first_sample (db);
  Build wanted = import->genome ? import->genome->build : first ? first->build : build;
  if (build != wanted && row->role != ROLE_NTC)
    db_fail (db, CHORION_ERROR_INPUT,
             _ ("%s (%s) is aligned to %s, but the project uses %s. Align it to the same build, or start a "
                "project for that build."),
             row->sample_id, row->file ? row->file : "", build_name (build), build_name (wanted));
}

/* Two cases with the same reads are both flagged, and a reference leaves a repeated control out. */
static void
check_twins (Db *db, const Import *import, const ImportRow *row, const GPtrArray *twins)
{
  for (guint i = 0; i < twins->len && sample_role_is_scored (row->role); i++) {
    const StoredSample *twin = sample_as_filed (db, twins->pdata[i]);
    if (!sample_role_is_scored (twin->role))
      db_fail (db, CHORION_ERROR_INPUT,
               _ ("%s has the same reads as %s, which is for the reference, and cannot be scored against "
                  "itself. Check which file belongs to %s."),
               row->sample_id, twin->sample_id, row->sample_id);
  }
  if (db_ok (db) && twins->len > 0 && row->role != ROLE_NTC)
    messages_add (&import->batch->notes, _ ("%s has the same reads as %s. Check that each has its own file."),
                  row->sample_id, ((StoredSample *) twins->pdata[0])->sample_id);
}

static gboolean
store_sample (Db *db, int index, gpointer item, gpointer data)
{
  const Import *import = data;
  const ImportRow *row = &import->plan->rows[index];
  const Reading *reading = item;
  auto_row StoredSample *present = db_latest (db, &samples_table, "sample_id", row->sample_id);
  if (present) {
    meet_again (db, import, row, reading, present);
    return FALSE;
  }
  g_autoptr (GPtrArray) twins = db_all (db, &samples_table, "digest", reading->digest);
  check_build (db, import, row, reading->build);
  gint64 pregnancy = is_of_a_patient (row->role) ? pregnancy_for (db, row->sample_id, &row->clinical, 0)
                                                 : pregnancy_add (db);
  check_twins (db, import, row, twins);

  gint64 sample =
      db_add (db, &samples_table,
              &(StoredSample){ .sample_id = row->sample_id,
                               .role = row->role,
                               .run = row->run ? row->run : "",
                               .lot = row->lot,
                               .instrument = row->instrument,
                               .file = row->file,
                               .file_stamp = reading->file_stamp,
                               .imported = db_actor (db)->time,
                               .build = reading->build,
                               .reads = reading->reads,
                               .digest = reading->digest,
                               .expected = row->role == ROLE_RUN_CONTROL ? row->outcome.affected : 0,
                               .tallies = reading->tallies });
  db_add_data (db, "counts", sample, reading->counts);
  details_add (db, sample, pregnancy, &row->clinical);
  add_outcome (db, import, row, pregnancy);
  audit_log (db, ACTION_IMPORT, row->sample_id, "%s", sample_role_key (row->role));
  case_refresh (db, sample);
  if (twins->len == 1)
    case_refresh (db, ((StoredSample *) twins->pdata[0])->id);
  return TRUE;
}

/* First of all, so that a run stays held if its control cannot be read or the import is cut short. */
static gboolean
list_controls_of (Session *session, const ImportPlan *plan, GError **error)
{
  g_autoptr (Db) db = session_write (session, PERMIT_LABORATORY);
  for (const ImportRow *row = plan->rows; row < plan->rows + plan->n; row++) {
    if (row->bare || row->present || (row->role != ROLE_NTC && row->role != ROLE_RUN_CONTROL))
      continue;
    const char *run = row->run ? row->run : "";
    auto_row StoredListedControl *known = db_latest (db, &listed_controls_table, "sample_id", row->sample_id);
    if (known && g_str_equal (known->run, run))
      continue;
    db_add (db, &listed_controls_table, &(StoredListedControl){ 0, run, row->sample_id, row->role });
    audit_log (db, ACTION_LIST_CONTROL, row->sample_id, "%s", run);
  }
  return db_commit (db, error);
}

gboolean
import_samples (Session *session, const ImportPlan *plan, const ImportOptions *options, const Job *job,
                Batch *batch, GError **error)
{
  g_autoptr (Session) own = session_fork (session);
  g_autoptr (Db) db = session_read (own, PERMIT_LABORATORY);
  auto_row StoredGenome *genome = db_newest (db, &genomes_table);
  g_autoptr (GPtrArray) differing = g_ptr_array_new ();
  Import import = { own, plan, options ? *options : (ImportOptions){ 0 }, batch, genome, differing };
  Pipeline pipeline = { _ ("Importing"), PERMIT_LABORATORY, plan->n,      &import,
                        prepare_sample,  store_sample,      reading_free, file_size };
  return db_commit (db, error) && list_controls_of (own, plan, error) &&
         pipeline_run (own, &pipeline, job, batch, error) &&
         (differing->len == 0 || correct_from_sheet (own, differing, job, batch, error));
}
