/* A laboratory's baseline and every model fitted to it. It never changes once built. */
#pragma once

#include "screen/analysis.h"
#include "screen/published/published.h"
#include "stats/mixture.h"

#define MIN_CONTROLS 10

typedef struct Reference Reference;

typedef enum {
  MEMBER_USED,
  MEMBER_FEW_READS,
  MEMBER_REPEATED, /* the same reads as an earlier sample */
  MEMBER_ANEUPLOID,
  MEMBER_POOR_FIT,
  MEMBER_OTHER_FILTERS,
  MEMBER_SURPLUS, /* older than the most that a reference takes */
  MEMBER_OTHER_BUILD,
  MEMBER_OTHER_BINS,
  N_MEMBER_STATES
} MemberState;

/* A sample offered to the reference. Its estimates come from models that did not see it. */
typedef struct {
  char *sample_id;
  SampleRole role;
  MemberState state;
  int fetuses;
  double reads;
  double ffy, ffx, preface, size;
  double z[N_AUTOSOMES]; /* controls only: the combined dosage over its error */
} Member;

/* How well one way of estimating the fetal fraction predicts FFY in males that it was not fitted to. */
typedef struct {
  char *name; /* a key; estimator_label() translates it */
  gboolean chosen;
  double r, mean_error;
  int n;
  float *truth, *predicted;
} EstimatorCheck;

typedef Mixture Density;

/* Something that a reference lacks, or that its owner should know. */
typedef enum {
  NOTE_NO_GC,
  NOTE_GC_FROM_READS,
  NOTE_NO_Y,
  NOTE_SEXES_NOT_SEPARATED,
  NOTE_MALES_ONLY,
  NOTE_FEW_MALES,
  NOTE_PREFACE_NO_BETTER,
  NOTE_FEW_CONTROLS,
  N_NOTES
} ReferenceNote;

/* What there is to show of a reference. Small, and stored apart from the models. */
typedef struct {
  Grid grid;
  Settings settings;
  int notes; /* bit n is set for each ReferenceNote */
  Member *members;
  int n_members;
  int n_controls, n_training; /* in use */
  double median_reads;
  double dosage_sd[N_AUTOSOMES]; /* at the median depth */
  gboolean measures_both_sexes;
  EstimatorCheck *estimators;
  int n_estimators;
  Density twin_ratio, density1, density2; /* Raman's figures 3 and 4 */
  PublishedSummary published;
} ReferenceSummary;

/* Uses the cohort's controls, training samples and adult males, and ignores other roles. Without `gc`, the
 * controls' own reads give the track. */
Reference *reference_build (const Cohort *cohort, const GcTrack *gc, const Settings *settings, const Job *job,
                            GError **error);
const ReferenceSummary *reference_summary (const Reference *reference);
void reference_free (Reference *reference);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Reference, reference_free)

GBytes *reference_pack (const Reference *reference);
Reference *reference_unpack (GBytes *bytes, GError **error);

GBytes *reference_summary_pack (const ReferenceSummary *summary);
ReferenceSummary *reference_summary_unpack (GBytes *bytes, GError **error);
void reference_summary_free (ReferenceSummary *summary);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ReferenceSummary, reference_summary_free)

/* Translated. */
const char *member_state_label (MemberState state);
const char *reference_note_text (ReferenceNote note);
const char *estimator_label (const char *name);
