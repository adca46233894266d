/* The cases of a project, filtered, sorted and paged by the database. */
#pragma once

#include "plot/cases.h"
#include "workflow/flags.h"
#include "workflow/session.h"

typedef enum {
  SHOW_ALL,
  SHOW_NEEDS_PERSON, /* to amend, to review, or withdrawn */
  SHOW_UNSIGNED,
  SHOW_SIGNED, /* has had a report. A counsellor never gets more. */
  SHOW_UNTOLD, /* has a report of which nobody has been told */
  SHOW_NO_OUTCOME,
  N_SHOWS
} WorklistShow;

typedef enum {
  SORT_URGENCY, /* those that need a person first */
  SORT_SAMPLE,
  SORT_PATIENT,
  SORT_RUN,
  SORT_RESULT,
  SORT_FETAL_FRACTION,
  SORT_READS,
  SORT_IMPORTED,
  SORT_SIGNED,
  N_SORTS
} WorklistSort;

/* Zeroed, it asks for everything. */
typedef struct {
  const char *run;    /* NULL for all; "" for the cases with no run */
  const char *search; /* words in the sample ID, patient ID, name or run, whatever their case and accents */
  WorklistShow show;
  WorklistSort sort;
  gboolean descending;
  int offset, limit; /* a limit of 0 is none */
} WorklistQuery;

/* For a counsellor a row holds the signed result alone: no flags, reads or fetal fraction. */
typedef struct {
  char *sample_id, *run, *patient_id, *patient_name;
  CaseStatus status;
  Call result; /* the gravest of what the patient asked for, after any decision; unset while CASE_WAITING */
  int flags;   /* bit f is set for each Flag */
  char *why;   /* "Trisomy 21: grey zone; Under 10 weeks". NULL if there is nothing to remark on. */
  double reads, fetal_fraction, gestational_weeks;
  gint64 imported, signed_at;
  int report_version; /* of its newest report, or 0 */
  gboolean withdrawn, countersigned, told, has_outcome;
  gint64 token; /* see case.h */
} WorklistRow;

/* −1 on failure. Ignores the offset and the limit. */
int worklist_count (Session *session, const WorklistQuery *query, GError **error);

/* WorklistRow. */
GPtrArray *worklist_rows (Session *session, const WorklistQuery *query, GError **error);

/* PlotCase, for the analysed cases, newest first: those of one run, or with `run` NULL the project's latest
 * MAX_PLOT_CASES. */
GArray *cohort_points (Session *session, const char *run, GError **error);
