/* Coordinate descent on a working set, in float so that BLAS does each step from the cache, with Anderson
 * extrapolation (Bertrand and Massias 2021) against the slow progress that correlated columns bring. */
#include "stats/lasso.h"

#include <cblas.h>
#include <math.h>

#include "stats/linear.h"
#include "stats/summary.h"

#define SETTLED 1e-7 /* glmnet's rule: the largest squared step of a sweep, on the standardised scale */
#define MAX_SWEEPS 10000
#define HISTORY 5
#define TILE 16

/* The standardised problem: the rows with a response, and the columns that vary among them. */
typedef struct {
  int n, p;
  int *source;       /* each column's place in x */
  double *mean, *sd; /* by that place */
  float *columns;    /* p × n */
  double y_mean, y_sd;
  float *residual, *beta;
  float *gradient; /* each column's mean product with the residual, when last checked */
  gboolean *is_working;
  int *working, n_working;
} Problem;

static void
problem_clear (Problem *problem)
{
  gpointer owned[] = { problem->source,   problem->mean,       problem->sd,
                       problem->columns,  problem->residual,   problem->beta,
                       problem->gradient, problem->is_working, problem->working };
  for (gsize i = 0; i < G_N_ELEMENTS (owned); i++)
    g_free (owned[i]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Problem, problem_clear)

static void
measure_columns (Problem *problem, const float *const *rows, int p)
{
  double *restrict sum = problem->mean, *restrict squares = problem->sd;
  const float *origin = rows[0];
  for (int i = 1; i < problem->n; i++) {
    const float *row = rows[i];
    for (int j = 0; j < p; j++) {
      double offset = row[j] - origin[j];
      sum[j] += offset;
      squares[j] += offset * offset;
    }
  }
  for (int j = 0; j < p; j++) {
    double shift = sum[j] / problem->n;
    squares[j] = sqrt (MAX (0, squares[j] / problem->n - shift * shift));
    sum[j] = origin[j] + shift;
    if (squares[j] > 0)
      problem->source[problem->p++] = j;
  }
}

static void
standardise_columns (Problem *problem, const float *const *rows)
{
  problem->columns = g_new (float, (gsize) problem->p * problem->n);
  for (int first = 0; first < problem->p; first += 4 * TILE) {
    for (int top = 0; top < problem->n; top += TILE) {
      for (int c = first; c < MIN (problem->p, first + 4 * TILE); c++) {
        int j = problem->source[c];
        float mean = (float) problem->mean[j], scale = (float) (1 / problem->sd[j]);
        float *column = problem->columns + (gsize) c * problem->n;
        for (int i = top; i < MIN (problem->n, top + TILE); i++)
          column[i] = (rows[i][j] - mean) * scale;
      }
    }
  }
}

static void
update_gradient (Problem *problem)
{
  cblas_sgemv (CblasRowMajor, CblasNoTrans, problem->p, problem->n, 1.0F / (float) problem->n,
               problem->columns, problem->n, problem->residual, 1, 0, problem->gradient, 1);
}

/* Has no columns if there is nothing to explain. */
static Problem
problem_new (const float *x, const double *y, int n, int p)
{
  int count = stats_count (y, n);
  Problem problem = {
    .source = g_new (int, p),
    .mean = g_new0 (double, p),
    .sd = g_new0 (double, p),
    .y_mean = stats_mean (y, n),
    .y_sd = stats_sd (y, n) * sqrt (1 - 1.0 / MAX (1, count)),
    .residual = g_new (float, n),
    .beta = g_new0 (float, p),
    .gradient = g_new0 (float, p),
    .is_working = g_new0 (gboolean, p),
    .working = g_new (int, p),
  };
  if (!(problem.y_sd > 0))
    return problem;
  g_autofree const float **rows = g_new0 (const float *, n);
  for (int i = 0; i < n; i++) {
    if (isnan (y[i]))
      continue;
    rows[problem.n] = x + (gsize) i * p;
    problem.residual[problem.n++] = (float) ((y[i] - problem.y_mean) / problem.y_sd);
  }
  measure_columns (&problem, rows, p);
  standardise_columns (&problem, rows);
  update_gradient (&problem);
  return problem;
}

typedef struct {
  double l1, l2;
} Penalty;

/* One step along each of the `n` columns listed. Returns the largest squared step. */
static double
sweep (Problem *problem, const int *list, int n, Penalty penalty)
{
  double largest = 0;
  for (int k = 0; k < n; k++) {
    const float *column = problem->columns + (gsize) list[k] * problem->n;
    float *beta = &problem->beta[list[k]];
    double unpenalised =
        *beta + cblas_sdot (problem->n, column, 1, problem->residual, 1) / (double) problem->n;
    float next = (float) copysign (MAX (0, fabs (unpenalised) - penalty.l1) / (1 + penalty.l2), unpenalised);
    float step = next - *beta;
    if (step == 0)
      continue;
    cblas_saxpy (problem->n, -step, column, 1, problem->residual, 1);
    *beta = next;
    largest = MAX (largest, step * step);
  }
  return largest;
}

/* A state is the listed columns' coefficients, followed by the residual. */
static void
save_state (const Problem *problem, const int *list, int n, double *state)
{
  for (int k = 0; k < n; k++)
    state[k] = problem->beta[list[k]];
  for (int i = 0; i < problem->n; i++)
    state[n + i] = problem->residual[i];
}

static double
objective (const Problem *problem, const double *state, int n, Penalty penalty)
{
  return cblas_ddot (problem->n, state + n, 1, state + n, 1) / (2 * problem->n) +
         penalty.l1 * cblas_dasum (n, state, 1) + penalty.l2 / 2 * cblas_ddot (n, state, 1, state, 1);
}

/* Moves to the mixture of the last HISTORY states whose steps cancel best, if that is an improvement. The
 * mixture takes the place of the first state. */
static void
extrapolate (Problem *problem, const int *list, int n, Penalty penalty, double *states)
{
  int size = n + problem->n;
  g_autofree double *steps = g_new (double, (gsize) HISTORY *n);
  for (int h = 0; h < HISTORY; h++)
    for (int k = 0; k < n; k++)
      steps[h * n + k] = states[(h + 1) * size + k] - states[h * size + k];
  double products[HISTORY * HISTORY] = { 0 }, shares[HISTORY];
  cblas_dsyrk (CblasRowMajor, CblasLower, CblasNoTrans, HISTORY, n, 1, steps, n, 0, products, HISTORY);
  for (int h = 0; h < HISTORY; h++) {
    products[h * HISTORY + h] *= 1 + 1e-6;
    shares[h] = 1;
  }
  if (!spd_solve (products, shares, HISTORY))
    return;
  cblas_dgemv (CblasRowMajor, CblasTrans, HISTORY, size, 1 / stats_sum (shares, HISTORY), states + size, size,
               shares, 1, 0, states, 1);
  if (!(objective (problem, states, n, penalty) < objective (problem, states + HISTORY * size, n, penalty)))
    return;
  for (int k = 0; k < n; k++)
    problem->beta[list[k]] = (float) states[k];
  for (int i = 0; i < problem->n; i++)
    problem->residual[i] = (float) states[n + i];
}

/* Sweeps the columns in the model until they settle. */
static void
settle_active (Problem *problem, Penalty penalty, int *sweeps_left)
{
  g_autofree int *active = g_new (int, problem->n_working);
  int n = 0;
  for (int k = 0; k < problem->n_working; k++)
    if (problem->beta[problem->working[k]] != 0)
      active[n++] = problem->working[k];
  gsize size = n + problem->n;
  g_autofree double *states = g_new (double, (HISTORY + 1) * size);
  for (int h = 0; --*sweeps_left > 0 && sweep (problem, active, n, penalty) >= SETTLED;
       h = (h + 1) % (HISTORY + 1)) {
    save_state (problem, active, n, states + h * size);
    if (h == HISTORY)
      extrapolate (problem, active, n, penalty, states);
  }
}

/* Adds the columns whose gradient passes `limit` to the working set. FALSE if there are none. */
static gboolean
admit (Problem *problem, double limit)
{
  int before = problem->n_working;
  for (int c = 0; c < problem->p; c++) {
    if (problem->is_working[c] || fabsf (problem->gradient[c]) <= limit)
      continue;
    problem->is_working[c] = TRUE;
    problem->working[problem->n_working++] = c;
  }
  return problem->n_working > before;
}

/* Tibshirani's strong rule guesses the working set from the solution at `previous_l1`; the gradient checks
 * it. */
static void
solve (Problem *problem, Penalty penalty, double previous_l1)
{
  int kept = 0, sweeps_left = MAX_SWEEPS;
  for (int k = 0; k < problem->n_working; k++) {
    int c = problem->working[k];
    problem->is_working[c] = problem->beta[c] != 0;
    if (problem->is_working[c])
      problem->working[kept++] = c;
  }
  problem->n_working = kept;
  admit (problem, MAX (2 * penalty.l1 - previous_l1, 0.75 * penalty.l1));
  do {
    while (sweeps_left > 0 && sweep (problem, problem->working, problem->n_working, penalty) >= SETTLED)
      settle_active (problem, penalty, &sweeps_left);
    update_gradient (problem);
  } while (admit (problem, penalty.l1));
}

static double
largest_gradient (const Problem *problem)
{
  return problem->p ? fabsf (problem->gradient[cblas_isamax (problem->p, problem->gradient, 1)]) : 0;
}

double *
lasso_path (const float *x, const double *y, int n, int p, double alpha, const double *lambdas, int n_lambdas)
{
  g_auto (Problem) problem = problem_new (x, y, n, p);
  double *path = g_new0 (double, (gsize) n_lambdas *(p + 1)), previous_l1 = largest_gradient (&problem);
  for (int l = 0; l < n_lambdas; l++) {
    double *fit = path + (gsize) l * (p + 1);
    fit[0] = problem.y_mean;
    if (problem.p == 0)
      continue;
    Penalty penalty = { alpha * lambdas[l] / problem.y_sd, (1 - alpha) * lambdas[l] / problem.y_sd };
    solve (&problem, penalty, previous_l1);
    previous_l1 = penalty.l1;
    for (int c = 0; c < problem.p; c++) {
      int j = problem.source[c];
      fit[1 + j] = problem.beta[c] * problem.y_sd / problem.sd[j];
      fit[0] -= fit[1 + j] * problem.mean[j];
    }
  }
  return path;
}

double
lasso_largest_lambda (const float *x, const double *y, int n, int p, double alpha)
{
  g_auto (Problem) problem = problem_new (x, y, n, p);
  return problem.p ? largest_gradient (&problem) * problem.y_sd / alpha : 0;
}
