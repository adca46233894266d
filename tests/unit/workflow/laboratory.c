#include "laboratory.h"

#include <sqlite3.h>

#define BIN_SIZE 2000000

static SimLab *simulator;
static GBytes *first_project; /* made once, and copied for each test */

void
assert_holds (const char *text, const char *part, gboolean expected, const char *where)
{
  if (!text || (strstr (text, part) != NULL) != expected)
    g_error ("%s: “%s” should%s be in: %s", where, part, expected ? "" : " not", text);
}

static gpointer
keep (gpointer value, GCallback destroy)
{
  g_assert_nonnull (value);
  g_test_queue_destroy ((GDestroyNotify) destroy, value);
  return value;
}

GPtrArray *
keep_rows (GPtrArray *rows)
{
  return keep (rows, G_CALLBACK (g_ptr_array_unref));
}

Batch *
new_batch (void)
{
  return keep (keep (g_new0 (Batch, 1), G_CALLBACK (g_free)), G_CALLBACK (batch_clear));
}

GBytes *
file_bytes (const char *path)
{
  char *contents;
  gsize size;
  assert_works (g_file_get_contents (path, &contents, &size, &error));
  return keep (g_bytes_new_take (contents, size), G_CALLBACK (g_bytes_unref));
}

void
write_bytes (const char *path, GBytes *bytes)
{
  unlink (path); /* GLib 2.74 does not shorten a file that it writes in place */
  assert_works (g_file_set_contents_full (path, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes),
                                          G_FILE_SET_CONTENTS_NONE, 0600, &error));
}

Counts *
sample_counts (const Sample *sample)
{
  SimSample sim = sample->sim;
  sim.seed = sim.seed ? sim.seed : g_str_hash (sample->id);
  sim.reads = sim.reads > 0 ? sim.reads : READS;
  sim.fetal_fraction = sim.fetal_fraction > 0 ? sim.fetal_fraction : 0.14;
  return sim_sample (simulator, &sim);
}

static Counts *
make_counts (int row, gpointer samples, GError **error)
{
  return sample_counts (&((const Sample *) samples)[row]);
}

static void
set_detail (ImportRow *row, const char *key, const char *value)
{
  ClinicalField field;
  char **text = g_str_equal (key, "run") ? &row->run : g_str_equal (key, "lot") ? &row->lot : NULL;
  if (text) {
    g_free (*text);
    *text = g_strdup (value);
  } else if (g_str_equal (key, "role")) {
    assert_works (sample_role_parse (value, &row->role, &error));
  } else if (g_str_equal (key, "outcome")) {
    assert_works (outcome_parse (value, &row->outcome, &error));
  } else {
    assert_works (clinical_field_parse (key, &field, &error) &&
                  clinical_set (&row->clinical, field, value, &error));
  }
}

static void
set_details (ImportRow *row, const char *details)
{
  g_auto (GStrv) words = g_strsplit_set (details ? details : "", "=;", -1);
  for (char **word = words; word[0] && word[1]; word += 2)
    set_detail (row, word[0], word[1]);
}

gboolean
import_some (Session *session, const Sample *samples, int n, Batch *batch, GError **error)
{
  g_autoptr (ImportPlan) plan = g_new (ImportPlan, 1);
  *plan = (ImportPlan){ g_new0 (ImportRow, n), n };
  for (int i = 0; i < n; i++) {
    ImportRow *row = &plan->rows[i];
    g_autofree char *usual = g_strdup_printf (
        "run=R1;maternal_age=30;gestational_age=12;fetuses=1;patient_id=P-%s;patient_name=Patient %s",
        samples[i].id, samples[i].id);
    row->sample_id = g_strdup (samples[i].id);
    clinical_init (&row->clinical);
    set_details (row, usual);
    set_details (row, samples[i].details);
  }
  return import_samples (session, plan, &(ImportOptions){ NULL, make_counts, (gpointer) samples }, NULL,
                         batch, error);
}

static void
assert_no_problem (const Batch *batch)
{
  g_assert_cmpstr (batch->problems ? batch->problems[0] : NULL, ==, NULL);
}

void
import_one (Lab *lab, Sample sample)
{
  Batch *batch = new_batch ();
  assert_works (import_some (lab->system, &sample, 1, batch, &error));
  assert_no_problem (batch);
}

void
add_one (Lab *lab, Sample sample)
{
  import_one (lab, sample);
  Batch *batch = new_batch ();
  assert_works (analyse_samples (lab->system, NULL, NULL, batch, &error));
  assert_no_problem (batch);
}

Session *
open_as (const char *path, const char *login)
{
  Session *session;
  assert_works (session = session_open (path, &error));
  if (login)
    assert_works (session_sign_in (session, login, PASSWORD, &error));
  return keep (session, G_CALLBACK (session_unref));
}

void
train (Lab *lab)
{
  Settings settings = settings_default ();
  assert_works (reference_train (lab->system, &settings, NULL, &error));
}

static void
make_first_project (const char *path)
{
  Lab lab = { path };
  assert_works (lab.system = session_create (path, &(ProjectOptions){ .simulated = TRUE }, NULL, &error));
  Sample controls[N_CONTROLS];
  for (int i = 0; i < N_CONTROLS; i++) {
    controls[i] =
        (Sample){ keep (g_strdup_printf ("control%d", i), G_CALLBACK (g_free)),
                  { .fetus = i % 2 ? "XY" : "XX", .fetal_fraction = 0.05 + 0.005 * i, .run = i % 4 },
                  "role=control;run=R0;lot=L1" };
  }
  assert_works (import_some (lab.system, controls, N_CONTROLS, new_batch (), &error));
  train (&lab);
  assert_works (user_add_demo (lab.system, "manager", "Demo Manager", USER_MANAGER, PASSWORD, &error));
  assert_works (session_sign_in (lab.system, "manager", PASSWORD, &error));
  assert_works (
      user_add_demo (lab.system, "geneticist", "Demo Geneticist", USER_GENETICIST, PASSWORD, &error));
  assert_works (
      user_add_demo (lab.system, "counsellor", "Demo Counsellor", USER_COUNSELLOR, PASSWORD, &error));
  session_unref (lab.system);
  first_project = g_bytes_ref (file_bytes (path));
}

Lab *
lab_new (void)
{
  if (!first_project)
    make_first_project (test_scratch ("first.chorion"));
  const char *path = test_scratch ("lab.chorion");
  write_bytes (path, first_project);
  Lab *lab = keep (g_new (Lab, 1), G_CALLBACK (g_free));
  *lab = (Lab){ path, open_as (path, NULL), open_as (path, "geneticist"), open_as (path, "counsellor"),
                open_as (path, "manager") };
  return lab;
}

CaseView *
view (Lab *lab, const char *id)
{
  CaseView *opened;
  assert_works (opened = case_open (lab->geneticist, id, &error));
  return keep (opened, G_CALLBACK (case_view_free));
}

void
accept_calls (Lab *lab, const char *id)
{
  assert_works (case_accept (lab->geneticist, id, TOKEN_ANY, NULL, &error));
}

const char *
try_to_sign (Lab *lab, const char *id, gint64 token)
{
  Batch *batch = new_batch ();
  assert_works (sign_cases (lab->geneticist, &(SignRequest){ id, token }, 1, PASSWORD, NULL, batch, &error));
  g_assert_cmpint (batch->done, ==, !batch->problems);
  return batch->problems ? batch->problems[0] : NULL;
}

void
sign (Lab *lab, const char *id)
{
  g_assert_cmpstr (try_to_sign (lab, id, TOKEN_ANY), ==, NULL);
}

void
correct (Lab *lab, const char *id, const char *details)
{
  CaseView *before = view (lab, id);
  ImportRow row = { .clinical = before->clinical };
  set_details (&row, details);
  before->clinical = row.clinical;
  assert_works (
      case_correct (lab->geneticist, id, before->token, &row.clinical, "the form was misread", &error));
}

void
set_policy (Lab *lab, const char *assignment)
{
  assert_works (policy_set (lab->manager, IDS (assignment), &error));
}

GBytes *
report_of (Lab *lab, const char *id, int version)
{
  GBytes *pdf;
  assert_works (pdf = export_report_pdf (lab->manager, id, version, &error));
  return keep (pdf, G_CALLBACK (g_bytes_unref));
}

/* On one line, since where a line breaks is of no interest. */
const char *
pdf_text (GBytes *pdf)
{
  const char *path = test_scratch ("read.pdf");
  char *text;
  write_bytes (path, pdf);
  assert_works (g_spawn_sync (NULL, (char **) IDS ("pdftotext", "-raw", path, "-"), NULL, G_SPAWN_SEARCH_PATH,
                              NULL, NULL, &text, NULL, NULL, &error));
  return keep (g_strdelimit (text, "\n\f", ' '), G_CALLBACK (g_free));
}

const char *
exported (Session *session, ExportFormat format)
{
  g_autoptr (GOutputStream) out = g_memory_output_stream_new_resizable ();
  assert_works (export_cases (session, format, NULL, out, NULL, &error));
  GMemoryOutputStream *memory = G_MEMORY_OUTPUT_STREAM (out);
  return keep (
      g_strndup (g_memory_output_stream_get_data (memory), g_memory_output_stream_get_data_size (memory)),
      G_CALLBACK (g_free));
}

static int
note_value (gpointer value, int n, char **cells, char **names)
{
  *(gint64 *) value = cells[0] ? g_ascii_strtoll (cells[0], NULL, 10) : 0;
  return 0;
}

gint64
run_sql (const char *path, const char *sql)
{
  sqlite3 *sqlite;
  char *message = NULL;
  gint64 value = 0;
  g_assert_cmpint (sqlite3_open (path, &sqlite), ==, SQLITE_OK);
  sqlite3_exec (sqlite, sql, note_value, &value, &message);
  g_assert_cmpstr (message, ==, NULL);
  sqlite3_close (sqlite);
  return value;
}

void
assert_verifies (Session *session)
{
  Verification verification;
  assert_works (verify_project (session, NULL, &verification, &error));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  simulator = sim_lab_new (
      &(SimLabOptions){ grid_make (BUILD_GRCH37, BIN_SIZE), .seed = 1, .paired = TRUE, .read_gc = TRUE });
  add_user_tests ();
  add_intake_tests ();
  add_signing_tests ();
  add_consent_tests ();
  add_word_tests ();
  add_filing_tests ();
  add_record_tests ();
  add_list_tests ();
  add_fault_tests ();
  return g_test_run ();
}
