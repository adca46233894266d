/* What a patient is told of a case. The report, the handout, the counsellor's page and the table for a
 * laboratory information system all say what this file works out, so they cannot disagree. */
#pragma once

#include "screen/explain.h"

/* A geneticist's word on one condition. All zero is "no decision": the computed call stands. */
typedef struct {
  gboolean decided;
  Call call;     /* an override when it differs from the computed call */
  Remedy remedy; /* what to do about a grey zone or no result; REMEDY_NONE leaves it to the evidence */
} Verdict;

/* Everything is borrowed. */
typedef struct {
  const char *sample_id;
  const Clinical *clinical;
  const Analysis *analysis; /* already cut down to the patient's consent and the lock on sex */
  Verdict verdicts[N_CONDITIONS];
  gboolean sex_locked;    /* the site-wide lock */
  gboolean failed_before; /* an earlier sample of this pregnancy gave no result either */
} CaseResult;

/* The result for one condition. A chance that may not be quoted is NAN. */
typedef struct {
  int condition;
  Call call;
  Reason reason;
  gboolean overridden;
  PriorSource prior_source;
  double before, after; /* that the fetus is affected */
  double ppv, npv;
  int group; /* in a summary, bit c is set for each of several autosomes that share this finding; else 0 */
} Finding;

/* No result, or an inconclusive one. */
gboolean finding_is_unresolved (const Finding *finding);

/* The conditions that the patient asked for, in the order of reporting: 21, 18, 13, the other autosomes, the
 * sex chromosomes, segments. Returns how many. */
int result_findings (const CaseResult *result, Finding findings[N_CONDITIONS]);

/* The same for a reader: the rare trisomies of low risk share one finding, as do those with no result. */
int result_summary (const CaseResult *result, Finding findings[N_CONDITIONS]);

/* One condition's finding, from `risk`: the analysis's own, or that of a "what if". */
Finding result_finding (const CaseResult *result, int condition, const Risk *risk);

/* The gravest call: high risk, then no result, then inconclusive, then low risk. */
Call result_overall (const CaseResult *result);

/* The fetal fraction to print, or NAN. */
double result_fetal_fraction (const CaseResult *result);

/* The sex to tell, or SEX_NO_CALL. */
SexCall result_sex (const CaseResult *result);

/* The next step for the conditions without a clear answer, or REMEDY_NONE. */
Remedy result_remedy (const CaseResult *result);
