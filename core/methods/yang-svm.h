/* The classifier of Yang 2017: libsvm's C-SVC with a radial kernel, for one chromosome. */
#pragma once

#include "methods/yang.h"

typedef struct YangSvm YangSvm;

typedef struct {
  YangFeatures features;
  gboolean trisomy;
} YangExample;

/* Whether a sample lies outside the paper's grey zone, and so may train a classifier. */
gboolean yang_is_clear (const YangFeatures *features);

/* Learns from the examples that are clear, with or without the four features that need a fetal fraction. A
 * clinical detail that most of them lack is left out. NULL with under five of either class. Thread-safe, and
 * the same examples always give the same model. */
YangSvm *yang_svm_fit (const YangExample *examples, int n, gboolean with_fetal_fraction);

/* The chance of a trisomy. NAN if `svm` is NULL or needs a score that is absent; a missing clinical detail
 * counts as the examples' median. */
double yang_svm_probability (const YangSvm *svm, const YangFeatures *features);

/* Describes the field `name` that points to a model, or is NULL. */
void yang_svm_record (Record *record, const char *name, YangSvm **svm);
void yang_svm_free (YangSvm *svm);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (YangSvm, yang_svm_free)
