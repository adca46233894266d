/* From the paths that a user gives to the samples that they name. */
#include "base/i18n.h"
#include "input/sheet.h"
#include "workflow/import.h"
#include "workflow/pipeline.h"

static void
row_clear (ImportRow *row)
{
  char *texts[] = { row->sample_id, row->file, row->run, row->lot, row->instrument, row->problem };
  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    g_free (texts[i]);
  clinical_clear (&row->clinical);
}

void
import_plan_free (ImportPlan *plan)
{
  if (!plan)
    return;
  for (int i = 0; i < plan->n; i++)
    row_clear (&plan->rows[i]);
  g_free (plan->rows);
  g_strfreev (plan->notes);
  g_free (plan);
}

/* A file that a sheet lists is not imported a second time for having been dropped along with it. */
static void
add_rows (ImportPlan *plan, const Sheet *sheet, SampleRole role, GHashTable *listed)
{
  plan->rows = g_renew (ImportRow, plan->rows, plan->n + sheet->n_rows);
  for (const SheetRow *from = sheet->rows; from < sheet->rows + sheet->n_rows; from++) {
    if (!g_hash_table_add (listed, g_canonicalize_filename (from->file, NULL)) && !sheet->is_sheet)
      continue;
    ImportRow *row = &plan->rows[plan->n++];
    *row = (ImportRow){ .sample_id = g_utf8_make_valid (from->sample_id, -1),
                        .file = g_strdup (from->file),
                        .run = g_strdup (from->run),
                        .lot = g_strdup (from->lot),
                        .instrument = g_strdup (from->instrument),
                        .bare = !sheet->is_sheet,
                        .unstated = from->unstated,
                        .role = sheet->is_sheet ? from->role : role,
                        .outcome = from->role == ROLE_RUN_CONTROL ? from->expected : from->outcome };
    clinical_copy (&row->clinical, &from->clinical);
    if (!g_file_test (row->file, G_FILE_TEST_EXISTS))
      row->problem =
          g_strdup_printf (_ ("%s, line %d: the file of %s, %s, does not exist. Check its name and folder."),
                           sheet->path, from->line, row->sample_id, row->file);
  }
  int estimated = 0;
  for (int i = 0; i < sheet->n_rows; i++)
    estimated += sheet->rows[i].clinical.age_estimated;
  if (estimated)
    messages_add (&plan->notes,
                  ngettext ("%s: %d case has a date of birth but no age or date of collection. Its age is "
                            "estimated from the date of its file.",
                            "%s: %d cases have a date of birth but no age or date of collection. Their ages "
                            "are estimated from the dates of their files.",
                            estimated),
                  sheet->path, estimated);
  if (sheet->ignored_columns[0]) {
    g_autofree char *columns = g_strjoinv (", ", sheet->ignored_columns);
    messages_add (&plan->notes, _ ("%s: these columns are not known, and are ignored: %s."), sheet->path,
                  columns);
  }
}

static gboolean
mark_present (Session *session, ImportPlan *plan, GError **error)
{
  g_autoptr (Db) db = session_read (session, PERMIT_LABORATORY);
  for (ImportRow *row = plan->rows; row < plan->rows + plan->n; row++) {
    auto_row StoredSample *sample = db_latest (db, &samples_table, "sample_id", row->sample_id);
    row->present = sample != NULL;
    /* A file may be archived once it has been imported. */
    if (sample && g_strcmp0 (sample->file, row->file) == 0)
      g_clear_pointer (&row->problem, g_free);
  }
  return db_commit (db, error);
}

ImportPlan *
import_preview (Session *session, const char *const *paths, SampleRole role, GError **error)
{
  g_autoptr (GPtrArray) sheets = g_ptr_array_new_with_free_func ((GDestroyNotify) sheet_free);
  for (guint i = 0, n_real = 0; paths[i]; i++) {
    Sheet *sheet = sheet_read (paths[i], error);
    if (!sheet)
      return NULL;
    g_ptr_array_insert (sheets, sheet->is_sheet ? n_real++ : i, sheet);
  }
  g_autoptr (GHashTable) listed = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (ImportPlan) plan = g_new0 (ImportPlan, 1);
  for (guint i = 0; i < sheets->len; i++)
    add_rows (plan, sheets->pdata[i], role, listed);
  return mark_present (session, plan, error) ? g_steal_pointer (&plan) : NULL;
}
