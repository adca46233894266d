/* Makes the benchmarks' inputs with Chorion's own simulator. */
#include <stdio.h>

#include "cli/cohort.h"
#include "workflow/analysing.h"
#include "workflow/demo/demo.h"
#include "workflow/import.h"
#include "workflow/references.h"
#include "workflow/users.h"

#define DEPTH 12e6
#define READ_LENGTH 36
#define RUN_SIZE 96
#define PROJECT_BIN_SIZE 500000
#define PROJECT_CONTROLS 100

static SimLab *
lab_with (int bin_size)
{
  return sim_lab_new (&(SimLabOptions){
      .grid = grid_make (BUILD_GRCH37, bin_size), .seed = 1, .stranded = TRUE, .read_gc = TRUE });
}

static void
generate_bam (const char *path, int reads)
{
  g_autoptr (SimLab) lab = lab_with (50000);
  g_autoptr (Counts) counts = sim_sample (lab, &(SimSample){ .reads = reads, .fetal_fraction = 0.1 });
  write_bam (path, counts, sim_lab_gc (lab), READ_LENGTH);
}

static Counts *
simulate_row (int row, gpointer lab, GError **error)
{
  SimSample sample = sim_typical (row, DEPTH);
  if (row >= PROJECT_CONTROLS && row % 50 == 0)
    sample.fetus = "XY,+21";
  return sim_sample (lab, &sample);
}

static ImportPlan *
plan_cases (int n_cases)
{
  ImportPlan *plan = g_new0 (ImportPlan, 1);
  plan->n = PROJECT_CONTROLS + n_cases;
  plan->rows = g_new0 (ImportRow, plan->n);
  for (int i = 0; i < plan->n; i++) {
    ImportRow *row = &plan->rows[i];
    row->sample_id = g_strdup_printf ("SIM-%06d", i);
    row->file = g_strdup ("simulated");
    row->run = g_strdup_printf ("RUN-%03d", i / RUN_SIZE);
    row->role = i < PROJECT_CONTROLS ? ROLE_CONTROL : ROLE_CASE;
    clinical_init (&row->clinical);
    row->clinical.patient_id = g_strdup_printf ("P%d", i);
    row->clinical.patient_name = g_strdup_printf ("Made-up Patient %d", i);
    row->clinical.maternal_age = 22 + i % 20;
    row->clinical.gestational_weeks = 11 + i % 4;
    row->clinical.fetuses = 1;
  }
  return plan;
}

/* Analysed cases, and the demo's logins. */
static gboolean
generate_project (const char *path, int n_cases, GError **error)
{
  g_autoptr (SimLab) lab = lab_with (PROJECT_BIN_SIZE);
  g_autoptr (ImportPlan) plan = plan_cases (n_cases);
  g_autoptr (Session) session = session_create (path, &(ProjectOptions){ .simulated = TRUE }, NULL, error);
  g_auto (Batch) batch = { 0 };
  Settings settings = settings_default ();
  return session &&
         import_samples (session, plan, &(ImportOptions){ .make_counts = simulate_row, .data = lab }, NULL,
                         &batch, error) &&
         reference_train (session, &settings, NULL, error) &&
         analyse_samples (session, NULL, NULL, &batch, error) &&
         user_add_demo (session, "manager", "Demo Manager", USER_MANAGER, DEMO_PASSWORD, error) &&
         session_sign_in (session, "manager", DEMO_PASSWORD, error) &&
         reference_approve (session, 0, error) &&
         user_add_demo (session, "geneticist", "Demo Geneticist", USER_GENETICIST, DEMO_PASSWORD, error);
}

static int
number (const char *text)
{
  return (int) g_ascii_strtoll (text, NULL, 10);
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;
  if (argc == 4 && g_str_equal (argv[1], "bam")) {
    generate_bam (argv[2], number (argv[3]));
  } else if (argc == 6 && g_str_equal (argv[1], "cohort")) {
    write_cohort (argv[2],
                  &(CohortFiles){ 50000, DEPTH, number (argv[3]), number (argv[4]), number (argv[5]) });
  } else if (argc == 4 && g_str_equal (argv[1], "project")) {
    generate_project (argv[2], number (argv[3]), &error);
    g_assert_no_error (error);
  } else {
    fputs ("usage: bench-generate bam FILE READS | cohort FOLDER CONTROLS PAST CASES | project FILE CASES\n",
           stderr);
    return 2;
  }
  return 0;
}
