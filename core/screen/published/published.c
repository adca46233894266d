/* Applies the four papers to a sample, and stores their models. */
#include "screen/published/models.h"

#include <math.h>

G_STATIC_ASSERT ((int) SCORE_RBZ == (int) JOHANSSON_RBZ && (int) SCORE_FIXVAR == (int) N_JOHANSSON_SCORES);

static void
apply_johansson (const Published *published, const Counts *counts, Scores *scores)
{
  JohanssonScores own;
  johansson_apply (published->johansson, counts, &own);
  for (int c = 0; c < N_AUTOSOMES; c++)
    memcpy (scores->chrom[c].z, own.z[c], sizeof own.z[c]);
  scores->match_qc = own.match_qc;
  scores->match_qc_cutoff = published->johansson->match_qc_cutoff;
  for (int k = 0; k < N_BEST_MATCHES && own.best_matches[k] >= 0; k++)
    scores->best_matches[k] = g_strdup (published->control_ids[own.best_matches[k]]);
}

static void
apply_gazdarica (const Published *published, const Counts *fine, Scores *scores)
{
  GazdaricaScores own;
  gazdarica_apply (published->gazdarica, &published->fine_bins, fine, &own);
  for (int c = 0; c < N_AUTOSOMES; c++) {
    scores->chrom[c].z[SCORE_FIXVAR] = own.fixvar[c];
    scores->chrom[c].z[SCORE_ADAVAR] = own.adavar[c];
  }
}

static void
apply_yang (const Published *published, const Counts *fine, const YangFeatures *details, Scores *scores)
{
  YangDepths depths = yang_depths (&published->fine_bins, fine);
  for (int c = 0; c < N_AUTOSOMES; c++) {
    YangFeatures features = yang_features (&published->yang, &depths, c, details);
    memcpy (scores->chrom[c].yang, features.of, sizeof scores->chrom[c].yang);
    int k = chrom_common_index (c);
    if (k < 0)
      continue;
    const Classifiers *classifiers = &published->classifiers[k];
    gboolean enough = details->of[YANG_FETAL_FRACTION] >= SVM_LOWEST_FRACTION;
    double probability = enough ? yang_svm_probability (classifiers->with_fraction, &features) : NAN;
    if (isnan (probability))
      probability = yang_svm_probability (classifiers->without_fraction, &features);
    scores->chrom[c].svm_probability = probability;
    scores->svm_on_spike_ins[k] = classifiers->on_spike_ins;
  }
}

static void
apply_xu (const Published *published, const Counts *counts, Scores *scores)
{
  double dosages[N_AUTOSOMES];
  xu_apply (published->xu, counts, dosages);
  for (int c = 0; c < N_AUTOSOMES; c++) {
    ChromScores *chrom = &scores->chrom[c];
    chrom->xu_dosage = dosages[c];
    chrom->log10_bf = xu_log10_bayes_factor (&published->priors, dosages[c], published->xu->sd[c]);
    chrom->log10_bf_monosomy = xu_log10_bayes_factor (&published->priors, -dosages[c], published->xu->sd[c]);
  }
}

void
published_apply (const Published *published, const Counts *counts, const Clinical *clinical,
                 double fetal_fraction, Scores *scores)
{
  scores_init (scores);
  apply_johansson (published, counts, scores);
  apply_xu (published, counts, scores);
  g_autoptr (Counts) fine = counts_for_method (counts, &published->fine_bins.grid, FALSE);
  if (fine) {
    YangFeatures details = yang_details (counts, clinical, fetal_fraction);
    apply_gazdarica (published, fine, scores);
    apply_yang (published, fine, &details, scores);
  }
}

static void
classifiers_describe (Record *record, Classifiers *classifiers)
{
  yang_svm_record (record, "with_fraction", &classifiers->with_fraction);
  yang_svm_record (record, "without_fraction", &classifiers->without_fraction);
  record_bool (record, "on_spike_ins", &classifiers->on_spike_ins);
}

static void
id_describe (Record *record, char **sample_id)
{
  record_string (record, "id", sample_id);
}

static gboolean
is_consistent (const Published *published)
{
  if (!published->johansson || !published->gazdarica || !published->xu)
    return FALSE;
  const Pca *pca = published->gazdarica->baseline.pca;
  Build build = published->fine_bins.grid.build;
  return published->n_controls == published->johansson->baseline.n_controls &&
         (!pca || pca->p == published->fine_bins.n) && published->johansson->bins.grid.build == build &&
         published->xu->bins.grid.build == build;
}

static void
published_describe (Record *record, Published *published)
{
  record_pointer (record, "johansson", &published->johansson, johansson_describe);
  record_structs (record, "control_ids", &published->control_ids, &published->n_controls, id_describe);
  record_struct (record, "fine_bins", &published->fine_bins, bins_describe);
  record_pointer (record, "gazdarica", &published->gazdarica, gazdarica_describe);
  record_struct (record, "yang", &published->yang, yang_baseline_describe);
  record_fixed_structs (record, "classifiers", published->classifiers, N_COMMON, classifiers_describe);
  record_pointer (record, "xu", &published->xu, xu_describe);
  record_struct (record, "priors", &published->priors, xu_priors_describe);
  record_require (record, "published", is_consistent (published));
}

void
published_record (Record *record, const char *name, Published **published)
{
  record_pointer (record, name, published, published_describe);
}

void
published_free (Published *published)
{
  record_free (RECORD_DESCRIBE (published_describe), published);
}
