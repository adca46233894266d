#include "methods/yang-svm.h"

#include <libsvm/svm.h>
#include <math.h>

#include "stats/linear.h"
#include "stats/summary.h"

#define N_FOLDS 5
#define MAX_VECTORS 100000
#define DETAIL_RANGE 3.0

/* The paper leaves the scores unscaled under libsvm's γ of 0.1, a kernel that reaches about 3 in Z. With a
 * few hundred examples, many samples then lie far from them all and are classed by the intercept alone. This
 * one reaches about 7. */
#define GAMMA 0.02
#define COST 1.0

/* Clamps a feature to the examples' range, and then scales it. One that is left out has a factor of 0. */
typedef struct {
  double lowest, highest, median, factor;
} Scale;

/* A decision value is Σ weight × kernel − offset, and rises towards a trisomy. */
typedef struct {
  int n;
  double *vectors, *weights;
  double offset;
} Machine;

struct YangSvm {
  Scale scales[N_YANG_FEATURES];
  Machine machine;
  double sigmoid[2]; /* the log odds are [0] + [1] × the decision value */
};

gboolean
yang_is_clear (const YangFeatures *features)
{
  return features->of[0] <= YANG_GREY_FROM || features->of[0] >= YANG_GREY_TO;
}

static gboolean
needs_fetal_fraction (int feature)
{
  return feature == YANG_FETAL_FRACTION || (feature < N_YANG_SCORES && feature % 2 == 1);
}

static Scale
fit_scale (const YangExample *examples, int n, int feature)
{
  g_autofree double *values = g_new (double, n);
  for (int i = 0; i < n; i++)
    values[i] = examples[i].features.of[feature];
  Scale scale = { stats_quantile (values, n, 0), stats_quantile (values, n, 1), stats_median (values, n), 0 };
  if (2 * stats_count (values, n) > n && scale.highest > scale.lowest)
    scale.factor = feature < N_YANG_SCORES ? 1 : DETAIL_RANGE / (scale.highest - scale.lowest);
  return scale;
}

static YangFeatures
scaled (const YangSvm *svm, const YangFeatures *features)
{
  YangFeatures point;
  for (int f = 0; f < N_YANG_FEATURES; f++) {
    const Scale *scale = &svm->scales[f];
    double value = isnan (features->of[f]) && f >= YANG_PEAK_SIZE ? scale->median : features->of[f];
    point.of[f] = scale->factor > 0
                      ? (CLAMP (value, scale->lowest, scale->highest) - scale->lowest) * scale->factor
                      : 0;
  }
  return point;
}

static double
decide (const Machine *machine, const YangFeatures *point)
{
  double value = -machine->offset;
  for (int v = 0; v < machine->n; v++) {
    double distance = 0;
    for (int f = 0; f < N_YANG_FEATURES; f++) {
      double difference = point->of[f] - machine->vectors[v * N_YANG_FEATURES + f];
      distance += difference * difference;
    }
    value += machine->weights[v] * exp (-GAMMA * distance);
  }
  return value;
}

static void
machine_describe (Record *record, Machine *machine)
{
  record_int (record, "n", &machine->n, 0, MAX_VECTORS);
  record_doubles (record, "vectors", &machine->vectors, (gsize) machine->n * N_YANG_FEATURES);
  record_doubles (record, "weights", &machine->weights, machine->n);
  record_double (record, "offset", &machine->offset);
}

static void
print_nothing (const char *text)
{
}

__attribute__ ((constructor)) static void
silence_libsvm (void)
{
  svm_set_print_string_function (print_nothing);
}

/* Trains on the scaled `examples` outside fold `left_out`. With labels of ±1, libsvm's decision values are
 * positive for +1, whichever comes first. */
static Machine
train (const YangExample *examples, const int *folds, int n, int left_out)
{
  g_autofree struct svm_node *nodes = g_new0 (struct svm_node, n * (N_YANG_FEATURES + 1));
  g_autofree struct svm_node **rows = g_new (struct svm_node *, n);
  g_autofree double *labels = g_new (double, n);
  struct svm_problem problem = { .y = labels, .x = rows };
  for (int i = 0; i < n; i++) {
    if (folds[i] == left_out)
      continue;
    struct svm_node *row = rows[problem.l] = &nodes[i * (N_YANG_FEATURES + 1)];
    for (int f = 0; f < N_YANG_FEATURES; f++)
      row[f] = (struct svm_node){ f + 1, examples[i].features.of[f] };
    row[N_YANG_FEATURES].index = -1;
    labels[problem.l++] = examples[i].trisomy ? 1 : -1;
  }
  struct svm_parameter parameters = { .svm_type = C_SVC,
                                      .kernel_type = RBF,
                                      .gamma = GAMMA,
                                      .C = COST,
                                      .cache_size = 20,
                                      .eps = 1e-3,
                                      .shrinking = 1 };
  struct svm_model *model = svm_train (&problem, &parameters);
  Machine machine = { model->l, g_new (double, model->l *N_YANG_FEATURES),
                      g_memdup2 (model->sv_coef[0], model->l * sizeof (double)), model->rho[0] };
  for (int v = 0; v < model->l; v++)
    for (int f = 0; f < N_YANG_FEATURES; f++)
      machine.vectors[v * N_YANG_FEATURES + f] = model->SV[v][f].value;
  svm_free_and_destroy_model (&model);
  return machine;
}

static double
logistic (const double sigmoid[2], double decision)
{
  return 1 / (1 + exp (-sigmoid[0] - sigmoid[1] * decision));
}

/* Platt 1999: a logistic regression on targets a little short of 0 and 1, by Newton's method in short steps.
 */
static void
fit_sigmoid (const YangExample *examples, const double *decisions, int n, int n_trisomies, double sigmoid[2])
{
  const double targets[] = { 1.0 / (n - n_trisomies + 2), (n_trisomies + 1.0) / (n_trisomies + 2) };
  for (int iteration = 0; iteration < 100; iteration++) {
    double step[2] = { 0 }, hessian[4] = { 0 };
    for (int i = 0; i < n; i++) {
      double p = logistic (sigmoid, decisions[i]), residual = targets[examples[i].trisomy ? 1 : 0] - p;
      step[0] += residual;
      step[1] += residual * decisions[i];
      hessian[0] += p * (1 - p);
      hessian[2] += p * (1 - p) * decisions[i];
      hessian[3] += p * (1 - p) * decisions[i] * decisions[i];
    }
    if (!spd_solve (hessian, step, 2))
      return;
    double length = hypot (step[0], step[1]);
    for (int k = 0; k < 2; k++)
      sigmoid[k] += step[k] / MAX (length, 1);
    if (length < 1e-8)
      return;
  }
}

/* libsvm's own probabilities shuffle with rand(), which all threads share. These are made in the same way,
 * from cross-validated decision values, but with each class dealt to the folds in turn. */
static void
fit_machine (YangSvm *svm, const YangExample *examples, int n, int n_trisomies)
{
  g_autofree int *folds = g_new (int, n);
  g_autofree double *decisions = g_new0 (double, n);
  int dealt[2] = { 0 };
  for (int i = 0; i < n; i++)
    folds[i] = dealt[examples[i].trisomy ? 1 : 0]++ % N_FOLDS;
  for (int fold = 0; fold < N_FOLDS; fold++) {
    Machine machine = train (examples, folds, n, fold);
    for (int i = 0; i < n; i++)
      if (folds[i] == fold)
        decisions[i] = decide (&machine, &examples[i].features);
    record_clear (RECORD_DESCRIBE (machine_describe), &machine);
  }
  fit_sigmoid (examples, decisions, n, n_trisomies, svm->sigmoid);
  svm->machine = train (examples, folds, n, -1);
}

static gboolean
can_teach (const YangFeatures *features, gboolean with_fetal_fraction)
{
  for (int f = 0; f < YANG_PEAK_SIZE; f++)
    if (!isfinite (features->of[f]) && (with_fetal_fraction || !needs_fetal_fraction (f)))
      return FALSE;
  return yang_is_clear (features);
}

YangSvm *
yang_svm_fit (const YangExample *examples, int n, gboolean with_fetal_fraction)
{
  g_autofree YangExample *kept = g_new (YangExample, n);
  int n_kept = 0, n_trisomies = 0;
  for (int i = 0; i < n; i++)
    if (can_teach (&examples[i].features, with_fetal_fraction)) {
      kept[n_kept++] = examples[i];
      n_trisomies += examples[i].trisomy != FALSE;
    }
  if (MIN (n_trisomies, n_kept - n_trisomies) < N_FOLDS)
    return NULL;

  YangSvm *svm = g_new0 (YangSvm, 1);
  for (int f = 0; f < N_YANG_FEATURES; f++)
    if (with_fetal_fraction || !needs_fetal_fraction (f))
      svm->scales[f] = fit_scale (kept, n_kept, f);
  for (int i = 0; i < n_kept; i++)
    kept[i].features = scaled (svm, &kept[i].features);
  fit_machine (svm, kept, n_kept, n_trisomies);
  return svm;
}

double
yang_svm_probability (const YangSvm *svm, const YangFeatures *features)
{
  if (!svm)
    return NAN;
  YangFeatures point = scaled (svm, features);
  return logistic (svm->sigmoid, decide (&svm->machine, &point));
}

static void
scale_describe (Record *record, Scale *scale)
{
  record_double (record, "lowest", &scale->lowest);
  record_double (record, "highest", &scale->highest);
  record_double (record, "median", &scale->median);
  record_double (record, "factor", &scale->factor);
}

static void
svm_describe (Record *record, YangSvm *svm)
{
  record_fixed_structs (record, "scales", svm->scales, N_YANG_FEATURES, scale_describe);
  record_struct (record, "machine", &svm->machine, machine_describe);
  record_fixed_doubles (record, "sigmoid", svm->sigmoid, 2);
}

void
yang_svm_record (Record *record, const char *name, YangSvm **svm)
{
  record_pointer (record, name, svm, svm_describe);
}

void
yang_svm_free (YangSvm *svm)
{
  record_free (RECORD_DESCRIBE (svm_describe), svm);
}
