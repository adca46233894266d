#include "stats/classifier.h"

#include <cblas.h>
#include <math.h>

#include "stats/linear.h"
#include "stats/network.h"
#include "stats/summary.h"

#define TREE_DEPTH 4
#define TREE_NODES (2 << TREE_DEPTH)
#define MIN_LEAF 5
#define NEURONS 3
#define DECAY 0.01

typedef struct {
  const double *x;
  const gboolean *positive;
  int n, p;
  int size[2]; /* of each class */
} Examples;

typedef struct {
  double *mean, *precision;
  double log_scale; /* the prior, and the density's constant */
} Gaussian;

/* Node i leads to 2i below its cut and 2i + 1 above; the root is 1. */
typedef struct {
  gboolean splits;
  int column;
  double cut, probability;
} Node;

struct Classifier {
  ClassifierKind kind;
  int p;
  Gaussian classes[2];
  Node tree[TREE_NODES];
  Network *network;
};

/* Leaves the class's sum of squares and products in `precision`. */
static Gaussian
scatter_of (const Examples *examples, int side)
{
  int p = examples->p;
  Gaussian gaussian = { g_new0 (double, p), g_new0 (double, (gsize) p *p), log (examples->size[side]) };
  for (int i = 0; i < examples->n; i++)
    if (!examples->positive[i] == !side)
      cblas_daxpy (p, 1.0 / examples->size[side], examples->x + i * p, 1, gaussian.mean, 1);
  for (int i = 0; i < examples->n; i++) {
    const double *row = examples->x + i * p;
    for (int cell = 0; cell < p * p && !examples->positive[i] == !side; cell++)
      gaussian.precision[cell] +=
          (row[cell / p] - gaussian.mean[cell / p]) * (row[cell % p] - gaussian.mean[cell % p]);
  }
  return gaussian;
}

static gboolean
fit_discriminant (const Examples *examples, gboolean pooled, Gaussian *classes)
{
  int cells = examples->p * examples->p;
  for (int side = 0; side < 2; side++)
    classes[side] = scatter_of (examples, side);
  for (int cell = 0; pooled && cell < cells; cell++)
    classes[0].precision[cell] = classes[1].precision[cell] += classes[0].precision[cell];
  for (int side = 0; side < 2; side++) {
    double log_determinant;
    cblas_dscal (cells, 1.0 / (pooled ? examples->n - 2 : examples->size[side] - 1), classes[side].precision,
                 1);
    if (!spd_invert (classes[side].precision, examples->p, &log_determinant))
      return FALSE;
    classes[side].log_scale -= log_determinant / 2;
  }
  return TRUE;
}

static double
log_density (const Gaussian *gaussian, const double *x, int p)
{
  double distance = 0;
  for (int i = 0; i < p; i++)
    for (int j = 0; j < p; j++)
      distance += (x[i] - gaussian->mean[i]) * gaussian->precision[i * p + j] * (x[j] - gaussian->mean[j]);
  return gaussian->log_scale - distance / 2;
}

static double
impurity (int hits, int n)
{
  return (double) hits * (n - hits) / n;
}

static Node
best_split (const Examples *examples, const int *rows, int n)
{
  int hits = 0;
  for (int i = 0; i < n; i++)
    hits += examples->positive[rows[i]] != FALSE;
  Node node = { .probability = (double) hits / n };
  double least = impurity (hits, n);
  g_autofree double *values = g_new (double, n);
  for (int column = 0; column < examples->p; column++) {
    for (int i = 0; i < n; i++)
      values[i] = examples->x[rows[i] * examples->p + column];
    g_autofree int *order = stats_order (values, n);
    for (int below = 1, hits_below = 0; below <= n - MIN_LEAF; below++) {
      hits_below += examples->positive[rows[order[below - 1]]] != FALSE;
      double last = values[order[below - 1]], next = values[order[below]];
      double left = impurity (hits_below, below) + impurity (hits - hits_below, n - below);
      if (below >= MIN_LEAF && next > last && left < least) {
        least = left;
        node = (Node){ TRUE, column, (last + next) / 2, node.probability };
      }
    }
  }
  return node;
}

static void
grow (const Examples *examples, int *rows, int n, Node *tree, int index)
{
  Node *node = &tree[index];
  *node = best_split (examples, rows, n);
  node->splits = node->splits && 2 * index < TREE_NODES;
  if (!node->splits)
    return;
  int below = 0;
  for (int i = 0; i < n; i++) {
    int row = rows[i];
    if (examples->x[row * examples->p + node->column] <= node->cut) {
      rows[i] = rows[below];
      rows[below++] = row;
    }
  }
  grow (examples, rows, below, tree, 2 * index);
  grow (examples, rows + below, n - below, tree, 2 * index + 1);
}

Classifier *
classifier_fit (ClassifierKind kind, const double *x, const gboolean *positive, int n, int p, int seed)
{
  Examples examples = { x, positive, n, p };
  g_autofree int *rows = g_new (int, n);
  g_autofree double *targets = g_new (double, n);
  for (int i = 0; i < n; i++) {
    examples.size[positive[i] != FALSE]++;
    targets[i] = positive[i] != FALSE;
    rows[i] = i;
  }
  if (MIN (examples.size[0], examples.size[1]) <= p)
    return NULL;

  g_autoptr (Classifier) classifier = g_new0 (Classifier, 1);
  classifier->kind = kind;
  classifier->p = p;
  if (kind == CLASSIFIER_TREE)
    grow (&examples, rows, n, classifier->tree, 1);
  else if (kind == CLASSIFIER_NETWORK)
    classifier->network = network_fit (x, targets, n, p, NEURONS, DECAY, seed);
  else if (!fit_discriminant (&examples, kind == CLASSIFIER_LDA, classifier->classes))
    return NULL;
  return g_steal_pointer (&classifier);
}

double
classifier_apply (const Classifier *classifier, const double *x)
{
  if (classifier->kind == CLASSIFIER_NETWORK)
    return fmin (1, fmax (0, network_apply (classifier->network, x)));
  if (classifier->kind != CLASSIFIER_TREE)
    return 1 / (1 + exp (log_density (&classifier->classes[0], x, classifier->p) -
                         log_density (&classifier->classes[1], x, classifier->p)));
  const Node *tree = classifier->tree;
  int index = 1;
  while (tree[index].splits)
    index = 2 * index + (x[tree[index].column] > tree[index].cut);
  return tree[index].probability;
}

void
classifier_free (Classifier *classifier)
{
  if (!classifier)
    return;
  for (int side = 0; side < 2; side++) {
    g_free (classifier->classes[side].mean);
    g_free (classifier->classes[side].precision);
  }
  network_free (classifier->network);
  g_free (classifier);
}
