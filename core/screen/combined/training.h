/* The state of a reference while it is being built. */
#pragma once

#include "screen/combined/model.h"

/* A sample offered to the reference. */
typedef struct {
  int index; /* in the cohort */
  const CohortSample *sample;
  Member *member;
  Grid grid;
  CountFilters filters;
  float *binned;    /* a control's reads on the baseline's grid, until the baseline is fitted */
  Windows windows;  /* on the factors' grid */
  gboolean euploid; /* as far as its outcome and its levels say */
  Past past;
} Candidate;

typedef struct {
  const Cohort *cohort;
  const Settings *settings;
  const Job *job;
  Reference *reference;
  Candidate *candidates; /* parallel to the summary's members */
  int n;
  const GcTrack *gc; /* the one given, or `read_gc`, or NULL */
  GcTrack *read_gc;
} Training;

static inline gboolean
candidate_is (const Candidate *candidate, SampleRole role)
{
  return candidate->member->state == MEMBER_USED && candidate->member->role == role;
}

/* The candidates in use with this role. Free with g_ptr_array_unref(). */
GPtrArray *training_with_role (const Training *training, SampleRole role);

/* Fails unless MIN_CONTROLS controls are in use, saying why others are not. */
gboolean training_check_controls (const Training *training, GError **error);

/* Whether a sample's build, filters and depth let it join the controls. */
MemberState training_admit (const Training *training, const Grid *grid, const CountFilters *filters,
                            double reads);

/* Each step returns FALSE on failure or cancellation, and they run in this order. */

/* Finds what the controls have in common (build, bins, filters, GC track), and leaves out those that differ.
 */
gboolean training_survey (Training *training, GError **error);

/* Fits the baseline and the first factors, leaving out repeated, aneuploid and ill-fitting controls. */
gboolean training_fit_controls (Training *training, GError **error);

/* Measures every candidate against the controls. */
gboolean training_measure (Training *training, GError **error);

/* Fits the final factors and noise to the euploid candidates, and gives them held-out levels. */
gboolean training_fit_factors (Training *training, GError **error);

/* Fills the summary's estimates, cross-validations and notes. */
void training_summarise (Training *training, Past *const *pregnancies, int n, const PrefaceFit *preface);
