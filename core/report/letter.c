#include "base/i18n.h"
#include "report/sections.h"

static gboolean
has_maternal_findings (const CaseResult *result)
{
  const Analysis *analysis = result->analysis;
  gboolean found = analysis->sex.maternal_x;
  for (int i = 0; i < analysis->n_segments; i++)
    found |= analysis->segments[i].origin == ORIGIN_MATERNAL;
  return found && result->clinical->maternal_findings;
}

gboolean
letter_needed (const CaseResult *result)
{
  return analysis_suggests_tumour (result->analysis) || has_maternal_findings (result);
}

static void
add_tumour_advice (Document *document)
{
  document_callout (
      document, TONE_CAUTION, _ ("A finding that may concern the patient’s own health"),
      _ ("No result can be given for the fetus. Please refer the patient rather than repeat the test."));
  document_paragraph (document, TEXT_BODY,
                      _ ("The cell-free DNA in this sample shows gains or losses on several chromosomes. "
                         "Such a pattern is unlikely to come from a viable fetus. It has been seen with "
                         "maternal tumours, both benign (such as uterine fibroids) and malignant, and with "
                         "autoimmune disease, a vanished twin and changes confined to the placenta."));
  document_paragraph (
      document, TEXT_BODY,
      _ ("This test is not a screen for cancer, and this letter is not a diagnosis. The patient’s report "
         "says only that the pattern is unusual and that you have this letter."));
  document_heading (document, _ ("What we advise"));
  document_bullet (document, _ ("Discuss the finding with the patient soon, in person."));
  document_bullet (document, _ ("Refer her promptly to clinical genetics, for an assessment together with "
                                "obstetrics and oncology."));
  document_bullet (document, _ ("Offer a detailed ultrasound scan and a diagnostic test for the fetus."));
}

static void
add_maternal_findings (Document *document, const Analysis *analysis)
{
  document_callout (document, TONE_PLAIN, _ ("A finding in the patient’s own chromosomes"),
                    _ ("The patient asked to be told of such findings. The result for the fetus is in the "
                       "separate report."));
  document_heading (document, _ ("What was seen"));
  for (int i = 0; i < analysis->n_segments; i++) {
    if (analysis->segments[i].origin != ORIGIN_MATERNAL)
      continue;
    g_autofree char *segment = explain_segment (analysis, &analysis->segments[i]);
    document_bullet (document, segment);
  }
  if (analysis->sex.maternal_x)
    document_bullet (document, _ ("The amount of X chromosome differs by more than a fetus could explain. "
                                  "Loss of an X from some blood cells is common with age."));
  document_heading (document, _ ("What we advise"));
  document_bullet (document,
                   _ ("Many such variants are harmless, and this test does not classify them. A clinical "
                      "geneticist can say whether a diagnostic test of the patient’s blood is worthwhile."));
  document_bullet (document, _ ("The fetus may have inherited a gain or loss that the mother carries. This "
                                "test cannot tell whether it has."));
}

static void
add_letter (Document *document, const ReportContent *content)
{
  section_patient (document, content);
  section_sample (document, content);
  if (analysis_suggests_tumour (content->result.analysis))
    add_tumour_advice (document);
  else
    add_maternal_findings (document, content->result.analysis);
  section_signature (document, content);
}

GBytes *
letter_render (const ReportContent *content, GError **error)
{
  static const CaseDocument letter = { N_ ("Confidential letter to the requesting clinician"), add_letter };
  return case_document_render (&letter, content, error);
}
