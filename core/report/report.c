#include "base/i18n.h"
#include "report/advice.h"
#include "report/sections.h"

static void
add_amendment (Document *document, const ReportContent *content)
{
  g_autofree char *heading = g_strdup_printf (_ ("Amended report: version %d replaces version %d"),
                                              content->version, content->version - 1);
  document_callout (document, TONE_PLAIN, heading, NULL);
  if (content->amendment) {
    g_autofree char *reason = g_strdup_printf (_ ("Reason: %s"), content->amendment);
    document_paragraph (document, TEXT_BODY, reason);
  }
}

static void
add_report (Document *document, const ReportContent *content)
{
  const CaseResult *result = &content->result;
  section_patient (document, content);
  section_sample (document, content);
  if (content->version > 1)
    add_amendment (document, content);
  section_headline (document, result);
  section_findings (document, result, TRUE);
  section_small_print (document, advice_sources (result));
  section_meanings (document, result);
  if (content->comment && *content->comment) {
    document_heading (document, _ ("Geneticist’s comment"));
    document_paragraph (document, TEXT_BODY, content->comment);
  }
  section_next_steps (document, result);
  document_heading (document, _ ("Limitations"));
  section_small_print (document, advice_limitations (result));
  section_signature (document, content);
}

GBytes *
report_render (const ReportContent *content, GError **error)
{
  static const CaseDocument report = { N_ ("Non-invasive prenatal screening report"), add_report,
                                       section_annex };
  return case_document_render (&report, content, error);
}
