/* Sequencing runs, what holds one back, and reagent lots. Samples with no run form the run "". */
#pragma once

#include "input/clinical.h"
#include "workflow/session.h"

typedef enum {
  HOLD_CONTROL_FAILED,
  HOLD_CONTROL_WAITING, /* a run control is not analysed yet */
  HOLD_NTC_READS,
  HOLD_FEW_READS,
  HOLD_LOW_FETAL_FRACTION,
  HOLD_MANY_NO_CALLS,
  HOLD_CONTROL_MISSING,     /* a sheet lists a control that has not been imported */
  HOLD_FRACTIONS_READ_HIGH, /* against Y in its boys, so its girls' are too high too */
  N_HOLDS
} Hold;

const char *hold_key (Hold hold);
const char *hold_label (Hold hold);

typedef struct {
  char *name;
  gint64 imported;
  int n_cases, n_waiting, n_need_person, n_ready, n_signed;
  int holds;     /* bit h is set for each Hold, released or not */
  gboolean held; /* nothing of the run can be signed */
} RunRow;

/* RunRow, newest first: the runs that have cases. */
GPtrArray *runs_list (Session *session, GError **error);

typedef struct {
  char *sample_id;
  SampleRole role; /* ROLE_NTC or ROLE_RUN_CONTROL */
  double reads;
  gboolean passed;
  char *text; /* what was expected and what was found */
} RunControl;

/* For the run's samples against the laboratory's history, see cohort_points(). */
typedef struct {
  RunRow row;
  char *lots, *instruments; /* separated by commas */
  double median_reads, median_fetal_fraction, no_call_rate, positive_rate;
  GPtrArray *controls;                /* RunControl */
  char *released_by, *release_reason; /* the latest release, if any */
  gint64 released;
} RunOverview;

RunOverview *run_overview (Session *session, const char *name, GError **error);
void run_overview_free (RunOverview *overview);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RunOverview, run_overview_free)

/* Records why a held run may go on. A hold that arises later blocks it again. */
gboolean run_release (Session *session, const char *name, const char *reason, GError **error);

typedef struct {
  char *name;
  int n_samples;
  gint64 first_used, accepted; /* a lot that an active reference was built from counts as accepted */
  char *accepted_by, *reason;
} LotRow;

/* LotRow, newest first. */
GPtrArray *lots_list (Session *session, GError **error);
gboolean lot_accept (Session *session, const char *lot, const char *reason, GError **error);
