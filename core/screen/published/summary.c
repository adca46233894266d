/* Makes and stores what there is to show of the published methods' fit. */
#include "screen/published/models.h"

#include <math.h>

#include "stats/shapiro.h"

#define OUTLIER_SDS 3

static void
test_normality (PublishedSummary *summary, Score from, Score to)
{
  g_autofree double *z = g_new (double, summary->n_controls);
  for (int c = 0; c < N_AUTOSOMES; c++)
    for (Score score = from; score < to; score++) {
      for (int i = 0; i < summary->n_controls; i++)
        z[i] = summary->controls[i].z[c][score];
      summary->chrom[c].shapiro_p[score] = shapiro_wilk (z, summary->n_controls).p;
    }
}

static ControlScores
control_scores (const char *sample_id, const JohanssonScores *scores)
{
  ControlScores control = { .sample_id = g_strdup (sample_id), .match_qc = scores->match_qc };
  for (int c = 0; c < N_AUTOSOMES; c++) {
    for (int s = 0; s < N_SCORES; s++)
      control.z[c][s] = s < N_JOHANSSON_SCORES ? scores->z[c][s] : NAN;
    control.outlier |= fabs (control.z[c][SCORE_Z]) > OUTLIER_SDS;
  }
  return control;
}

void
summarise_johansson (PublishedSummary *summary, const Published *published, const JohanssonScores *scores)
{
  const Johansson *johansson = published->johansson;
  summary->johansson_bin_size = johansson->bins.grid.bin_size;
  summary->stranded = johansson->stranded;
  summary->match_qc_cutoff = johansson->match_qc_cutoff;
  summary->n_controls = published->n_controls;
  summary->controls = g_new (ControlScores, summary->n_controls);
  for (int i = 0; i < summary->n_controls; i++)
    summary->controls[i] = control_scores (published->control_ids[i], &scores[i]);
  for (int c = 0; c < N_AUTOSOMES; c++) {
    ChromSummary *chrom = &summary->chrom[c];
    memcpy (chrom->cv, johansson->cv[c], sizeof johansson->cv[c]);
    chrom->ncv_denominators = ncv_denominators_text (johansson->baseline.denominators[c]);
    for (int m = 0; m < N_RBZ; m++)
      chrom->rbz_predictors[m] = rbz_predictors_text (&johansson->baseline.rbz[c][m], johansson->stranded);
  }
  test_normality (summary, SCORE_Z, SCORE_FIXVAR);
}

void
summarise_gazdarica (PublishedSummary *summary, const Gazdarica *gazdarica, const GazdaricaScores *scores,
                     int n, const GazdaricaSpreads *spreads)
{
  ControlScores *controls = summary->controls + (summary->n_controls - n);
  for (int c = 0; c < N_AUTOSOMES; c++) {
    ChromSummary *chrom = &summary->chrom[c];
    chrom->cv[SCORE_FIXVAR] = gazdarica->fixed_cv[c];
    chrom->cv[SCORE_ADAVAR] = spreads->adavar_cv[c][0];
    memcpy (chrom->depth, spreads->depth, sizeof chrom->depth);
    memcpy (chrom->observed_cv, spreads->observed_cv[c], sizeof chrom->observed_cv);
    memcpy (chrom->adavar_cv, spreads->adavar_cv[c], sizeof chrom->adavar_cv);
    for (int i = 0; i < n; i++) {
      controls[i].z[c][SCORE_FIXVAR] = scores[i].fixvar[c];
      controls[i].z[c][SCORE_ADAVAR] = scores[i].adavar[c];
    }
  }
  test_normality (summary, SCORE_FIXVAR, N_SCORES);
}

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
