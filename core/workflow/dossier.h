/* For workflow/ alone: the records in force for one sample, and what the review rules make of them. */
#pragma once

#include "report/result.h"
#include "workflow/access.h"
#include "workflow/flags.h"

typedef struct {
  StoredSample *sample;
  StoredDetails *details;
  Clinical clinical;
  Policy *policy;

  /* Each of these may be NULL. */
  StoredCase *listed;           /* as last refreshed; it has the token */
  StoredAnalysis *analysis;     /* the latest */
  StoredDecision *decision;     /* unless it has been voided */
  StoredReport *report;         /* the newest */
  StoredWithdrawal *withdrawal; /* of that report */
  StoredAmendment *amendment;   /* of that report */

  Verdict verdicts[N_CONDITIONS];
  char *reasons[N_CONDITIONS];
  CaseStatus status;
  int flags, asked;
  CallSets calls;         /* of those asked for, after the verdicts; of a signed case, as signed */
  gboolean decided;       /* the decision leaves nothing open */
  gboolean failed_before; /* an earlier sample of the pregnancy gave no result */
} Dossier;

/* NULL if, and only if, the transaction has failed. */
Dossier *dossier_load (Db *db, gint64 sample);
Dossier *dossier_find (Db *db, const char *sample_id);

/* The same, but refuses a stale token. */
Dossier *dossier_claim (Db *db, const char *sample_id, gint64 token);

void dossier_free (Dossier *dossier);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Dossier, dossier_free)

gboolean dossier_has_current_report (const Dossier *dossier);

/* Why the next report replaces the last, as it will print that; or NULL. Free it with g_free(). */
char *dossier_amendment_reason (const Dossier *dossier);

/* Fails the transaction unless this is an analysed case that may be decided on. */
gboolean dossier_require_open (Db *db, const Dossier *dossier);

/* As it was imported. */
StoredSample *sample_find (Db *db, const char *sample_id);

/* Gives the row, which may be NULL, its present role, run, lot, instrument and expected result. Returns it.
 */
StoredSample *sample_as_filed (Db *db, StoredSample *sample);

/* Overwrites `clinical`, with the defaults if the transaction fails. */
void clinical_load (Db *db, gint64 details, Clinical *clinical);

/* `reasons` may be NULL. */
void verdicts_load (Db *db, gint64 decision, int asked, Verdict *verdicts, char **reasons);

Call call_in (CallSets calls, int condition);
void call_set (CallSets *calls, int condition, Call call);

/* The results from the gravest, and each one's place among them. */
extern const Call calls_by_gravity[N_CALLS];

Outcome outcome_of (int affected);

/* After a change to a sample's records, brings the table `cases` up to date for it and its repeats. */
void case_refresh (Db *db, gint64 sample);

/* The same for the samples of these pregnancies. Frees the array. */
void cases_refresh (Db *db, GArray *pregnancies);

/* Fails the transaction if the sample's row of `cases` is not what its records give. */
void case_check_listed (Db *db, gint64 sample);
