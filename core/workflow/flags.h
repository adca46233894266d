/* Where a case stands, and why it needs a person. The numbers are stored: add values at the end only. */
#pragma once

#include "project/status.h"
#include "screen/analysis.h"

typedef enum {
  FLAG_HIGH_RISK,
  FLAG_GREY_ZONE,
  FLAG_NO_CALL,
  FLAG_TUMOUR_PATTERN,
  FLAG_SEX_DIFFERS, /* from an earlier sample of the pregnancy */
  FLAG_SAME_READS,  /* as another sample */
  FLAG_REPEAT_OF_FLAGGED,
  FLAG_HISTORY,
  FLAG_EARLY,
  FLAG_MISSING_AGE,
  FLAG_MISSING_GESTATION,
  FLAG_MISSING_FETUSES,
  FLAG_NEW_LOT,
  FLAG_UNMEASURED_FETAL_FRACTION,
  FLAG_MATERNAL_FINDING, /* which the patient asked to be told of */
  N_FLAGS
} Flag;

typedef enum {
  REPORT_CURRENT,
  REPORT_SUPERSEDED,
  REPORT_WITHDRAWN,
  N_REPORT_STATES
} ReportState;

const char *case_status_key (CaseStatus status); /* "to_review" */
const char *case_status_label (CaseStatus status);

const char *flag_key (Flag flag);   /* "grey_zone" */
const char *flag_label (Flag flag); /* "Grey zone" */

const char *report_state_key (ReportState state); /* "superseded" */
const char *report_state_label (ReportState state);
