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

/* The usual sets of conditions asked for. */
#define SCREEN_BASIC (1 << CHROM_13 | 1 << CHROM_18 | 1 << CHROM_21)
#define SCREEN_GENOME_WIDE (((1 << N_AUTOSOMES) - 1) | 1 << CONDITION_SEGMENTS)

#define MAX_FETUSES 8

typedef enum {
  ROLE_CASE,
  ROLE_CONTROL,
  ROLE_TRAINING,
  ROLE_MALE,
  ROLE_NTC,
  ROLE_RUN_CONTROL,
  N_SAMPLE_ROLES
} SampleRole;

/* Whether samples of this role are analysed at all. */
static inline gboolean
sample_role_is_scored (SampleRole role)
{
  return role == ROLE_CASE || role == ROLE_RUN_CONTROL;
}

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
  gboolean age_estimated; /* from the date of birth and the date of the sample's file */
} Clinical;

/* Nothing known, and the default consent. */
void clinical_init (Clinical *clinical);
void clinical_clear (Clinical *clinical);
void clinical_describe (Record *record, Clinical *clinical);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Clinical, clinical_clear)

/* Whether the patient asked for this condition. */
gboolean clinical_screens (const Clinical *clinical, int condition);

/* The same, but not what the test cannot assess: an aneuploidy of the sex chromosomes in twins. */
gboolean clinical_assesses (const Clinical *clinical, int condition);

/* The details as text, with the same rules for a sheet's cell, a form and the command line. */

typedef enum {
  CLINICAL_PATIENT_ID,
  CLINICAL_PATIENT_NAME,
  CLINICAL_DATE_OF_BIRTH,
  CLINICAL_REQUESTER,
  CLINICAL_COLLECTED,
  CLINICAL_MATERNAL_AGE,
  CLINICAL_GESTATIONAL_AGE,
  CLINICAL_WEIGHT,
  CLINICAL_FETUSES,
  CLINICAL_DONOR_AGE,
  CLINICAL_PRIOR_21,
  CLINICAL_PRIOR_18,
  CLINICAL_PRIOR_13,
  CLINICAL_SEX_CHROMOSOMES,
  CLINICAL_SCREEN_TYPE,
  CLINICAL_MATERNAL_FINDINGS,
  CLINICAL_HISTORY,
  CLINICAL_REUSE,
  N_CLINICAL_FIELDS
} ClinicalField;

/* The sheet's column name, such as "weight_kg", and the translated label for a form. */
const char *clinical_field_key (ClinicalField field);
const char *clinical_field_label (ClinicalField field);
gboolean clinical_field_parse (const char *key, ClinicalField *field, GError **error);

/* Sets one field; empty text restores its default. On an error, which quotes the text and says what is
 * accepted, nothing changes. Setting a date works out the maternal age again if both dates are then known. */
gboolean clinical_set (Clinical *clinical, ClinicalField field, const char *text, GError **error);

/* Text that clinical_set() reads back, not translated; empty for an unknown value. Free with g_free(). */
char *clinical_text (const Clinical *clinical, ClinicalField field);

/* The mother's age on a date, or NAN without that or her date of birth. */
double clinical_age_on (const Clinical *clinical, const char *date);

/* Refuses details that contradict each other, such as an age that the dates rule out. */
gboolean clinical_check (const Clinical *clinical, GError **error);

/* Overwrites `to` without freeing what it held. */
void clinical_copy (Clinical *to, const Clinical *from);
gboolean clinical_equal (const Clinical *a, const Clinical *b);

/* "case", "control", "training", "male", "ntc" or "run_control". Empty text is a case. */
const char *sample_role_key (SampleRole role);
gboolean sample_role_parse (const char *text, SampleRole *role, GError **error);

/* "" (not known), "euploid", or the conditions joined by "+": "T21", "T18+SCA", "CNV". Free with g_free(). */
char *outcome_key (Outcome outcome);

/* Reads those keys, and usual forms such as "normal", "trisomy 21" and "47,XXY". */
gboolean outcome_parse (const char *text, Outcome *outcome, GError **error);
