/* A project's samples as a cohort to compute on, and a place for the results of validating a reference. */
#pragma once

#include "screen/reference.h"
#include "screen/risk.h"
#include "workflow/session.h"

typedef struct {
  /* The controls, training samples and males, then the cases with a known outcome (ROLE_CASE). */
  Cohort cohort;
  const gboolean *in_reference; /* for each of the cohort: the reference holds its reads or its pregnancy */
  int number;
  const Reference *reference;
  const GcTrack *gc; /* may be NULL */
  const RiskTable *risks;
  double min_fetal_fraction;
} Study;

/* For reference `number`; 0 is the active one. */
Study *study_open (Session *session, int number, GError **error);
void study_free (Study *study);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Study, study_free)

gboolean study_store_result (Session *session, int number, GBytes *result, GError **error);

/* The latest for that reference (0: the active one), or CHORION_ERROR_NOT_FOUND. `created` may be NULL. */
GBytes *study_load_result (Session *session, int number, gint64 *created, GError **error);
