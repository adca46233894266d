/* Stores what there is to show of the published methods' fit. */
#include "screen/published/published.h"

static void
control_scores_describe (Record *record, ControlScores *control)
{
  record_string (record, "id", &control->sample_id);
  record_fixed_doubles (record, "z", (double *) control->z, N_AUTOSOMES * N_SCORES);
  record_double (record, "match_qc", &control->match_qc);
  record_bool (record, "outlier", &control->outlier);
}

static void
predictors_describe (Record *record, char **predictors)
{
  record_string (record, "names", predictors);
}

static void
chrom_summary_describe (Record *record, ChromSummary *chrom)
{
  record_fixed_doubles (record, "cv", chrom->cv, N_SCORES);
  record_fixed_doubles (record, "shapiro_p", chrom->shapiro_p, N_SCORES);
  record_string (record, "ncv_denominators", &chrom->ncv_denominators);
  record_fixed_structs (record, "rbz_predictors", chrom->rbz_predictors, N_RBZ, predictors_describe);
  record_fixed_doubles (record, "depth", chrom->depth, N_ADAVAR_DEPTHS);
  record_fixed_doubles (record, "observed_cv", chrom->observed_cv, N_ADAVAR_DEPTHS);
  record_fixed_doubles (record, "adavar_cv", chrom->adavar_cv, N_ADAVAR_DEPTHS);
}

void
published_summary_describe (Record *record, PublishedSummary *summary)
{
  record_structs (record, "controls", &summary->controls, &summary->n_controls, control_scores_describe);
  record_fixed_structs (record, "chrom", summary->chrom, N_AUTOSOMES, chrom_summary_describe);
  record_double (record, "match_qc_cutoff", &summary->match_qc_cutoff);
  record_int (record, "johansson_bin_size", &summary->johansson_bin_size, 0, G_MAXINT);
  record_int (record, "gazdarica_bin_size", &summary->gazdarica_bin_size, 0, G_MAXINT);
  record_int (record, "yang_bin_size", &summary->yang_bin_size, 0, G_MAXINT);
  record_bool (record, "stranded", &summary->stranded);
  record_fixed_ints (record, "svm_real_trisomies", summary->svm_real_trisomies, N_COMMON, 0, G_MAXINT);
  record_fixed_ints (record, "svm_spike_ins", summary->svm_spike_ins, N_COMMON, 0, G_MAXINT);
}
