#include "report/advice.h"

#include "base/i18n.h"
#include "report/wording.h"
#include "screen/names.h"
#include "screen/risk.h"

#include <math.h>

static void
add_taken (GStrvBuilder *list, char *sentence)
{
  g_strv_builder_add (list, sentence);
  g_free (sentence);
}

static const char *
remedy_advice (const CaseResult *result)
{
  switch (result_remedy (result)) {
  case REMEDY_RESEQUENCE:
    return _ ("The laboratory can test the same sample again. No new blood sample is needed.");
  case REMEDY_REDRAW:
    return _ ("A new blood sample (a redraw) may give an answer, as the share of DNA from the placenta rises "
              "during "
              "pregnancy.");
  case REMEDY_REFER:
    return _ ("Referral to a specialist in clinical genetics or fetal medicine is advised, rather than "
              "another blood test.");
  default:
    return NULL;
  }
}

GStrv
advice_next_steps (const CaseResult *result)
{
  g_autoptr (GStrvBuilder) steps = g_strv_builder_new ();
  Call overall = result_overall (result);
  if (overall == CALL_LOW_RISK) {
    g_strv_builder_add (
        steps, _ ("Continue with routine antenatal care, including the ultrasound scan at about 20 weeks."));
  } else if (overall == CALL_HIGH_RISK) {
    g_strv_builder_add (steps, _ ("Genetic counselling and a detailed ultrasound scan are advised."));
    g_strv_builder_add (steps,
                        _ ("A diagnostic test (amniocentesis or chorionic villus sampling) is needed to "
                           "confirm the result. Make no irreversible decision on this result alone."));
  } else {
    g_strv_builder_add (steps, _ ("Genetic counselling, a detailed ultrasound scan and a diagnostic test "
                                  "(amniocentesis or chorionic villus sampling) should be offered."));
    if (remedy_advice (result))
      g_strv_builder_add (steps, remedy_advice (result));
  }

  if (analysis_suggests_tumour (result->analysis))
    g_strv_builder_add (steps, _ ("The requesting clinician receives a separate letter, and should discuss "
                                  "it with the patient soon."));
  if (overall == CALL_LOW_RISK && result->clinical->history & HISTORY_ULTRASOUND_FINDING)
    g_strv_builder_add (steps, _ ("This result does not explain the ultrasound finding. Counselling and a "
                                  "diagnostic test should still be offered."));
  else if (overall == CALL_LOW_RISK)
    g_strv_builder_add (
        steps, _ ("If a scan shows anything unexpected, a diagnostic test should still be offered."));
  return g_strv_builder_end (steps);
}

static void
add_segment_limits (GStrvBuilder *limits, const Analysis *analysis)
{
  if (isfinite (analysis->smallest_segment))
    add_taken (limits,
               g_strdup_printf (_ ("In this sample, gains and losses under about %.0f Mb may be missed."),
                                ceil (analysis->smallest_segment / 1e6)));
  g_strv_builder_add (limits, _ ("Microdeletion and microduplication syndromes are not excluded."));
}

GStrv
advice_limitations (const CaseResult *result)
{
  g_autoptr (GStrvBuilder) limits = g_strv_builder_new ();
  g_strv_builder_add (
      limits,
      _ ("This is a screening test, not a diagnosis: a high-risk result always needs a diagnostic test. It "
         "counts fragments of DNA in the mother’s blood, some of which come from the placenta. The placenta "
         "can differ from the fetus, so both false high-risk and false low-risk results occur."));
  g_strv_builder_add (
      limits, _ ("It looks only for the conditions listed, and does not detect triploidy, balanced "
                 "rearrangements, single-gene conditions or structural anomalies such as spina bifida."));
  if (clinical_screens (result->clinical, CONDITION_SEGMENTS))
    add_segment_limits (limits, result->analysis);
  if (result->clinical->fetuses == 2)
    g_strv_builder_add (limits, _ ("The test is less accurate for twins. The result is judged at the share "
                                   "of the twin that contributes less DNA."));
  if (risk_has_other_dna (result->clinical))
    g_strv_builder_add (limits, _ ("The medical history given with this sample can add DNA from another "
                                   "source, which makes the result less certain."));
  if (!result->analysis->fetal_fraction.measured_for_both_sexes && result->analysis->quality.pass)
    g_strv_builder_add (limits, _ ("This laboratory does not measure the fetal fraction. The chances given "
                                   "allow for its being too low."));
  return g_strv_builder_end (limits);
}

GStrv
advice_sources (const CaseResult *result)
{
  g_autoptr (GStrvBuilder) sources = g_strv_builder_new ();
  Finding findings[N_CONDITIONS];
  int n = result_summary (result, findings);
  for (PriorSource source = PRIOR_NONE + 1; source < N_PRIOR_SOURCES; source++) {
    g_autoptr (GString) names = g_string_new (NULL);
    int n_named = 0;
    for (const Finding *finding = findings; finding < findings + n; finding++) {
      if (finding->prior_source != source || isnan (finding->before))
        continue;
      g_autofree char *title = finding_title (finding);
      g_string_append_printf (names, "%s%s", n_named++ ? ", " : "", title);
    }
    if (n_named > 0 && n_named == n)
      add_taken (sources, g_strdup_printf (_ ("The chance before the test comes from %s."),
                                           prior_source_label (source)));
    else if (n_named > 0)
      add_taken (sources, g_strdup_printf (_ ("%s: the chance before the test comes from %s."), names->str,
                                           prior_source_label (source)));
  }

  gboolean has_ppv = FALSE, has_npv = FALSE;
  for (const Finding *finding = findings; finding < findings + n; finding++) {
    has_ppv |= !isnan (finding->ppv);
    has_npv |= !isnan (finding->npv);
  }
  if (has_ppv || has_npv)
    g_strv_builder_add (sources,
                        _ ("The chance after it is calculated from that and this sample’s measurements."));
  if (has_ppv)
    g_strv_builder_add (
        sources, _ ("PPV (positive predictive value) is the chance that a high-risk result is right."));
  if (has_npv)
    g_strv_builder_add (sources,
                        _ ("NPV (negative predictive value) is the chance that a low-risk result is right."));
  return g_strv_builder_end (sources);
}
