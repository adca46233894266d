/* Importing, patients and repeats, and what a reference is built from. */
#include "laboratory.h"

#include <glib/gstdio.h>

#include "input/count-file.h"
#include "workflow/study.h"

static void
write_table (const char *name, Sample sample)
{
  g_autoptr (Counts) counts = sample_counts (&sample);
  assert_works (counts_write (counts, test_scratch (name), &error));
}

static Batch *
import_paths (Lab *lab, const char *const *paths)
{
  g_autoptr (ImportPlan) plan = NULL;
  Batch *batch = new_batch ();
  assert_works (plan = import_preview (lab->system, paths, ROLE_CASE, &error));
  assert_works (import_samples (lab->system, plan, NULL, NULL, batch, &error));
  return batch;
}

static const char *
import_problem (Lab *lab, Sample sample)
{
  Batch *batch = new_batch ();
  assert_works (import_some (lab->system, &sample, 1, batch, &error));
  g_assert_nonnull (batch->problems);
  return batch->problems[0];
}

static void
test_bad_file_costs_only_itself (void)
{
  Lab *lab = lab_new ();
  write_table ("a.tsv", (Sample){ "A" });
  write_table ("d.tsv", (Sample){ "D" });
  test_write ("b.tsv", "chrom\tstart\tend\tcount\n1\t0\tnonsense\n");
  const char *sheet = test_write ("sheet.csv", "sample_id,file\nA,a.tsv\nB,b.tsv\nC,c.tsv\nD,d.tsv\n");
  Batch *batch = import_paths (lab, IDS (test_scratch ("a.tsv"), sheet));
  g_assert_cmpint (batch->done, ==, 2);
  g_assert_cmpint (g_strv_length (batch->problems), ==, 2);
  assert_has (batch->problems[0], "b.tsv");
  assert_has (batch->problems[1], "line 4");

  write_table ("b.tsv", (Sample){ "B" });
  write_table ("c.tsv", (Sample){ "C" });
  write_table ("a.tsv", (Sample){ "A" });
  g_assert_no_errno (g_unlink (test_scratch ("d.tsv")));
  batch = import_paths (lab, IDS (sheet));
  g_assert_null (batch->problems);
  g_assert_cmpint (batch->done, ==, 2);
  g_assert_cmpint (batch->skipped, ==, 2);

  write_table ("a.tsv", (Sample){ "other reads" });
  assert_has (import_paths (lab, IDS (sheet))->problems[0], "already has a sample A");
  assert_verifies (lab->system);
}

static void
test_unreadable_control_holds_its_run (void)
{
  Lab *lab = lab_new ();
  add (lab, "S");
  const char *sheet = test_write ("sheet.csv", "sample_id,file,role,run\nC,c.tsv,run_control,R1\n");
  g_assert_nonnull (import_paths (lab, IDS (sheet))->problems);
  g_assert_nonnull (import_paths (lab, IDS (sheet))->problems);
  assert_has (try_to_sign (lab, "S", TOKEN_ANY), "not imported");
  g_autoptr (RunOverview) overview = run_overview (lab->geneticist, "R1", NULL);
  g_assert_cmpint (overview->controls->len, ==, 1);

  write_table ("c.tsv", (Sample){ "C" });
  g_assert_null (import_paths (lab, IDS (sheet))->problems);
  assert_works (analyse_samples (lab->system, NULL, NULL, new_batch (), &error));
  sign (lab, "S");
  assert_verifies (lab->system);
}

static void
test_mixed_builds (void)
{
  Lab *lab = lab_new ();
  g_autoptr (SimLab) other = sim_lab_new (&(SimLabOptions){ grid_make (BUILD_GRCH38, 100000) });
  g_autoptr (Counts) counts = sim_sample (other, &(SimSample){ .reads = 1e5, .fetal_fraction = 0.1 });
  assert_works (counts_write (counts, test_scratch ("S.tsv"), &error));
  assert_has (import_paths (lab, IDS (test_scratch ("S.tsv")))->problems[0],
              "GRCh38, but the project uses GRCh37");
}

static void
test_same_reads_twice (void)
{
  Lab *lab = lab_new ();
  add (lab, "A", { .seed = 5 });
  g_assert_cmpint (view (lab, "A")->flags, ==, 0);
  add (lab, "B", { .seed = 5 });
  g_assert_cmpint (view (lab, "A")->flags, ==, 1 << FLAG_SAME_READS);
  g_assert_cmpint (view (lab, "B")->flags, ==, 1 << FLAG_SAME_READS);
  SimSample control = { .seed = g_str_hash ("control0"), .fetal_fraction = 0.05 };
  assert_has (import_problem (lab, (Sample){ "C", control }), "same reads as control0");
}

static void
test_one_patient_one_name (void)
{
  Lab *lab = lab_new ();
  import_one (lab,
              (Sample){ "A", .details = "patient_id=7;patient_name=Zoë O'Brien;date_of_birth=1995-02-03" });
  assert_has (import_problem (lab, (Sample){ "B", .details = "patient_id=7;patient_name=Ann Other" }),
              "another name");
  assert_has (
      import_problem (lab, (Sample){ "B", .details = "patient_id=7;patient_name=;date_of_birth=1995-03-02" }),
      "another date of birth");
  import_one (lab, (Sample){ "B", .details = "patient_id=7;patient_name=ZOE  O'BRIEN" });
  assert_verifies (lab->system);
}

static void
test_sheet_again (void)
{
  Lab *lab = lab_new ();
  import_one (lab, (Sample){ "S" });
  import_one (lab, (Sample){ "S", .details = "outcome=T21" });
  Batch *batch = new_batch ();
  assert_works (import_some (lab->system, &(Sample){ "S", .details = "outcome=euploid" }, 1, batch, &error));
  assert_has (batch->notes[0], "another outcome");
  g_assert_cmpint (view (lab, "S")->outcome.affected, ==, 1 << CHROM_21);
  assert_has (import_problem (lab, (Sample){ "S", .details = "run=R2" }), "“run”");
  assert_has (import_problem (lab, (Sample){ "S", .details = "role=training" }), "“role”");
  assert_has (import_problem (lab, (Sample){ "S", .details = "patient_id=other" }), "another patient");
  assert_verifies (lab->system);
}

static Batch *
import_sheet (Lab *lab, const char *columns, const char *cells)
{
  g_autofree char *text = g_strdup_printf ("sample_id,file,%s\nS,S.tsv,%s\n", columns, cells);
  return import_paths (lab, IDS (test_write ("sheet.csv", text)));
}

static void
test_sheet_corrects (void)
{
  Lab *lab = lab_new ();
  write_table ("S.tsv", (Sample){ "S" });
  import_sheet (lab, "maternal_age,gestational_age,fetuses", "25,12,1");
  assert_works (analyse_samples (lab->system, NULL, NULL, new_batch (), &error));
  double prior = view (lab, "S")->analysis->risk[CHROM_21].prior;
  assert_has (import_sheet (lab, "patient_id,patient_name,maternal_age", "7,Her,44")->notes[0],
              "corrected from the sheet (patient_id, patient_name, maternal_age)");
  g_assert_cmpfloat (view (lab, "S")->analysis->risk[CHROM_21].prior, >, 10 * prior);
  g_assert_cmpint (view (lab, "S")->flags, ==, 0);

  assert_has (import_sheet (lab, "maternal_age", "25")->notes[0], "keeps its corrections");
  assert_has (import_sheet (lab, "maternal_age,weight_kg", "25,70")->problems[0],
              "corrected since (maternal_age)");
  g_assert_null (import_paths (lab, IDS (test_scratch ("S.tsv")))->problems);
  g_assert_null (import_sheet (lab, "sex_chromosomes", "yes")->problems);
  assert_has (import_sheet (lab, "sex_chromosomes", "no")->problems[0], "sex_chromosomes");
  import_one (lab, (Sample){ "T", .details = "patient_id=7;patient_name=Her" });
  assert_has (import_sheet (lab, "patient_name", "Another")->problems[0], "another name");

  sign (lab, "S");
  assert_has (import_sheet (lab, "fetuses", "2")->problems[0], "decided or signed");
  g_assert_true (view (lab, "S")->status == CASE_SIGNED && view (lab, "S")->clinical.maternal_age == 44);
  assert_verifies (lab->system);
}

static void
test_linking_keeps_the_outcome (void)
{
  Lab *lab = lab_new ();
  import_one (lab, (Sample){ "first" });
  import_one (lab, (Sample){ "S", .details = "patient_id=;patient_name=;outcome=T18" });
  correct (lab, "S", "patient_id=P-first");
  g_assert_cmpint (view (lab, "S")->outcome.affected & view (lab, "first")->outcome.affected, ==,
                   1 << CHROM_18);
  assert_verifies (lab->system);
}

#define HER "patient_id=7;patient_name=Her;"

static void
test_repeats (void)
{
  Lab *lab = lab_new ();
  add (lab, "redraw", MALE, HER "collected=2024-03-15;gestational_age=14");
  add (lab, "first", SHALLOW, HER "collected=2024-03-01");
  add (lab, "third", { 0 }, HER "collected=2024-03-29;gestational_age=16");
  add (lab, "next", { 0 }, HER "collected=2024-08-01");
  CaseView *redraw = view (lab, "redraw");
  g_assert_cmpint (redraw->flags, ==, 1 << FLAG_REPEAT_OF_FLAGGED);
  g_assert_cmpint (redraw->repeats->len, ==, 2);
  const Repeat *first = redraw->repeats->pdata[0];
  g_assert_true (first->earlier && g_str_equal (first->sample_id, "first") && !first->analysis->quality.pass);
  g_assert_true (view (lab, "third")->flags >> FLAG_SEX_DIFFERS & 1);
  g_assert_cmpint (view (lab, "next")->repeats->len + view (lab, "next")->flags, ==, 0);

  assert_works (case_link_repeat (lab->geneticist, "first", NULL, &error));
  g_assert_cmpint (view (lab, "redraw")->flags, ==, 0);
  assert_works (case_link_repeat (lab->geneticist, "first", "redraw", &error));
  g_assert_cmpint (view (lab, "redraw")->flags, ==, 1 << FLAG_REPEAT_OF_FLAGGED);
}

static char *
training_ids (Lab *lab, int number)
{
  g_autoptr (ReferenceSummary) summary = reference_get_summary (lab->system, number, NULL);
  GString *ids = g_string_new (NULL);
  for (int i = 0; i < summary->n_members; i++)
    if (summary->members[i].role == ROLE_TRAINING)
      g_string_append_printf (ids, "%s;", summary->members[i].sample_id);
  return g_string_free (ids, FALSE);
}

static void
add_would_be_teachers (Lab *lab)
{
  const Sample samples[] = { { "male", MALE },
                             { "female" },
                             { "flagged", MALE, "fetuses=" },
                             { "withdrawn", MALE },
                             { "opted out", MALE, "reuse=no" },
                             { "affected", MALE, "outcome=T18" } };
  for (gsize i = 0; i < G_N_ELEMENTS (samples); i++) {
    add_one (lab, samples[i]);
    accept_calls (lab, samples[i].id);
    sign (lab, samples[i].id);
  }
  assert_works (report_withdraw (lab->geneticist, "withdrawn", TOKEN_ANY, "swap", &error));
  add (lab, "unsigned", MALE);
  import_one (lab, (Sample){ "past", MALE, "role=training" });
  import_one (lab, (Sample){ "past, opted out", MALE, "role=training;reuse=no" });
  import_one (lab, (Sample){ "past, transplant", MALE, "role=training;history=transplant" });
  import_one (lab, (Sample){ "run control", MALE, "role=run_control;run=R2" });
}

static void
test_second_reference (void)
{
  Lab *lab = lab_new ();
  add_would_be_teachers (lab);
  GBytes *report = report_of (lab, "male", 1);
  train (lab);
  g_autofree char *ids = training_ids (lab, 2);
  g_assert_cmpstr (ids, ==, "male;past;");

  ProjectState state;
  assert_works (session_state (lab->system, &state, &error));
  g_assert_true (state.active_reference == 1 && state.newest_reference == 2 && !state.n_untrained);
  g_autoptr (ReferenceComparison) comparison = reference_compare (lab->manager, 0, NULL, NULL);
  g_assert_cmpint (comparison->n_compared, ==, 6);
  g_assert_cmpint (comparison->n_changed, ==, 0);
  g_autoptr (Study) study = study_open (lab->system, 2, NULL);
  g_assert_cmpstr (study->cohort.samples[study->cohort.n - 1].sample_id, ==, "affected");
  g_assert_true (study->in_reference[0] && !study->in_reference[study->cohort.n - 1]);

  assert_works (reference_approve (lab->manager, 0, &error));
  assert_works (analyse_samples (lab->system, NULL, NULL, new_batch (), &error));
  g_assert_cmpint (view (lab, "unsigned")->reference, ==, 2);
  g_assert_cmpint (view (lab, "female")->reference, ==, 1);
  assert_works (analyse_samples (lab->system, IDS ("male", "female"), NULL, new_batch (), &error));
  g_assert_cmpint (view (lab, "female")->reference, ==, 2);
  g_assert_cmpint (view (lab, "male")->reference, ==, 1);
  g_assert_cmpint (view (lab, "male")->status, ==, CASE_SIGNED);
  g_assert_true (g_bytes_equal (report, report_of (lab, "male", 1)));

  set_policy (lab, "sex_locked=on");
  g_autofree char *locked_ids = training_ids (lab, 2);
  g_assert_cmpstr (locked_ids, ==, ";;");
  assert_verifies (lab->system);
}

static void
test_nothing_to_work_with (void)
{
  g_autoptr (Session) session = session_create (test_scratch ("empty.chorion"), NULL, NULL, NULL);
  Settings settings = settings_default ();
  assert_refused (TOO_FEW, reference_train (session, &settings, NULL, &error));
  assert_refused (NOT_FOUND, analyse_samples (session, NULL, NULL, new_batch (), &error));
  assert_refused (NOT_FOUND, reference_approve (session, 0, &error));
  assert_refused (NOT_FOUND, case_open (session, "S", &error));
  g_assert_cmpint (keep_rows (references_list (session, NULL))->len, ==, 0);
}

void
add_intake_tests (void)
{
  g_test_add_func ("/intake/bad-file-costs-only-itself", test_bad_file_costs_only_itself);
  g_test_add_func ("/intake/unreadable-control-holds-its-run", test_unreadable_control_holds_its_run);
  g_test_add_func ("/intake/mixed-builds", test_mixed_builds);
  g_test_add_func ("/intake/same-reads-twice", test_same_reads_twice);
  g_test_add_func ("/intake/one-patient-one-name", test_one_patient_one_name);
  g_test_add_func ("/intake/sheet-again", test_sheet_again);
  g_test_add_func ("/intake/sheet-corrects", test_sheet_corrects);
  g_test_add_func ("/intake/linking-keeps-the-outcome", test_linking_keeps_the_outcome);
  g_test_add_func ("/intake/repeats", test_repeats);
  g_test_add_func ("/intake/second-reference", test_second_reference);
  g_test_add_func ("/intake/nothing-to-work-with", test_nothing_to_work_with);
}
