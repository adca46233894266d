/* Where a case stands, the most urgent first. The numbers are stored. */
#pragma once

typedef enum {
  CASE_TO_AMEND,  /* signed, but since corrected, reopened, or reanalysed with another call */
  CASE_TO_REVIEW, /* flagged, and not fully decided */
  CASE_WITHDRAWN, /* its report was withdrawn, and there is no new decision */
  CASE_READY,     /* unflagged or decided: it can be signed, unless case_open() names an obstacle */
  CASE_WAITING,   /* not analysed */
  CASE_SIGNED,
  N_CASE_STATUSES
} CaseStatus;
