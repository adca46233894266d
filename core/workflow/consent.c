#include "workflow/consent.h"

#include <math.h>

#include "screen/names.h"

int
consent_asked (const Clinical *clinical, gboolean sex_locked)
{
  int asked = 0;
  for (int condition = 0; condition < N_CONDITIONS; condition++)
    if (clinical_assesses (clinical, condition) && !(sex_locked && condition == CONDITION_SEX))
      asked |= 1 << condition;
  return asked;
}

gboolean
consent_covers_sex (const Clinical *clinical, gboolean sex_locked)
{
  return !sex_locked && clinical_screens (clinical, CONDITION_SEX);
}

gboolean
consent_narrow (Clinical *then, const Clinical *now)
{
  gboolean narrower = then->screened & ~now->screened || then->sex_chromosomes > now->sex_chromosomes ||
                      then->maternal_findings > now->maternal_findings;
  then->screened &= now->screened;
  then->sex_chromosomes = MIN (then->sex_chromosomes, now->sex_chromosomes);
  then->maternal_findings &= now->maternal_findings;
  return narrower;
}

static void
blank_stretch (Profile *profile, int chrom, int start, int end)
{
  if (!profile)
    return;
  const Grid *grid = &profile->grid;
  gint64 last =
      MIN (grid->first[chrom] + ((gint64) end + grid->bin_size - 1) / grid->bin_size, grid->first[chrom + 1]);
  for (int bin = grid->first[chrom] + start / grid->bin_size; bin < last; bin++)
    profile->log2_ratio[bin] = NAN;
}

static void
drop_segment (Analysis *analysis, Profile *profile, int index)
{
  Segment *segment = &analysis->segments[index];
  blank_stretch (profile, segment->chrom, segment->start, segment->end);
  memmove (segment, segment + 1, (--analysis->n_segments - index) * sizeof *segment);
}

/* Y measures only a male's fetal fraction, and better than anything measures a female's: the method, the
 * error and sometimes the very presence of a figure tell the sex. */
static void
remove_signs_of_sex (Analysis *analysis, Profile *profile)
{
  FetalFraction *fraction = &analysis->fetal_fraction;
  fraction->sd = fraction->ffy = fraction->ffx = fraction->preface = fraction->size = NAN;
  fraction->ffy_sd = fraction->ffx_sd = fraction->excess = NAN;
  if (!fraction->measured_for_both_sexes) {
    fraction->used = NAN;
    for (int condition = 0; condition < N_CONDITIONS; condition++) {
      Reason *reason = &analysis->risk[condition].reason;
      if (*reason == REASON_LOW_FETAL_FRACTION || *reason == REASON_BELOW_FLOOR ||
          *reason == REASON_LIKELY_MOSAIC)
        *reason = REASON_WEAK_EVIDENCE;
    }
  }
  analysis->sex = (Sex){ .probability = NAN, .twin_ratio = NAN, .density1 = NAN, .density2 = NAN };
  for (int i = analysis->n_segments - 1; i >= 0; i--)
    if (analysis->segments[i].chrom >= N_AUTOSOMES)
      drop_segment (analysis, profile, i);
  blank_stretch (profile, CHROM_X, 0, G_MAXINT);
  blank_stretch (profile, CHROM_Y, 0, G_MAXINT);
}

static void
remove_condition (Analysis *analysis, Profile *profile, int condition, const Analysis *blank)
{
  analysis->risk[condition] = blank->risk[condition];
  if (condition < N_AUTOSOMES) {
    analysis->dosage[condition] = blank->dosage[condition];
    analysis->scores.chrom[condition] = blank->scores.chrom[condition];
    blank_stretch (profile, condition, 0, G_MAXINT);
  } else if (condition == CONDITION_SEGMENTS) {
    analysis->smallest_segment = NAN;
    while (analysis->n_regions > 0)
      g_free (analysis->regions[--analysis->n_regions].name);
  }
}

void
sex_remove (Analysis *analysis, Profile *profile)
{
  g_autoptr (Analysis) blank = analysis_new ();
  remove_signs_of_sex (analysis, profile);
  remove_condition (analysis, profile, CONDITION_SEX, blank);
}

/* A patient who asked only about aneuploidies of X and Y learns the chromosomes if they are the finding. The
 * weight of the evidence against one differs between the sexes. */
static void
keep_sex_aneuploidy (Analysis *analysis, Sex sex)
{
  Risk *risk = &analysis->risk[CONDITION_SEX];
  if (risk->call == CALL_HIGH_RISK && sex_is_aneuploid (sex.call))
    analysis->sex.call = sex.call;
  else
    *risk = (Risk){ risk->call, risk->reason, NAN, PRIOR_NONE, NAN, NAN, NAN, NAN };
}

/* Xu's prior comes from X and Y, and the chance of a miss from the fetal fraction's error. */
static void
remove_sexed_scores (Analysis *analysis)
{
  for (int chrom = 0; chrom < N_AUTOSOMES; chrom++) {
    analysis->dosage[chrom].miss_chance = analysis->dosage[chrom].xu_posterior = NAN;
    analysis->scores.chrom[chrom].log10_bf = analysis->scores.chrom[chrom].log10_bf_monosomy = NAN;
  }
}

static gboolean
segment_is_asked (const Analysis *analysis, const Segment *segment, const Clinical *clinical, int asked)
{
  if (segment->origin == ORIGIN_MATERNAL)
    return clinical->maternal_findings;
  gboolean explains_a_call =
      segment->chrom < N_AUTOSOMES && analysis->risk[segment->chrom].reason == REASON_PARTIAL;
  return asked >> CONDITION_SEGMENTS & 1 || explains_a_call;
}

void
consent_cut (Analysis *analysis, Profile *profile, const Clinical *clinical, gboolean sex_locked)
{
  g_autoptr (Analysis) blank = analysis_new ();
  int asked = consent_asked (clinical, sex_locked);
  if (sex_locked || clinical->sex_chromosomes != SEX_CONSENT_YES) {
    Sex sex = analysis->sex;
    remove_signs_of_sex (analysis, profile);
    remove_sexed_scores (analysis);
    if (asked >> CONDITION_SEX & 1)
      keep_sex_aneuploidy (analysis, sex);
  }
  for (int condition = 0; condition < N_CONDITIONS; condition++)
    if (!(asked >> condition & 1))
      remove_condition (analysis, profile, condition, blank);
  for (int i = analysis->n_segments - 1; i >= 0; i--)
    if (!segment_is_asked (analysis, &analysis->segments[i], clinical, asked))
      drop_segment (analysis, profile, i);
  if (!clinical->maternal_findings) {
    analysis->sex.maternal_x = FALSE;
    for (int chrom = 0; chrom < N_AUTOSOMES; chrom++)
      analysis->dosage[chrom].unmasked_dosage = analysis->dosage[chrom].dosage;
  }
  for (int i = 0; i < N_BEST_MATCHES; i++)
    g_clear_pointer (&analysis->scores.best_matches[i], g_free);
}

void
sex_remove_from_summary (ReferenceSummary *summary)
{
  for (int i = 0; i < summary->n_members; i++) {
    Member *member = &summary->members[i];
    member->ffy = member->ffx = member->preface = member->size = NAN;
    /* Only male pregnancies go on to train a reference. */
    if (member->role == ROLE_TRAINING && member->sample_id)
      *member->sample_id = '\0';
  }
}
