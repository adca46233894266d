/* The numerics against R's answers, which answers.R wrote to answers.ini. */
#include <math.h>

#include "stats/classifier.h"
#include "stats/lasso.h"
#include "stats/line.h"
#include "stats/linear.h"
#include "stats/loess.h"
#include "stats/pca.h"
#include "stats/probit.h"
#include "stats/proportion.h"
#include "stats/segmentation.h"
#include "stats/shapiro.h"
#include "stats/summary.h"
#include "support/support.h"

typedef struct {
  int n;
  double *d;
  float *f;
} Values;

static GKeyFile *answers;

/* From the group named like the running test, which owns the result. */
static Values
get (const char *key)
{
  gsize n;
  Values values = { .d = g_key_file_get_double_list (answers, strrchr (g_test_get_path (), '/') + 1, key, &n,
                                                     NULL) };
  g_assert_nonnull (values.d);
  values.n = (int) n;
  values.f = g_new (float, n);
  for (gsize i = 0; i < n; i++)
    values.f[i] = (float) values.d[i];
  g_test_queue_free (values.d);
  g_test_queue_free (values.f);
  return values;
}

static void
assert_matches (const char *key, Numbers ours, double tolerance)
{
  Values expected = get (key);
  for (int i = 0; i < expected.n; i++) {
    double value = ours.is_float ? ((const float *) ours.values)[i] : ((const double *) ours.values)[i];
    if (!isnan (expected.d[i]) && !(fabs (value - expected.d[i]) <= tolerance))
      g_error ("%s[%d] is %.9g, and %.9g in R", key, i, value, expected.d[i]);
  }
}

static void
test_summary (void)
{
  Values x = get ("x"), y = get ("y");
  double ours[] = { stats_mean (x.d, x.n),          stats_sd (x.f, x.n),  stats_median (x.f, x.n),
                    stats_quantile (x.d, x.n, 0.9), stats_mad (x.d, x.n), stats_correlation (x.f, y.d, x.n) };
  assert_matches ("answers", NUMBERS (ours), 1e-6);
}

static void
test_least_squares (void)
{
  double beta[3], covariance[9];
  g_assert_true (least_squares (get ("x").d, get ("y").d, get ("w").d, get ("y").n, 3, beta, covariance));
  assert_matches ("beta", NUMBERS (beta), 1e-7);
  assert_matches ("covariance", NUMBERS (covariance), 1e-8);
}

static void
test_line (void)
{
  Values x = get ("x"), y = get ("y");
  Line plain = line_fit (x.d, y.d, NULL, x.n), robust = line_fit_robust (x.d, y.d, x.n);
  double ours[] = { plain.intercept,  plain.slope,  plain.scale, plain.slope_sd,
                    robust.intercept, robust.slope, robust.scale };
  assert_matches ("plain", NUMBERS (ours), 1e-7);
  assert_matches ("robust", NUMBERS (ours + 4), 1e-5);
}

static void
test_loess (void)
{
  Values x = get ("x"), y = get ("y"), options = get ("options");
  g_autoptr (Loess) loess = loess_new (x.f, x.n, options.d[0], (int) options.d[1]);
  g_assert_true (loess_fit (loess, y.f, get ("w").f, y.f));
  assert_matches ("fitted", NUMBERS (y.f), 2e-4);
}

static void
test_pca (void)
{
  Values x = get ("x");
  g_autoptr (Pca) pca = pca_fit (x.f, 24, 50, 5);
  g_assert_cmpint (pca->k, ==, 5);
  double scores[5];
  pca_project (pca, x.f, scores);
  assert_matches ("sd", NUMBERS (pca->sd), 1e-4);
  assert_matches ("components", NUMBERS (pca->components), 1e-4);
  assert_matches ("scores", NUMBERS (scores), 1e-3);
}

static void
test_lasso (void)
{
  Values x = get ("x"), y = get ("y"), lambdas = get ("lambdas");
  g_autofree double *lasso = lasso_path (x.f, y.d, y.n, x.n / y.n, 1, lambdas.d, lambdas.n);
  g_autofree double *net = lasso_path (x.f, y.d, y.n, x.n / y.n, 0.5, lambdas.d, lambdas.n);
  double largest = lasso_largest_lambda (x.f, y.d, y.n, x.n / y.n, 0.5);
  assert_matches ("lasso", NUMBERS (lasso), 0.01);
  assert_matches ("net", NUMBERS (net), 0.01);
  assert_matches ("largest", NUMBERS (&largest), 1e-4);
}

static void
test_shapiro (void)
{
  Values sizes = get ("sizes");
  for (int i = 0; i < sizes.n; i++) {
    Shapiro ours = shapiro_wilk (get ("x").d, (int) sizes.d[i]);
    g_assert_cmpfloat_with_epsilon (ours.w, get ("w").d[i], 1e-7);
    g_assert_cmpfloat_with_epsilon (ours.p / get ("p").d[i], 1, 1e-5);
  }
}

static void
test_proportion (void)
{
  Values hits = get ("hits"), n = get ("trials"), interval = get ("interval");
  for (int i = 0; i < n.n; i++) {
    Proportion ours = proportion_of ((int) hits.d[i], (int) n.d[i]);
    g_assert_cmpfloat_with_epsilon (ours.low, interval.d[2 * i], 1e-8);
    g_assert_cmpfloat_with_epsilon (ours.high, interval.d[2 * i + 1], 1e-8);
  }
}

static void
test_segmentation (void)
{
  Values x = get ("x"), ends = get ("ends"), means = get ("means");
  g_autofree float *weights = g_new (float, x.n);
  for (int i = 0; i < x.n; i++)
    weights[i] = 1;
  g_autoptr (GArray) pieces = segmentation_find (x.f, weights, x.n, 5);
  g_assert_cmpint (pieces->len, ==, ends.n);
  for (int i = 0; i < ends.n; i++) {
    g_assert_cmpint (g_array_index (pieces, Stretch, i).end, ==, (int) ends.d[i]);
    g_assert_cmpfloat_with_epsilon (g_array_index (pieces, Stretch, i).mean, means.d[i], 1e-4);
  }
}

static gboolean *
flags_of (Values values)
{
  gboolean *flags = g_new (gboolean, values.n);
  for (int i = 0; i < values.n; i++)
    flags[i] = values.d[i] > 0;
  return flags;
}

static void
test_probit (void)
{
  Values x = get ("x");
  g_autofree gboolean *hit = flags_of (get ("hit"));
  Dose dose = probit_dose (x.d, hit, x.n, INFINITY, 0.95);
  double ours[] = { dose.x, dose.sd };
  assert_matches ("dose", NUMBERS (ours), 1e-5);
}

static void
test_classifiers (void)
{
  Values x = get ("x"), label = get ("label");
  g_autofree gboolean *positive = flags_of (label);
  for (ClassifierKind kind = CLASSIFIER_LDA; kind <= CLASSIFIER_QDA; kind++) {
    g_autoptr (Classifier) classifier = classifier_fit (kind, x.d, positive, label.n, 2, 1);
    for (int i = 0; i < label.n; i++)
      label.d[i] = classifier_apply (classifier, x.d + 2 * i);
    assert_matches (kind == CLASSIFIER_LDA ? "lda" : "qda", NUMBERS (label.d), 1e-7);
  }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_autoptr (GKeyFile) file = answers = g_key_file_new ();
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "unit", "stats", "answers.ini", NULL);
  g_assert_true (g_key_file_load_from_file (file, path, G_KEY_FILE_NONE, NULL));
  g_test_add_func ("/r/summary", test_summary);
  g_test_add_func ("/r/least_squares", test_least_squares);
  g_test_add_func ("/r/line", test_line);
  g_test_add_func ("/r/loess_default", test_loess);
  g_test_add_func ("/r/loess_ties", test_loess);
  g_test_add_func ("/r/loess_weighted", test_loess);
  g_test_add_func ("/r/pca", test_pca);
  g_test_add_func ("/r/lasso", test_lasso);
  g_test_add_func ("/r/shapiro", test_shapiro);
  g_test_add_func ("/r/proportion", test_proportion);
  g_test_add_func ("/r/segmentation", test_segmentation);
  g_test_add_func ("/r/probit", test_probit);
  g_test_add_func ("/r/classifiers", test_classifiers);
  return g_test_run ();
}
