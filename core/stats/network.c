#include "stats/network.h"

#include <cblas.h>
#include <math.h>

#include "stats/rng.h"
#include "stats/summary.h"

#define EPOCHS 300
#define FIRST_STEP 0.01
#define MAX_STEP 0.1
#define MIN_STEP 1e-9

/* The parameters lie in one array, in the order of Network's fields. */
static int
n_parameters (const Network *network)
{
  return network->n_neurons * (network->p + 2) + 1;
}

static Network
lay_out (int p, int n_neurons, double *parameters)
{
  double *bias = parameters + n_neurons * p, *output = bias + n_neurons;
  return (Network){ p, n_neurons, parameters, bias, output, output[n_neurons] };
}

/* Of half the penalised sum of squares. `hidden` is scratch space for n × n_neurons. */
static void
find_gradient (const Network *network, const double *x, const double *y, int n, double decay, double *hidden,
               double *gradient)
{
  int p = network->p, neurons = network->n_neurons, last = n_parameters (network) - 1;
  memset (gradient, 0, (last + 1) * sizeof *gradient);
  Network slope = lay_out (p, neurons, gradient);
  for (int h = 0; h < neurons; h++)
    cblas_dgemv (CblasRowMajor, CblasNoTrans, n, p, 1, x, p, network->weights + h * p, 1, 0, hidden + h * n,
                 1);
  for (int i = 0; i < n; i++) {
    double error = network->intercept - y[i];
    for (int h = 0; h < neurons; h++) {
      hidden[h * n + i] = tanh (hidden[h * n + i] + network->bias[h]);
      error += network->output[h] * hidden[h * n + i];
    }
    gradient[last] += error;
    for (int h = 0; h < neurons; h++) {
      double *value = &hidden[h * n + i];
      slope.output[h] += error * *value;
      *value = error * network->output[h] * (1 - *value * *value);
      slope.bias[h] += *value;
    }
  }
  for (int h = 0; h < neurons; h++)
    cblas_dgemv (CblasRowMajor, CblasTrans, n, p, 1, x, p, hidden + h * n, 1, 0, slope.weights + h * p, 1);
  cblas_daxpy (neurons * p, decay, network->weights, 1, slope.weights, 1);
  cblas_daxpy (neurons, decay, network->output, 1, slope.output, 1);
}

typedef struct {
  double step, last_move;
} Stride;

/* The step grows while the gradient keeps its sign. When the sign turns, it shrinks and the last move is
 * undone. */
static double
next_move (Stride *stride, double gradient)
{
  double last = stride->last_move;
  if (last * gradient > 0) {
    *stride = (Stride){ MAX (MIN_STEP, stride->step * 0.5), 0 };
    return -last;
  }
  if (last * gradient < 0)
    stride->step = MIN (MAX_STEP, stride->step * 1.2);
  return stride->last_move = gradient == 0 ? 0 : copysign (stride->step, -gradient);
}

static Network
train (const double *x, const double *y, int n, int p, int n_neurons, double decay, int seed)
{
  int size = n_parameters (&(Network){ p, n_neurons });
  double *parameters = g_new (double, size);
  g_autofree double *gradient = g_new (double, size);
  g_autofree double *hidden = g_new0 (double, (gsize) n *n_neurons);
  g_autofree Stride *strides = g_new (Stride, size);
  Rng rng = rng_new (seed, 0);
  for (int i = 0; i < size; i++) {
    parameters[i] = rng_normal (&rng) * (i < n_neurons * p ? 0.3 / sqrt (p) : 0.5);
    strides[i] = (Stride){ FIRST_STEP, 0 };
  }
  for (int epoch = 0; epoch < EPOCHS; epoch++) {
    Network network = lay_out (p, n_neurons, parameters);
    find_gradient (&network, x, y, n, decay, hidden, gradient);
    for (int i = 0; i < size; i++)
      parameters[i] += next_move (&strides[i], gradient[i]);
  }
  return lay_out (p, n_neurons, parameters);
}

typedef struct {
  double mean, sd;
} Scale;

/* Standardises `n` values that lie `stride` apart, in place. */
static Scale
standardise (double *values, int n, int stride)
{
  g_autofree double *column = g_new (double, n);
  cblas_dcopy (n, values, stride, column, 1);
  double sd = stats_sd (column, n);
  Scale scale = { stats_mean (column, n), sd > 0 ? sd : 1 };
  for (int i = 0; i < n; i++)
    values[(gsize) i * stride] = (column[i] - scale.mean) / scale.sd;
  return scale;
}

Network *
network_fit (const double *x, const double *y, int n, int p, int n_neurons, double decay, int seed)
{
  g_autofree double *inputs = g_memdup2 (x, sizeof *x * n * p);
  g_autofree double *targets = g_memdup2 (y, sizeof *y * n);
  g_autofree Scale *scales = g_new (Scale, p);
  for (int j = 0; j < p; j++)
    scales[j] = standardise (inputs + j, n, p);
  Scale target = standardise (targets, n, 1);

  Network network = train (inputs, targets, n, p, n_neurons, decay, seed);
  network.intercept = target.mean + network.intercept * target.sd;
  for (int h = 0; h < n_neurons; h++) {
    network.output[h] *= target.sd;
    for (int j = 0; j < p; j++) {
      network.weights[h * p + j] /= scales[j].sd;
      network.bias[h] -= network.weights[h * p + j] * scales[j].mean;
    }
  }
  return g_memdup2 (&network, sizeof network);
}

double
network_apply (const Network *network, const double *x)
{
  double sum = network->intercept;
  for (int h = 0; h < network->n_neurons; h++)
    sum += network->output[h] *
           tanh (network->bias[h] + cblas_ddot (network->p, network->weights + h * network->p, 1, x, 1));
  return sum;
}

void
network_free (Network *network)
{
  if (network)
    g_free (network->weights);
  g_free (network);
}
