/* The parts that the report, the handout and the letter share. */
#pragma once

#include "plot/plot.h"
#include "report/document.h"
#include "report/report.h"

typedef struct {
  const char *title; /* untranslated */
  void (*add_body) (Document *document, const ReportContent *content);
  void (*add_annex) (Document *document, const ReportContent *content); /* may be NULL */
} CaseDocument;

/* In the laboratory's language, with the patient's identifiers and any warning on every page. The body is set
 * a little smaller if it then fits on one page. */
GBytes *case_document_render (const CaseDocument *kind, const ReportContent *content, GError **error);

/* Who the patient is and who asked; then the sample and the pregnancy. */
void section_patient (Document *document, const ReportContent *content);
void section_sample (Document *document, const ReportContent *content);

/* The whole result in a box, then the fetal fraction and the sex. */
void section_headline (Document *document, const CaseResult *result);
void section_findings (Document *document, const CaseResult *result, gboolean with_predictive_values);

/* What each finding means, unless it is a plain low risk. */
void section_meanings (Document *document, const CaseResult *result);
void section_next_steps (Document *document, const CaseResult *result);

/* The signer, the time and the meaning; then the versions. */
void section_signature (Document *document, const ReportContent *content);

/* Takes the plot, which may be NULL. */
void section_plot (Document *document, Plot *plot, double height);

/* Takes the sentences, and sets them as one small paragraph. */
void section_small_print (Document *document, GStrv sentences);

void section_annex (Document *document, const ReportContent *content);
