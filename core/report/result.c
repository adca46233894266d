#include "report/result.h"

#include "screen/names.h"
#include "screen/risk.h"

#include <math.h>

gboolean
finding_is_unresolved (const Finding *finding)
{
  return finding->call == CALL_NO_CALL || finding->call == CALL_GREY_ZONE;
}

Finding
result_finding (const CaseResult *result, int condition, const Risk *risk)
{
  Finding finding = { condition, risk->call, .before = NAN, .after = NAN, .ppv = NAN, .npv = NAN };
  const Verdict *verdict = &result->verdicts[condition];
  if (verdict->decided && verdict->call != risk->call) {
    finding.call = verdict->call;
    finding.overridden = TRUE;
    return finding;
  }

  finding.reason = risk->reason;
  finding.prior_source = risk->prior_source;
  finding.before = risk->prior;
  /* An unresolved result gets no chance after the test: a small one would read as a low risk. */
  if (risk->call == CALL_LOW_RISK) {
    finding.npv = risk->npv;
    finding.after = 1 - risk->npv;
  } else if (risk->call == CALL_HIGH_RISK && !risk_has_other_dna (result->clinical)) {
    finding.ppv = finding.after = risk->ppv;
  }
  return finding;
}

static gboolean
is_reported (const CaseResult *result, int condition)
{
  return clinical_assesses (result->clinical, condition) &&
         !(condition == CONDITION_SEX && result->sex_locked);
}

static Finding
own_finding (const CaseResult *result, int condition)
{
  return result_finding (result, condition, &result->analysis->risk[condition]);
}

int
result_findings (const CaseResult *result, Finding findings[N_CONDITIONS])
{
  int n = 0;
  for (int i = 0; i < N_COMMON; i++)
    if (is_reported (result, common_chroms[i]))
      findings[n++] = own_finding (result, common_chroms[i]);
  for (int condition = 0; condition < N_CONDITIONS; condition++)
    if (chrom_common_index (condition) < 0 && is_reported (result, condition))
      findings[n++] = own_finding (result, condition);
  return n;
}

static gboolean
can_group (const Finding *finding)
{
  return finding->condition < N_AUTOSOMES && chrom_common_index (finding->condition) < 0 &&
         (finding->call == CALL_LOW_RISK || finding->call == CALL_NO_CALL);
}

int
result_summary (const CaseResult *result, Finding findings[N_CONDITIONS])
{
  Finding all[N_CONDITIONS], *groups[N_CALLS][2] = { { NULL } };
  int n_all = result_findings (result, all), n = 0;
  for (const Finding *finding = all; finding < all + n_all; finding++) {
    Finding **group = &groups[finding->call][finding->overridden];
    if (!can_group (finding) || !*group) {
      findings[n++] = *finding;
      if (can_group (finding))
        *group = &findings[n - 1];
      continue;
    }
    /* The chance of any one of them: they are rare enough to add. */
    (*group)->group |= 1 << (*group)->condition | 1 << finding->condition;
    (*group)->before += finding->before;
    (*group)->after += finding->after;
    (*group)->npv = 1 - (*group)->after;
  }
  return n;
}

Call
result_overall (const CaseResult *result)
{
  static const int gravity[N_CALLS] = {
    [CALL_LOW_RISK] = 0, [CALL_GREY_ZONE] = 1, [CALL_NO_CALL] = 2, [CALL_HIGH_RISK] = 3
  };
  Finding findings[N_CONDITIONS];
  int n = result_findings (result, findings);
  Call gravest = n > 0 ? CALL_LOW_RISK : CALL_NO_CALL;
  for (int i = 0; i < n; i++)
    if (gravity[findings[i].call] > gravity[gravest])
      gravest = findings[i].call;
  return gravest;
}

double
result_fetal_fraction (const CaseResult *result)
{
  const FetalFraction *fraction = &result->analysis->fetal_fraction;
  /* A tumour's DNA distorts every estimate. */
  return fraction->measured_for_both_sexes && !analysis_suggests_tumour (result->analysis) ? fraction->used
                                                                                           : NAN;
}

SexCall
result_sex (const CaseResult *result)
{
  const Analysis *analysis = result->analysis;
  if (result->clinical->sex_chromosomes != SEX_CONSENT_YES || result->sex_locked ||
      risk_has_other_dna (result->clinical) || analysis_suggests_tumour (analysis))
    return SEX_NO_CALL;

  /* The computed karyotype is told only where the finding bears it out. */
  Finding finding = own_finding (result, CONDITION_SEX);
  if (sex_is_aneuploid (analysis->sex.call))
    return finding.call == CALL_HIGH_RISK ? analysis->sex.call : SEX_NO_CALL;
  return finding.overridden && finding.call != CALL_LOW_RISK ? SEX_NO_CALL : analysis->sex.call;
}

Remedy
result_remedy (const CaseResult *result)
{
  Finding findings[N_CONDITIONS];
  int n = result_findings (result, findings);
  Remedy remedy = REMEDY_NONE;
  for (const Finding *finding = findings; finding < findings + n; finding++) {
    if (!finding_is_unresolved (finding))
      continue;
    Remedy chosen = result->verdicts[finding->condition].remedy;
    if (chosen == REMEDY_NONE && !finding->overridden)
      chosen = suggest_remedy (result->analysis, finding->condition);
    if (analysis_suggests_tumour (result->analysis) || remedy_is_ruled_out (chosen, result->failed_before))
      chosen = REMEDY_REFER;
    remedy = MAX (remedy, chosen);
  }
  return remedy;
}
