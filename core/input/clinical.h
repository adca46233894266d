/* What the laboratory knows of a pregnancy, and what the patient asked to be told. */
#pragma once

#include "base/record.h"
#include "genome/genome.h"

/* What is screened for and decided on: an autosome's trisomy (its chromosome index), or one of these. */
enum {
  CONDITION_SEX = N_AUTOSOMES, /* an aneuploidy of the sex chromosomes */
  CONDITION_SEGMENTS,          /* a fetal gain or loss of part of a chromosome */
  N_CONDITIONS
};

typedef enum {
  ROLE_CASE,
  ROLE_CONTROL,
  ROLE_TRAINING,
  ROLE_MALE,
  ROLE_NTC,
  ROLE_RUN_CONTROL,
  N_SAMPLE_ROLES
} SampleRole;

typedef enum {
  SEX_CONSENT_NO,
  SEX_CONSENT_ANEUPLOIDY,
  SEX_CONSENT_YES,
  N_SEX_CONSENTS
} SexConsent;

typedef enum {
  HISTORY_VANISHED_TWIN = 1 << 0,
  HISTORY_TRANSPLANT = 1 << 1,
  HISTORY_TRANSFUSION = 1 << 2,
  HISTORY_MALIGNANCY = 1 << 3,
  HISTORY_ULTRASOUND_FINDING = 1 << 4,
} History;

/* How a pregnancy turned out. */
typedef struct {
  gboolean known;
  int affected; /* bit c is set for condition c; 0 is euploid */
} Outcome;

/* An unknown number is NAN and an unknown text NULL. Dates are YYYY-MM-DD. */
typedef struct {
  char *patient_id, *patient_name, *date_of_birth, *requester, *collected;
  double maternal_age; /* at sampling; worked out from the dates when the sheet gives only those */
  double gestational_weeks, weight_kg, donor_age;
  int fetuses;            /* 0 if unknown */
  double prior[N_COMMON]; /* supplied probabilities, in the order of common_chroms */
  SexConsent sex_chromosomes;
  int screened; /* bit c is set for each autosome asked for, and CONDITION_SEGMENTS if genome-wide */
  gboolean maternal_findings;
  int history; /* History flags */
  gboolean reuse;
} Clinical;

/* Nothing known, and the default consent. */
void clinical_init (Clinical *clinical);
void clinical_clear (Clinical *clinical);
void clinical_describe (Record *record, Clinical *clinical);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Clinical, clinical_clear)

/* Whether the patient asked for this condition. */
gboolean clinical_screens (const Clinical *clinical, int condition);
