#include "base/i18n.h"
#include "plot/figures.h"
#include "report/advice.h"
#include "report/sections.h"
#include "report/wording.h"

#include <math.h>

#define ICON_ARRAY_HEIGHT 130
#define SPARE_HEIGHT 60 /* on a page with only the common trisomies, all of low risk */

/* Of the findings that the headline is about, the first with a chance. */
static void
add_icon_array (Document *document, const CaseResult *result)
{
  Finding findings[N_CONDITIONS];
  int n = result_summary (result, findings);
  for (const Finding *finding = findings; finding < findings + n; finding++) {
    if (finding->call != result_overall (result) || isnan (finding->after))
      continue;
    g_autofree char *condition = finding_title (finding);
    g_autofree char *title = g_strdup_printf (_ ("%s: the chance after the test"), condition);
    document_heading (document, title);
    gboolean roomy = n <= N_COMMON && finding->call == CALL_LOW_RISK;
    section_plot (document, plot_icon_array (title, finding->after),
                  ICON_ARRAY_HEIGHT + (roomy ? SPARE_HEIGHT : 0));
    return;
  }
}

static void
add_handout (Document *document, const ReportContent *content)
{
  const CaseResult *result = &content->result;
  section_patient (document, content);
  section_headline (document, result);
  section_findings (document, result, FALSE);
  section_meanings (document, result);
  add_icon_array (document, result);
  section_next_steps (document, result);
  document_bullet (document, _ ("What happens next is your choice. Ask your midwife, doctor or counsellor "
                                "about anything that is unclear."));
  document_heading (document, _ ("About the test"));
  section_small_print (document, advice_limitations (result));

  g_autofree char *date = g_date_time_format (content->issued, "%F");
  g_autofree char *origin = g_strdup_printf (_ ("This page explains version %d of the laboratory’s report, "
                                                "dated %s. It does not replace that report."),
                                             content->version, date);
  document_paragraph (document, TEXT_SMALL, origin);
}

GBytes *
handout_render (const ReportContent *content, GError **error)
{
  static const CaseDocument handout = { N_ ("Your prenatal screening result"), add_handout };
  return case_document_render (&handout, content, error);
}
