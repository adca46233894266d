/* A result in words that a patient can read, translated. Free each `char *` with g_free(). */
#pragma once

#include "report/result.h"

/* "Trisomy 21", or "Other trisomies" for a group. */
char *finding_title (const Finding *finding);

/* "Down syndrome", or a group's chromosomes. May be NULL. */
char *finding_subtitle (const Finding *finding);

/* "Low risk", "High risk", "Inconclusive" or "No result". */
const char *told_call_text (Call call);

/* What was seen, where the title does not say: the karyotype, or the gains and losses. May be NULL. */
char *finding_detail (const CaseResult *result, const Finding *finding);

/* What the call and its predictive value mean, or why there is no answer. */
char *finding_meaning (const CaseResult *result, const Finding *finding);

/* "PPV 91%" or "NPV over 99%". NULL if it has neither. */
char *finding_predictive_value (const Finding *finding);

/* The whole result in a line, and in a few sentences. */
char *result_headline (const CaseResult *result);
char *result_explanation (const CaseResult *result);

/* "9.5%", or that it was not measured. */
char *result_fetal_fraction_text (const CaseResult *result);

/* NULL unless the patient asked for the sex. */
const char *result_sex_text (const CaseResult *result);

/* "12 weeks, 3 days". NULL for NAN. */
char *gestation_text (double weeks);
