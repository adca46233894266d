#include "screen/combined/call.h"

#include <math.h>

#include "genome/regions.h"
#include "screen/combined/segments.h"

/* High risk is a likelihood ratio at which an affected placenta is likelier than not in an average screened
 * pregnancy. In the order of common_chroms, then for each other autosome, and for segments. */
static const double common_high[N_COMMON] = { 2.4, 2.9, 3.1 };
#define RARE_HIGH 4.0
#define SEGMENT_HIGH 2.8

/* Low risk needs the evidence to lower the chance of a common trisomy. A rare one is so unlikely that it
 * only has to stay under 1 in 1,000. */
#define COMMON_LOW (-0.6)
#define RARE_LOW 1.0

/* Nor is anything low risk whose chance stays above this, as it can after a high prior. */
#define HIGHEST_LOW_RISK 0.01

/* A sample in which a full trisomy would stay unseen this often cannot be called low risk. */
#define MOST_MISS_CHANCE 0.25

/* No fetus gives this many extra copies, nor this many times what its fraction allows. */
#define MATERNAL_DOSAGE 0.7
#define MATERNAL_MULTIPLE 2.0

int
call_methods_above (const ChromScores *scores, double z, int *n_methods)
{
  const double methods[N_CHECKING_METHODS] = { scores_mean_rbz (scores), scores->z[SCORE_NCV],
                                               scores->z[SCORE_ADAVAR] };
  int above = 0;
  *n_methods = 0;
  for (guint i = 0; i < G_N_ELEMENTS (methods); i++) {
    *n_methods += !isnan (methods[i]);
    above += methods[i] > z;
  }
  return above;
}

/* The papers see the mother's variants, other chromosomes' changes and a poor match as signal, so each of
 * those explains a disagreement. */
static gboolean
methods_contradict (const Analysis *analysis, int chrom, Call call)
{
  const Dosage *dosage = &analysis->dosage[chrom];
  const Scores *scores = &analysis->scores;
  if (fabs (dosage->unmasked_dosage - dosage->dosage) > dosage->dosage_sd ||
      scores->match_qc > scores->match_qc_cutoff)
    return FALSE;
  int n_methods,
      above = call_methods_above (&scores->chrom[chrom], call == CALL_LOW_RISK ? GREY_TO : 1, &n_methods);
  if (n_methods < 2)
    return FALSE;
  if (call == CALL_HIGH_RISK)
    return above == 0;
  int common = chrom_common_index (chrom);
  gboolean svm =
      common >= 0 && !scores->svm_on_spike_ins[common] && scores->chrom[chrom].svm_probability > 0.99;
  return above == n_methods || (svm && dosage->dosage > 2 * dosage->dosage_sd);
}

static gboolean
has_large_fetal_gain (const Analysis *analysis, int chrom)
{
  for (const Segment *segment = analysis->segments; segment < analysis->segments + analysis->n_segments;
       segment++)
    if (segment->chrom == chrom && segment->origin == ORIGIN_FETAL && segment->log2_ratio > 0 &&
        segment->end - segment->start >= LARGE_SEGMENT)
      return TRUE;
  return FALSE;
}

static void
set_call (Risk *risk, Call call, Reason reason)
{
  risk->call = call;
  risk->reason = reason;
}

void
call_autosome (Analysis *analysis, int chrom, const Expected *expected, double prior, double with_segments)
{
  Risk *risk = &analysis->risk[chrom];
  Dosage *dosage = &analysis->dosage[chrom];
  double x = dosage->dosage, sd = dosage->dosage_sd;
  if (!isfinite (x / sd)) {
    set_call (risk, CALL_NO_CALL, REASON_NOT_ASSESSABLE);
    return;
  }
  int common = chrom_common_index (chrom);
  double high = common < 0 ? RARE_HIGH : common_high[common];
  double low = fmin (common < 0 ? RARE_LOW : COMMON_LOW, log10 (HIGHEST_LOW_RISK * (1 - prior) / prior));
  risk->log10_lr = evidence_log10_lr (expected, x, sd);
  dosage->miss_chance = evidence_miss_chance (expected, sd);

  if (x > MATERNAL_DOSAGE || (!isnan (analysis->fetal_fraction.used) &&
                              evidence_exceeds_fetus (expected, x / MATERNAL_MULTIPLE, sd)))
    set_call (risk, CALL_GREY_ZONE, REASON_MATERNAL);
  else if (risk->log10_lr >= high)
    set_call (risk, CALL_HIGH_RISK, REASON_NONE);
  else if (x < -GREY_TO * sd)
    set_call (risk, CALL_GREY_ZONE, REASON_DEFICIT);
  else if (common >= 0 &&
           (has_large_fetal_gain (analysis, chrom) ||
            (with_segments > x + sd && evidence_log10_lr (expected, with_segments, sd) >= low)))
    set_call (risk, CALL_GREY_ZONE, REASON_PARTIAL);
  else if (dosage->miss_chance > MOST_MISS_CHANCE && (x < GREY_FROM * sd || risk->log10_lr < low))
    set_call (risk, CALL_NO_CALL, REASON_LOW_FETAL_FRACTION);
  else if (risk->log10_lr >= low)
    set_call (risk, CALL_GREY_ZONE,
              evidence_is_mosaic (expected, x, sd) ? REASON_LIKELY_MOSAIC : REASON_WEAK_EVIDENCE);
  else
    set_call (risk, CALL_LOW_RISK, REASON_NONE);

  if ((risk->call == CALL_LOW_RISK || risk->call == CALL_HIGH_RISK) &&
      methods_contradict (analysis, chrom, risk->call))
    set_call (risk, CALL_GREY_ZONE, REASON_METHODS_DISAGREE);
}

gboolean
call_segment_matters (const Analysis *analysis, const Segment *segment)
{
  if (segment->origin == ORIGIN_FETAL || segment->end - segment->start >= LARGE_SEGMENT / 2)
    return TRUE;
  g_autoptr (GPtrArray) regions = regions_touched (analysis->build, segment->chrom, segment->start,
                                                   segment->end, segment->log2_ratio > 0);
  for (guint i = 0; i < regions->len; i++) {
    const Region *region = regions->pdata[i];
    if (MIN (segment->end, region->end) - MAX (segment->start, region->start) >=
        (region->end - region->start) / 2)
      return TRUE;
  }
  return FALSE;
}

void
call_segments (Analysis *analysis)
{
  Risk *risk = &analysis->risk[CONDITION_SEGMENTS];
  gboolean found[N_ORIGINS] = { FALSE };
  for (int i = 0; i < analysis->n_segments; i++)
    found[analysis->segments[i].origin] |= call_segment_matters (analysis, &analysis->segments[i]);
  if (found[ORIGIN_FETAL] && risk->log10_lr >= SEGMENT_HIGH)
    set_call (risk, CALL_HIGH_RISK, REASON_NONE);
  else if (found[ORIGIN_FETAL])
    set_call (risk, CALL_GREY_ZONE, REASON_WEAK_EVIDENCE);
  else if (found[ORIGIN_UNCERTAIN] || found[ORIGIN_MATERNAL])
    set_call (risk, CALL_GREY_ZONE, REASON_MATERNAL);
  else if (analysis->smallest_segment > 5 * LARGE_SEGMENT)
    set_call (risk, CALL_NO_CALL, REASON_LOW_FETAL_FRACTION);
  else
    set_call (risk, CALL_LOW_RISK, REASON_NONE);
}
