/* Gathers the examples for Yang's classifiers: controls, past samples with a known outcome, and spike-ins. */
#include "screen/published/models.h"

#include <math.h>

#include "base/i18n.h"
#include "stats/rng.h"

/* The newest past samples are used, up to these numbers. */
#define MOST_UNAFFECTED 2500
#define MOST_AFFECTED 500

/* The boundary is set by the few trisomies at a low fetal fraction, about one in twenty. A chromosome with
 * fewer clear trisomies than this gets spike-ins too. */
#define ENOUGH_TRISOMIES 200
#define N_SPIKE_INS 400

/* The spike-ins' fetal fractions are spread evenly over the logarithm, from SVM_LOWEST_FRACTION to this. */
#define HIGHEST_FRACTION 0.3

/* A trisomy's dosage strays this much from the fetal fraction, which is only an estimate. */
#define FRACTION_CV 0.15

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

/* Each unaffected sample in turn is given a fetal fraction, and offered with a trisomy and without. Without
 * the second, a low fraction would itself speak for a trisomy. The trisomy raises the chromosome's depth, and
 * the sample's own noise stays. Returns how many trisomies were kept. */
static int
add_spike_ins (const Training *training, int k)
{
  const YangBaseline *baseline = &training->published->yang;
  int chrom = common_chroms[k], n = training->panel->controls.n + training->n_past, trisomies = 0;
  Rng rng = rng_new (training->seed, k);
  for (int i = 0, made = 0; made < N_SPIKE_INS; i++) {
    Measured sample = training->measured[i % n];
    if (sample.affected)
      continue;
    double fraction =
        SVM_LOWEST_FRACTION * pow (HIGHEST_FRACTION / SVM_LOWEST_FRACTION, (made++ + 0.5) / N_SPIKE_INS);
    sample.details.of[YANG_FETAL_FRACTION] = fraction;
    for (gboolean trisomy = FALSE; trisomy <= TRUE; trisomy++) {
      if (trisomy)
        sample.depths.mean[chrom] *= 1 + fraction / 2 * exp (FRACTION_CV * rng_normal (&rng));
      YangExample example = { yang_features (baseline, &sample.depths, chrom, &sample.details), trisomy };
      trisomies += offer (training->examples[k], &example);
    }
  }
  return trisomies;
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
    summary->svm_spike_ins[k] = classifiers[k].on_spike_ins ? add_spike_ins (training, k) : 0;
  }
  return job_for_each (job, NULL, 2 * N_COMMON, fit_classifier, training, error);
}

gboolean
classifiers_fit (Published *published, const Panel *panel, const Cohort *cohort,
                 const PublishedSample *samples, int seed, PublishedSummary *summary, const Job *job,
                 GError **error)
{
  g_autofree int *past = g_new (int, MOST_UNAFFECTED + MOST_AFFECTED);
  Training training = { published, panel, cohort, samples, seed, past };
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
