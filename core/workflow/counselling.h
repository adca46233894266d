/* Signed results as a counsellor sees them: only what the patient asked for. */
#pragma once

#include "screen/risk.h"
#include "workflow/case.h"

typedef struct {
  char *told, *note, *recorded_by;
  char *date;
  int version; /* of the report */
} Disclosure;

typedef struct {
  Outcome outcome;
  char *method, *date, *recorded_by;
} OutcomeRecord;

typedef struct {
  char *sample_id;
  ReportRow report; /* the newest */
  gboolean amendment_pending;
  /* As signed, for result_findings() and its kin. The view owns what this points to. Once the report is
   * withdrawn, `analysis` is NULL. */
  CaseResult result;
  RiskTable *risks;       /* NULL for the default */
  GPtrArray *disclosures; /* Disclosure, newest first */
  GPtrArray *outcomes;    /* OutcomeRecord, newest first */
} CounsellingView;

/* CHORION_ERROR_NOT_FOUND for a case that was never signed. Logs the viewing. */
CounsellingView *counselling_open (Session *session, const char *sample_id, GError **error);
void counselling_view_free (CounsellingView *view);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CounsellingView, counselling_view_free)

/* A condition's finding under other details. Touches no record. */
Finding counselling_what_if (const CounsellingView *view, int condition, const Clinical *clinical);

/* The patient's one-page PDF, for a current report. */
GBytes *counselling_handout (Session *session, const char *sample_id, GError **error);

/* Records who was told of the newest report. `date` NULL is today; `note` may be NULL. */
gboolean disclosure_record (Session *session, const char *sample_id, const char *told, const char *date,
                            const char *note, GError **error);

/* Records how the sample's pregnancy turned out, and by which method that is known. `date` NULL is today. */
gboolean outcome_record (Session *session, const char *sample_id, Outcome outcome, const char *method,
                         const char *date, GError **error);
