/* Gathers the examples for Yang's classifiers: controls, past samples with a known outcome, and spike-ins. */
#include "screen/published/models.h"

#include <math.h>

#include "base/i18n.h"
#include "simulate/spike.h"
#include "stats/rng.h"

/* The newest past samples are used, up to these numbers. */
#define MOST_UNAFFECTED 2500
#define MOST_AFFECTED 500

/* A chromosome with fewer clear trisomies than this gets spike-ins too. */
#define ENOUGH_TRISOMIES 20
#define N_SPIKE_INS 60

/* A spike-in has its control's fetal fraction, give or take this much since that is only an estimate. */
#define FRACTION_CV 0.15

/* For a control whose fetal fraction is unknown. */
#define LOWEST_DOSAGE 0.04
#define HIGHEST_DOSAGE 0.2

typedef struct {
  YangDepths depths;
  YangFeatures details;
  int affected; /* as in an Outcome */
} Measured;

typedef struct {
  Published *published;
  const Panel *panel;
  const Cohort *cohort;
  const PublishedSample *samples;
  int seed;
  int *past; /* numbers in the cohort */
  int n_past;
  Measured *measured;         /* the panel, then the past samples */
  GArray *examples[N_COMMON]; /* of YangExample */
  YangExample *spike_ins;     /* N_COMMON × N_SPIKE_INS */
} Training;

static void
choose_past_samples (Training *training)
{
  int room[] = { MOST_UNAFFECTED, MOST_AFFECTED }, common = 0;
  for (int k = 0; k < N_COMMON; k++)
    common |= 1 << common_chroms[k];
  for (int i = training->cohort->n - 1; i >= 0; i--) {
    const Outcome *outcome = &training->cohort->samples[i].outcome;
    const PublishedSample *sample = &training->samples[i];
    if (sample->teaches && !sample->baseline && outcome->known &&
        room[(outcome->affected & common) != 0]-- > 0)
      training->past[training->n_past++] = i;
  }
}

static gboolean
measure_sample (int index, gpointer data, GError **error)
{
  Training *training = data;
  const Panel *panel = training->panel;
  const Bins *bins = &training->published->fine_bins;
  if (index < panel->controls.n) {
    training->measured[index] =
        (Measured){ yang_depths (bins, panel->controls.counts[index]), panel->details[index] };
    return TRUE;
  }
  int member = training->past[index - panel->controls.n];
  const CohortSample *sample = &training->cohort->samples[member];
  g_autoptr (Counts) counts = training->cohort->load (member, training->cohort->data, error);
  if (!counts)
    return FALSE;
  g_autoptr (Counts) fine = counts_for_method (counts, &bins->grid, FALSE);
  if (!fine) /* no reads, so no scores, and it teaches nothing */
    fine = counts_new (&bins->grid);
  training->measured[index] =
      (Measured){ yang_depths (bins, fine),
                  yang_details (counts, sample->clinical, training->samples[member].fetal_fraction),
                  sample->outcome.affected };
  return TRUE;
}

static void
fit_baseline (const Training *training)
{
  int n = training->panel->controls.n;
  g_autofree YangDepths *depths = g_new (YangDepths, n);
  for (int i = 0; i < n; i++)
    depths[i] = training->measured[i].depths;
  training->published->yang = yang_baseline (depths, n);
}

/* Keeps the example if it is clear, and returns whether it was a trisomy and kept. */
static gboolean
offer (GArray *examples, const YangExample *example)
{
  if (!yang_is_clear (&example->features))
    return FALSE;
  g_array_append_vals (examples, example, 1);
  return example->trisomy;
}

static int
add_real_examples (const Training *training, int k)
{
  int chrom = common_chroms[k], trisomies = 0;
  for (int i = 0; i < training->panel->controls.n + training->n_past; i++) {
    const Measured *sample = &training->measured[i];
    YangExample example = { yang_features (&training->published->yang, &sample->depths, chrom,
                                           &sample->details),
                            sample->affected >> chrom & 1 };
    trisomies += offer (training->examples[k], &example);
  }
  return trisomies;
}

static gboolean
make_spike_in (int index, gpointer data, GError **error)
{
  Training *training = data;
  const Panel *panel = training->panel;
  const Published *published = training->published;
  int k = index / N_SPIKE_INS, control = index % panel->controls.n;
  if (!published->classifiers[k].on_spike_ins)
    return TRUE;
  Rng rng = rng_new (training->seed, index);
  double fraction = panel->details[control].of[YANG_FETAL_FRACTION];
  Spike spike = { .chrom = common_chroms[k],
                  .dosage = fraction > 0
                                ? fraction * exp (FRACTION_CV * rng_normal (&rng))
                                : LOWEST_DOSAGE + (HIGHEST_DOSAGE - LOWEST_DOSAGE) * rng_uniform (&rng) };
  g_autoptr (Counts) counts = counts_spike (panel->controls.counts[control], &spike, 0, rng_bits (&rng));
  YangDepths depths = yang_depths (&published->fine_bins, counts);
  training->spike_ins[index] =
      (YangExample){ yang_features (&published->yang, &depths, spike.chrom, &panel->details[control]), TRUE };
  return TRUE;
}

static gboolean
fit_classifier (int index, gpointer data, GError **error)
{
  Training *training = data;
  const GArray *examples = training->examples[index / 2];
  Classifiers *classifiers = &training->published->classifiers[index / 2];
  gboolean with_fraction = index % 2 == 0;
  *(with_fraction ? &classifiers->with_fraction : &classifiers->without_fraction) =
      yang_svm_fit ((const YangExample *) examples->data, (int) examples->len, with_fraction);
  return TRUE;
}

static gboolean
train (Training *training, PublishedSummary *summary, const Job *job, GError **error)
{
  Classifiers *classifiers = training->published->classifiers;
  int n = training->panel->controls.n + training->n_past;
  if (!job_for_each (job, _ ("Training the support vector machines"), n, measure_sample, training, error))
    return FALSE;
  fit_baseline (training);
  for (int k = 0; k < N_COMMON; k++) {
    summary->svm_real_trisomies[k] = add_real_examples (training, k);
    classifiers[k].on_spike_ins = summary->svm_real_trisomies[k] < ENOUGH_TRISOMIES;
  }
  if (!job_for_each (job, NULL, N_COMMON * N_SPIKE_INS, make_spike_in, training, error))
    return FALSE;
  for (int k = 0; k < N_COMMON; k++)
    for (int i = 0; classifiers[k].on_spike_ins && i < N_SPIKE_INS; i++)
      summary->svm_spike_ins[k] += offer (training->examples[k], &training->spike_ins[k * N_SPIKE_INS + i]);
  return job_for_each (job, NULL, 2 * N_COMMON, fit_classifier, training, error);
}

gboolean
classifiers_fit (Published *published, const Panel *panel, const Cohort *cohort,
                 const PublishedSample *samples, int seed, PublishedSummary *summary, const Job *job,
                 GError **error)
{
  g_autofree int *past = g_new (int, MOST_UNAFFECTED + MOST_AFFECTED);
  g_autofree YangExample *spike_ins = g_new (YangExample, N_COMMON * N_SPIKE_INS);
  Training training = { published, panel, cohort, samples, seed, past, .spike_ins = spike_ins };
  choose_past_samples (&training);
  g_autofree Measured *measured = g_new (Measured, panel->controls.n + training.n_past);
  training.measured = measured;
  for (int k = 0; k < N_COMMON; k++)
    training.examples[k] = g_array_new (FALSE, FALSE, sizeof (YangExample));
  gboolean ok = train (&training, summary, job, error);
  for (int k = 0; k < N_COMMON; k++)
    g_array_unref (training.examples[k]);
  return ok;
}
