#include "input/clinical.h"

#include <math.h>

void
clinical_init (Clinical *clinical)
{
  *clinical = (Clinical){ .maternal_age = NAN,
                          .gestational_weeks = NAN,
                          .weight_kg = NAN,
                          .donor_age = NAN,
                          .prior = { NAN, NAN, NAN },
                          .screened = SCREEN_BASIC,
                          .reuse = TRUE };
}

void
clinical_clear (Clinical *clinical)
{
  record_clear (RECORD_DESCRIBE (clinical_describe), clinical);
}

void
clinical_describe (Record *record, Clinical *clinical)
{
  record_string (record, "patient_id", &clinical->patient_id);
  record_string (record, "patient_name", &clinical->patient_name);
  record_string (record, "date_of_birth", &clinical->date_of_birth);
  record_string (record, "requester", &clinical->requester);
  record_string (record, "collected", &clinical->collected);
  record_double (record, "maternal_age", &clinical->maternal_age);
  record_double (record, "gestational_weeks", &clinical->gestational_weeks);
  record_double (record, "weight_kg", &clinical->weight_kg);
  record_double (record, "donor_age", &clinical->donor_age);
  record_int (record, "fetuses", &clinical->fetuses, 0, MAX_FETUSES);
  record_fixed_doubles (record, "prior", clinical->prior, N_COMMON);
  record_enum (record, "sex_chromosomes", &clinical->sex_chromosomes, N_SEX_CONSENTS);
  record_int (record, "screened", &clinical->screened, 0, (1 << N_CONDITIONS) - 1);
  record_bool (record, "maternal_findings", &clinical->maternal_findings);
  record_int (record, "history", &clinical->history, 0, 2 * HISTORY_ULTRASOUND_FINDING - 1);
  record_bool (record, "reuse", &clinical->reuse);
  record_bool (record, "age_estimated", &clinical->age_estimated);
}

gboolean
clinical_screens (const Clinical *clinical, int condition)
{
  if (condition == CONDITION_SEX)
    return clinical->sex_chromosomes != SEX_CONSENT_NO;
  return clinical->screened >> condition & 1;
}

gboolean
clinical_assesses (const Clinical *clinical, int condition)
{
  return clinical_screens (clinical, condition) && !(condition == CONDITION_SEX && clinical->fetuses == 2);
}

void
clinical_copy (Clinical *to, const Clinical *from)
{
  g_autofree Clinical *copy = record_copy (RECORD_DESCRIBE (clinical_describe), sizeof *copy, from);
  *to = *copy;
}

gboolean
clinical_equal (const Clinical *a, const Clinical *b)
{
  g_autoptr (GBytes) first = record_save (RECORD_DESCRIBE (clinical_describe), a);
  g_autoptr (GBytes) second = record_save (RECORD_DESCRIBE (clinical_describe), b);
  return g_bytes_equal (first, second);
}
