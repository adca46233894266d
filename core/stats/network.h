/* A network with one hidden layer of tanh neurons, trained on the sum of squared errors by resilient
 * backpropagation with weight backtracking (Riedmiller and Braun 1993). */
#pragma once

#include <glib.h>

/* The output is intercept + Σ output[h] · tanh (bias[h] + weights[h] · x). */
typedef struct {
  int p, n_neurons;
  double *weights; /* n_neurons × p */
  double *bias, *output;
  double intercept;
} Network;

/* `x` is row-major, n × p, on any scale. `decay` penalises the squared weights of the standardised problem.
 */
Network *network_fit (const double *x, const double *y, int n, int p, int n_neurons, double decay, int seed);
double network_apply (const Network *network, const double *x);
void network_free (Network *network);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Network, network_free)
