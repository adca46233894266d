/* The numerics against brute force, closed forms and known truth. */
#include <math.h>

#include "stats/binomial-table.h"
#include "stats/classifier.h"
#include "stats/folds.h"
#include "stats/lasso.h"
#include "stats/line.h"
#include "stats/linear.h"
#include "stats/loess.h"
#include "stats/mixture.h"
#include "stats/pca.h"
#include "stats/rng.h"
#include "stats/segmentation.h"
#include "stats/summary.h"
#include "support/support.h"

#define MATHLIB_STANDALONE
#include <Rmath.h>

static void
test_quantile_is_the_sorted_value (void)
{
  Rng rng = rng_new (1, 0);
  for (int trial = 0; trial < 300; trial++) {
    double x[65];
    int levels = 1 + rng_below (&rng, 80), rank = rng_below (&rng, 65);
    for (int i = 0; i < 65; i++)
      x[i] = rng_below (&rng, 10) ? rng_below (&rng, levels) : copysign (INFINITY, rng_normal (&rng));
    g_autofree int *order = stats_order (x, 65);
    g_assert_cmpfloat (stats_quantile (x, 65, rank / 64.0), ==, x[order[rank]]);
  }
  float unknown[] = { NAN };
  g_assert_true (isnan (stats_median (unknown, 1)) && isnan (stats_mean (unknown, 1)) &&
                 isnan (stats_sd (unknown, 1)));
}

#define DRAWS 40000

/* Kolmogorov's test at 0.1%, given the distribution function at each draw. */
static void
assert_follows (const double *cumulative)
{
  g_autofree int *order = stats_order (cumulative, DRAWS);
  for (int i = 0; i < DRAWS; i++)
    if (i == DRAWS - 1 || cumulative[order[i]] != cumulative[order[i + 1]])
      g_assert_cmpfloat_with_epsilon (cumulative[order[i]], (i + 1.0) / DRAWS, 1.95 / sqrt (DRAWS));
}

#define ASSERT_FOLLOWS(cumulative_at_draw)                                                                   \
  for (int draw = 0; draw < DRAWS; draw++)                                                                   \
    cumulative[draw] = (cumulative_at_draw);                                                                 \
  assert_follows (cumulative)

static void
test_distributions (void)
{
  Rng rng = rng_new (2, 0);
  g_autofree double *cumulative = g_new (double, DRAWS);
  ASSERT_FOLLOWS (rng_uniform (&rng));
  ASSERT_FOLLOWS (pnorm (rng_normal (&rng), 0, 1, TRUE, FALSE));
  const double means[] = { 0.4, 9.5, 10.5, 3000 }, chances[] = { 0.002, 0.05, 0.5, 0.97 };
  for (int i = 0; i < 4; i++) {
    ASSERT_FOLLOWS (pgamma (rng_gamma (&rng, means[i]), means[i], 1, TRUE, FALSE));
    ASSERT_FOLLOWS (ppois ((double) rng_poisson (&rng, means[i]), means[i], TRUE, FALSE));
    ASSERT_FOLLOWS (pbinom ((double) rng_binomial (&rng, 230, chances[i]), 230, chances[i], TRUE, FALSE));
    g_autoptr (BinomialTable) table = binomial_table_new (chances[i]);
    for (int n = 1; n < 2000; n *= 8) {
      ASSERT_FOLLOWS (pbinom ((double) binomial_table_draw (table, &rng, n), n, chances[i], TRUE, FALSE));
    }
  }
  g_assert_cmpint (rng_binomial (&rng, 7, 1), ==, 7);
  g_assert_cmpint (rng_poisson (&rng, 0), ==, 0);
}

static void
test_folds (void)
{
  gint64 group[60];
  gboolean counted[60];
  for (int i = 0; i < 60; i++) {
    group[i] = i / 2;
    counted[i] = i % 6 == 0;
  }
  g_autofree int *folds = folds_assign (group, counted, 60, 5, 3);
  int size[5] = { 0 }, n_counted[5] = { 0 };
  for (int i = 0; i < 60; i++) {
    g_assert_cmpint (folds[i], ==, folds[i ^ 1]);
    size[folds[i]]++;
    n_counted[folds[i]] += counted[i];
  }
  for (int fold = 0; fold < 5; fold++)
    g_assert_true (size[fold] == 12 && n_counted[fold] == 2);
}

/* The highest |z| of any stretch; against the rest if `sign` is 2. */
static double
brute_force (const float *x, const float *weights, int n, int sign)
{
  double total = 0, total_sum = 0, best = 0;
  for (int i = 0; i < n; i++) {
    total += weights[i];
    total_sum += (double) weights[i] * x[i];
  }
  for (int start = 0; start < n; start++) {
    double weight = 0, sum = 0;
    for (int end = start; end < n; end++) {
      weight += weights[end];
      sum += (double) weights[end] * x[end];
      double rest = total - weight;
      if (weight > 0 && sign == 2 && rest > 1e-9)
        best = MAX (best, fabs (sum / weight - (total_sum - sum) / rest) / sqrt (1 / weight + 1 / rest));
      else if (weight > 0 && sign != 2)
        best = MAX (best, (sign ? sign * sum : fabs (sum)) / sqrt (weight));
    }
  }
  return best;
}

static void
test_best_stretch_is_exact (void)
{
  Rng rng = rng_new (3, 0);
  for (int trial = 0; trial < 400; trial++) {
    float x[300], weights[300];
    int n = 1 + rng_below (&rng, trial % 3 ? 300 : 20), from = rng_below (&rng, n),
        to = from + rng_below (&rng, n);
    for (int i = 0; i < n; i++) {
      weights[i] = rng_below (&rng, 8) ? (float) exp (rng_normal (&rng)) : 0;
      x[i] = (float) (rng_normal (&rng) + (i >= from && i < to ? 0.2 * (trial % 7 - 3) : 0));
    }
    int sign = trial % 4 - 1;
    Stretch best = { 0 };
    gboolean found = sign == 2 ? stretch_against_rest (x, weights, n, 0.5, &best)
                               : stretch_against_zero (x, weights, n, 0.5, sign, &best);
    double expected = brute_force (x, weights, n, sign);
    g_assert_cmpint (found, ==, expected > 0.5);
    if (!found)
      continue;
    g_assert_cmpfloat_with_epsilon (fabs (best.z), expected, 1e-6);
    g_assert_true (weights[best.start] > 0 && weights[best.end - 1] > 0);
    g_assert_cmpfloat_with_epsilon (best.weight, stats_sum (weights + best.start, best.end - best.start),
                                    1e-6);
  }
}

static void
test_segments_cross_masks (void)
{
  float x[] = { 9, 0, 0, 0, 5, NAN, 5, 9, 0, 0 }, weights[] = { 0, 9, 9, 9, 9, 9, 9, 0, 9, 9 };
  g_autoptr (GArray) pieces = segmentation_find (x, weights, 10, 5);
  g_assert_cmpint (pieces->len, ==, 3);
  Stretch raised = g_array_index (pieces, Stretch, 1);
  g_assert_true (raised.start == 4 && raised.end == 7 && raised.mean == 5 && raised.weight == 18);
  g_autoptr (GArray) none = segmentation_find (x, weights, 1, 5);
  g_assert_cmpint (none->len, ==, 0);
}

static void
test_mixtures (void)
{
  Rng rng = rng_new (4, 0);
  double x[2000];
  for (int i = 0; i < 2000; i++)
    x[i] = i < 500 ? 0.3 * rng_normal (&rng) : 5 + rng_normal (&rng);
  Mixture mixture = mixture_fit (x, 2000, 2, NULL, 0);
  g_assert_cmpfloat_with_epsilon (mixture.weight[0], 0.25, 0.01);
  g_assert_cmpfloat_with_epsilon (mixture.sd[0], 0.3, 0.03);
  g_assert_cmpfloat_with_epsilon (mixture.mean[1], 5, 0.1);
  g_assert_cmpfloat_with_epsilon (mixture_density (&mixture, 5), 0.75 / sqrt (2 * G_PI), 0.02);

  TwoMeans split = two_means ((double[]){ 9, 1, NAN, 2, 11, 3 }, 6);
  g_assert_true (split.cut == 6 && split.low_mean == 2 && split.high_mean == 10 && split.n_high == 2);
}

static void
test_nonlinear_classifiers (void)
{
  Rng rng = rng_new (5, 0);
  double x[600][2];
  gboolean in_corner[600];
  for (int i = 0; i < 600; i++) {
    x[i][0] = 100 * rng_normal (&rng);
    x[i][1] = 7 + rng_normal (&rng);
    in_corner[i] = x[i][0] > -40 && x[i][1] > 6.5;
  }
  for (ClassifierKind kind = CLASSIFIER_TREE; kind <= CLASSIFIER_NETWORK; kind++) {
    g_autoptr (Classifier) classifier = classifier_fit (kind, x[0], in_corner, 300, 2, 1);
    int right = 0;
    for (int i = 300; i < 600; i++)
      right += (classifier_apply (classifier, x[i]) > 0.5) == in_corner[i];
    g_assert_cmpint (right, >, 280);
  }
}

/* Large enough that Lanczos stops early: each component must be an eigenvector of the covariance. */
static void
test_components_are_eigenvectors (void)
{
  const int n = 200, p = 600;
  Rng rng = rng_new (6, 0);
  g_autofree float *x = g_new (float, n *p);
  for (int i = 0; i < n * p; i++)
    x[i] = (float) (rng_normal (&rng) * (i % p == 3 ? 40 : 1));
  g_autoptr (Pca) pca = pca_fit (x, n, p, 4);
  g_assert_cmpfloat (pca->components[3], >, 0.99);
  g_autofree double *image = g_new0 (double, 4 * p);
  for (int i = 0; i < n; i++) {
    double scores[4];
    pca_project (pca, x + i * p, scores);
    for (int j = 0; j < 4 * p; j++)
      image[j] += scores[j / p] * x[i * p + j % p] / (n - 1);
  }
  for (int j = 0; j < 4 * p; j++)
    g_assert_cmpfloat_with_epsilon (image[j] / pow (pca->sd[j / p], 2), pca->components[j], 1e-3);
}

static void
test_degenerate_input (void)
{
  float flat[12] = { 0 }, rank_one[] = { 1, 2, 3, 2, 4, 6, 3, 6, 9, 5, 10, 15 }, fitted[12];
  g_autoptr (Pca) none = pca_fit (flat, 4, 3, 3);
  g_autoptr (Pca) one = pca_fit (rank_one, 4, 3, 3);
  g_assert_true (none->k == 0 && one->k == 1);

  g_autoptr (Loess) loess = loess_new (flat, 12, 0.75, 2);
  g_assert_false (loess_fit (loess, rank_one, NULL, fitted));
  g_assert_cmpint (stats_count (fitted, 12), ==, 0);

  double y[] = { 1, 2, 3, 6 }, twice[] = { 1, 2, 2, 4, 3, 6, 4, 8 }, beta[2];
  g_autofree double *path = lasso_path (flat, y, 4, 3, 1, (double[]){ 0.1 }, 1);
  g_assert_true (path[0] == 3 && path[1] == 0);
  g_assert_false (least_squares (twice, y, NULL, 4, 2, beta, NULL));
  g_assert_true (isnan (line_fit_robust ((double[]){ 2, 2, 2, 2 }, y, 4).slope));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/stats/quantile-is-the-sorted-value", test_quantile_is_the_sorted_value);
  g_test_add_func ("/stats/distributions", test_distributions);
  g_test_add_func ("/stats/folds", test_folds);
  g_test_add_func ("/stats/best-stretch-is-exact", test_best_stretch_is_exact);
  g_test_add_func ("/stats/segments-cross-masks", test_segments_cross_masks);
  g_test_add_func ("/stats/mixtures", test_mixtures);
  g_test_add_func ("/stats/nonlinear-classifiers", test_nonlinear_classifiers);
  g_test_add_func ("/stats/components-are-eigenvectors", test_components_are_eigenvectors);
  g_test_add_func ("/stats/degenerate-input", test_degenerate_input);
  return g_test_run ();
}
