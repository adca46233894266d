#include "screen/combined/sex-dosage.h"

#include "methods/raman/ffx.h"
#include "screen/combined/baseline.h"
#include "stats/summary.h"

/* Against an autosomal bin: what a Y bin may hold in the pregnancies with least Y. A male fetus at 30% gives
 * that much. */
#define MOST_BACKGROUND 0.15

/* What a Y bin may hold, against an autosomal one, when the other Y bins hold nothing. */
#define MOST_STRAY 0.01

/* How far FFY strays from the fetal fraction, as a share of it, whatever the depth. */
#define RELATIVE_SD 0.03

/* The uncertainty of FFY's zero when no female fetus shows it. */
#define UNSEEN_ZERO_SD 0.004

/* Without a cluster of females, the lowest samples may still be females, and scatter this much. */
#define HIDDEN_FEMALE_SPREAD 0.015

/* A part of Y may stray from the whole by this many SD, and by these shares of its signal and background. */
#define PART_Z 5.0
#define PART_SIGNAL 0.3
#define PART_BACKGROUND 0.5

#define MOST_LASSO_ROWS 1000

static double
trusted_y (const SexDosage *model, const Signals *signals)
{
  double sum = 0;
  for (int bin = 0; bin < y_bins (&model->grid); bin++)
    sum += model->trusted[bin] ? signals->y[bin] : 0;
  return sum;
}

static void
sum_parts (const SexDosage *model, const Signals *signals, double *sums)
{
  int n_trusted = 0;
  for (int bin = 0; bin < y_bins (&model->grid); bin++)
    n_trusted += model->trusted[bin];
  memset (sums, 0, N_Y_PARTS * sizeof *sums);
  for (int bin = 0, seen = 0; bin < y_bins (&model->grid); bin++)
    if (model->trusted[bin])
      sums[seen++ * N_Y_PARTS / n_trusted] += signals->y[bin];
}

static void
fit_parts (SexDosage *model, Past *const *samples, int n)
{
  g_autofree double *sums = g_new (double, N_Y_PARTS *n), *ffy = g_new (double, n),
                    *column = g_new (double, n);
  for (int i = 0; i < n; i++) {
    sum_parts (model, &samples[i]->signals, sums + N_Y_PARTS * i);
    ffy[i] = samples[i]->ffy_prior;
  }
  for (int part = 0; part < N_Y_PARTS; part++) {
    for (int i = 0; i < n; i++)
      column[i] = sums[N_Y_PARTS * i + part];
    model->parts[part] = line_fit (ffy, column, NULL, n);
  }
}

/* A fetus raises all of Y alike. A piece of Y in the mother, a deletion or a pile of reads does not. */
static gboolean
is_uneven (const SexDosage *model, const Signals *signals, double ffy)
{
  double sums[N_Y_PARTS];
  sum_parts (model, signals, sums);
  for (int part = 0; part < N_Y_PARTS; part++) {
    const Line *line = &model->parts[part];
    double expected = line->intercept + line->slope * ffy, reads = signals->reads;
    double sd = hypot (line->scale, sqrt (signals->dispersion * (fabs (expected) * reads + 1)) / reads);
    if (fabs (sums[part] - expected) >
        PART_Z * sd + PART_SIGNAL * fabs (line->slope * ffy) + PART_BACKGROUND * fabs (line->intercept))
      return TRUE;
  }
  return FALSE;
}

/* Mismapped reads fill a Y bin whether or not the fetus is male. The first round drops the bins that are full
 * in every pregnancy, and later rounds those that stay up, or scatter, as the others' sum falls. That works
 * with male fetuses alone too. */
static void
choose_y_bins (SexDosage *model, double typical, Past *const *samples, int n)
{
  g_autofree double *column = g_new (double, n), *totals = g_new (double, n), *depths = g_new (double, n);
  for (int round = 0; round < 3; round++) {
    for (int i = 0; i < n; i++) {
      totals[i] = trusted_y (model, &samples[i]->signals);
      depths[i] = samples[i]->signals.reads / samples[i]->signals.dispersion;
    }
    double mean_total = stats_mean (totals, n), depth = stats_mean (depths, n);
    for (int bin = 0; bin < y_bins (&model->grid); bin++) {
      for (int i = 0; i < n; i++)
        column[i] = samples[i]->adult ? NAN : samples[i]->signals.y[bin];
      if (round == 0) {
        model->trusted[bin] = stats_quantile (column, n, 0.2) < MOST_BACKGROUND * typical;
      } else if (model->trusted[bin]) {
        Line line = line_fit (totals, column, NULL, n);
        double intercept_sd = hypot (line.slope_sd * mean_total, line.scale / sqrt (n));
        gboolean stays_up = line.intercept > MOST_STRAY * typical + 2 * intercept_sd;
        gboolean scatters =
            line.scale * line.scale > (3 + 20.0 / n) * (stats_mean (column, n) + 1 / depth) / depth;
        model->trusted[bin] = !stays_up && !scatters;
      }
    }
  }
}

/* Writes the fine bins that lie in trusted ones, and returns how many there are. `row` may be NULL. */
static int
lasso_row (const SexDosage *model, const Signals *signals, float *row)
{
  int per_bin = model->grid.bin_size / model->fine.bin_size, n = 0;
  for (int i = 0; i < y_bins (&model->fine); i++) {
    if (model->trusted[i / per_bin] && row)
      row[n] = signals->fine_y[i];
    n += model->trusted[i / per_bin];
  }
  return n;
}

static gboolean
fit_lasso (SexDosage *model, Past *const *samples, int n, int seed, const Job *job, GError **error)
{
  int n_bins = lasso_row (model, NULL, NULL);
  g_autofree float *bins = g_new0 (float, (gsize) n *n_bins);
  g_autofree double *prior = g_new (double, n), *held_out = g_new (double, n);
  g_autofree gint64 *group = g_new (gint64, n);
  for (int i = 0; i < n; i++) {
    const Signals *signals = &samples[i]->signals;
    if (signals->fine_y)
      lasso_row (model, signals, bins + (gsize) i * n_bins);
    prior[i] = i < n - MOST_LASSO_ROWS || !signals->fine_y ? NAN
               : samples[i]->sex == FFY_FEMALE             ? 0
                                                           : past_known_fraction (samples[i]);
    group[i] = samples[i]->pregnancy;
  }
  FfyData data = { bins, n, n_bins, prior, group, seed };
  if (!ffy_lasso_fit (&data, job, &model->lasso, held_out, error))
    return FALSE;
  for (int i = 0; i < n; i++)
    samples[i]->ffy_lasso = samples[i]->signals.fine_y ? held_out[i] : NAN;
  return TRUE;
}

static Line
fit_x_line (Past *const *samples, int n, gboolean lasso)
{
  g_autofree double *ffy = g_new (double, n), *x = g_new (double, n);
  for (int i = 0; i < n; i++) {
    ffy[i] = lasso && samples[i]->sex == FFY_MALE ? samples[i]->ffy_lasso : past_known_fraction (samples[i]);
    x[i] = samples[i]->x_level;
  }
  return ffx_fit (ffy, x, n);
}

/* Chromosome X is the independent judge between the prior FFY and the lasso's. */
static void
choose_ffy (SexDosage *model, Past *const *samples, int n)
{
  model->x_line = fit_x_line (samples, n, FALSE);
  Line by_lasso = fit_x_line (samples, n, TRUE);
  if (!(ffx_sd (&by_lasso) < 0.9 * ffx_sd (&model->x_line))) {
    g_clear_pointer (&model->lasso, ffy_lasso_free);
    return;
  }
  model->x_line = by_lasso;
  for (int i = 0; i < n; i++)
    if (samples[i]->signals.fine_y)
      samples[i]->ffy = samples[i]->ffy_lasso;
}

static void
describe_females (SexDosage *model, Past *const *samples, int n)
{
  g_autofree double *ffy = g_new (double, n), *ffx = g_new (double, n), *counting = g_new (double, n);
  for (int i = 0; i < n; i++) {
    gboolean female = samples[i]->sex == FFY_FEMALE;
    ffy[i] = female ? samples[i]->ffy : NAN;
    ffx[i] = female ? ffx_apply (&model->x_line, samples[i]->x_level) : NAN;
    counting[i] = sex_dosage_ffy_sd (model, &samples[i]->signals, 0);
  }
  int n_females = stats_count (ffy, n);
  double excess = pow (stats_mad (ffy, n), 2) - pow (stats_median (counting, n), 2);
  model->female_sd =
      n_females < 3 ? UNSEEN_ZERO_SD : sqrt (fmax (excess, 0) + pow (UNSEEN_ZERO_SD / n_females, 2));
  for (int i = 0; model->source == FFY_MALES_ONLY && i < n; i++)
    model->least_male = fmin (model->least_male, samples[i]->ffy);
  model->female_ffx = n_females < 3 ? 0 : stats_median (ffx, n);
}

gboolean
sex_dosage_fit (SexDosage *model, const Baseline *baseline, const Grid *fine, Past *const *samples, int n,
                int seed, const Job *job, GError **error)
{
  model->grid = baseline->grid;
  model->fine = *fine;
  model->trusted = g_new0 (int, y_bins (&model->grid));
  model->x_line = (Line){ NAN, NAN, NAN, NAN };
  model->least_male = NAN;
  choose_y_bins (model, baseline_typical_share (baseline), samples, n);

  g_autofree double *y = g_new (double, n), *x = g_new (double, n);
  g_autofree gboolean *adult = g_new (gboolean, n);
  g_autofree FfySex *sex = g_new (FfySex, n);
  for (int i = 0; i < n; i++) {
    y[i] = trusted_y (model, &samples[i]->signals);
    x[i] = 1 + samples[i]->x_level;
    adult[i] = samples[i]->adult;
  }
  model->source = ffy_scale_fit (y, x, adult, n, &model->scale, sex);
  if (!sex_dosage_usable (model))
    return TRUE;
  for (int i = 0; i < n; i++) {
    samples[i]->sex = sex[i];
    samples[i]->ffy = samples[i]->ffy_prior = ffy_prior (&model->scale, y[i]);
  }
  fit_parts (model, samples, n);
  if (!fit_lasso (model, samples, n, seed, job, error))
    return FALSE;
  choose_ffy (model, samples, n);
  describe_females (model, samples, n);
  return TRUE;
}

void
sex_dosage_describe (Record *record, SexDosage *model)
{
  record_enum (record, "source", &model->source, N_FFY_SOURCES);
  record_struct (record, "grid", &model->grid, grid_describe);
  record_struct (record, "fine", &model->fine, grid_describe);
  gboolean nested = grid_nests (&model->fine, &model->grid);
  record_require (record, "fine", nested);
  record_ints (record, "trusted", &model->trusted, y_bins (&model->grid), FALSE, TRUE);
  record_struct (record, "scale", &model->scale, ffy_scale_describe);
  record_pointer (record, "lasso", &model->lasso, ffy_lasso_describe);
  if (record_is_loading (record) && nested && model->trusted && model->lasso)
    record_require (record, "lasso", model->lasso->n_bins == lasso_row (model, NULL, NULL));
  record_double (record, "female_sd", &model->female_sd);
  record_struct (record, "x_line", &model->x_line, line_describe);
  record_double (record, "female_ffx", &model->female_ffx);
  record_double (record, "least_male", &model->least_male);
  record_fixed_structs (record, "parts", model->parts, N_Y_PARTS, line_describe);
}

gboolean
sex_dosage_usable (const SexDosage *model)
{
  return model->source != FFY_NO_Y && model->source != FFY_NOT_SEPARATED;
}

double
sex_dosage_ffy (const SexDosage *model, const Signals *signals)
{
  /* Even a female pregnancy has stray reads on Y. With none, Y was left out of the counts. */
  if (!sex_dosage_usable (model) || stats_sum (signals->y, y_bins (&model->grid)) == 0)
    return NAN;
  double prior = ffy_prior (&model->scale, trusted_y (model, signals));
  if (is_uneven (model, signals, prior))
    return NAN;
  if (!model->lasso || !signals->fine_y)
    return prior;
  g_autofree float *row = g_new (float, model->lasso->n_bins);
  lasso_row (model, signals, row);
  return ffy_lasso_apply (model->lasso, row);
}

gboolean
sex_dosage_may_be_background (const SexDosage *model, double ffy)
{
  return ffy < model->least_male + HIDDEN_FEMALE_SPREAD;
}

double
sex_dosage_ffy_sd (const SexDosage *model, const Signals *signals, double expected)
{
  double span = model->scale.male - model->scale.female;
  double reads = signals->reads * (model->scale.female + fmax (expected, 0) * span);
  double counting = sqrt (signals->dispersion * (reads + 1)) / (signals->reads * span);
  return sqrt (counting * counting + model->female_sd * model->female_sd + pow (RELATIVE_SD * expected, 2));
}

double
sex_dosage_x_level (const SexDosage *model, FfySex sex, double ffy)
{
  return model->x_line.intercept + model->x_line.slope * (sex == FFY_MALE     ? ffy
                                                          : sex == FFY_FEMALE ? model->female_ffx
                                                                              : NAN);
}
