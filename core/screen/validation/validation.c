/* Plans the trials and runs them. The reference's samples are dealt into folds, and each fold is tried
 * against a reference built from the others. Samples outside the reference are tried against the reference
 * itself. */
#include "screen/validation/validation.h"

#include <math.h>

#include "base/error.h"
#include "base/i18n.h"
#include "screen/validation/trial.h"
#include "simulate/spike.h"
#include "stats/folds.h"
#include "stats/summary.h"

#define N_FOLDS 4
#define OUTSIDE N_FOLDS
#define NOT_TRIED (-1)
#define SERIES_SIZE 128
#define ASSUMED_FRACTION 0.1

/* Thinning is random, and must leave a sample clear of the floor. */
#define MIN_DEPTH (1.2 * MIN_READS)

/* A control carries no dosage that is further than this above its own fetal fraction, since the excess would
 * be taken for the mother's. */
#define MAX_DOSAGE_RATIO 1.2

typedef struct {
  const ValidationInput *input;
  const ReferenceSummary *summary;
  Validation *result;
  const Member **members; /* for each of the cohort */
  int *folds;             /* likewise */
  GArray *trials;

  /* The round in progress: a fold, or OUTSIDE. */
  int round;
  const Judges *judges;
  guint first_trial;
  const Job *outer_job;
  Job job;
} Run;

static void
report_round (const char *stage, double fraction, gpointer data)
{
  const Run *run = data;
  g_autofree char *text = g_strdup_printf (_ ("Round %d of %d: %s"), run->round + 1, N_FOLDS + 1, stage);
  run->outer_job->progress (text, fraction, run->outer_job->progress_data);
}

static gboolean
is_control (const Run *run, int sample)
{
  const Member *member = run->members[sample];
  return member && member->role == ROLE_CONTROL && member->state == MEMBER_USED;
}

/* Whether the sample's result can be checked, though it is no control of the reference. */
static gboolean
is_known (const Run *run, int sample)
{
  const CohortSample *entry = &run->input->cohort->samples[sample];
  const Member *member = run->members[sample];
  if (member)
    return member->role == ROLE_TRAINING && member->state != MEMBER_REPEATED && entry->outcome.known;
  return entry->role == ROLE_CONTROL || (entry->role != ROLE_MALE && entry->outcome.known);
}

static int *
assign_folds (const Run *run)
{
  const Cohort *cohort = run->input->cohort;
  g_autofree gint64 *pregnancies = g_new (gint64, cohort->n);
  g_autofree gboolean *controls = g_new (gboolean, cohort->n);
  for (int i = 0; i < cohort->n; i++) {
    pregnancies[i] = cohort->samples[i].pregnancy;
    controls[i] = is_control (run, i);
  }
  int *folds = folds_assign (pregnancies, controls, cohort->n, N_FOLDS, run->summary->settings.seed);
  for (int i = 0; i < cohort->n; i++) {
    const Member *member = run->members[i];
    gboolean refused = member && member->role == ROLE_CONTROL && !controls[i];
    if (refused || (!member && run->input->related && run->input->related[i]))
      folds[i] = NOT_TRIED;
    else if (!member)
      folds[i] = OUTSIDE;
    run->result->n_controls += controls[i];
    run->result->n_left_out += refused && member->state != MEMBER_SURPLUS;
  }
  return folds;
}

static gboolean
run_trial (int index, gpointer data, GError **error)
{
  Run *run = data;
  const Cohort *cohort = run->input->cohort;
  guint number = run->first_trial + index;
  Trial *trial = &g_array_index (run->trials, Trial, number);
  g_autoptr (Counts) counts = cohort->load (trial->sample, cohort->data, error);
  if (!counts)
    return FALSE;

  guint64 seed = (guint64) run->summary->settings.seed << 32 | number;
  double reads = trial->depth > 0 ? run->result->depth[trial->depth] : 0;
  g_autoptr (Counts) altered = NULL;
  if (trial->dosage > 0)
    altered = counts_spike (counts, &(Spike){ g_bit_nth_lsf (trial->affected, -1), .dosage = trial->dosage },
                            reads, seed);
  else if (reads > 0)
    altered = counts_thin (counts, reads, seed);
  trial_score (trial, run->judges, altered ? altered : counts, cohort->samples[trial->sample].clinical,
               &run->input->policy);
  return TRUE;
}

static void
plan (Run *run, Trial trial)
{
  trial.fold = run->round;
  if (!isnan (run->result->depth[trial.depth]))
    g_array_append_val (run->trials, trial);
}

/* Runs the trials planned since the last call. */
static gboolean
run_planned (Run *run, const char *stage, GError **error)
{
  gboolean ok =
      job_for_each (&run->job, stage, (int) (run->trials->len - run->first_trial), run_trial, run, error);
  run->first_trial = run->trials->len;
  return ok;
}

static void
plan_real_samples (Run *run)
{
  const Cohort *cohort = run->input->cohort;
  for (int i = 0; i < cohort->n; i++) {
    if (run->folds[i] != run->round)
      continue;
    for (int depth = 0; depth < N_DEPTHS && is_control (run, i); depth++)
      plan (run, (Trial){ TRIAL_CONTROL, i, .depth = depth });
    if (is_known (run, i)) {
      plan (run, (Trial){ TRIAL_KNOWN, i, .affected = cohort->samples[i].outcome.affected });
      run->result->n_known++;
    }
  }
}

static void
plan_each_trisomy (Run *run, Trial trial)
{
  for (int common = 0; common < N_COMMON; common++) {
    trial.affected = 1 << common_chroms[common];
    plan (run, trial);
  }
}

/* A spike-in leaves the control's own fetal fraction as it is. So the lowest dosages go to the controls with
 * the lowest fractions, where they are nearest to a full trisomy. */
static void
plan_series (Run *run, const int *carriers, const double *fractions, int n)
{
  g_autofree int *order = stats_order (fractions, n);
  int size = MAX (1, (run->input->series_size ? run->input->series_size : SERIES_SIZE) / N_FOLDS);
  for (int i = 0; i < size && n > 0; i++) {
    double place = (i + (run->round + 0.5) / N_FOLDS) / size;
    int carrier = order[(int) (place * n)], step = (int) (place * N_DOSAGES);
    while (step > 0 && validation_dosages[step] > MAX_DOSAGE_RATIO * fractions[carrier])
      step--;
    for (int depth = 0; depth < N_DEPTHS; depth++)
      plan_each_trisomy (run, (Trial){ TRIAL_SERIES, carriers[carrier], .depth = depth, .step = step,
                                       .dosage = validation_dosages[step] });
  }
}

static void
plan_spike_ins (Run *run)
{
  guint n_trials = run->trials->len;
  g_autofree int *carriers = g_new (int, n_trials);
  g_autofree double *fractions = g_new (double, n_trials);
  int n = 0;
  for (guint i = 0; i < n_trials; i++) {
    const Trial *trial = &g_array_index (run->trials, Trial, i);
    if (trial->fold != run->round || trial->kind != TRIAL_CONTROL || trial->depth > 0)
      continue;
    gboolean measured = trial->fetal_fraction > 0;
    run->result->n_assumed_fractions += !measured;
    carriers[n] = trial->sample;
    fractions[n++] = measured ? trial->fetal_fraction : ASSUMED_FRACTION;
  }
  for (int i = 0; i < n; i++)
    plan_each_trisomy (run, (Trial){ TRIAL_SPIKE_IN, carriers[i], .dosage = fractions[i] });
  plan_series (run, carriers, fractions, n);
}

/* Runs the round, whose real samples are planned, against a reference built from `cohort`. */
static gboolean
try_reference (Run *run, const Reference *reference, const Cohort *cohort, GError **error)
{
  g_auto (Judges) judges = { reference };
  run->judges = &judges;
  gboolean ok = judges_fit_corrections (&judges, cohort, &run->job, error) &&
                run_planned (run, _ ("Scoring held-out samples"), error);
  if (ok) {
    plan_spike_ins (run);
    ok = run_planned (run, _ ("Scoring spike-ins"), error);
  }
  run->judges = NULL;
  return ok;
}

typedef struct {
  const Cohort *whole;
  const int *index;
} Subset;

static Counts *
load_from_subset (int i, gpointer data, GError **error)
{
  const Subset *subset = data;
  return subset->whole->load (subset->index[i], subset->whole->data, error);
}

static gboolean
run_round (Run *run, GError **error)
{
  const Cohort *whole = run->input->cohort;
  plan_real_samples (run);
  if (run->first_trial == run->trials->len)
    return TRUE;
  if (run->round == OUTSIDE)
    return try_reference (run, run->input->reference, whole, error);

  g_autofree CohortSample *samples = g_new (CohortSample, whole->n);
  g_autofree int *index = g_new (int, whole->n);
  Cohort others = { samples, 0, load_from_subset, &(Subset){ whole, index } };
  for (int i = 0; i < whole->n; i++) {
    const Member *member = run->members[i];
    if (!member || run->folds[i] == NOT_TRIED || (run->folds[i] == run->round && member->role != ROLE_MALE))
      continue;
    index[others.n] = i;
    samples[others.n] = whole->samples[i];
    samples[others.n++].role = member->role;
  }
  g_autoptr (Reference) reference =
      reference_build (&others, run->input->gc, &run->summary->settings, &run->job, error);
  if (error && g_error_matches (*error, CHORION_ERROR, CHORION_ERROR_TOO_FEW))
    g_prefix_error (error, "%s ",
                    _ ("Validation holds out a quarter of the controls, and too few are left."));
  return reference && try_reference (run, reference, &others, error);
}

static gboolean
sum_up_chromosome (int common, gpointer data, GError **error)
{
  Run *run = data;
  Trial *trials = (Trial *) run->trials->data;
  int n = (int) run->trials->len, seed = run->summary->settings.seed;
  comparators_score (trials, n, N_FOLDS, common, seed);
  run->result->boundaries[common] = comparators_boundaries (trials, n, common, seed);
  for (int variant = 0; variant < N_VARIANTS; variant++)
    run->result->of[common][variant] = performance_of (trials, n, common, variant);
  return TRUE;
}

static void
sum_up_fractions (const Run *run)
{
  int n = (int) run->trials->len;
  g_autofree double *fractions = g_new (double, n);
  for (int i = 0; i < n; i++) {
    const Trial *trial = &g_array_index (run->trials, Trial, i);
    fractions[i] = trial->kind == TRIAL_SPIKE_IN ? trial->dosage : NAN;
  }
  run->result->lowest_fraction = stats_quantile (fractions, n, 0);
  run->result->median_fraction = stats_median (fractions, n);
  run->result->highest_fraction = stats_quantile (fractions, n, 1);
}

static Validation *
validation_new (double median_reads)
{
  Validation *validation = g_new0 (Validation, 1);
  validation->n_folds = N_FOLDS;
  for (int depth = 0; depth < N_DEPTHS; depth++) {
    double reads = median_reads / (1 << depth);
    validation->depth[depth] = depth == 0 || reads >= MIN_DEPTH ? reads : NAN;
  }
  return validation;
}

Validation *
validation_run (const ValidationInput *input, const Job *job, GError **error)
{
  const ReferenceSummary *summary = reference_summary (input->reference);
  g_autoptr (Validation) result = validation_new (summary->median_reads);
  g_autofree const Member **members = members_of (summary, input->cohort);
  g_autoptr (GArray) trials = g_array_new (FALSE, FALSE, sizeof (Trial));
  Run run = { input, summary, result, members, .trials = trials, .outer_job = job };
  if (job)
    run.job = (Job){ job->cancellable, job->progress ? report_round : NULL, &run, job->threads };
  g_autofree int *folds = assign_folds (&run);
  run.folds = folds;
  if (result->n_controls < MIN_VALIDATION_CONTROLS) {
    fail (error, CHORION_ERROR_TOO_FEW,
          _ ("Validation holds controls out, so it needs at least %d, and this reference has %d. Add "
             "controls and "
             "build a new reference."),
          MIN_VALIDATION_CONTROLS, result->n_controls);
    return NULL;
  }
  for (run.round = 0; run.round <= OUTSIDE; run.round++)
    if (!run_round (&run, error))
      return NULL;
  if (!job_for_each (job, _ ("Comparing classifiers"), N_COMMON, sum_up_chromosome, &run, error))
    return NULL;
  sum_up_fractions (&run);
  result->min_fetal_fraction = input->policy.min_fetal_fraction;
  return g_steal_pointer (&result);
}
