#include "workflow/patients.h"

#include <math.h>

#include "base/i18n.h"
#include "project/lists.h"
#include "workflow/dossier.h"

/* Two estimates of one pregnancy's start differ by less than this; the next starts at least 12 weeks later.
 */
#define SAME_START_DAYS 56
/* Without those estimates, samples this close are taken to be of one pregnancy. */
#define SAME_PREGNANCY_DAYS 200
#define SECONDS_PER_DAY 86400.0

char *
patient_key (const char *identifier)
{
  if (!identifier)
    return NULL;
  g_autofree char *folded = search_fold (identifier);
  g_auto (GStrv) words = g_strsplit (folded, " ", -1);
  return g_strjoinv ("", words);
}

static gboolean
contradict (const char *a, const char *b)
{
  g_autofree char *first = patient_key (a);
  g_autofree char *second = patient_key (b);
  return first && second && !g_str_equal (first, second);
}

gboolean
patient_lacks_identifiers (const Clinical *clinical)
{
  int known = !text_is_blank (clinical->patient_id) + !text_is_blank (clinical->patient_name) +
              !text_is_blank (clinical->date_of_birth);
  return known < 2;
}

gboolean
patient_is_another (const Clinical *before, const Clinical *after)
{
  return contradict (before->patient_id, after->patient_id) ||
         (contradict (before->patient_name, after->patient_name) &&
          contradict (before->date_of_birth, after->date_of_birth));
}

/* Days since 1970, or NAN. */
static double
day_of (const char *date)
{
  g_autofree char *noon = g_strconcat (date ? date : "", "T12:00:00Z", NULL);
  g_autoptr (GDateTime) time = g_date_time_new_from_iso8601 (noon, NULL);
  return time ? g_date_time_to_unix (time) / SECONDS_PER_DAY : NAN;
}

static gboolean
same_pregnancy (const StoredCase *other, const Clinical *clinical, gint64 now)
{
  double then = day_of (other->collected), day = day_of (clinical->collected);
  double starts_apart = (day - 7 * clinical->gestational_weeks) - (then - 7 * other->gestational_weeks);
  if (!isnan (starts_apart))
    return fabs (starts_apart) <= SAME_START_DAYS;
  then = isnan (then) ? other->imported / SECONDS_PER_DAY : then;
  day = isnan (day) ? now / SECONDS_PER_DAY : day;
  return fabs (day - then) <= SAME_PREGNANCY_DAYS;
}

static void
check_identity (Db *db, const char *sample_id, const Clinical *clinical, const StoredCase *other)
{
  g_auto (Clinical) known;
  clinical_load (db, other->details, &known);
  if (contradict (known.patient_name, clinical->patient_name))
    db_fail (db, CHORION_ERROR_INPUT,
             _ ("%s has the patient ID of %s, but another name. Check the patient ID and correct whichever "
                "is wrong."),
             sample_id, other->sample_id);
  if (contradict (known.date_of_birth, clinical->date_of_birth))
    db_fail (db, CHORION_ERROR_INPUT,
             _ ("%s has the patient ID of %s, but another date of birth. Check the patient ID and correct "
                "whichever is wrong."),
             sample_id, other->sample_id);
}

gint64
pregnancy_add (Db *db)
{
  return db_add (db, &pregnancies_table, &(StoredPregnancy){ .time = db_actor (db)->time });
}

gint64
pregnancy_for (Db *db, const char *sample_id, const Clinical *clinical, gint64 otherwise)
{
  g_autofree char *key = patient_key (clinical->patient_id);
  g_autoptr (GPtrArray) others = db_all (db, &cases_table, "patient_key", key);
  gint64 pregnancy = 0;
  for (guint i = 0; i < others->len; i++) {
    const StoredCase *other = others->pdata[i];
    if (g_str_equal (other->sample_id, sample_id))
      continue;
    check_identity (db, sample_id, clinical, other);
    if (!pregnancy && same_pregnancy (other, clinical, db_actor (db)->time))
      pregnancy = other->pregnancy;
  }
  if (pregnancy)
    return pregnancy;
  return otherwise ? otherwise : pregnancy_add (db);
}

void
require_one_identity (Db *db, const char *sample_id, const Clinical *clinical)
{
  pregnancy_for (db, sample_id, clinical, -1);
}

gint64
details_add (Db *db, gint64 sample, gint64 pregnancy, const Clinical *clinical)
{
  g_autoptr (GBytes) bytes = record_save (RECORD_DESCRIBE (clinical_describe), clinical);
  return db_add (db, &details_table, &(StoredDetails){ 0, sample, pregnancy, bytes });
}
