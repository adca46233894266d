#include "report/wording.h"

#include "base/i18n.h"
#include "screen/names.h"
#include "screen/risk.h"

#include <math.h>

char *
finding_title (const Finding *finding)
{
  return finding->group ? g_strdup (_ ("Other trisomies")) : condition_label (finding->condition);
}

/* "1–12, 14–17, 19, 20, 22" */
static char *
chromosome_list (int group)
{
  GString *list = g_string_new (NULL);
  for (int first = 0; first < N_AUTOSOMES; first++) {
    if (!(group & 1 << first))
      continue;
    int last = first;
    while (group & 1 << (last + 1))
      last++;
    g_string_append_printf (list, "%s%s", list->len ? ", " : "", chrom_name (first));
    if (last > first + 1) {
      g_string_append_printf (list, "–%s", chrom_name (last));
      first = last;
    }
  }
  return g_string_free (list, FALSE);
}

char *
finding_subtitle (const Finding *finding)
{
  if (finding->group)
    return chromosome_list (finding->group);
  switch (finding->condition) {
  case CHROM_21:
    return g_strdup (_ ("Down syndrome"));
  case CHROM_18:
    return g_strdup (_ ("Edwards syndrome"));
  case CHROM_13:
    return g_strdup (_ ("Patau syndrome"));
  case CONDITION_SEX:
    return g_strdup (_ ("A missing or extra sex chromosome"));
  case CONDITION_SEGMENTS:
    return g_strdup (_ ("A large piece of a chromosome"));
  default:
    return NULL;
  }
}

const char *
told_call_text (Call call)
{
  return call == CALL_NO_CALL     ? _ ("No result")
         : call == CALL_GREY_ZONE ? _ ("Inconclusive")
                                  : call_label (call);
}

char *
finding_detail (const CaseResult *result, const Finding *finding)
{
  const Analysis *analysis = result->analysis;
  if (finding->call != CALL_HIGH_RISK && finding->call != CALL_GREY_ZONE)
    return NULL;
  if (finding->condition == CONDITION_SEX && finding->call == CALL_HIGH_RISK &&
      sex_is_aneuploid (analysis->sex.call))
    return g_strdup (sex_label (analysis->sex.call));
  if (finding->condition != CONDITION_SEGMENTS)
    return NULL;

  GString *list = g_string_new (NULL);
  for (int i = 0; i < analysis->n_segments; i++) {
    if (analysis->segments[i].origin == ORIGIN_MATERNAL)
      continue;
    g_autofree char *segment = explain_segment (analysis, &analysis->segments[i]);
    g_string_append_printf (list, "%s%s", list->len ? "; " : "", segment);
  }
  return g_string_free (list, list->len == 0);
}

/* None of these tells of the mother's own chromosomes, which she may not have asked about. */
static const char *
reason_in_plain_words (Reason reason)
{
  switch (reason) {
  case REASON_FEW_READS:
    return _ ("Too little DNA could be read from the sample. This is a technical problem, not a finding "
              "about the pregnancy.");
  case REASON_OTHER_BUILD:
  case REASON_OTHER_FILTERS:
  case REASON_OTHER_BINS:
  case REASON_ADULT_MALE:
  case REASON_POOR_FIT:
    return _ ("The sample did not pass the laboratory’s quality checks, so no reliable answer can be given.");
  case REASON_LOW_FETAL_FRACTION:
  case REASON_BELOW_FLOOR:
    return _ ("The blood held too little DNA from the placenta for a reliable answer. This is more common "
              "early in pregnancy and at a higher body weight, and a little more common when the fetus has a "
              "chromosome condition.");
  case REASON_TUMOUR_PATTERN:
    return _ ("The sample shows an unusual pattern across several chromosomes, so it cannot tell us about "
              "the fetus. The pattern may not come from the pregnancy.");
  case REASON_MANY_FETUSES:
    return _ ("The test cannot give this answer for a pregnancy with this many fetuses.");
  case REASON_NOT_ASSESSABLE:
  case REASON_NO_SEX_MODEL:
    return _ ("The laboratory could not assess this in this sample.");
  case REASON_LIKELY_MOSAIC:
    return _ ("A change was seen, but a smaller one than expected if every cell had it. It may be in only "
              "some cells of the placenta.");
  case REASON_PARTIAL:
    return _ ("A change was seen in only part of the chromosome.");
  case REASON_DEFICIT:
    return _ ("Less DNA than expected was seen from this chromosome.");
  case REASON_MATERNAL:
  case REASON_HISTORY:
  case REASON_OTHER_DNA:
    return _ ("The DNA from the pregnancy could not be told apart from other DNA in the blood.");
  default:
    return _ ("The measurement does not point clearly to either a low or a high risk.");
  }
}

static const char *
why_no_chance (const CaseResult *result, const Finding *finding)
{
  if (risk_has_other_dna (result->clinical))
    return _ ("No personal chance can be given, because the medical history means that the blood may hold "
              "DNA from another source.");
  if (finding->condition == CONDITION_SEX && result->clinical->sex_chromosomes != SEX_CONSENT_YES)
    return _ ("No chance is given, because the figure could reveal the sex.");
  return _ ("No personal chance can be given for this result.");
}

static char *
high_risk_meaning (const CaseResult *result, const Finding *finding)
{
  if (isnan (finding->ppv))
    return g_strdup (why_no_chance (result, finding));
  if (finding->ppv > 0.99)
    return g_strdup (_ ("The fetus has the condition in more than 99 of 100 pregnancies with this result. "
                        "Only a diagnostic test can tell for certain."));
  if (finding->ppv < 0.01)
    return g_strdup (_ ("The fetus has the condition in fewer than 1 of 100 pregnancies with this result."));
  int affected = lround (finding->ppv * 100);
  return g_strdup_printf (_ ("Of 100 pregnancies with this result, the fetus has the condition in about %d "
                             "and does not have it in about %d."),
                          affected, 100 - affected);
}

char *
finding_meaning (const CaseResult *result, const Finding *finding)
{
  if (finding->overridden)
    return g_strdup (
        _ ("The geneticist set this result after reviewing the evidence, so no calculated chance is given."));
  if (finding->call == CALL_HIGH_RISK)
    return high_risk_meaning (result, finding);
  if (finding->call == CALL_LOW_RISK)
    return g_strjoin (" ", _ ("The condition is unlikely, but the test cannot rule it out."),
                      isnan (finding->after) ? why_no_chance (result, finding) : NULL, NULL);
  if (finding->call == CALL_NO_CALL && finding->reason == REASON_NONE)
    return g_strdup (reason_in_plain_words (REASON_NOT_ASSESSABLE));
  return g_strdup (reason_in_plain_words (finding->reason));
}

static char *
percent_text (double share, int decimals)
{
  g_autofree char *number = number_text (100 * share, decimals);
  return g_strdup_printf (C_ ("percentage", "%s%%"), number);
}

char *
finding_predictive_value (const Finding *finding)
{
  double value = finding->call == CALL_HIGH_RISK ? finding->ppv : finding->npv;
  if (isnan (value))
    return NULL;
  g_autofree char *text = value > 0.99 || value < 0.01 ? chance_text (value) : percent_text (value, 0);
  return g_strdup_printf (finding->call == CALL_HIGH_RISK ? _ ("PPV %s") : _ ("NPV %s"), text);
}

char *
result_headline (const CaseResult *result)
{
  Call overall = result_overall (result);
  if (overall == CALL_LOW_RISK)
    return g_strdup (_ ("Low risk for all conditions tested"));

  Finding findings[N_CONDITIONS];
  int n = result_summary (result, findings), n_named = 0;
  g_autoptr (GString) names = g_string_new (NULL);
  for (const Finding *finding = findings; finding < findings + n; finding++) {
    if (finding->call != overall)
      continue;
    g_autofree char *title = finding_title (finding);
    g_autofree char *karyotype =
        finding->condition == CONDITION_SEX ? finding_detail (result, finding) : NULL;
    g_string_append_printf (names, "%s%s", n_named++ ? ", " : "", karyotype ? karyotype : title);
  }
  if (overall != CALL_HIGH_RISK && n_named == n)
    return g_strdup (told_call_text (overall));
  return g_strdup_printf (C_ ("result and conditions", "%s: %s"), told_call_text (overall), names->str);
}

/* The headline names the gravest result. Another that is not a low risk must not hide behind it. */
static void
add_other_results (GString *text, const CaseResult *result, Call overall)
{
  Finding findings[N_CONDITIONS];
  int n = result_summary (result, findings), n_low = 0;
  g_autoptr (GString) unresolved = g_string_new (NULL);
  for (const Finding *finding = findings; finding < findings + n; finding++) {
    g_autofree char *title = finding_title (finding);
    n_low += finding->call == CALL_LOW_RISK;
    if (finding->call != overall && finding_is_unresolved (finding))
      g_string_append_printf (unresolved, "%s%s", unresolved->len ? ", " : "", title);
  }
  if (unresolved->len)
    g_string_append_printf (g_string_append_c (text, ' '), _ ("There is no clear answer for: %s."),
                            unresolved->str);
  if (n_low > 0)
    g_string_append_printf (text, " %s", _ ("The other conditions tested are of low risk."));
}

char *
result_explanation (const CaseResult *result)
{
  static const char *const texts[N_CALLS] = {
    [CALL_LOW_RISK] =
        N_ ("The conditions below are unlikely. This is a screening test, so it cannot rule them out."),
    [CALL_HIGH_RISK] = N_ ("This is a screening result, not a diagnosis. It needs a diagnostic test before "
                           "any decision about the pregnancy is made."),
    [CALL_GREY_ZONE] =
        N_ ("The test did not give a clear answer. This is neither a low-risk nor a high-risk result."),
    [CALL_NO_CALL] = N_ ("The test could not give an answer. This does not mean that the risk is low."),
  };
  Call overall = result_overall (result);
  GString *text = g_string_new (_ (texts[overall]));
  if (overall != CALL_LOW_RISK)
    add_other_results (text, result, overall);
  if (result->clinical->fetuses == 2)
    g_string_append_printf (text, " %s", _ ("One result covers both twins; it cannot tell them apart."));
  if (!result->sex_locked && clinical_screens (result->clinical, CONDITION_SEX) &&
      !clinical_assesses (result->clinical, CONDITION_SEX))
    g_string_append_printf (
        text, " %s",
        _ ("A missing or extra sex chromosome was not assessed, as the test cannot do that in twins."));
  return g_string_free (text, FALSE);
}

char *
result_fetal_fraction_text (const CaseResult *result)
{
  double fraction = result_fetal_fraction (result);
  return isnan (fraction) ? g_strdup (_ ("Not measured")) : percent_text (fraction, 1);
}

const char *
result_sex_text (const CaseResult *result)
{
  if (result->clinical->sex_chromosomes != SEX_CONSENT_YES || result->sex_locked)
    return NULL;
  SexCall sex = result_sex (result);
  if (sex_is_aneuploid (sex))
    sex = sex == SEX_X || sex == SEX_XXX ? SEX_XX : SEX_XY;
  return sex == SEX_NO_CALL ? _ ("Not determined") : sex_label (sex);
}

char *
gestation_text (double weeks)
{
  if (isnan (weeks))
    return NULL;
  int total = lround (weeks * 7), n_weeks = total / 7, n_days = total % 7;
  g_autofree char *whole = g_strdup_printf (ngettext ("%d week", "%d weeks", n_weeks), n_weeks);
  g_autofree char *rest = g_strdup_printf (ngettext ("%d day", "%d days", n_days), n_days);
  return g_strjoin (", ", whole, n_days ? rest : NULL, NULL);
}
