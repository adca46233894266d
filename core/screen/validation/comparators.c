/* The classifiers that Yang 2017 compares its SVM with. As in the paper, they learn from the controls below
 * the grey zone and the trisomies above it, which here are spike-ins. */
#include <math.h>

#include "methods/yang-svm.h"
#include "screen/validation/trial.h"
#include "stats/classifier.h"
#include "stats/summary.h"

#define MIN_KNOWN_SHARE 0.9 /* of the examples, for a feature to be used */
#define MAX_BOUNDARY_POINTS 400
#define FIRST_SCORE 0
#define THIRD_SCORE 2

G_STATIC_ASSERT (N_METHODS - METHOD_LDA == N_CLASSIFIERS);

typedef struct {
  int n;
  int of[N_YANG_FEATURES];
} Columns;

/* Of YangExample. */
static GArray *
examples_outside (const Trial *trials, int n, int common, int fold)
{
  GArray *examples = g_array_new (FALSE, FALSE, sizeof (YangExample));
  for (const Trial *trial = trials; trial < trials + n; trial++) {
    YangExample example = { trial->features[common], trial_is_affected (trial, common) };
    gboolean clear = yang_is_clear (&example.features) &&
                     example.trisomy == (example.features.of[FIRST_SCORE] >= YANG_GREY_TO);
    if (clear && trial->fold != fold && trial->kind != TRIAL_KNOWN && trial_tests (trial, common))
      g_array_append_val (examples, example);
  }
  return examples;
}

/* The features that nearly all examples have, and that vary within each class. Every second score follows
 * from the one before it and the fetal fraction, so a discriminant, which cannot take collinear features,
 * goes without. */
static Columns
usable_columns (const GArray *examples, ClassifierKind kind)
{
  Columns columns = { 0 };
  int n = (int) examples->len;
  g_autofree double *values = g_new (double, 2 * n);
  for (int feature = 0; feature < N_YANG_FEATURES; feature++) {
    if (kind <= CLASSIFIER_QDA && feature < N_YANG_SCORES && feature % 2 == 1)
      continue;
    for (int i = 0; i < n; i++) {
      const YangExample *example = &g_array_index (examples, YangExample, i);
      values[i] = example->trisomy ? example->features.of[feature] : NAN;
      values[n + i] = example->trisomy ? NAN : example->features.of[feature];
    }
    if (n > 0 && stats_count (values, 2 * n) >= MIN_KNOWN_SHARE * n && stats_mad (values, n) > 0 &&
        stats_mad (values + n, n) > 0)
      columns.of[columns.n++] = feature;
  }
  return columns;
}

/* FALSE if one is missing. */
static gboolean
take_columns (const YangFeatures *features, const Columns *columns, double *row)
{
  for (int j = 0; j < columns->n; j++)
    row[j] = features->of[columns->of[j]];
  return stats_count (row, columns->n) == columns->n;
}

static Classifier *
learn (ClassifierKind kind, const GArray *examples, const Columns *columns, int seed)
{
  if (columns->n == 0)
    return NULL;
  g_autofree double *x = g_new (double, (gsize) examples->len * columns->n);
  g_autofree gboolean *trisomy = g_new (gboolean, examples->len);
  int n = 0;
  for (guint i = 0; i < examples->len; i++) {
    const YangExample *example = &g_array_index (examples, YangExample, i);
    trisomy[n] = example->trisomy;
    n += take_columns (&example->features, columns, x + n * columns->n);
  }
  return classifier_fit (kind, x, trisomy, n, columns->n, seed);
}

static double
classify (const Classifier *classifier, const Columns *columns, const YangFeatures *features)
{
  double row[N_YANG_FEATURES];
  return classifier && take_columns (features, columns, row) ? classifier_apply (classifier, row) : NAN;
}

void
comparators_score (Trial *trials, int n, int n_folds, int common, int seed)
{
  for (int fold = 0; fold <= n_folds; fold++) {
    g_autoptr (GArray) examples = examples_outside (trials, n, common, fold);
    for (ClassifierKind kind = 0; kind < N_CLASSIFIERS; kind++) {
      Columns columns = usable_columns (examples, kind);
      g_autoptr (Classifier) classifier = learn (kind, examples, &columns, seed);
      for (Trial *trial = trials; trial < trials + n; trial++)
        if (trial->fold == fold)
          trial->readings[common][METHOD_LDA + kind] =
              reading_of_probability (classify (classifier, &columns, &trial->features[common]));
    }
  }
}

static YangFeatures
two_scores (double first, double third)
{
  return (YangFeatures){ .of = { [FIRST_SCORE] = first, [THIRD_SCORE] = third } };
}

static YangFeatures
boundary_cell (int cell, double z3_offset)
{
  double step = (BOUNDARY_TO - BOUNDARY_FROM) / (BOUNDARY_SIDE - 1);
  div_t place = div (cell, BOUNDARY_SIDE);
  return two_scores (BOUNDARY_FROM + place.rem * step, z3_offset + BOUNDARY_FROM + place.quot * step);
}

Boundaries
comparators_boundaries (const Trial *trials, int n, int common, int seed)
{
  const int n_cells = BOUNDARY_SIDE * BOUNDARY_SIDE;
  Boundaries boundaries = { g_new (BoundaryPoint, MAX_BOUNDARY_POINTS),
                            .probability = g_new (float, (gsize) n_cells *N_LEARNERS) };
  g_autoptr (GArray) examples = examples_outside (trials, n, common, -1);
  g_autofree double *euploid = g_new (double, examples->len);
  for (guint i = 0; i < examples->len; i++) {
    YangExample *example = &g_array_index (examples, YangExample, i);
    BoundaryPoint point = { example->features.of[FIRST_SCORE], example->features.of[THIRD_SCORE],
                            example->trisomy };
    example->features = two_scores (point.z1, point.z3);
    euploid[i] = point.trisomy ? NAN : point.z3;
    if (i % (1 + examples->len / MAX_BOUNDARY_POINTS) == 0)
      boundaries.points[boundaries.n_points++] = point;
  }
  boundaries.z3_offset = stats_median (euploid, (int) examples->len);

  const Columns columns = { 2, { FIRST_SCORE, THIRD_SCORE } };
  g_autoptr (YangSvm) svm = yang_svm_fit ((const YangExample *) examples->data, (int) examples->len, FALSE);
  for (int learner = 0; learner < N_LEARNERS; learner++) {
    g_autoptr (Classifier) classifier = learner > 0 ? learn (learner - 1, examples, &columns, seed) : NULL;
    for (int cell = 0; cell < n_cells; cell++) {
      YangFeatures features = boundary_cell (cell, boundaries.z3_offset);
      boundaries.probability[learner * n_cells + cell] =
          (float) (learner > 0 ? classify (classifier, &columns, &features)
                               : yang_svm_probability (svm, &features));
    }
  }
  return boundaries;
}
