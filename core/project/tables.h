/* A struct and a shape for each table. resources/migrations says what the columns mean. */
#pragma once

#include "project/rows.h"
#include "project/status.h"
#include "screen/explain.h"

/* The conditions with each call, a bit for each. The others are low risk. */
typedef struct {
  int high, grey, absent;
} CallSets;

#define CALL_COLUMNS                                                                                         \
  COLUMN_AS (calls.high, "high"), COLUMN_AS (calls.grey, "grey"), COLUMN_AS (calls.absent, "absent")

/* In place of a set of affected conditions. */
#define NO_OUTCOME (-1)

typedef struct {
  gint64 id;
  gboolean simulated;
  const char *software;
} StoredProject;
extern const Shape project_table;

typedef struct {
  gint64 id;
  const char *login, *name;
  UserRole role;
  gboolean disabled;
  GBytes *certificate;
  gboolean institutional;
  const char *demo_password;
  gint64 created;
  const char *key_digest;
} StoredUser;
extern const Shape users_table;

typedef struct {
  const char *login;
  GBytes *sealed_key;
} StoredSecret;
extern const Shape secrets_table;

typedef struct {
  gint64 id;
  gboolean bears_on_calls;
  GBytes *settings;
  gint64 logo;
} StoredPolicy;
extern const Shape policies_table;

typedef struct {
  gint64 id;
  Build build;
  const char *fasta;
} StoredGenome;
extern const Shape genomes_table;

typedef struct {
  gint64 id;
  const char *lot, *reason, *author;
  gint64 time;
} StoredAcceptance;
extern const Shape lot_acceptances_table;

typedef struct {
  gint64 id;
  const char *run;
  int holds;
  gint64 last_control;
  const char *reason, *author;
  gint64 time;
} StoredRelease;
extern const Shape run_releases_table;

typedef struct {
  gint64 id;
  const char *run, *sample_id;
  SampleRole role;
} StoredListedControl;
extern const Shape listed_controls_table;

typedef struct {
  gint64 id;
  const char *sample_id;
  SampleRole role;
  const char *run, *lot, *instrument, *file, *file_stamp;
  gint64 imported;
  Build build;
  double reads;
  const char *digest;
  int expected;
  GBytes *tallies;
} StoredSample;
extern const Shape samples_table;

typedef struct {
  gint64 id, sample;
  SampleRole role;
  const char *run, *lot, *instrument;
  int expected;
  gint64 last_reference, last_release;
} StoredRefiling;
extern const Shape refilings_table;

typedef struct {
  gint64 id, time;
} StoredPregnancy;
extern const Shape pregnancies_table;

typedef struct {
  gint64 id, sample, pregnancy;
  GBytes *clinical;
} StoredDetails;
extern const Shape details_table;

typedef struct {
  gint64 id, pregnancy;
  int affected;
  const char *method, *date, *author;
} StoredOutcome;
extern const Shape outcomes_table;

typedef struct {
  gint64 id, sample;
  const char *login, *text, *author;
  gint64 time;
} StoredComment;
extern const Shape comments_table;

typedef struct {
  gint64 id, genome, last_sample;
  const char *settings;
  int n_controls, n_training, n_left_out;
  const char *software, *author;
  gint64 time;
} StoredReference;
extern const Shape reference_versions_table;

typedef struct {
  gint64 id, reference, sample, details;
} StoredMember;
extern const Shape members_table;

typedef struct {
  gint64 id;
  int reference;
  gboolean approved;
  const char *author;
  gint64 time;
} StoredActivation;
extern const Shape activations_table;

typedef struct {
  gint64 id, reference, time;
  GBytes *result;
} StoredValidation;
extern const Shape validations_table;

typedef struct {
  gint64 id, sample, details;
  int reference;
  gint64 policy;
  const char *software;
  gint64 time;
  CallSets calls;
  gboolean tumour, maternal, both_sexes;
  SexCall sex;
  int fetuses;
  double fetal_fraction, ffy, ffx, preface, fraction_excess;
  GBytes *dosages;
} StoredAnalysis;
extern const Shape analyses_table;

typedef struct {
  gint64 id, analysis;
  int flags;
  gint64 entry;
  const char *author;
  gint64 time;
  const char *message;
} StoredDecision;
extern const Shape decisions_table;

typedef struct {
  gint64 id, decision;
  int condition;
  Call call;
  Remedy remedy;
  const char *reason;
} StoredVerdict;
extern const Shape verdicts_table;

typedef struct {
  gint64 id, sample;
  int version;
  gint64 decision, policy, signer, time;
  const char *amendment;
  int asked;
  CallSets calls;
  gboolean with_sex, failed_before, validated;
  const char *digest, *letter_digest;
} StoredReport;
extern const Shape reports_table;

typedef struct {
  gint64 id, report, signer, time;
  GBytes *appended;
} StoredCountersignature;
extern const Shape countersignatures_table;

typedef struct {
  gint64 id, report;
  const char *reason;
} StoredAmendment;
extern const Shape amendments_table;

typedef struct {
  gint64 id, report, last_decision;
  const char *reason;
} StoredWithdrawal;
extern const Shape withdrawals_table;

typedef struct {
  gint64 id, sample;
  int version;
  gboolean withdrawn;
  const char *told, *date, *note, *author;
} StoredDisclosure;
extern const Shape disclosures_table;

typedef struct {
  gint64 id, token;
  const char *sample_id;
  SampleRole role;
  const char *run;
  gint64 imported;
  double reads;
  gint64 pregnancy;
  const char *patient_key, *patient_id, *patient_name, *collected, *search;
  double gestational_weeks, fetal_fraction, fraction_excess;
  gint64 details, analysis, decision, report, amendment;
  CaseStatus status;
  int flags, asked;
  CallSets calls;
  int gravity;
  gint64 signed_at;
  int version;
  gboolean sex_wanted, failed, failed_before, countersigned, withdrawn, told;
  int affected;
  const char *lot, *instrument;
  int expected;
} StoredCase;
extern const Shape cases_table;
