#include "workflow/flags.h"

#include "base/i18n.h"

typedef struct {
  const char *key, *label;
} Name;

static const Name statuses[N_CASE_STATUSES] = {
  [CASE_TO_AMEND] = { "to_amend", N_ ("To amend") },    [CASE_TO_REVIEW] = { "to_review", N_ ("To review") },
  [CASE_WITHDRAWN] = { "withdrawn", N_ ("Withdrawn") }, [CASE_READY] = { "ready", N_ ("Ready to sign") },
  [CASE_WAITING] = { "waiting", N_ ("Not analysed") },  [CASE_SIGNED] = { "signed", N_ ("Signed") },
};

static const Name flags[N_FLAGS] = {
  [FLAG_HIGH_RISK] = { "high_risk", N_ ("High risk") },
  [FLAG_GREY_ZONE] = { "grey_zone", N_ ("Grey zone") },
  [FLAG_NO_CALL] = { "no_call", N_ ("No call") },
  [FLAG_TUMOUR_PATTERN] = { "tumour_pattern", N_ ("Possible maternal tumour") },
  [FLAG_SEX_DIFFERS] = { "sex_differs", N_ ("Sex differs from the first sample") },
  [FLAG_SAME_READS] = { "same_reads", N_ ("Same reads as another sample") },
  [FLAG_REPEAT_OF_FLAGGED] = { "repeat_of_flagged", N_ ("Repeat of a flagged sample") },
  [FLAG_HISTORY] = { "history", N_ ("Clinical history") },
  [FLAG_EARLY] = { "under_10_weeks", N_ ("Under 10 weeks") },
  [FLAG_MISSING_AGE] = { "missing_age", N_ ("Age missing") },
  [FLAG_MISSING_GESTATION] = { "missing_gestation", N_ ("Gestation missing") },
  [FLAG_MISSING_FETUSES] = { "missing_fetuses", N_ ("Number of fetuses missing") },
  [FLAG_NEW_LOT] = { "new_lot", N_ ("New reagent lot") },
  [FLAG_UNMEASURED_FETAL_FRACTION] = { "unmeasured_fetal_fraction",
                                       N_ ("Fetal fraction not measurable for both sexes") },
  [FLAG_MATERNAL_FINDING] = { "maternal_finding", N_ ("Maternal finding") },
};

static const Name report_states[N_REPORT_STATES] = {
  [REPORT_CURRENT] = { "current", N_ ("Current") },
  [REPORT_SUPERSEDED] = { "superseded", N_ ("Superseded") },
  [REPORT_WITHDRAWN] = { "withdrawn", N_ ("Withdrawn") },
};

const char *
case_status_key (CaseStatus status)
{
  return statuses[status].key;
}

const char *
case_status_label (CaseStatus status)
{
  return _ (statuses[status].label);
}

const char *
flag_key (Flag flag)
{
  return flags[flag].key;
}

const char *
flag_label (Flag flag)
{
  return _ (flags[flag].label);
}

const char *
report_state_key (ReportState state)
{
  return report_states[state].key;
}

const char *
report_state_label (ReportState state)
{
  return _ (report_states[state].label);
}
