#include "screen/explain.h"

#include <math.h>

#include "base/i18n.h"
#include "genome/cytobands.h"
#include "genome/regions.h"
#include "screen/analyse.h"
#include "screen/combined/call.h"
#include "screen/names.h"

/* Two hypotheses this many SD apart are told apart in most samples. */
#define SETTLED_Z 5.0

/* Numbers for the sentences of one call. Each stays valid until the texts are freed. */
typedef GStringChunk Texts;

static const char *
keep (Texts *texts, char *text)
{
  const char *kept = g_string_chunk_insert (texts, text);
  g_free (text);
  return kept;
}

static const char *
number (Texts *texts, double value, int decimals)
{
  return keep (texts, number_text (value, decimals));
}

static const char *
percent (Texts *texts, double fraction)
{
  return keep (texts, g_strdup_printf (_ ("%s%%"), number (texts, 100 * fraction, 1)));
}

G_GNUC_PRINTF (2, 3) static void say (GString *text, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  if (text->len)
    g_string_append_c (text, ' ');
  g_string_append_vprintf (text, format, arguments);
  va_end (arguments);
}

char *
explain_segment (const Analysis *analysis, const Segment *segment)
{
  static const char *const formats[N_ORIGINS][2] = {
    [ORIGIN_UNCERTAIN] = { N_ ("A %s Mb loss of uncertain origin at %s"),
                           N_ ("A %s Mb gain of uncertain origin at %s") },
    [ORIGIN_FETAL] = { N_ ("A %s Mb fetal loss at %s"), N_ ("A %s Mb fetal gain at %s") },
    [ORIGIN_MATERNAL] = { N_ ("A %s Mb maternal loss at %s"), N_ ("A %s Mb maternal gain at %s") },
  };
  gboolean gain = segment->log2_ratio > 0;
  g_autofree char *size = number_text ((segment->end - segment->start) / 1e6, 1);
  g_autofree char *place = cytobands_label (analysis->build, segment->chrom, segment->start, segment->end);
  if (!place)
    place = g_strdup_printf ("%s:%d-%d", chrom_name (segment->chrom), segment->start + 1, segment->end);
  GString *text = g_string_new (NULL);
  g_string_printf (text, _ (formats[segment->origin][gain]), size, place);
  g_autoptr (GPtrArray) regions =
      regions_touched (analysis->build, segment->chrom, segment->start, segment->end, gain);
  for (guint i = 0; i < regions->len; i++)
    g_string_append_printf (text, "%s%s%s", i ? "; " : " (", _ (((const Region *) regions->pdata[i])->name),
                            i + 1 == regions->len ? ")" : "");
  return g_string_free (text, FALSE);
}

/* The segment that moves a chromosome most in the direction of `shift`, or NULL. */
static const Segment *
main_segment (const Analysis *analysis, int chrom, double shift)
{
  const Segment *best = NULL;
  double most = 0;
  for (int i = 0; i < analysis->n_segments; i++) {
    const Segment *segment = &analysis->segments[i];
    double effect = copysign (segment->end - segment->start, shift) * segment->log2_ratio;
    if (segment->chrom == chrom && effect > most) {
      best = segment;
      most = effect;
    }
  }
  return best;
}

/* The reasons that stop every call, or all of a kind. Returns FALSE for any other. */
static gboolean
say_stopped (GString *text, Texts *texts, const Analysis *analysis, Reason reason)
{
  switch (reason) {
  case REASON_FEW_READS:
    say (text, _ ("The sample has %s reads, and a call needs %s."),
         number (texts, analysis->quality.reads, 0), number (texts, MIN_READS, 0));
    return TRUE;
  case REASON_OTHER_BUILD:
    say (text, _ ("The sample is aligned to %s, and the controls to another genome build."),
         build_name (analysis->build));
    return TRUE;
  case REASON_OTHER_FILTERS:
    say (text,
         _ ("The sample was counted with other read filters than the controls, so they cannot be compared."));
    return TRUE;
  case REASON_OTHER_BINS:
    say (text,
         _ ("The sample’s bins of %s kb do not add up to the reference’s. Count it again with the controls’ "
            "bin size."),
         number (texts, analysis->quality.bin_size / 1e3, 0));
    return TRUE;
  case REASON_POOR_FIT:
    say (text, _ ("The sample’s coverage is unlike the controls’ across the genome, as with another protocol "
                  "or a failed library."));
    return TRUE;
  case REASON_ADULT_MALE:
    say (text, _ ("X and Y are as in a man’s plasma, so this may not be the patient’s sample."));
    return TRUE;
  case REASON_TUMOUR_PATTERN:
    say (text, _ ("Several chromosomes have large gains or losses. This can come from a maternal tumour, and "
                  "it hides the fetal result."));
    return TRUE;
  case REASON_MANY_FETUSES:
    say (text, _ ("The test cannot give a result for more than two fetuses."));
    return TRUE;
  case REASON_BELOW_FLOOR:
    say (text, _ ("The fetal fraction is under the laboratory’s limit."));
    return TRUE;
  case REASON_LOW_FETAL_FRACTION:
    if (isnan (analysis->fetal_fraction.used))
      say (text, _ ("There may be too little fetal DNA for a change to show at this depth."));
    else
      say (text, _ ("At a fetal fraction of %s and this depth, a change could have gone unseen."),
           percent (texts, analysis->fetal_fraction.used));
    return TRUE;
  case REASON_HISTORY:
    say (text, _ ("The history allows DNA from another source, so the sex chromosomes cannot be assigned to "
                  "the fetus."));
    return TRUE;
  case REASON_OTHER_DNA:
    say (text, _ ("X and Y do not fit the fetal fraction. There may be DNA from a vanished twin or from "
                  "another sample."));
    return TRUE;
  case REASON_NO_SEX_MODEL:
    say (text, analysis->risk[CONDITION_SEX].call == CALL_GREY_ZONE
                   ? _ ("X and Y suggest an aneuploidy, but the reference has too few female controls to "
                        "tell which.")
                   : _ ("The reference cannot assess the sex chromosomes."));
    return TRUE;
  default:
    return FALSE;
  }
}

static void
say_masked (GString *text, Texts *texts, const Analysis *analysis, int chrom)
{
  const Dosage *dosage = &analysis->dosage[chrom];
  double masked = dosage->unmasked_dosage - dosage->dosage;
  if (!(fabs (masked) > dosage->dosage_sd && fabs (dosage->unmasked_dosage) > GREY_FROM * dosage->dosage_sd))
    return;
  const char *z = number (texts, dosage->dosage / dosage->dosage_sd, 1);
  const Segment *segment = main_segment (analysis, chrom, masked);
  if (analysis->risk[chrom].call != CALL_LOW_RISK && analysis->risk[chrom].reason != REASON_PARTIAL) {
    if (segment)
      say (text, _ ("%s is left out of this."), keep (texts, explain_segment (analysis, segment)));
    return;
  }
  say (text,
       dosage->unmasked_dosage > 0 ? _ ("Chromosome %s is raised by %s.")
                                   : _ ("Chromosome %s is lowered by %s."),
       chrom_name (chrom), percent (texts, fabs (dosage->unmasked_dosage) / 2));
  if (segment)
    say (text, _ ("%s explains it: without that region Z is %s."),
         keep (texts, explain_segment (analysis, segment)), z);
  else
    say (text, _ ("Local variants explain it: without them Z is %s."), z);
}

static void
say_against_fraction (GString *text, Texts *texts, const Analysis *analysis, const Dosage *dosage)
{
  double used = analysis->fetal_fraction.used, full = used / analysis->fetuses;
  if (isnan (used))
    return;
  say (text,
       analysis->fetuses > 1 ? _ ("At a fetal fraction of %s, a trisomy in one twin would give about %s.")
                             : _ ("At a fetal fraction of %s, a full trisomy would give %s."),
       percent (texts, used), percent (texts, full / 2));
  if (dosage->dosage + 3 * dosage->dosage_sd < 0.7 * full)
    say (text, _ ("Only part of the placenta may be affected (a mosaic)."));
  else if (dosage->dosage - 3 * dosage->dosage_sd > 1.2 * used)
    say (text, _ ("The fetal fraction may be higher than measured, or the rest may have another source."));
}

static void
say_autosome (GString *text, Texts *texts, const Analysis *analysis, int chrom)
{
  const Risk *risk = &analysis->risk[chrom];
  const Dosage *dosage = &analysis->dosage[chrom];
  if (risk->reason == REASON_NOT_ASSESSABLE) {
    say (text, _ ("Too little of chromosome %s can be read."), chrom_name (chrom));
    return;
  }
  if (risk->call != CALL_LOW_RISK && risk->reason != REASON_PARTIAL && !isnan (dosage->dosage)) {
    say (text,
         dosage->dosage >= 0 ? _ ("Chromosome %s is raised by %s (Z = %s).")
                             : _ ("Chromosome %s is lowered by %s (Z = %s)."),
         chrom_name (chrom), percent (texts, fabs (dosage->dosage) / 2),
         number (texts, dosage->dosage / dosage->dosage_sd, 1));
    if (risk->reason == REASON_DEFICIT)
      say (text, _ ("That is no sign of a trisomy, but a loss or a technical fault could hide one."));
    else if (risk->reason == REASON_MATERNAL)
      say (text, _ ("That is more than a fetus can give, so it probably comes from the mother."));
    else if (risk->reason == REASON_METHODS_DISAGREE)
      say (text,
           _ ("The published methods contradict the combined model, and nothing in the sample explains it."));
    else
      say_against_fraction (text, texts, analysis, dosage);
    if (risk->reason == REASON_WEAK_EVIDENCE)
      say (text, _ ("At this depth the evidence does not settle it either way."));
    if (analysis->quality.misfit > 1.5)
      say (text, _ ("The sample matches the controls less well than usual, so its error is widened."));
  }
  say_masked (text, texts, analysis, chrom);
  if (risk->reason == REASON_PARTIAL && !text->len)
    say (text, _ ("Only part of chromosome %s is raised."), chrom_name (chrom));
}

/* Says nothing that depends on the sex of a fetus without an aneuploidy. */
static void
say_sex (GString *text, const Analysis *analysis)
{
  const Risk *risk = &analysis->risk[CONDITION_SEX];
  if (sex_is_aneuploid (analysis->sex.call))
    say (text, _ ("The amounts of X and Y, against the fetal fraction, fit %s best."),
         sex_label (analysis->sex.call));
  else if (risk->reason == REASON_MATERNAL)
    say (text, _ ("Chromosome X is further off than a fetus could put it. That probably comes from the "
                  "mother’s own cells, and is no fetal finding."));
  else if (risk->reason == REASON_NOT_ASSESSABLE)
    say (text, analysis->fetuses > 1
                   ? _ ("Aneuploidies of the sex chromosomes cannot be assessed in twins.")
                   : _ ("X or Y is missing or unevenly covered, in this sample or in the controls."));
  else if (risk->reason == REASON_PARTIAL)
    say (text, _ ("Only part of chromosome X is changed."));
  else if (risk->call == CALL_GREY_ZONE)
    say (text, _ ("The amounts of X and Y do not settle the number of sex chromosomes."));
}

static void
say_segment (GString *text, Texts *texts, const Analysis *analysis, const Segment *segment)
{
  const char *name = keep (texts, explain_segment (analysis, segment));
  if (segment->origin != ORIGIN_MATERNAL)
    say (text, _ ("%s, with Z = %s."), name, number (texts, segment->z, 1));
  else if (call_segment_matters (analysis, segment))
    say (text, _ ("%s hides whether the fetus has inherited it."), name);
}

char *
explain_condition (const Analysis *analysis, int condition)
{
  g_autoptr (GStringChunk) texts = g_string_chunk_new (256);
  GString *text = g_string_new (NULL);
  if (say_stopped (text, texts, analysis, analysis->risk[condition].reason))
    return g_string_free (text, FALSE);
  if (condition < N_AUTOSOMES)
    say_autosome (text, texts, analysis, condition);
  else if (condition == CONDITION_SEX)
    say_sex (text, analysis);
  for (int i = 0; condition == CONDITION_SEGMENTS && i < analysis->n_segments; i++)
    say_segment (text, texts, analysis, &analysis->segments[i]);
  return g_string_free (text, text->len == 0);
}

/* How many times the present reads would put a trisomy SETTLED_Z from normal; INFINITY if none would. A
 * raised chromosome is taken at its word, since it may be mosaic. */
static double
depth_for_chromosome (const Analysis *analysis, int chrom)
{
  const Dosage *dosage = &analysis->dosage[chrom];
  double full = analysis->fetal_fraction.used / analysis->fetuses;
  double size = dosage->dosage > 2 * dosage->dosage_sd ? fmin (dosage->dosage, full) : full;
  double counting = dosage->counting_sd * dosage->counting_sd;
  double allowed = pow (size / SETTLED_Z, 2) - (dosage->dosage_sd * dosage->dosage_sd - counting);
  return allowed > 0 ? fmax (counting / allowed, 2) : INFINITY;
}

/* A sample with too little fetal DNA gets one piece of advice: what would settle all the common trisomies. */
static double
depth_needed (const Analysis *analysis, int condition)
{
  gboolean whole_sample = FALSE;
  double needed = 0;
  for (int i = 0; i < N_COMMON; i++) {
    if (analysis->risk[common_chroms[i]].reason == REASON_LOW_FETAL_FRACTION) {
      whole_sample = TRUE;
      needed = fmax (needed, depth_for_chromosome (analysis, common_chroms[i]));
    }
  }
  return whole_sample              ? needed
         : condition < N_AUTOSOMES ? depth_for_chromosome (analysis, condition)
                                   : INFINITY;
}

#define MOST_RESEQUENCING 4.0

Remedy
suggest_remedy (const Analysis *analysis, int condition)
{
  const Risk *risk = &analysis->risk[condition];
  if (risk->call == CALL_LOW_RISK || risk->call == CALL_HIGH_RISK)
    return REMEDY_NONE;
  switch (risk->reason) {
  case REASON_FEW_READS:
  case REASON_POOR_FIT:
  case REASON_METHODS_DISAGREE:
    return REMEDY_RESEQUENCE;
  case REASON_BELOW_FLOOR:
  case REASON_ADULT_MALE:
    return REMEDY_REDRAW;
  case REASON_LOW_FETAL_FRACTION:
  case REASON_WEAK_EVIDENCE:
  case REASON_LIKELY_MOSAIC:
    return depth_needed (analysis, condition) <= MOST_RESEQUENCING ? REMEDY_RESEQUENCE : REMEDY_REDRAW;
  case REASON_TUMOUR_PATTERN:
  case REASON_MANY_FETUSES:
  case REASON_DEFICIT:
  case REASON_MATERNAL:
  case REASON_HISTORY:
  case REASON_OTHER_DNA:
  case REASON_PARTIAL:
    return REMEDY_REFER;
  case REASON_NO_SEX_MODEL:
    return risk->call == CALL_GREY_ZONE ? REMEDY_REFER : REMEDY_NONE;
  default:
    return REMEDY_NONE;
  }
}

char *
explain_remedy (const Analysis *analysis, int condition)
{
  Reason reason = analysis->risk[condition].reason;
  switch (suggest_remedy (analysis, condition)) {
  case REMEDY_RESEQUENCE:
    if (reason == REASON_FEW_READS)
      return g_strdup (_ ("Sequencing the same library again would probably give enough reads."));
    if (reason == REASON_POOR_FIT || reason == REASON_METHODS_DISAGREE)
      return g_strdup (_ ("A new library, made as the controls’ were, would probably settle it."));
    return g_strdup_printf (_ ("About %.0f times the reads would probably settle it."),
                            ceil (depth_needed (analysis, condition)));
  case REMEDY_REDRAW:
    if (reason == REASON_ADULT_MALE)
      return g_strdup (_ ("Look for a swap or a transplant, and take a new sample."));
    return g_strdup (_ (
        "More reads are unlikely to be enough. A new sample in two weeks or more may have more fetal DNA."));
  case REMEDY_REFER:
    return g_strdup (_ ("Neither more reads nor a new sample would settle it: refer for specialist advice."));
  default:
    return NULL;
  }
}

char *
explain_agreement (const Analysis *analysis, int chrom)
{
  const ChromScores *scores = &analysis->scores.chrom[chrom];
  int n, high = call_methods_above (scores, GREY_TO, &n), raised = call_methods_above (scores, GREY_FROM, &n);
  Call call = analysis->risk[chrom].call;
  if (n == 0)
    return g_strdup (_ ("The published methods have no score for this chromosome."));
  if ((call == CALL_LOW_RISK && raised == 0) || (call == CALL_HIGH_RISK && high == n))
    return g_strdup (_ ("The published methods agree with the combined call."));
  if (n < N_CHECKING_METHODS)
    return g_strdup (_ ("Not every published method has a score for this chromosome."));
  return g_strdup (high == n                  ? _ ("RBZ, NCV and ADAVAR are high.")
                   : raised == 0              ? _ ("RBZ, NCV and ADAVAR are not raised.")
                   : raised == n && high == 0 ? _ ("RBZ, NCV and ADAVAR are in the grey zone.")
                                              : _ ("RBZ, NCV and ADAVAR disagree with one another."));
}
