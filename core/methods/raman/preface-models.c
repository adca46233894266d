/* All but the elastic net are fitted in dual form: their weights are a weighted sum of the training rows,
 * which follows from the rows' inner products alone. So one Gram matrix serves every fold and model. */
#include "methods/raman/preface-models.h"

#include <cblas.h>
#include <math.h>

#include "stats/lasso.h"
#include "stats/linear.h"
#include "stats/network.h"
#include "stats/summary.h"

#define N_COMPONENTS 50
#define MALES_PER_COMPONENT 4
#define COMPONENT_TOLERANCE 0.02 /* those that stand out from the noise settle long before the rest */
#define N_NEURONS 2
#define NETWORK_DECAY 10.0
#define NET_ALPHA 0.5
#define N_NET_LAMBDAS 12
#define NET_LAMBDA_STEP 0.7
#define N_PLS_STEPS 16
#define RIDGE_STEP 3.0
#define MAX_RIDGE_STEPS 8

int
preface_n_variants (PrefaceModel model)
{
  if (model == PREFACE_ELASTIC_NET)
    return N_NET_LAMBDAS;
  return model == PREFACE_PLS ? N_PLS_STEPS : 1;
}

/* The rows with a target. */
typedef struct {
  int n;
  int *row;
  gboolean *is_male; /* by row */
  double *target;
} Males;

static Males
males_of (const PrefaceTraining *training)
{
  int n = training->gram->n;
  Males males = { 0, g_new (int, n), g_new (gboolean, n), g_new (double, n) };
  for (int i = 0; i < n; i++) {
    males.is_male[i] = !isnan (training->target[i]);
    males.row[males.n] = i;
    males.target[males.n] = training->target[i];
    males.n += males.is_male[i];
  }
  return males;
}

static void
males_clear (Males *males)
{
  g_free (males->row);
  g_free (males->is_male);
  g_free (males->target);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Males, males_clear)

static Preface *
add_model (const Gram *gram, int n_neurons, GPtrArray *variants)
{
  Preface *model = g_new (Preface, 1);
  *model = (Preface){ gram->p, n_neurons, g_memdup2 (gram->mean, gram->p * sizeof *gram->mean),
                      g_new0 (float, MAX (1, n_neurons) * (gsize) gram->p) };
  g_ptr_array_add (variants, model);
  return model;
}

/* A linear model for each of `k` weightings of the rows, with the intercept that fits the males' mean. */
static void
add_dual_models (const Gram *gram, const Males *males, const float *duals, int k, GPtrArray *variants)
{
  g_autofree float *weights = g_new (float, (gsize) k * gram->p);
  g_autofree float *fitted = g_new (float, gram->n);
  gram_combine (gram, duals, k, weights);
  for (gsize v = 0; v < (gsize) k; v++) {
    Preface *model = add_model (gram, 0, variants);
    cblas_scopy (gram->p, weights + v * gram->p, 1, model->weights, 1);
    gram_multiply (gram, duals + v * gram->n, fitted);
    for (int i = 0; i < males->n; i++)
      model->intercept += (males->target[i] - fitted[males->row[i]]) / males->n;
  }
}

typedef struct {
  int k;
  float *vectors; /* k × n: each component as a weighting of the rows */
  double *scores; /* males × k */
} Components;

static Components
find_components (const PrefaceTraining *training, const Males *males)
{
  const Gram *gram = training->gram;
  int k = MIN (N_COMPONENTS, males->n / MALES_PER_COMPONENT);
  double values[N_COMPONENTS];
  float *vectors = g_new (float, (gsize) k * gram->n);
  k = gram_eigen (gram, training->used, k, COMPONENT_TOLERANCE, vectors, values);
  double *scores = g_new (double, (gsize) males->n *k);
  g_autofree float *all = g_new (float, gram->n);
  for (int c = 0; c < k; c++) {
    gram_multiply (gram, vectors + (gsize) c * gram->n, all);
    for (int i = 0; i < males->n; i++)
      scores[i * k + c] = all[males->row[i]];
  }
  return (Components){ k, vectors, scores };
}

/* Adds Σ weights[c] · component c to a weighting of the rows. */
static void
unfold (const Components *components, const double *weights, int n, float *dual)
{
  for (int c = 0; c < components->k; c++)
    cblas_saxpy (n, (float) weights[c], components->vectors + (gsize) c * n, 1, dual, 1);
}

static void
fit_linear (const Gram *gram, const Males *males, const Components *components, GPtrArray *variants)
{
  int k = components->k;
  g_autofree double *design = g_new (double, (gsize) males->n *(k + 1));
  for (int i = 0; i < males->n; i++) {
    cblas_dcopy (k, components->scores + i * k, 1, design + i * (k + 1), 1);
    design[i * (k + 1) + k] = 1;
  }
  double beta[N_COMPONENTS + 1];
  g_autofree float *dual = g_new0 (float, gram->n);
  if (least_squares (design, males->target, NULL, males->n, k + 1, beta, NULL))
    unfold (components, beta, gram->n, dual);
  add_dual_models (gram, males, dual, 1, variants);
}

static void
fit_network (const Gram *gram, const Males *males, const Components *components, int seed,
             GPtrArray *variants)
{
  Preface *model = add_model (gram, N_NEURONS, variants);
  if (components->k == 0)
    return;
  g_autoptr (Network) network = network_fit (components->scores, males->target, males->n, components->k,
                                             N_NEURONS, NETWORK_DECAY, seed);
  g_autofree float *duals = g_new0 (float, N_NEURONS *(gsize) gram->n);
  for (int h = 0; h < N_NEURONS; h++) {
    unfold (components, network->weights + h * components->k, gram->n, duals + h * gram->n);
    model->bias[h] = network->bias[h];
    model->output[h] = network->output[h];
  }
  model->intercept = network->intercept;
  gram_combine (gram, duals, N_NEURONS, model->weights);
}

static void
fit_elastic_net (const PrefaceTraining *training, GPtrArray *variants)
{
  const Gram *gram = training->gram;
  double lambdas[N_NET_LAMBDAS];
  for (int l = 0; l < N_NET_LAMBDAS; l++)
    lambdas[l] = training->largest_lambda * pow (NET_LAMBDA_STEP, l + 1);
  g_autofree double *path =
      lasso_path (gram->x, training->target, gram->n, gram->p, NET_ALPHA, lambdas, N_NET_LAMBDAS);
  for (gsize l = 0; l < N_NET_LAMBDAS; l++) {
    const double *fit = path + l * (gram->p + 1);
    Preface *model = add_model (gram, 0, variants);
    model->intercept = fit[0];
    for (int j = 0; j < gram->p; j++) {
      model->weights[j] = (float) fit[1 + j];
      model->intercept += fit[1 + j] * gram->mean[j];
    }
  }
}

static double
mean_square (const Gram *gram)
{
  return cblas_sasum (gram->n, gram->products, gram->n + 1) / (double) gram->n;
}

/* The males' products, with the penalty on the diagonal. A large constant throughout is a free intercept. */
static double *
ridge_system (const Gram *gram, const Males *males, double penalty)
{
  double *system = g_new0 (double, (gsize) males->n * males->n),
         constant = 1e3 * (mean_square (gram) + penalty);
  for (gsize i = 0; i < (gsize) males->n; i++) {
    const float *products = gram->products + (gsize) males->row[i] * gram->n;
    for (gsize j = 0; j <= i; j++)
      system[i * males->n + j] = products[males->row[j]] + constant;
    system[i * males->n + i] += penalty;
  }
  return system;
}

/* With G the system's inverse, a row's leave-one-out residual is (G·y)ᵢ / Gᵢᵢ. */
static double
leave_one_out_error (const Gram *gram, const Males *males, double penalty)
{
  g_autofree double *inverse = ridge_system (gram, males, penalty);
  if (!spd_invert (inverse, males->n, NULL))
    return INFINITY;
  double squares = 0;
  for (gsize i = 0; i < (gsize) males->n; i++) {
    const double *row = inverse + i * males->n;
    squares += pow (cblas_ddot (males->n, row, 1, males->target, 1) / row[i], 2);
  }
  return squares;
}

/* Walks downhill from the rows' mean square, which is the noise in each. */
static double
choose_ridge_penalty (const Gram *gram, const Males *males)
{
  double penalty = mean_square (gram), least = leave_one_out_error (gram, males, penalty),
         factor = RIDGE_STEP;
  for (int step = 0; step < MAX_RIDGE_STEPS; step++) {
    double error = leave_one_out_error (gram, males, penalty * factor);
    if (error < 0.999 * least) {
      least = error;
      penalty *= factor;
    } else if (step == 0) {
      factor = 1 / factor;
    } else {
      break;
    }
  }
  return penalty;
}

static void
fit_ridge (const Gram *gram, const Males *males, double penalty, GPtrArray *variants)
{
  g_autofree double *system = ridge_system (gram, males, penalty);
  g_autofree double *solution = g_memdup2 (males->target, males->n * sizeof *solution);
  g_autofree float *dual = g_new0 (float, gram->n);
  if (spd_solve (system, solution, males->n))
    for (int i = 0; i < males->n; i++)
      dual[males->row[i]] = (float) solution[i];
  add_dual_models (gram, males, dual, 1, variants);
}

/* Each step takes the direction that covaries most with what is left of the target, makes its scores
 * orthogonal to the earlier steps', and regresses on them (Wold's PLS1). */
static void
fit_pls (const Gram *gram, const Males *males, GPtrArray *variants)
{
  int n = gram->n;
  g_autofree float *residual = g_new0 (float, n);
  g_autofree float *directions = g_new0 (float, N_PLS_STEPS *(gsize) n);
  g_autofree float *scores = g_new0 (float, N_PLS_STEPS *(gsize) n);
  g_autofree float *duals = g_new0 (float, (N_PLS_STEPS + 1) * (gsize) n);
  for (int i = 0; i < males->n; i++)
    residual[males->row[i]] = (float) males->target[i];
  for (gsize step = 0; step < N_PLS_STEPS; step++) {
    float *direction = directions + step * n, *score = scores + step * n, *dual = duals + (step + 1) * n;
    gram_centre (gram, males->is_male, residual);
    cblas_scopy (n, residual, 1, direction, 1);
    gram_multiply (gram, direction, score);
    gram_centre (gram, males->is_male, score);
    float before = cblas_snrm2 (n, score, 1);
    for (gsize earlier = 0; earlier < step; earlier++) {
      float overlap = cblas_sdot (n, scores + earlier * n, 1, score, 1);
      cblas_saxpy (n, -overlap, scores + earlier * n, 1, score, 1);
      cblas_saxpy (n, -overlap, directions + earlier * n, 1, direction, 1);
    }
    float length = cblas_snrm2 (n, score, 1), scale = length > 1e-4F * before + 1e-20F ? 1 / length : 0;
    cblas_sscal (n, scale, score, 1);
    cblas_sscal (n, scale, direction, 1);
    float coefficient = cblas_sdot (n, score, 1, residual, 1);
    cblas_saxpy (n, -coefficient, score, 1, residual, 1);
    cblas_scopy (n, dual - n, 1, dual, 1);
    cblas_saxpy (n, coefficient, direction, 1, dual, 1);
  }
  add_dual_models (gram, males, duals + n, N_PLS_STEPS, variants);
}

void
preface_training_tune (PrefaceTraining *training)
{
  const Gram *gram = training->gram;
  g_auto (Males) males = males_of (training);
  training->ridge_penalty = choose_ridge_penalty (gram, &males);
  training->largest_lambda = lasso_largest_lambda (gram->x, training->target, gram->n, gram->p, NET_ALPHA);
}

void
preface_fit_models (const PrefaceTraining *training, GPtrArray *variants[N_PREFACE_MODELS])
{
  const Gram *gram = training->gram;
  g_auto (Males) males = males_of (training);
  Components components = find_components (training, &males);
  fit_network (gram, &males, &components, training->seed, variants[PREFACE_NETWORK]);
  fit_linear (gram, &males, &components, variants[PREFACE_LINEAR]);
  g_free (components.vectors);
  g_free (components.scores);
  fit_elastic_net (training, variants[PREFACE_ELASTIC_NET]);
  fit_ridge (gram, &males, training->ridge_penalty, variants[PREFACE_RIDGE]);
  fit_pls (gram, &males, variants[PREFACE_PLS]);
}
