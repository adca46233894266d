/* The four papers together on a simulated laboratory: their main findings, and data that lack something. */
#include <math.h>

#include "base/error.h"
#include "screen/published/published.h"
#include "simulate/simulate.h"
#include "stats/summary.h"
#include "support/support.h"

#define BIN_SIZE 1000000
#define MOST_SAMPLES 400
#define DEEP 20e6

typedef struct {
  int controls, training;
  double reads;
  int bin_size; /* 0 for BIN_SIZE */
  int threads;
  gboolean unstranded, no_gc, no_fractions, no_split;
} Plan;

typedef struct {
  SimLab *lab;
  SimSample described[MOST_SAMPLES];
  CohortSample members[MOST_SAMPLES];
  PublishedSample found[MOST_SAMPLES];
  char ids[MOST_SAMPLES][8];
  Clinical clinical;
  Published *published;
  PublishedSummary summary;
} Study;

static void
study_free (Study *study)
{
  sim_lab_free (study->lab);
  published_free (study->published);
  record_clear (RECORD_DESCRIBE (published_summary_describe), &study->summary);
  g_free (study);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Study, study_free)

static Counts *
load (int index, gpointer data, GError **error)
{
  const Study *study = data;
  return sim_sample (study->lab, &study->described[index]);
}

/* Every tenth training sample has trisomy 21. */
static void
enrol (Study *study, const Plan *plan, int i)
{
  SimSample *sample = &study->described[i];
  gboolean control = i < plan->controls, male = i % 2, trisomy = !control && i % 10 == 0;
  *sample = sim_typical (i + 1, plan->reads);
  sample->fetus = trisomy ? "XX,+21" : male ? "XY" : "XX";
  g_snprintf (study->ids[i], sizeof study->ids[i], "S%d", i);
  study->members[i] = (CohortSample){
    study->ids[i], control ? ROLE_CONTROL : ROLE_TRAINING, i, &study->clinical, { TRUE, trisomy << CHROM_21 }
  };
  double fraction = plan->no_fractions ? NAN : sample->fetal_fraction;
  study->found[i] = (PublishedSample){ control, !control, fraction, fraction * male + 0.005 * sin (i) };
}

static Study *
study_try (Plan plan, GCancellable *cancellable, GError **error)
{
  Study *study = g_new0 (Study, 1);
  Grid grid = grid_make (BUILD_GRCH37, plan.bin_size ? plan.bin_size : BIN_SIZE);
  study->lab = sim_lab_new (&(SimLabOptions){ grid, .seed = 1, .stranded = !plan.unstranded });
  clinical_init (&study->clinical);
  Cohort cohort = { study->members, plan.controls + plan.training, load, study };
  for (int i = 0; i < cohort.n; i++)
    enrol (study, &plan, i);
  Settings settings = { { GC_BIN, .chi2 = TRUE, .split = !plan.no_split, .ncv_max = 19 }, .seed = 1 };
  Job job = { .cancellable = cancellable, .threads = plan.threads };
  study->published = published_fit (&cohort, study->found, &grid, plan.no_gc ? NULL : sim_lab_gc (study->lab),
                                    &settings, &study->summary, &job, error);
  return study;
}

static Study *
study_new (Plan plan)
{
  g_autoptr (GError) error = NULL;
  Study *study = study_try (plan, NULL, &error);
  g_assert_no_error (error);
  return study;
}

/* Deep controls, shared by the tests that only apply it. */
static Study *usual;

/* Without the names of the best matches, so that there is nothing to free. */
static Scores
score_counts (const Study *study, const Counts *counts, double fetal_fraction)
{
  Scores scores;
  published_apply (study->published, counts, &study->clinical, fetal_fraction, &scores);
  record_clear (RECORD_DESCRIBE (scores_describe), &scores);
  return scores;
}

static Scores
score (const Study *study, SimSample sample)
{
  g_autoptr (Counts) counts = sim_sample (study->lab, &sample);
  return score_counts (study, counts, sample.fetal_fraction);
}

static const SimSample down = { .seed = 900, .reads = DEEP, .fetal_fraction = 0.15, .fetus = "XY,+21" };

static void
assert_finds_down (const Scores *scores)
{
  for (Score s = 0; s < N_SCORES; s++)
    g_assert_cmpfloat (scores->chrom[CHROM_21].z[s], >, GREY_TO);
  g_assert_cmpfloat (scores->chrom[CHROM_21].svm_probability, >, 0.8);
  g_assert_cmpfloat (scores->chrom[CHROM_18].svm_probability, <, 0.5);
}

static void
test_every_autosome (void)
{
  for (int c = 0; c < N_AUTOSOMES; c++) {
    g_autofree char *fetus = g_strdup_printf ("XX,+%s", chrom_name (c));
    Scores scores =
        score (usual, (SimSample){ .seed = 1000 + c, .reads = DEEP, .fetal_fraction = 0.2, .fetus = fetus });
    const ChromScores *chrom = &scores.chrom[c];
    for (Score s = 0; s < N_SCORES; s++)
      g_assert_cmpfloat (chrom->z[s], >, GREY_TO);
    g_assert_cmpfloat (chrom->yang[0], >, GREY_TO);
    g_assert_cmpfloat (chrom->log10_bf, >, 2);
    g_assert_cmpfloat (chrom->log10_bf_monosomy, <, 0);
    g_assert_cmpint (isnan (chrom->svm_probability) != 0, ==, chrom_common_index (c) < 0);
  }
}

#define N_NEW 40

/* The spread of new euploid samples' scores, over all autosomes. */
static void
measure_spreads (const Study *study, double reads, double spreads[N_SCORES])
{
  double z[N_SCORES][N_NEW * N_AUTOSOMES];
  for (int i = 0; i < N_NEW; i++) {
    Scores scores = score (study, sim_typical (2000 + 7 * i, reads));
    for (int j = 0; j < N_SCORES * N_AUTOSOMES; j++)
      z[j % N_SCORES][i * N_AUTOSOMES + j / N_SCORES] = scores.chrom[j / N_SCORES].z[j % N_SCORES];
  }
  for (Score s = 0; s < N_SCORES; s++)
    spreads[s] = stats_mad (z[s], N_NEW * N_AUTOSOMES);
}

static void
test_held_out_spreads_are_honest (void)
{
  g_autoptr (Study) split = study_new ((Plan){ .controls = 15, .reads = DEEP });
  g_autoptr (Study) whole = study_new ((Plan){ .controls = 15, .reads = DEEP, .no_split = TRUE });
  double honest[N_SCORES], overfitted[N_SCORES];
  measure_spreads (split, DEEP, honest);
  measure_spreads (whole, DEEP, overfitted);
  for (Score s = SCORE_NCV; s < N_SCORES; s++)
    g_assert_cmpfloat_with_epsilon (honest[s], 0.95, 0.35);
  g_assert_cmpfloat (overfitted[SCORE_NCV], >, 1.3 * honest[SCORE_NCV]);
}

static void
test_adavar_follows_depth (void)
{
  double shallow[N_SCORES];
  measure_spreads (usual, 1.5e6, shallow);
  g_assert_cmpfloat (shallow[SCORE_FIXVAR], >, 1.6);
  g_assert_cmpfloat_with_epsilon (shallow[SCORE_ADAVAR], 1, 0.15);

  const ChromSummary *chrom = &usual->summary.chrom[CHROM_21];
  for (int d = 1; d < N_ADAVAR_DEPTHS; d++) {
    g_assert_cmpfloat (chrom->depth[d], <, chrom->depth[d - 1]);
    g_assert_cmpfloat_with_epsilon (chrom->observed_cv[d] / chrom->adavar_cv[d], 1, 0.3);
  }
}

static void
test_spike_in_keeps_its_size (void)
{
  SimSample euploid = { .seed = 901, .reads = 200e6, .fetal_fraction = 0.1 };
  g_autoptr (Counts) counts = sim_sample (usual->lab, &euploid);
  Scores before = score_counts (usual, counts, 0.1);
  for (int k = 0; k < N_COMMON; k++) {
    int c = common_chroms[k];
    g_autoptr (Counts) spiked = counts_spike (counts, &(Spike){ .chrom = c, .dosage = 0.1 }, 0, 1);
    Scores after = score_counts (usual, spiked, 0.1);
    double rise = after.chrom[c].z[SCORE_FIXVAR] - before.chrom[c].z[SCORE_FIXVAR];
    g_assert_cmpfloat_with_epsilon (2 * rise * usual->summary.chrom[c].cv[SCORE_FIXVAR], 0.1, 0.01);
    g_assert_cmpfloat_with_epsilon (after.chrom[c].xu_dosage - before.chrom[c].xu_dosage, 0.1, 0.01);
  }
}

/* In every other control, a tenth of chromosome 21's bins have a third more reads. */
static void
test_chi2_lowers_the_cv (void)
{
  Counts *counts[30];
  int folds[30];
  for (int i = 0; i < 30; i++) {
    counts[i] = load (i, usual, NULL);
    g_clear_pointer (&counts[i]->forward, g_free);
    for (int b = 0; i % 2 && b < 4; b++)
      counts[i]->total[counts[i]->grid.first[CHROM_21] + 25 + b] *= 4.0F / 3;
    folds[i] = i % N_CONTROL_FOLDS;
  }
  Controls controls = { (const Counts *const *) counts, 30, folds };
  double cv[2];
  for (gboolean chi2 = FALSE; chi2 <= TRUE; chi2++) {
    JohanssonOptions options = { GC_BIN, .chi2 = chi2, .split = TRUE, .ncv_max = 1 };
    g_autoptr (Johansson) johansson =
        johansson_fit (&controls, sim_lab_gc (usual->lab), &options, NULL, NULL, NULL);
    cv[chi2] = johansson->cv[CHROM_21][JOHANSSON_Z];
  }
  g_assert_cmpfloat (cv[TRUE], <, cv[FALSE] / 2);
  for (int i = 0; i < 30; i++)
    counts_free (counts[i]);
}

static void
test_maternal_gain_is_no_trisomy_to_xu (void)
{
  SimSample sample = {
    .seed = 902, .reads = DEEP, .fetal_fraction = 0.1, .maternal_segment = { CHROM_21, 30000000, 33000000, 1 }
  };
  Scores scores = score (usual, sample);
  g_assert_cmpfloat (scores.chrom[CHROM_21].z[SCORE_NCV], >, GREY_TO);
  g_assert_cmpfloat (scores.chrom[CHROM_21].log10_bf, <, 0.5);
}

static void
test_match_qc (void)
{
  Scores own = score (usual, down);
  g_assert_cmpfloat (own.match_qc, <, own.match_qc_cutoff);
  Scores other =
      score (usual, (SimSample){ .seed = 903, .reads = DEEP, .fetal_fraction = 0.1, .other_protocol = TRUE });
  g_assert_cmpfloat (other.match_qc, >, other.match_qc_cutoff);

  g_autoptr (Counts) counts = load (7, usual, NULL);
  published_apply (usual->published, counts, &usual->clinical, NAN, &own);
  g_assert_cmpstr (own.best_matches[0], ==, "S7");
  g_assert_nonnull (own.best_matches[N_BEST_MATCHES - 1]);
  record_clear (RECORD_DESCRIBE (scores_describe), &own);
}

/* The cases are shallower than the controls, so that many euploid ones stray into the grey zone, and the
 * trisomies have a fetal fraction that puts them in its middle. Few past trisomies are so faint. */
static void
test_svm_resolves_the_grey_zone (void)
{
  g_autoptr (Study) study = study_new ((Plan){ .controls = 40, .training = 300, .reads = 4e6 });
  g_assert_cmpint (study->summary.svm_real_trisomies[0], >=, 20);
  g_assert_cmpint (study->summary.svm_real_trisomies[1], ==, 0);
  int grey[2] = { 0 }, right[2] = { 0 };
  for (int i = 0; i < 500; i++) {
    gboolean trisomy = i % 10 == 0;
    SimSample sample = sim_typical (3000 + i, 2e6);
    if (trisomy) {
      sample.fetus = "XX,+21";
      sample.fetal_fraction = 6 * study->summary.chrom[CHROM_21].cv[SCORE_FIXVAR];
    }
    Scores scores = score (study, sample);
    g_assert_true (scores.svm_on_spike_ins[0]);
    const ChromScores *chrom = &scores.chrom[CHROM_21];
    if (chrom->yang[0] > YANG_GREY_FROM && chrom->yang[0] < YANG_GREY_TO) {
      grey[trisomy]++;
      right[trisomy] += (chrom->svm_probability > 0.5) == trisomy;
    }
  }
  for (gboolean trisomy = FALSE; trisomy <= TRUE; trisomy++) {
    g_test_message ("%d right of %d", right[trisomy], grey[trisomy]);
    g_assert_cmpint (grey[trisomy], >=, 15);
    g_assert_cmpfloat (right[trisomy], >, 0.7 * grey[trisomy]);
  }
}

/* No control has so little fetal DNA, and every faint trisomy that the SVM has seen does. */
static void
test_svm_at_a_low_fraction (void)
{
  g_autoptr (Study) study = study_new ((Plan){ .controls = 20, .reads = 8e6 });
  int high = 0;
  for (int i = 0; i < 40; i++) {
    Scores scores =
        score (study, (SimSample){ .seed = 4000 + i, .reads = 8e6, .fetal_fraction = i % 2 ? 0.02 : 0.005 });
    for (int k = 0; k < N_COMMON; k++) {
      const ChromScores *chrom = &scores.chrom[common_chroms[k]];
      high += chrom->yang[0] < 1 && chrom->svm_probability >= 0.5;
    }
  }
  g_assert_cmpint (high, ==, 0);
}

static void
test_svm_finds_one_affected_twin (void)
{
  g_autoptr (Counts) euploid =
      sim_sample (usual->lab, &(SimSample){ .seed = 904, .reads = DEEP, .fetal_fraction = 0.14 });
  g_autoptr (Counts) counts = counts_spike (euploid, &(Spike){ CHROM_21, .dosage = 0.07 }, 0, 1);
  Clinical twins = usual->clinical;
  twins.fetuses = 2;
  Scores scores;
  published_apply (usual->published, counts, &twins, 0.14, &scores);
  record_clear (RECORD_DESCRIBE (scores_describe), &scores);
  g_assert_cmpfloat (fabs (scores.chrom[CHROM_21].yang[1]), <, 3);
  g_assert_cmpfloat (scores.chrom[CHROM_21].svm_probability, >, 0.9);
}

static void
test_opinions (void)
{
  const struct {
    Opinion (*judge) (double);
    double value;
    Opinion expected;
  } examples[] = {
    { opinion_of_z, 2.49, OPINION_LOW },
    { opinion_of_z, 2.5, OPINION_GREY },
    { opinion_of_z, 4, OPINION_GREY },
    { opinion_of_z, 4.01, OPINION_HIGH },
    { opinion_of_z, -4, OPINION_LOW },
    { opinion_of_z, -4.01, OPINION_GREY },
    { opinion_of_z, NAN, OPINION_NONE },
    { opinion_of_svm, 0.49, OPINION_LOW },
    { opinion_of_svm, 0.5, OPINION_HIGH },
    { opinion_of_svm, NAN, OPINION_NONE },
    { opinion_of_bayes_factor, 0.9, OPINION_LOW },
    { opinion_of_bayes_factor, 3, OPINION_GREY },
    { opinion_of_bayes_factor, 3.1, OPINION_HIGH },
    { opinion_of_bayes_factor, NAN, OPINION_NONE },
  };
  for (guint i = 0; i < G_N_ELEMENTS (examples); i++)
    g_assert_cmpint (examples[i].judge (examples[i].value), ==, examples[i].expected);
}

static void
test_summary (void)
{
  const PublishedSummary *summary = &usual->summary;
  g_assert_true (summary->stranded);
  g_assert_cmpint (summary->johansson_bin_size, ==, BIN_SIZE);
  g_assert_cmpint (summary->n_controls, ==, 60);
  g_assert_cmpstr (summary->controls[59].sample_id, ==, "S59");
  for (Score s = SCORE_NCV; s < N_SCORES; s++) {
    double z[60];
    for (int i = 0; i < 60; i++)
      z[i] = summary->controls[i].z[CHROM_18][s];
    g_assert_cmpfloat_with_epsilon (stats_sd (z, 60), 1, 0.25);
    g_assert_cmpfloat (summary->chrom[CHROM_18].shapiro_p[s], >, 0);
  }
}

/* Ten controls, an odd bin size, and no strands, GC track or fetal fractions. */
static void
test_bare_data (void)
{
  g_autoptr (Study) study = study_new ((Plan){ .controls = 10,
                                               .reads = DEEP,
                                               .bin_size = 600000,
                                               .unstranded = TRUE,
                                               .no_gc = TRUE,
                                               .no_fractions = TRUE });
  g_assert_false (study->summary.stranded);
  g_assert_null (strpbrk (study->summary.chrom[0].rbz_predictors[N_RBZ - 1], "FR"));
  SimSample sample = down;
  sample.fetal_fraction = 0.3;
  g_autoptr (Counts) counts = sim_sample (study->lab, &sample);
  Scores scores = score_counts (study, counts, NAN);
  assert_finds_down (&scores);
  g_assert_true (isnan (scores.chrom[CHROM_21].log10_bf) && isnan (scores.chrom[CHROM_21].yang[1]));
}

static void
test_case_unlike_the_controls (void)
{
  g_autoptr (Counts) counts = sim_sample (usual->lab, &down);
  Scores stranded = score_counts (usual, counts, 0.15);
  assert_finds_down (&stranded);

  Grid finer = grid_make (BUILD_GRCH37, BIN_SIZE / 4), wider = grid_make (BUILD_GRCH37, BIN_SIZE * 2);
  g_autoptr (Counts) fine = counts_on (counts, &finer);
  g_clear_pointer (&fine->forward, g_free);
  Scores pooled = score_counts (usual, fine, NAN);
  assert_finds_down (&pooled);
  g_assert_cmpfloat_with_epsilon (scores_mean_rbz (&pooled.chrom[CHROM_18]),
                                  scores_mean_rbz (&stranded.chrom[CHROM_18]), 0.5);

  g_autoptr (Counts) wide = counts_on (counts, &wider);
  g_autoptr (Counts) empty = counts_new (&counts->grid);
  const Counts *unusable[] = { wide, empty };
  for (int i = 0; i < 2; i++) {
    Scores scores = score_counts (usual, unusable[i], 0.15);
    const ChromScores *chrom = &scores.chrom[CHROM_21];
    g_assert_cmpint (stats_count (chrom->z, N_SCORES) + stats_count (chrom->yang, N_YANG_SCORES), ==, 0);
    g_assert_true (isnan (chrom->svm_probability) && isnan (chrom->log10_bf) && isnan (scores.match_qc));
  }
}

static void
models_describe (Record *record, Study *study)
{
  published_record (record, "published", &study->published);
  record_struct (record, "summary", &study->summary, published_summary_describe);
}

static void
test_reproducible_and_stored (void)
{
  g_autoptr (Study) one = study_new ((Plan){ .controls = 12, .training = 10, .reads = DEEP, .threads = 1 });
  g_autoptr (Study) three = study_new ((Plan){ .controls = 12, .training = 10, .reads = DEEP, .threads = 3 });
  g_autoptr (GBytes) saved = record_save (RECORD_DESCRIBE (models_describe), one);
  g_autoptr (GBytes) again = record_save (RECORD_DESCRIBE (models_describe), three);
  g_assert_true (g_bytes_equal (saved, again));

  g_autoptr (Study) loaded = record_load (RECORD_DESCRIBE (models_describe), sizeof (Study), saved, NULL);
  clinical_init (&loaded->clinical);
  g_autoptr (Counts) counts = sim_sample (one->lab, &down);
  Scores before = score_counts (one, counts, 0.15), after = score_counts (loaded, counts, 0.15);
  g_assert_cmpmem (before.chrom, sizeof before.chrom, after.chrom, sizeof after.chrom);
}

static void
test_refusals (void)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (Study) none = study_try ((Plan){ .training = 3, .reads = DEEP }, NULL, &error);
  g_assert_error (error, CHORION_ERROR, CHORION_ERROR_TOO_FEW);
  g_clear_error (&error);

  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_cancellable_cancel (cancellable);
  g_autoptr (Study) cancelled = study_try ((Plan){ .controls = 10, .reads = DEEP }, cancellable, &error);
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_true (!none->published && !cancelled->published);

  g_autoptr (Study) lone = study_new ((Plan){ .controls = 1, .reads = DEEP });
  Scores scores = score (lone, down);
  g_assert_cmpint (stats_count (scores.chrom[CHROM_21].z, N_SCORES), ==, 0);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_autoptr (Study) study = study_new ((Plan){ .controls = 60, .reads = DEEP });
  usual = study;
  g_test_add_func ("/published/every-autosome", test_every_autosome);
  g_test_add_func ("/published/held-out-spreads", test_held_out_spreads_are_honest);
  g_test_add_func ("/published/adavar-follows-depth", test_adavar_follows_depth);
  g_test_add_func ("/published/spike-in-keeps-its-size", test_spike_in_keeps_its_size);
  g_test_add_func ("/published/chi2-lowers-the-cv", test_chi2_lowers_the_cv);
  g_test_add_func ("/published/maternal-gain", test_maternal_gain_is_no_trisomy_to_xu);
  g_test_add_func ("/published/match-qc", test_match_qc);
  g_test_add_func ("/published/svm-resolves-the-grey-zone", test_svm_resolves_the_grey_zone);
  g_test_add_func ("/published/svm-at-a-low-fraction", test_svm_at_a_low_fraction);
  g_test_add_func ("/published/svm-finds-one-affected-twin", test_svm_finds_one_affected_twin);
  g_test_add_func ("/published/opinions", test_opinions);
  g_test_add_func ("/published/summary", test_summary);
  g_test_add_func ("/published/bare-data", test_bare_data);
  g_test_add_func ("/published/case-unlike-the-controls", test_case_unlike_the_controls);
  g_test_add_func ("/published/reproducible-and-stored", test_reproducible_and_stored);
  g_test_add_func ("/published/refusals", test_refusals);
  return g_test_run ();
}
