/* The standing of a user and of a case. The numbers are stored. */
#pragma once

typedef enum {
  USER_SYSTEM, /* nobody signed in: the audit trail names the system account */
  USER_GENETICIST,
  USER_COUNSELLOR,
  USER_MANAGER,
  N_USER_ROLES
} UserRole;

/* The most urgent first. */
typedef enum {
  CASE_TO_AMEND,  /* signed, but since corrected, reopened, or reanalysed with another call */
  CASE_TO_REVIEW, /* flagged, and not fully decided */
  CASE_WITHDRAWN, /* its report was withdrawn, and there is no new decision */
  CASE_READY,     /* unflagged or decided: it can be signed, unless case_open() names an obstacle */
  CASE_WAITING,   /* not analysed */
  CASE_SIGNED,
  N_CASE_STATUSES
} CaseStatus;
