#include "base/error.h"
#include "base/i18n.h"
#include "screen/combined/training.h"
#include "stats/summary.h"

/* Chance takes one of 22 chromosomes this far in one sample in 7,000. */
#define ANEUPLOID_Z 4.5

/* A control is held to a closer fit than a case. */
#define MOST_CONTROL_MISFIT 2.5

/* Two samples that differ by less than this share of counting noise have reads in common. */
#define LEAST_DIFFERENCE 0.6
#define COMPARED_WINDOWS 800

/* A handful of males can lie closer to their line than any real X does. */
#define LEAST_X_SD 0.003

/* More samples than this no longer sharpen the factors. */
#define MOST_FACTOR_SAMPLES 1000

static gboolean
is_aneuploid (const Levels *levels, const Errors *errors)
{
  for (int chrom = 0; chrom < N_AUTOSOMES; chrom++)
    if (fabs (levels->level[chrom]) > ANEUPLOID_Z * errors->sd[chrom])
      return TRUE;
  return FALSE;
}

/* Takes the fetus's sex out of X: by `level`, or if that is NAN by X's own mean. Returns what it took. */
static double
level_x (Windows *windows, const Grid *grid, double level)
{
  double sum = 0, weight = 0;
  for (int window = grid->first[CHROM_X]; window < scored_bins (grid); window++) {
    sum += windows->weight[window] * windows->shift[window];
    weight += windows->weight[window];
  }
  level = !isnan (level) ? level : weight > 0 ? sum / weight : 0;
  for (int window = grid->first[CHROM_X]; window < scored_bins (grid); window++)
    windows->shift[window] -= level;
  return level;
}

static gboolean
load_control (int i, gpointer data, GError **error)
{
  Training *training = data;
  Candidate *candidate = &training->candidates[i];
  if (!candidate_is (candidate, ROLE_CONTROL))
    return TRUE;
  g_autoptr (Counts) counts = training->cohort->load (candidate->index, training->cohort->data, error);
  if (counts)
    candidate->binned = total_on (counts, &training->reference->baseline.grid);
  return counts != NULL;
}

static gboolean
window_control (int i, gpointer data, GError **error)
{
  Training *training = data;
  Candidate *candidate = &training->candidates[i];
  if (!candidate_is (candidate, ROLE_CONTROL))
    return TRUE;
  Grid grid = factor_grid (&training->reference->baseline.grid);
  g_autoptr (Coverage) coverage = coverage_new (&training->reference->baseline, candidate->binned);
  windows_clear (&candidate->windows);
  candidate->windows = windows_sum (coverage, &grid, TRUE);
  candidate->past.signals.dispersion = coverage->dispersion;
  level_x (&candidate->windows, &grid, NAN);
  return TRUE;
}

static gboolean
fit_baseline (Training *training, GError **error)
{
  Reference *reference = training->reference;
  Grid grid = reference->baseline.grid;
  g_autoptr (GPtrArray) controls = training_with_role (training, ROLE_CONTROL);
  g_autofree const float **counts = g_new (const float *, controls->len);
  for (guint i = 0; i < controls->len; i++)
    counts[i] = ((Candidate *) controls->pdata[i])->binned;
  g_autofree float *gc = training->gc ? gc_track_on (training->gc, &grid) : NULL;
  if (!baseline_fit (&reference->baseline, &grid, gc, counts, controls->len, training->job, error))
    return FALSE;
  if (isnan (baseline_typical_share (&reference->baseline)))
    return fail (error, CHORION_ERROR_INPUT,
                 _ ("No bin has both reads in the controls and a known GC content. Check the genome file."));
  if (!job_for_each (training->job, NULL, training->n, window_control, training, error))
    return FALSE;
  g_autofree double *dispersions = g_new (double, controls->len);
  for (guint i = 0; i < controls->len; i++)
    dispersions[i] = ((Candidate *) controls->pdata[i])->past.signals.dispersion;
  reference->dispersion = stats_median (dispersions, controls->len);
  return TRUE;
}

/* The mean squared difference between two samples, over what Poisson noise alone would give. Two samples of
 * one run share the rest of their dispersion. */
static double
difference (const Candidate *one, const Candidate *other, int n)
{
  const Windows *a = &one->windows, *b = &other->windows;
  double sum = 0;
  int used = 0;
  for (int i = 0; i < n; i++) {
    float reads_a = a->weight[i] * one->past.signals.dispersion,
          reads_b = b->weight[i] * other->past.signals.dispersion;
    if (reads_a > 0 && reads_b > 0) {
      float gap = a->shift[i] - b->shift[i];
      sum += gap * gap * reads_a * reads_b / (reads_a + reads_b);
      used++;
    }
  }
  return sum / used;
}

/* Finds the same reads under two IDs, even if one copy was counted again or lost some of them. */
static void
drop_repeats (Training *training)
{
  Grid grid = factor_grid (&training->reference->baseline.grid);
  int n_windows = MIN (COMPARED_WINDOWS, grid_autosomal_bins (&grid));
  g_autoptr (GPtrArray) controls = training_with_role (training, ROLE_CONTROL);
  Candidate **control = (Candidate **) controls->pdata;
  g_autofree double *nearest = g_new (double, controls->len);
  for (guint i = 0; i < controls->len; i++) {
    nearest[i] = NAN;
    for (guint j = 0; j < i; j++)
      nearest[i] = fmin (nearest[i], difference (control[i], control[j], n_windows));
  }
  /* Another program's corrected counts can be smoother than Poisson's, but none is this much smoother. */
  double usual = CLAMP (stats_quantile (nearest, controls->len, 0.75), 0.1, 1);
  for (guint i = 0; i < controls->len; i++)
    if (nearest[i] < LEAST_DIFFERENCE * usual)
      control[i]->member->state = MEMBER_REPEATED;
}

/* Fits the reference's noise and factors to the candidates, and returns their held-out levels. */
static Levels *
fit_factors (Training *training, const GPtrArray *candidates, int most_factors, GError **error)
{
  Reference *reference = training->reference;
  Grid grid = factor_grid (&reference->baseline.grid);
  int n = candidates->len;
  g_autofree const Windows **windows = g_new (const Windows *, n);
  g_autofree gint64 *group = g_new (gint64, n);
  g_autofree Levels *held_out = g_new (Levels, n);
  for (int i = 0; i < n; i++) {
    const Candidate *candidate = candidates->pdata[i];
    windows[i] = &candidate->windows;
    group[i] = candidate->sample->pregnancy;
  }
  if (!noise_fit (&reference->noise, &grid, windows, group, n, most_factors, training->settings->seed,
                  held_out, training->job, error))
    return NULL;
  record_clear (RECORD_DESCRIBE (factors_describe), &reference->factors);
  reference->factors = factors_fit (&grid, windows, n, most_factors);
  return g_steal_pointer (&held_out);
}

static gboolean
drop_outliers (Training *training, int most_factors, GError **error)
{
  g_autoptr (GPtrArray) controls = training_with_role (training, ROLE_CONTROL);
  g_autofree Levels *levels = fit_factors (training, controls, most_factors, error);
  for (guint i = 0; levels && i < controls->len; i++) {
    Candidate *control = controls->pdata[i];
    Errors errors = errors_of (&training->reference->noise, &levels[i]);
    if (fits_poorly (training->reference, control->past.signals.dispersion, 0) ||
        (most_factors > 0 && errors.misfit > MOST_CONTROL_MISFIT))
      control->member->state = MEMBER_POOR_FIT;
    else if (is_aneuploid (&levels[i], &errors))
      control->member->state = MEMBER_ANEUPLOID;
  }
  return levels && training_check_controls (training, error);
}

static guint
count_controls (const Training *training)
{
  g_autoptr (GPtrArray) controls = training_with_role (training, ROLE_CONTROL);
  return controls->len;
}

/* Outliers are first sought without factors, since two controls with one trisomy would make a factor of it.
 */
gboolean
training_fit_controls (Training *training, GError **error)
{
  if (!job_for_each (training->job, NULL, training->n, load_control, training, error))
    return FALSE;
  guint before = 0;
  for (int round = 0; round < 4 && before != count_controls (training); round++) {
    before = count_controls (training);
    if (!fit_baseline (training, error))
      return FALSE;
    drop_repeats (training);
    if (!training_check_controls (training, error) || !drop_outliers (training, 0, error) ||
        !drop_outliers (training, MAX_FACTORS, error))
      return FALSE;
  }
  for (int i = 0; i < training->n; i++)
    g_clear_pointer (&training->candidates[i].binned, g_free);
  return TRUE;
}

static gboolean
measure_candidate (int i, gpointer data, GError **error)
{
  Training *training = data;
  const Reference *reference = training->reference;
  Candidate *candidate = &training->candidates[i];
  Member *member = candidate->member;
  if (member->state != MEMBER_USED)
    return TRUE;
  g_autoptr (Counts) counts = training->cohort->load (candidate->index, training->cohort->data, error);
  if (!counts)
    return FALSE;
  member->reads = counts_autosomal_reads (counts);
  member->state = training_admit (training, &counts->grid, &counts->filters, member->reads);
  if (member->state != MEMBER_USED)
    return TRUE;

  g_autofree float *binned = total_on (counts, &reference->baseline.grid);
  g_autoptr (Coverage) coverage = coverage_new (&reference->baseline, binned);
  windows_clear (&candidate->windows);
  candidate->windows = windows_sum (coverage, &reference->factors.grid, TRUE);
  candidate->past.signals =
      signals_of (&reference->baseline, &reference->summary.grid, counts, binned, coverage);
  Levels levels = levels_fit (&reference->factors, &candidate->windows);
  Errors errors = errors_of (&reference->noise, &levels);
  candidate->past.x_level = levels.level[CHROM_X];
  candidate->euploid = member->role == ROLE_CONTROL ||
                       (member->role == ROLE_TRAINING && !candidate->sample->outcome.affected &&
                        !is_aneuploid (&levels, &errors));
  if (member->role == ROLE_TRAINING && fits_poorly (reference, coverage->dispersion, errors.misfit))
    member->state = MEMBER_POOR_FIT;
  return TRUE;
}

gboolean
training_measure (Training *training, GError **error)
{
  return job_for_each (training->job, _ ("Measuring past samples"), training->n, measure_candidate, training,
                       error);
}

/* The controls, then the newest euploid training samples. */
static GPtrArray *
factor_teachers (const Training *training)
{
  GPtrArray *teachers = training_with_role (training, ROLE_CONTROL);
  for (int i = training->n - 1; i >= 0 && teachers->len < MOST_FACTOR_SAMPLES; i--)
    if (candidate_is (&training->candidates[i], ROLE_TRAINING) && training->candidates[i].euploid)
      g_ptr_array_add (teachers, &training->candidates[i]);
  return teachers;
}

gboolean
training_fit_factors (Training *training, GError **error)
{
  Reference *reference = training->reference;
  const SexDosage *sex_dosage = &reference->sex_dosage;
  g_autoptr (GPtrArray) teachers = factor_teachers (training);
  g_autofree double *taken = g_new (double, teachers->len);
  for (guint i = 0; i < teachers->len; i++) {
    Candidate *teacher = teachers->pdata[i];
    double expected = sex_dosage_x_level (sex_dosage, teacher->past.sex, teacher->past.ffy);
    gboolean as_expected =
        fabs (teacher->past.x_level - expected) < 5 * fmax (sex_dosage->x_line.scale, LEAST_X_SD);
    taken[i] = level_x (&teacher->windows, &reference->factors.grid, as_expected ? expected : NAN);
  }
  g_autofree Levels *levels = fit_factors (training, teachers, MAX_FACTORS, error);
  if (!levels)
    return FALSE;

  int n_controls = count_controls (training);
  g_autofree double *sds = g_new (double, N_AUTOSOMES *n_controls);
  for (guint i = 0; i < teachers->len; i++) {
    Candidate *teacher = teachers->pdata[i];
    Errors errors = errors_of (&reference->noise, &levels[i]);
    teacher->past.x_level = taken[i] + levels[i].level[CHROM_X];
    for (int chrom = 0; (int) i < n_controls && chrom < N_AUTOSOMES; chrom++) {
      teacher->member->z[chrom] = levels[i].level[chrom] / errors.sd[chrom];
      sds[chrom * n_controls + i] = 2 * errors.sd[chrom];
    }
  }
  for (int chrom = 0; chrom < N_AUTOSOMES; chrom++)
    reference->summary.dosage_sd[chrom] = stats_median (sds + chrom * n_controls, n_controls);
  return TRUE;
}
