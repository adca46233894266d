#include "screen/analyse.h"

#include "methods/bayes-factor.h"
#include "methods/raman/ffx.h"
#include "screen/combined/call.h"
#include "screen/combined/model.h"
#include "screen/combined/residuals.h"
#include "screen/combined/segments.h"
#include "screen/combined/sex.h"
#include "screen/combined/tumour.h"

/* Placentas with trisomy 13 or 18 are small, and shed about this much of the usual DNA. */
#define SMALL_PLACENTA 0.75

/* Half of the controls' X is one copy. Far less means that X was left out of the counts. */
#define LEAST_X_LEVEL (-0.75)

/* An FFY that no girl's background reaches. */
#define CLEARLY_MALE 0.02

/* No placenta gives this much of the plasma's DNA. */
#define ADULT_MALE_FROM 0.7

/* One sample on its way through the combined model. */
typedef struct {
  const Reference *reference;
  const Clinical *clinical;
  const RiskTable *risks;
  Analysis *analysis;
  Coverage *coverage;
  Signals signals;
  Levels levels;
  Errors errors;
  Expected usual, small_placenta;
  Expected unsexed; /* without what X and Y say */
  double with_segments[N_AUTOSOMES];
} Work;

static Levels
fit_levels (const Work *work, gboolean mask)
{
  g_auto (Windows) windows = windows_sum (work->coverage, &work->reference->factors.grid, mask);
  return levels_fit (&work->reference->factors, &windows);
}

static void
measure_levels (Work *work)
{
  work->levels = fit_levels (work, TRUE);
  work->errors = errors_of (&work->reference->noise, &work->levels);
}

static void
estimate_fractions (Work *work)
{
  const Reference *reference = work->reference;
  const SexDosage *sex_dosage = &reference->sex_dosage;
  FetalFraction *fraction = &work->analysis->fetal_fraction;
  fraction->ffy = sex_dosage_ffy (sex_dosage, &work->signals);
  fraction->ffy_sd =
      isnan (fraction->ffy) ? NAN : sex_dosage_ffy_sd (sex_dosage, &work->signals, fraction->ffy);
  if (work->levels.level[CHROM_X] > LEAST_X_LEVEL) {
    fraction->ffx = ffx_apply (&sex_dosage->x_line, work->levels.level[CHROM_X]);
    fraction->ffx_sd = work->errors.sd[CHROM_X] / fabs (sex_dosage->x_line.slope);
  }
  fraction->preface = estimators_preface (&reference->estimators, &work->signals);
  fraction->size = estimators_size (&reference->estimators, &work->signals);
  if (work->analysis->fetuses == 1 && fraction->ffy > CLEARLY_MALE)
    fraction->excess = estimators_excess (&reference->estimators, &work->signals, fraction->ffy);
  fraction->measured_for_both_sexes = !isnan (fraction->preface) || !isnan (fraction->size);

  const ReferenceSummary *summary = &reference->summary;
  Densities densities = { summary->twin_ratio, summary->density1, summary->density2 };
  Sex *sex = &work->analysis->sex;
  sex->twin_ratio = twin_ratio (fraction->ffy, fraction->preface);
  sex->density1 = density1 (fraction->ffy, fraction->ffx, fraction->preface);
  sex->density2 = density2 (fraction->ffy, fraction->ffx);
  sex->density2_outlier = densities_outlier (&densities, fraction->ffy, fraction->ffx);
}

/* Calls the sex, and multiplies what X and Y say of the fetal fraction into `likelihood`. Returns whether
 * they measure it. */
static gboolean
weigh_sex (Work *work, const Belief *belief, Belief *likelihood)
{
  Analysis *analysis = work->analysis;
  Risk *risk = &analysis->risk[CONDITION_SEX];
  *risk = (Risk){ .log10_lr = NAN };
  analysis->sex.call = SEX_NO_CALL;
  analysis->sex.probability = NAN;
  gboolean other_dna = risk_has_other_dna (work->clinical);
  if (other_dna || isnan (analysis->fetal_fraction.ffy)) {
    analysis->sex.reason = risk->reason = other_dna ? REASON_HISTORY
                                          : sex_dosage_usable (&work->reference->sex_dosage)
                                              ? REASON_NOT_ASSESSABLE
                                              : REASON_NO_SEX_MODEL;
    return FALSE;
  }
  SexEvidence evidence = sex_evidence (&work->reference->sex_dosage, &work->signals,
                                       &analysis->fetal_fraction, belief, analysis->fetuses);
  belief_normalise (&evidence.likelihood);
  *likelihood = belief_times (likelihood, &evidence.likelihood);
  if (evidence.with_y > 0.01 &&
      sex_dosage_may_be_background (&work->reference->sex_dosage, analysis->fetal_fraction.ffy)) {
    analysis->sex.reason = risk->reason = REASON_NO_SEX_MODEL;
    return FALSE;
  }
  sex_call (&evidence, &analysis->sex, risk);
  /* FFX has the same zero as FFY, and where it could be that zero the fetus could be XXY. */
  if (analysis->sex.call == SEX_XYY &&
      sex_dosage_may_be_background (&work->reference->sex_dosage, analysis->fetal_fraction.ffx))
    sex_doubt (&analysis->sex, risk, REASON_NO_SEX_MODEL);
  return evidence.with_y > 0.99;
}

static void
join_fractions (Work *work)
{
  const Reference *reference = work->reference;
  FetalFraction *fraction = &work->analysis->fetal_fraction;
  Belief prior = fraction_prior_for (&reference->prior, work->clinical, 1);
  double linear = estimators_linear (&reference->estimators, &work->signals);
  Belief likelihood = estimators_likelihood (&reference->estimators, &work->signals, linear, fraction->size,
                                             fmax (work->errors.block_misfit / 1.2, 1));
  Belief belief = belief_times (&prior, &likelihood);
  belief_normalise (&belief);
  work->unsexed = expected_dosages (&belief, 1, work->analysis->fetuses);

  gboolean measured = weigh_sex (work, &belief, &likelihood) || fraction->measured_for_both_sexes;
  belief = belief_times (&prior, &likelihood);
  double support = belief_normalise (&belief);
  work->usual = expected_dosages (&belief, 1, work->analysis->fetuses);
  fraction->used = measured ? belief_mean (&belief) : NAN;
  fraction->sd = measured ? belief_sd (&belief) : NAN;
  prior = fraction_prior_for (&reference->prior, work->clinical, SMALL_PLACENTA);
  belief = belief_times (&prior, &likelihood);
  support = belief_normalise (&belief) / support;
  work->small_placenta = expected_dosages (&belief, support, work->analysis->fetuses);
}

/* The dosage that limits of detection assume. Reports print those limits, so it does not follow from the
 * fetal fraction's error, which is smaller for a male. */
static double
assured_dosage (const Work *work)
{
  const FetalFraction *fraction = &work->analysis->fetal_fraction;
  double measured = fraction->used * (work->analysis->fetuses > 1 ? 0.4 : 0.9);
  return fraction->measured_for_both_sexes ? measured
                                           : fmin (measured, belief_quantile (&work->unsexed.full, 0.25));
}

static gboolean
fetal_x_may_be_uneven (const Analysis *analysis)
{
  for (const Segment *segment = analysis->segments; segment < analysis->segments + analysis->n_segments;
       segment++)
    if (segment->chrom == CHROM_X && segment->origin != ORIGIN_MATERNAL &&
        segment->end - segment->start >= LARGE_SEGMENT)
      return TRUE;
  return FALSE;
}

/* A change in part of X, often the mother's, must not pass for a fetus with an X more or less. Nor can what
 * is left of X count the fetus's, where those differ along their length as an isochromosome does. */
static void
measure_without_segments (Work *work)
{
  Analysis *analysis = work->analysis;
  Risk *risk = &analysis->risk[CONDITION_SEX];
  Call before = risk->call;
  measure_levels (work);
  estimate_fractions (work);
  join_fractions (work);
  if ((before == CALL_HIGH_RISK && risk->call == CALL_LOW_RISK) || fetal_x_may_be_uneven (analysis))
    sex_doubt (&analysis->sex, risk, REASON_PARTIAL);
}

static void
measure_dosages (Work *work)
{
  Levels unmasked = fit_levels (work, FALSE);
  for (int chrom = 0; chrom < N_AUTOSOMES; chrom++)
    work->with_segments[chrom] = 2 * work->levels.level[chrom];
  double euploid_x =
      sex_dosage_x_level (&work->reference->sex_dosage, FFY_MALE, work->analysis->fetal_fraction.ffy);
  if (segments_find (work->coverage, &work->reference->factors, &work->levels, &work->errors, &work->usual,
                     euploid_x, assured_dosage (work), work->analysis))
    measure_without_segments (work);
  for (int chrom = 0; chrom < N_AUTOSOMES; chrom++) {
    Dosage *dosage = &work->analysis->dosage[chrom];
    dosage->dosage = 2 * work->levels.level[chrom];
    dosage->dosage_sd = 2 * work->errors.sd[chrom];
    dosage->counting_sd = 2 * sqrt (work->levels.variance[chrom]);
    dosage->unmasked_dosage = 2 * unmasked.level[chrom];
  }
}

static void
stop (Analysis *analysis, Reason reason)
{
  analysis->quality.reasons |= 1 << reason;
}

/* A sample unlike the controls has no meaningful score: only Match QC, which says how unlike it is, stays. */
static void
forget_measurements (Analysis *analysis)
{
  g_autoptr (Analysis) blank = analysis_new ();
  memcpy (analysis->scores.chrom, blank->scores.chrom, sizeof blank->scores.chrom);
  memcpy (analysis->dosage, blank->dosage, sizeof blank->dosage);
  analysis->fetal_fraction = blank->fetal_fraction;
  analysis->sex = blank->sex;
}

/* `first` holds the errors from before any segment was masked, which would flatter a noisy sample. */
static void
judge_fit (Work *work, const Errors *first)
{
  Analysis *analysis = work->analysis;
  FetalFraction *fraction = &analysis->fetal_fraction;
  gboolean tumour =
      tumour_is_suggested (analysis, &work->levels, &work->reference->noise, first->block_misfit);
  analysis->quality.misfit = tumour ? first->block_misfit : fmax (first->misfit, work->errors.misfit);
  if (fits_poorly (work->reference, work->coverage->dispersion, analysis->quality.misfit)) {
    stop (analysis, REASON_POOR_FIT);
    forget_measurements (analysis);
  } else if (tumour) {
    stop (analysis, REASON_TUMOUR_PATTERN);
    tumour_list_segments (analysis, work->coverage, &work->reference->factors, &work->levels,
                          first->block_inflation);
  } else if (fmin (fraction->ffy, fraction->ffx) > ADULT_MALE_FROM && !isnan (fraction->ffy)) {
    stop (analysis, REASON_ADULT_MALE);
    fraction->used = fraction->sd = NAN;
  }
}

static gboolean
could_miss_common_trisomy (const Analysis *analysis)
{
  for (int i = 0; i < N_COMMON; i++)
    if (analysis->risk[common_chroms[i]].reason == REASON_LOW_FETAL_FRACTION)
      return TRUE;
  return FALSE;
}

/* Too little fetal DNA takes away every reassurance, "female" included, but never hides a finding. */
static void
withhold_low_risks (Analysis *analysis, Reason reason)
{
  for (int condition = 0; condition < N_CONDITIONS; condition++) {
    Risk *risk = &analysis->risk[condition];
    const Dosage *dosage = condition < N_AUTOSOMES ? &analysis->dosage[condition] : NULL;
    gboolean ordinary = dosage && risk->call == CALL_GREY_ZONE && risk->reason != REASON_PARTIAL &&
                        fabs (dosage->dosage) < GREY_FROM * dosage->dosage_sd;
    if (risk->call == CALL_LOW_RISK || ordinary) {
      risk->call = CALL_NO_CALL;
      risk->reason = reason;
    }
  }
  /* Twins fall short by the lesser one's share, which says nothing against their sexes. */
  gboolean stands = analysis->risk[CONDITION_SEX].call == CALL_HIGH_RISK ||
                    (analysis->fetuses > 1 && reason == REASON_LOW_FETAL_FRACTION);
  if (analysis->sex.call != SEX_NO_CALL && !stands) {
    analysis->sex.call = SEX_NO_CALL;
    analysis->sex.reason = reason;
    analysis->sex.probability = NAN;
  }
}

static void
make_calls (Work *work, const CallPolicy *policy)
{
  Analysis *analysis = work->analysis;
  for (int chrom = 0; chrom < N_AUTOSOMES; chrom++) {
    double prior = risk_prior (work->risks, work->clinical, chrom, NULL);
    gboolean small = chrom == CHROM_13 || chrom == CHROM_18;
    call_autosome (analysis, chrom, small ? &work->small_placenta : &work->usual, prior,
                   work->with_segments[chrom]);
    Risk *risk = &analysis->risk[chrom];
    Dosage *dosage = &analysis->dosage[chrom];
    /* Where only males' fetal fraction is known, a better NPV would give the sex away. */
    if (risk->call == CALL_LOW_RISK && !analysis->fetal_fraction.measured_for_both_sexes)
      risk->log10_lr = fmax (risk->log10_lr,
                             fmin (evidence_log10_lr (&work->unsexed, dosage->dosage, dosage->dosage_sd), 0));
    dosage->xu_posterior = xu_posterior (analysis->scores.chrom[chrom].log10_bf, prior);
  }
  call_segments (analysis);
  if (policy && analysis->fetal_fraction.used < policy->min_fetal_fraction)
    withhold_low_risks (analysis, REASON_BELOW_FLOOR);
  else if (could_miss_common_trisomy (analysis))
    withhold_low_risks (analysis, REASON_LOW_FETAL_FRACTION);
}

static void
withhold_calls (Analysis *analysis)
{
  Reason reason = g_bit_nth_lsf (analysis->quality.reasons, -1);
  for (int condition = 0; condition < N_CONDITIONS; condition++) {
    analysis->risk[condition].call = CALL_NO_CALL;
    analysis->risk[condition].reason = reason;
    analysis->risk[condition].log10_lr = NAN;
  }
  analysis->sex.call = SEX_NO_CALL;
  analysis->sex.reason = reason;
  analysis->sex.probability = NAN;
  analysis->smallest_segment = NAN;
  for (int i = 0; i < analysis->n_regions; i++)
    analysis->regions[i] = (RegionResult){ analysis->regions[i].name, FALSE, NAN };
  if (analysis->quality.reasons & (1 << REASON_FEW_READS | 1 << REASON_POOR_FIT)) {
    g_clear_pointer (&analysis->segments, g_free);
    analysis->n_segments = 0;
  }
}

static void
score (Work *work, const Counts *counts, const CallPolicy *policy, Profile **profile)
{
  const Reference *reference = work->reference;
  Analysis *analysis = work->analysis;
  g_autofree float *binned = total_on (counts, &reference->baseline.grid);
  g_autoptr (Coverage) coverage = work->coverage = coverage_new (&reference->baseline, binned);
  work->signals = signals_of (&reference->baseline, &reference->summary.grid, counts, binned, coverage);
  measure_levels (work);
  Errors first = work->errors;
  estimate_fractions (work);
  join_fractions (work);
  measure_dosages (work);
  published_apply (reference->published, counts, work->clinical, analysis->fetal_fraction.used,
                   &analysis->scores);
  judge_fit (work, &first);
  if (!analysis->quality.reasons)
    make_calls (work, policy);

  double two_x = sex_dosage_x_level (&reference->sex_dosage, FFY_FEMALE, 0);
  if (profile)
    *profile = profile_of (coverage, &reference->factors, &work->levels,
                           isnan (two_x) ? work->levels.level[CHROM_X] : two_x);
  signals_clear (&work->signals);
}

Analysis *
analyse (const Reference *reference, const Counts *counts, const Clinical *clinical, const CallPolicy *policy,
         Profile **profile)
{
  Analysis *analysis = analysis_new ();
  analysis->build = counts->grid.build;
  analysis->fetuses = MAX (clinical->fetuses, 1);
  Quality *quality = &analysis->quality;
  quality->reads = counts_autosomal_reads (counts);
  quality->bin_size = counts->grid.bin_size;
  quality->stranded = counts->forward != NULL;
  quality->paired = counts->short_fragments != NULL;
  if (profile)
    *profile = NULL;

  if (counts->grid.build != reference->summary.grid.build)
    stop (analysis, REASON_OTHER_BUILD);
  else if (!grid_nests (&counts->grid, &reference->baseline.grid))
    stop (analysis, REASON_OTHER_BINS);
  if (!filters_agree (&counts->filters, &reference->filters))
    stop (analysis, REASON_OTHER_FILTERS);
  gboolean measurable = !quality->reasons && quality->reads >= LEAST_MEASURED_READS;
  if (quality->reads < MIN_READS)
    stop (analysis, REASON_FEW_READS);
  if (analysis->fetuses > 2)
    stop (analysis, REASON_MANY_FETUSES);

  Work work = { reference, clinical, policy && policy->risks ? policy->risks : risk_table_default (),
                analysis };
  if (measurable)
    score (&work, counts, policy, profile);
  quality->pass = !quality->reasons;
  if (!quality->pass)
    withhold_calls (analysis);
  for (int condition = 0; condition < N_CONDITIONS; condition++)
    analysis->risk[condition] = risk_given (work.risks, analysis, clinical, condition);
  return analysis;
}
