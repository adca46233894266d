/* The documents about one case, as unsigned PDFs. The same content gives the same bytes. Any thread may
 * render. */
#pragma once

#include "report/page-setup.h"
#include "report/result.h"
#include "screen/profile.h"

/* Everything is borrowed. A text that does not apply is NULL. */
typedef struct {
  PageSetup setup;
  CaseResult result;

  int reference, analysis; /* their numbers in the project */
  int version;             /* of the report, from 1; a later one replaces the one before it */
  const char *amendment;   /* why it replaces it */
  const char *comment;     /* the geneticist's words for the reader; never internal notes */
  const char *audit_hash;  /* of the decision's entry in the audit trail, in hexadecimal */
  const char *signer;      /* the geneticist's name */
  GDateTime *issued;       /* the time of signing, in the laboratory's time zone */

  gboolean draft; /* a preview, which nobody has signed */
  gboolean simulated;
  gboolean reference_approved, language_approved; /* without both: "not validated for clinical use" */

  gboolean annex;         /* adds the technical annex */
  const Profile *profile; /* for the annex, cut down to consent like the analysis; may be NULL */
} ReportContent;

GBytes *report_render (const ReportContent *content, GError **error);

/* One page in plain words, for the patient to take home. */
GBytes *handout_render (const ReportContent *content, GError **error);

/* The separate letter to the clinician about the mother's own health. It is needed for a pattern that may be
 * a tumour, and for the mother's own gains and losses if she asked to be told of them. */
gboolean letter_needed (const CaseResult *result);
GBytes *letter_render (const ReportContent *content, GError **error);
