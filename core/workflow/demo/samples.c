#include "workflow/demo/samples.h"

#include <math.h>

#include "base/error.h"
#include "stats/rng.h"
#include "workflow/demo/cases.h"
#include "workflow/import.h"

#define DAY ((gint64) 24 * 3600)
#define DEPTH 12e6
#define N_ADULT_MALES 3
#define SEEDS_PER_RUN 1000

/* Rows to import, with what to simulate for each. */
typedef struct {
  const Demo *demo;
  GArray *rows, *samples;
} Plate;

gint64
demo_run_time (const Demo *demo, int run)
{
  if (run >= FIRST_OPEN_RUN)
    return demo->now - (gint64) (N_DEMO_RUNS + 1 - run) * 3600;
  return demo->now - (FIRST_OPEN_RUN - run) * 7 * DAY;
}

char *
demo_run_name (int run)
{
  return g_strdup_printf ("DEMO-RUN-%d", run);
}

char *
demo_routine_id (int run, int index)
{
  return g_strdup_printf ("SIM-%d%02d", run, index + 1);
}

char *
demo_date (gint64 time)
{
  g_autoptr (GDateTime) local = g_date_time_new_from_unix_local (time);
  return g_date_time_format (local, "%F");
}

gboolean
demo_check (const Batch *batch, GError **error)
{
  return !batch->problems || fail (error, CHORION_ERROR_RULE, "%s", batch->problems[0]);
}

/* Takes `sample_id`. The row is valid until the next one is added. */
static ImportRow *
add_row (Plate *plate, char *sample_id, SampleRole role, const SimSample *sample)
{
  ImportRow row = { .sample_id = sample_id, .file = g_strdup ("simulated"), .role = role };
  gboolean baseline = sample->run > N_DEMO_RUNS;
  row.run = baseline ? g_strdup_printf ("DEMO-BASELINE-%d", sample->run - N_DEMO_RUNS)
                     : demo_run_name (sample->run);
  row.lot = g_strdup (sample->run == HELD_RUN ? "DEMO-LOT-C"
                      : sample->run % 4 < 2   ? "DEMO-LOT-A"
                                              : "DEMO-LOT-B");
  row.instrument = g_strdup (sample->run % 2 ? "Simulator 1" : "Simulator 2");
  clinical_init (&row.clinical);
  g_array_append_val (plate->rows, row);
  g_array_append_vals (plate->samples, sample, 1);
  return &g_array_index (plate->rows, ImportRow, plate->rows->len - 1);
}

/* Heavier and earlier pregnancies have less fetal DNA. */
static void
describe_pregnancy (Clinical *clinical, const SimSample *sample, guint64 patient)
{
  Rng rng = rng_new (patient, 0);
  double richness = log (sample->fetal_fraction / 0.1);
  double age = round (32 + 4.5 * rng_normal (&rng));
  clinical->maternal_age = CLAMP (age, 19, 45);
  int days = 70 + (int) round (9.1 * rng_gamma (&rng, 2) * exp (0.3 * richness));
  g_autofree char *gestation = g_strdup_printf ("%d+%d", days / 7, days % 7);
  clinical_set (clinical, CLINICAL_GESTATIONAL_AGE, gestation, NULL);
  clinical->weight_kg = round (68 * exp (0.13 * rng_normal (&rng) - 0.15 * richness));
  clinical->fetuses = sample->twin ? 2 : 1;
}

/* `first_run` is that of the patient's first sample. */
static void
add_case (Plate *plate, char *sample_id, const SimSample *sample, int patient, int first_run,
          const char *details)
{
  Clinical *clinical = &add_row (plate, sample_id, ROLE_CASE, sample)->clinical;
  describe_pregnancy (clinical, sample, patient);
  g_auto (GStrv) cells = g_strsplit_set (details ? details : "", " =", -1);
  for (char **cell = cells; *cell; cell += 2) {
    ClinicalField field;
    if (!clinical_field_parse (cell[0], &field, NULL) || !clinical_set (clinical, field, cell[1], NULL))
      g_error ("The demo has a wrong cell: %s", cell[0]);
  }
  double days_old = clinical->maternal_age * 365.25 + 30 + patient % 120;
  clinical->date_of_birth = demo_date (demo_run_time (plate->demo, first_run) - (gint64) days_old * DAY);
  clinical->patient_id = g_strdup_printf ("DEMO-%d", patient);
  clinical->patient_name = g_strdup_printf ("Made-up Patient %d", patient);
  clinical->requester = g_strdup (patient % 2 ? "Made-up Clinic North" : "Made-up Clinic South");
  g_autofree char *collected = demo_date (demo_run_time (plate->demo, sample->run) - 2 * DAY);
  clinical_set (clinical, CLINICAL_COLLECTED, collected, NULL);
}

static void
add_named_case (Plate *plate, const DemoCase *item)
{
  const DemoCase *first = item;
  while (item->redraw_of && !g_str_equal (first->sample_id, item->redraw_of))
    first--;
  SimSample sample = item->sample;
  sample.run = item->run;
  sample.seed = g_str_hash (item->sample_id);
  if (sample.reads == 0)
    sample.reads = sim_typical (sample.seed, DEPTH).reads;
  add_case (plate, g_strdup (item->sample_id), &sample, 900 + (int) (first - demo_cases), first->run,
            item->details);
}

static void
add_routine_case (Plate *plate, int run, int index)
{
  static const char *const consents[] = { NULL, "sex_chromosomes=yes", NULL,
                                          "screen_type=genomewide sex_chromosomes=sca" };
  SimSample sample = sim_typical (run * SEEDS_PER_RUN + index, DEPTH);
  sample.run = run;
  sample.fetal_fraction += 0.015;
  add_case (plate, demo_routine_id (run, index), &sample, run * 100 + index + 1, run,
            consents[index % G_N_ELEMENTS (consents)]);
}

static void
add_run_controls (Plate *plate, int run)
{
  SimSample positive = { .seed = (run + 1) * SEEDS_PER_RUN - 1,
                         .run = run,
                         .reads = DEPTH,
                         .fetal_fraction = 0.12,
                         .fetus = "XY,+21" };
  ImportRow *row = add_row (plate, g_strdup_printf ("SIM-POSITIVE-%d", run), ROLE_RUN_CONTROL, &positive);
  row->outcome = (Outcome){ TRUE, 1 << CHROM_21 };
  row->clinical.fetuses = 1;

  SimSample blank = {
    .seed = positive.seed - 1, .kind = SIM_NO_TEMPLATE, .run = run, .reads = run == HELD_RUN ? 4e5 : 200
  };
  add_row (plate, g_strdup_printf ("SIM-BLANK-%d", run), ROLE_NTC, &blank);
}

static Counts *
simulate_row (int row, gpointer data, GError **error)
{
  const Plate *plate = data;
  return sim_sample (plate->demo->lab, &g_array_index (plate->samples, SimSample, row));
}

static Plate
plate_new (const Demo *demo)
{
  return (Plate){ demo, g_array_new (FALSE, FALSE, sizeof (ImportRow)),
                  g_array_new (FALSE, FALSE, sizeof (SimSample)) };
}

/* Empties the plate. */
static gboolean
import_plate (Plate *plate, GError **error)
{
  g_autoptr (GArray) samples G_GNUC_UNUSED = plate->samples;
  g_autoptr (ImportPlan) plan = g_new0 (ImportPlan, 1);
  plan->n = (int) plate->rows->len;
  plan->rows = (ImportRow *) g_array_free (plate->rows, FALSE);
  g_auto (Batch) batch = { 0 };
  ImportOptions options = { .make_counts = simulate_row, .data = plate };
  return import_samples (plate->demo->session, plan, &options, plate->demo->job, &batch, error) &&
         demo_check (&batch, error);
}

gboolean
demo_import_baseline (const Demo *demo, GError **error)
{
  Plate plate = plate_new (demo);
  int pregnancies = demo->n_controls + demo->n_training;
  for (int i = 0; i < pregnancies + N_ADULT_MALES; i++) {
    SimSample sample = sim_typical ((N_DEMO_RUNS + 1) * SEEDS_PER_RUN + i, DEPTH);
    sample.run = N_DEMO_RUNS + 1 + i / 8;
    if (i >= pregnancies) {
      sample.kind = SIM_ADULT_MALE;
      add_row (&plate, g_strdup_printf ("SIM-MALE-%d", i - pregnancies + 1), ROLE_MALE, &sample);
      continue;
    }
    gboolean control = i < demo->n_controls, trisomic = !control && i % 40 == 0;
    if (trisomic)
      sample.fetus = i % 80 ? "XX,+21" : "XY,+21";
    ImportRow *row = add_row (&plate, g_strdup_printf ("SIM-%s-%03d", control ? "CONTROL" : "PAST", i + 1),
                              control ? ROLE_CONTROL : ROLE_TRAINING, &sample);
    row->outcome = (Outcome){ TRUE, trisomic ? 1 << CHROM_21 : 0 };
    describe_pregnancy (&row->clinical, &sample, sample.seed);
  }
  return import_plate (&plate, error);
}

gboolean
demo_import_run (const Demo *demo, int run, GError **error)
{
  Plate plate = plate_new (demo);
  for (const DemoCase *item = demo_cases; item->sample_id; item++)
    if (item->run == run)
      add_named_case (&plate, item);
  for (int i = 0; i < demo->n_routine; i++)
    add_routine_case (&plate, run, i);
  add_run_controls (&plate, run);
  return import_plate (&plate, error);
}
