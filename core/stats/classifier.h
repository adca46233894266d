/* Textbook classifiers of two classes. */
#pragma once

#include <glib.h>

typedef enum {
  CLASSIFIER_LDA,     /* linear discriminant analysis, as MASS::lda */
  CLASSIFIER_QDA,     /* quadratic, as MASS::qda */
  CLASSIFIER_TREE,    /* split on Gini impurity, up to four deep */
  CLASSIFIER_NETWORK, /* three hidden neurons */
  N_CLASSIFIERS
} ClassifierKind;

typedef struct Classifier Classifier;

/* `x` is row-major, n × p, with no NAN. NULL if a class has no more than `p` rows, or if a discriminant's
 * covariance is singular. */
Classifier *classifier_fit (ClassifierKind kind, const double *x, const gboolean *positive, int n, int p,
                            int seed);

/* The probability of the positive class, with the training set's proportions as the prior. */
double classifier_apply (const Classifier *classifier, const double *x);
void classifier_free (Classifier *classifier);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Classifier, classifier_free)
