#include "methods/raman/preface.h"

#include <cblas.h>
#include <math.h>

#include "base/i18n.h"
#include "methods/raman/preface-models.h"
#include "stats/folds.h"
#include "stats/line.h"
#include "stats/summary.h"

#define N_FOLDS 10
#define MAX_FEATURES 10000000

/* A model beats the mean if its error is this much lower, and its correlation is beyond the luck of the best
 * of some thirty tries. */
#define MAX_ERROR_RATIO 0.95
#define MIN_CORRELATION_T 4

typedef struct {
  const PrefaceData *data;
  PrefaceTraining whole;
  int *folds;
  double *predicted[N_PREFACE_MODELS];   /* variants × n, held out */
  GPtrArray *variants[N_PREFACE_MODELS]; /* fitted to every row */
} CrossValidation;

static void
cross_validation_clear (CrossValidation *validation)
{
  g_free (validation->folds);
  for (int model = 0; model < N_PREFACE_MODELS; model++) {
    g_free (validation->predicted[model]);
    g_clear_pointer (&validation->variants[model], g_ptr_array_unref);
  }
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CrossValidation, cross_validation_clear)

static void
predict_fold (CrossValidation *validation, int fold, PrefaceModel model, const GPtrArray *variants)
{
  const PrefaceData *data = validation->data;
  for (gsize i = 0; i < (gsize) data->n; i++)
    for (gsize v = 0; v < variants->len && validation->folds[i] == fold; v++)
      validation->predicted[model][v * data->n + i] =
          preface_apply (variants->pdata[v], data->features + i * data->p);
}

/* Fold N_FOLDS holds nothing out. */
static gboolean
fit_fold (int fold, gpointer user_data, GError **error)
{
  CrossValidation *validation = user_data;
  const PrefaceData *data = validation->data;
  g_autofree gboolean *used = g_new (gboolean, data->n);
  g_autofree double *target = g_new (double, data->n);
  for (int i = 0; i < data->n; i++) {
    used[i] = validation->folds[i] != fold;
    target[i] = used[i] ? data->target[i] : NAN;
  }
  PrefaceTraining training = validation->whole;
  training.used = used;
  training.target = target;

  GPtrArray *variants[N_PREFACE_MODELS];
  for (int model = 0; model < N_PREFACE_MODELS; model++)
    variants[model] = g_ptr_array_new_with_free_func ((GDestroyNotify) preface_free);
  preface_fit_models (&training, variants);
  for (int model = 0; model < N_PREFACE_MODELS; model++) {
    predict_fold (validation, fold, model, variants[model]);
    if (fold == N_FOLDS)
      validation->variants[model] = variants[model];
    else
      g_ptr_array_unref (variants[model]);
  }
  return TRUE;
}

/* The line of the target on the predictions outside `fold`; level where they show nothing. */
static Line
skew_line (const CrossValidation *validation, const double *predicted, int fold)
{
  const PrefaceData *data = validation->data;
  g_autofree double *target = g_new (double, data->n);
  for (int i = 0; i < data->n; i++)
    target[i] = validation->folds[i] == fold ? NAN : data->target[i];
  Line line = line_fit (predicted, target, NULL, data->n);
  return line.slope > 0 ? line : (Line){ stats_mean (target, data->n), 0 };
}

static PrefaceCheck
check_variant (const CrossValidation *validation, const double *predicted)
{
  const PrefaceData *data = validation->data;
  Line lines[N_FOLDS];
  for (int fold = 0; fold < N_FOLDS; fold++)
    lines[fold] = skew_line (validation, predicted, fold);
  double *corrected = g_new (double, data->n);
  g_autofree double *squares = g_new (double, data->n);
  for (int i = 0; i < data->n; i++) {
    const Line *line = &lines[validation->folds[i]];
    corrected[i] = line->intercept + line->slope * predicted[i];
    squares[i] = pow (corrected[i] - data->target[i], 2);
  }
  /* A model that has learnt nothing gives the other folds' mean, which falls as the held-out fold's rises. */
  double r = stats_correlation (corrected, data->target, data->n);
  return (PrefaceCheck){ corrected, r > 0 ? r : NAN, stats_mean_error (corrected, data->target, data->n),
                         sqrt (stats_mean (squares, data->n)) };
}

/* Returns the variant with the least error, and its check. */
static int
best_variant (const CrossValidation *validation, PrefaceModel model, PrefaceCheck *best)
{
  int chosen = 0;
  for (int v = 0; v < preface_n_variants (model); v++) {
    PrefaceCheck check =
        check_variant (validation, validation->predicted[model] + (gsize) v * validation->data->n);
    if (v > 0 && !(check.sd < best->sd)) {
      g_free (check.predicted);
      continue;
    }
    g_free (best->predicted);
    *best = check;
    chosen = v;
  }
  return chosen;
}

static gboolean
beats_the_mean (const PrefaceData *data, const PrefaceCheck *check, int n_males)
{
  return check->sd < MAX_ERROR_RATIO * stats_sd (data->target, data->n) &&
         check->r * sqrt (n_males - 2) > MIN_CORRELATION_T * sqrt (1 - check->r * check->r);
}

static void
correct_skew (Preface *model, Line line)
{
  model->intercept = line.intercept + line.slope * model->intercept;
  for (int h = 0; h < model->n_neurons; h++)
    model->output[h] *= line.slope;
  for (int j = 0; j < model->p && model->n_neurons == 0; j++)
    model->weights[j] *= (float) line.slope;
}

static Preface *
take_model (CrossValidation *validation, PrefaceModel model, int variant)
{
  Preface *preface = g_ptr_array_steal_index (validation->variants[model], variant);
  const double *predicted = validation->predicted[model] + (gsize) variant * validation->data->n;
  correct_skew (preface, skew_line (validation, predicted, N_FOLDS));
  return preface;
}

static void
choose (CrossValidation *validation, PrefaceFit *fit)
{
  int variant[N_PREFACE_MODELS];
  PrefaceModel linear = PREFACE_LINEAR;
  for (PrefaceModel model = 0; model < N_PREFACE_MODELS; model++) {
    variant[model] = best_variant (validation, model, &fit->checks[model]);
    if (model > PREFACE_LINEAR && !(fit->checks[linear].sd <= fit->checks[model].sd))
      linear = model;
  }
  fit->best_linear = linear;
  fit->chosen = fit->checks[PREFACE_NETWORK].sd <= fit->checks[linear].sd ? PREFACE_NETWORK : linear;
  if (!beats_the_mean (validation->data, &fit->checks[fit->chosen], fit->n_males))
    return;
  fit->model = take_model (validation, fit->chosen, variant[fit->chosen]);
  if (fit->chosen != linear)
    fit->linear = take_model (validation, linear, variant[linear]);
}

PrefaceFit *
preface_fit (const PrefaceData *data, const Job *job, GError **error)
{
  g_autoptr (PrefaceFit) fit = g_new0 (PrefaceFit, 1);
  fit->n_males = stats_count (data->target, data->n);
  for (int model = 0; model < N_PREFACE_MODELS; model++)
    fit->checks[model] = (PrefaceCheck){ NULL, NAN, NAN, NAN };
  if (fit->n_males < PREFACE_MIN_MALES || data->p < 1)
    return g_steal_pointer (&fit);

  g_autoptr (Gram) gram = gram_new (data->features, data->n, data->p);
  g_auto (CrossValidation) validation = { data, { gram, NULL, data->target, .seed = data->seed } };
  g_autofree gboolean *male = g_new (gboolean, data->n);
  for (int i = 0; i < data->n; i++)
    male[i] = !isnan (data->target[i]);
  validation.folds = folds_assign (data->group, male, data->n, N_FOLDS, data->seed);
  for (int model = 0; model < N_PREFACE_MODELS; model++)
    validation.predicted[model] = g_new (double, (gsize) preface_n_variants (model) * data->n);
  preface_training_tune (&validation.whole);
  if (!job_for_each (job, _ ("Learning the fetal fraction"), N_FOLDS + 1, fit_fold, &validation, error))
    return NULL;
  choose (&validation, fit);
  return g_steal_pointer (&fit);
}

void
preface_fit_free (PrefaceFit *fit)
{
  if (!fit)
    return;
  for (int model = 0; model < N_PREFACE_MODELS; model++)
    g_free (fit->checks[model].predicted);
  preface_free (fit->model);
  preface_free (fit->linear);
  g_free (fit);
}

double
preface_apply (const Preface *preface, const float *features)
{
  int p = preface->p;
  g_autofree float *centred = g_new (float, p);
  for (int j = 0; j < p; j++) {
    float offset = features[j] - preface->mean[j];
    centred[j] = isnan (offset) ? 0 : offset;
  }
  if (preface->n_neurons == 0)
    return preface->intercept + cblas_dsdot (p, preface->weights, 1, centred, 1);
  double sum = preface->intercept;
  for (int h = 0; h < preface->n_neurons; h++)
    sum += preface->output[h] *
           tanh (preface->bias[h] + cblas_dsdot (p, preface->weights + h * p, 1, centred, 1));
  return sum;
}

void
preface_describe (Record *record, Preface *preface)
{
  record_int (record, "p", &preface->p, 0, MAX_FEATURES);
  record_int (record, "n_neurons", &preface->n_neurons, 0, G_N_ELEMENTS (preface->bias));
  record_floats (record, "mean", &preface->mean, preface->p);
  record_floats (record, "weights", &preface->weights, MAX (1, preface->n_neurons) * (gsize) preface->p);
  record_fixed_doubles (record, "bias", preface->bias, G_N_ELEMENTS (preface->bias));
  record_fixed_doubles (record, "output", preface->output, G_N_ELEMENTS (preface->output));
  record_double (record, "intercept", &preface->intercept);
}

void
preface_free (Preface *preface)
{
  record_free (RECORD_DESCRIBE (preface_describe), preface);
}

const char *
preface_model_key (PrefaceModel model)
{
  static const char *const keys[N_PREFACE_MODELS] = { "network", "linear", "elastic_net", "ridge", "pls" };
  return keys[model];
}
