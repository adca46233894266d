/* Training, comparing and approving references. They are numbered from 1. */
#pragma once

#include "screen/reference.h"
#include "workflow/session.h"

/* Builds a reference from the controls, training samples and males, and from the signed, unflagged male
 * pregnancies that allow reuse. Returns its number, or 0. The first is active at once. */
int reference_train (Session *session, const Settings *settings, const Job *job, GError **error);

typedef struct {
  int number;
  gint64 created, approved;
  char *created_by, *approved_by;
  char *settings; /* as settings_to_string() gives them */
  gboolean active;
  int n_controls, n_training, n_left_out;
} ReferenceRow;

/* ReferenceRow, newest first. */
GPtrArray *references_list (Session *session, GError **error);

/* `number` 0 is the active one. */
ReferenceSummary *reference_get_summary (Session *session, int number, GError **error);

typedef struct {
  char *sample_id;
  int condition;
  Call before, after;
} CallChange;

typedef struct {
  int active, candidate;
  ReferenceSummary *before, *after;
  int n_compared;               /* recent cases that neither reference contains */
  int n_changed;                /* of those, with a changed call */
  int unresolved[2];            /* of those, with a grey or absent call, before and after */
  double fetal_fraction_change; /* mean, after − before */
  GPtrArray *changes;           /* CallChange */
} ReferenceComparison;

/* What `number` (0: the newest) would change, were it active. Stores nothing. */
ReferenceComparison *reference_compare (Session *session, int number, const Job *job, GError **error);
void reference_comparison_free (ReferenceComparison *comparison);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ReferenceComparison, reference_comparison_free)

/* Approves `number` (0: the newest) for clinical use and makes it the active one. */
gboolean reference_approve (Session *session, int number, GError **error);
