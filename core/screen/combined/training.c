#include "screen/combined/training.h"

/* The most that a reference takes of each role, newest first, which bounds its memory. */
static const int most_with_role[N_SAMPLE_ROLES] = {
  [ROLE_CONTROL] = 500, [ROLE_TRAINING] = 4000, [ROLE_MALE] = 100
};

static void
enrol (Training *training)
{
  const Cohort *cohort = training->cohort;
  ReferenceSummary *summary = &training->reference->summary;
  int waiting[N_SAMPLE_ROLES] = { 0 };
  for (int i = 0; i < cohort->n; i++) {
    waiting[cohort->samples[i].role]++;
    summary->n_members += most_with_role[cohort->samples[i].role] > 0;
  }
  summary->members = g_new (Member, summary->n_members);
  training->candidates = g_new (Candidate, summary->n_members);
  for (int i = 0; i < cohort->n; i++) {
    const CohortSample *sample = &cohort->samples[i];
    if (most_with_role[sample->role] == 0)
      continue;
    MemberState state = waiting[sample->role]-- > most_with_role[sample->role] ? MEMBER_SURPLUS : MEMBER_USED;
    if (sample->role == ROLE_CONTROL && sample->outcome.affected)
      state = MEMBER_ANEUPLOID;
    Member *member = &summary->members[training->n];
    *member = (Member){
      g_strdup (sample->sample_id), sample->role, state, sample->clinical->fetuses, NAN, NAN, NAN, NAN, NAN
    };
    for (int chrom = 0; chrom < N_AUTOSOMES; chrom++)
      member->z[chrom] = NAN;
    Past past = { sample->clinical, sample->pregnancy, sample->role == ROLE_MALE, .x_level = NAN,
                  .ffy = NAN,       .ffy_prior = NAN,  .ffy_lasso = NAN,          .preface = NAN,
                  .linear = NAN,    .size = NAN };
    training->candidates[training->n++] = (Candidate){ i, sample, member, .past = past };
  }
}

static void
training_clear (Training *training)
{
  for (int i = 0; i < training->n; i++) {
    g_free (training->candidates[i].binned);
    windows_clear (&training->candidates[i].windows);
    signals_clear (&training->candidates[i].past.signals);
  }
  g_free (training->candidates);
  g_clear_pointer (&training->read_gc, gc_track_free);
  g_clear_pointer (&training->reference, reference_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Training, training_clear)

static GPtrArray *
past_samples (const Training *training, gboolean with_adults)
{
  GPtrArray *samples = g_ptr_array_new ();
  for (int i = 0; i < training->n; i++)
    if (training->candidates[i].member->state == MEMBER_USED &&
        (with_adults || !training->candidates[i].past.adult))
      g_ptr_array_add (samples, &training->candidates[i].past);
  return samples;
}

static gboolean
fit_sex_dosage (Training *training, GError **error)
{
  Reference *reference = training->reference;
  g_autoptr (GPtrArray) samples = past_samples (training, TRUE);
  return sex_dosage_fit (&reference->sex_dosage, &reference->baseline, &reference->summary.grid,
                         (Past **) samples->pdata, samples->len, training->settings->seed, training->job,
                         error);
}

static gboolean
fit_fractions (Training *training, GError **error)
{
  Reference *reference = training->reference;
  g_autoptr (GPtrArray) pregnancies = past_samples (training, FALSE);
  Past **samples = (Past **) pregnancies->pdata;
  reference->prior = fraction_prior_fit (samples, pregnancies->len);
  g_autoptr (PrefaceFit) preface =
      estimators_fit (&reference->estimators, signals_n_features (&reference->baseline), samples,
                      pregnancies->len, training->settings->seed, training->job, error);
  if (preface)
    training_summarise (training, samples, pregnancies->len, preface);
  return preface != NULL;
}

static double
past_fraction (const Reference *reference, const Past *past)
{
  if (!isnan (past_known_fraction (past)) || (isnan (past->preface) && isnan (past->size)))
    return past_known_fraction (past);
  Belief prior = fraction_prior_for (&reference->prior, past->clinical, 1);
  Belief likelihood =
      estimators_likelihood (&reference->estimators, &past->signals, past->linear, past->size, 1);
  Belief belief = belief_times (&prior, &likelihood);
  belief_normalise (&belief);
  return belief_mean (&belief);
}

/* With `split` off the papers' baseline keeps the outliers, as NIPTeR's does. */
static gboolean
fit_published (Training *training, GError **error)
{
  Reference *reference = training->reference;
  g_autofree PublishedSample *samples = g_new (PublishedSample, training->cohort->n);
  for (int i = 0; i < training->cohort->n; i++)
    samples[i] = (PublishedSample){ .fetal_fraction = NAN, .sex_fraction = NAN };
  for (int i = 0; i < training->n; i++) {
    const Candidate *candidate = &training->candidates[i];
    const Member *member = candidate->member;
    gboolean outlier = member->state == MEMBER_ANEUPLOID || member->state == MEMBER_POOR_FIT;
    PublishedSample *sample = &samples[candidate->index];
    sample->baseline = member->role == ROLE_CONTROL &&
                       (member->state == MEMBER_USED || (outlier && !training->settings->johansson.split));
    sample->teaches = candidate_is (candidate, ROLE_TRAINING);
    if (member->state == MEMBER_USED && !candidate->past.adult) {
      sample->fetal_fraction = past_fraction (reference, &candidate->past);
      sample->sex_fraction = (member->ffy + member->ffx) / 2;
    }
  }
  reference->published =
      published_fit (training->cohort, samples, &reference->summary.grid, training->gc, training->settings,
                     &reference->summary.published, training->job, error);
  return reference->published != NULL;
}

Reference *
reference_build (const Cohort *cohort, const GcTrack *gc, const Settings *settings, const Job *job,
                 GError **error)
{
  g_auto (Training) training = { cohort, settings, job, g_new0 (Reference, 1), .gc = gc };
  training.reference->summary.settings = *settings;
  enrol (&training);
  gboolean built = training_survey (&training, error) && training_fit_controls (&training, error) &&
                   training_measure (&training, error) && fit_sex_dosage (&training, error) &&
                   training_fit_factors (&training, error) && fit_fractions (&training, error) &&
                   fit_published (&training, error);
  return built ? g_steal_pointer (&training.reference) : NULL;
}
