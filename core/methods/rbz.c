#include "methods/rbz.h"

#include <math.h>

#include "stats/linear.h"

/* The intercept, the slopes, and one degree of freedom to spare. */
#define FEWEST_CONTROLS (N_RBZ_PREDICTORS + 2)

#define TARGET N_STRAND_COLUMNS

/* Of the columns, and of the target after them. */
typedef struct {
  double mean[TARGET + 1];
  double products[TARGET + 1][TARGET + 1]; /* about the means */
} Moments;

static void
measure_columns (const StrandFractions *controls, int n, Moments *moments)
{
  for (int i = 0; i < n; i++)
    for (int j = 0; j < TARGET; j++)
      moments->mean[j] += controls[i].of[j] / n;
  for (int i = 0; i < n; i++)
    for (int j = 0; j < TARGET; j++)
      for (int k = 0; k < TARGET; k++)
        moments->products[j][k] +=
            (controls[i].of[j] - moments->mean[j]) * (controls[i].of[k] - moments->mean[k]);
}

static void
set_target (Moments *moments, int chrom)
{
  int forward = 2 * chrom, reverse = forward + 1;
  moments->mean[TARGET] = moments->mean[forward] + moments->mean[reverse];
  for (int j = 0; j < TARGET; j++)
    moments->products[j][TARGET] = moments->products[TARGET][j] =
        moments->products[j][forward] + moments->products[j][reverse];
}

/* Leaves the products of what `column` does not explain. */
static void
regress_out (Moments *moments, int column)
{
  double pivot[TARGET + 1];
  memcpy (pivot, moments->products[column], sizeof pivot);
  for (int j = 0; j <= TARGET; j++)
    for (int k = 0; k <= TARGET; k++)
      moments->products[j][k] -= pivot[j] / pivot[column] * pivot[k];
}

static guint64
both_strands (int chrom)
{
  return G_GUINT64_CONSTANT (3) << 2 * chrom;
}

/* Among models of one size, the highest adjusted R² is the largest fall in the residual sum of squares. */
static gboolean
select_columns (const Moments *moments, guint64 barred, int columns[N_RBZ_PREDICTORS])
{
  Moments left = *moments;
  for (int p = 0; p < N_RBZ_PREDICTORS; p++) {
    double best = -1;
    for (int j = 0; j < TARGET; j++) {
      if (barred >> j & 1 || !(left.products[j][j] > 1e-10 * moments->products[j][j]))
        continue;
      double explained = left.products[j][TARGET] * left.products[j][TARGET] / left.products[j][j];
      if (explained > best) {
        best = explained;
        columns[p] = j;
      }
    }
    if (best < 0)
      return FALSE;
    barred |= both_strands (columns[p] / 2);
    regress_out (&left, columns[p]);
  }
  return TRUE;
}

static RbzModel
fit_model (const Moments *moments, guint64 barred)
{
  RbzModel model = { .intercept = NAN };
  if (!select_columns (moments, barred, model.columns))
    return model;
  double normal[N_RBZ_PREDICTORS * N_RBZ_PREDICTORS];
  for (int p = 0; p < N_RBZ_PREDICTORS; p++) {
    model.slopes[p] = moments->products[model.columns[p]][TARGET];
    for (int q = 0; q < N_RBZ_PREDICTORS; q++)
      normal[p * N_RBZ_PREDICTORS + q] = moments->products[model.columns[p]][model.columns[q]];
  }
  if (!spd_solve (normal, model.slopes, N_RBZ_PREDICTORS))
    return model;
  model.intercept = moments->mean[TARGET];
  for (int p = 0; p < N_RBZ_PREDICTORS; p++)
    model.intercept -= model.slopes[p] * moments->mean[model.columns[p]];
  return model;
}

void
rbz_fit (const StrandFractions *controls, int n, RbzModel models[N_AUTOSOMES][N_RBZ])
{
  Moments moments = { 0 };
  measure_columns (controls, n, &moments);
  for (int c = 0; c < N_AUTOSOMES; c++) {
    guint64 barred = both_strands (c);
    for (int k = 0; k < N_COMMON; k++)
      barred |= both_strands (common_chroms[k]);
    set_target (&moments, c);
    for (int m = 0; m < N_RBZ; m++) {
      models[c][m] = n >= FEWEST_CONTROLS ? fit_model (&moments, barred) : (RbzModel){ .intercept = NAN };
      for (int p = 0; p < N_RBZ_PREDICTORS; p++)
        barred |= G_GUINT64_CONSTANT (1) << models[c][m].columns[p];
    }
  }
}

double
rbz_predict (const RbzModel *model, const StrandFractions *sample)
{
  double expected = model->intercept;
  for (int p = 0; p < N_RBZ_PREDICTORS; p++)
    expected += model->slopes[p] * sample->of[model->columns[p]];
  return expected;
}

char *
rbz_predictors_text (const RbzModel *model, gboolean stranded)
{
  if (isnan (model->intercept))
    return NULL;
  GString *text = g_string_new (NULL);
  for (int p = 0; p < N_RBZ_PREDICTORS; p++) {
    g_string_append_printf (text, "%s%s", p > 0 ? " " : "", chrom_name (model->columns[p] / 2));
    if (stranded)
      g_string_append_c (text, "FR"[model->columns[p] % 2]);
  }
  return g_string_free (text, FALSE);
}

void
rbz_model_describe (Record *record, RbzModel *model)
{
  record_fixed_ints (record, "columns", model->columns, N_RBZ_PREDICTORS, 0, N_STRAND_COLUMNS - 1);
  record_double (record, "intercept", &model->intercept);
  record_fixed_doubles (record, "slopes", model->slopes, N_RBZ_PREDICTORS);
}
