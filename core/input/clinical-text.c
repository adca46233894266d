/* Clinical details from and to text. Each kind of field has a reader and a writer. */
#include <math.h>

#include "base/error.h"
#include "base/i18n.h"
#include "input/cell.h"
#include "input/clinical.h"

#define MIN_AGE 10
#define MAX_AGE 65
#define ANY_DAY "2020-01-01"
#define KG_PER_POUND 0.45359237

static gboolean
refuse (GError **error, const char *format, const char *text)
{
  return fail (error, CHORION_ERROR_INPUT, format, text);
}

static gboolean
set_within (gpointer value, double number, double lowest, double highest)
{
  gboolean within = number >= lowest && number <= highest;
  if (within)
    *(double *) value = number;
  return within;
}

static gboolean
read_text (const char *text, gpointer value, GError **error)
{
  g_free (*(char **) value);
  *(char **) value = g_strdup (text);
  return TRUE;
}

static char *
write_text (gconstpointer value)
{
  const char *text = *(char *const *) value;
  return g_strdup (text ? text : "");
}

static gboolean
read_date (const char *text, gpointer value, GError **error)
{
  GDate date;
  if (!cell_date (text, &date, error))
    return FALSE;
  g_autofree char *iso = cell_date_text (&date);
  return read_text (iso, value, error);
}

static char *
write_number (gconstpointer value)
{
  double number = *(const double *) value;
  return isnan (number) ? g_strdup ("") : cell_number_text (number);
}

static gboolean
read_age (const char *text, gpointer value, GError **error)
{
  g_auto (GStrv) age = cell_match (text, CELL_NUMBER " ?(?:y|yo|yrs?|years?)?");
  return (age && set_within (value, cell_number (age[1]), MIN_AGE, MAX_AGE)) ||
         refuse (error, _ ("“%s” is not an age from 10 to 65 years. Correct it or leave it empty."), text);
}

static gboolean
read_weight (const char *text, gpointer value, GError **error)
{
  g_auto (GStrv) weight = cell_match (text, CELL_NUMBER " ?(?:kgs?|(lbs?))?");
  double kg = weight ? cell_number (weight[1]) : NAN;
  return set_within (value, weight && *weight[2] ? round (10 * KG_PER_POUND * kg) / 10 : kg, 30, 300) ||
         refuse (error, _ ("“%s” is not a weight from 30 to 300 kg. Correct it or leave it empty."), text);
}

#define WEEKS " ?(?:weeks?|wks?|w)"
#define DAYS " ?(?:days?|d)"

static gboolean
read_weeks (const char *text, gpointer value, GError **error)
{
  g_auto (GStrv) decimal = cell_match (text, CELL_NUMBER "(?:" WEEKS ")?");
  g_auto (GStrv) both =
      cell_match (text, "([0-9]+)(?:" WEEKS "[ +,]*| ?\\+ ?| (?=./7))([0-6])(?:" DAYS "|/7|" WEEKS ")?");
  g_auto (GStrv) days = cell_match (text, "([0-9]+)" DAYS);
  double weeks = NAN;
  if (decimal)
    weeks = cell_number (decimal[1]);
  else if (both)
    weeks = (7 * cell_number (both[1]) + cell_number (both[2])) / 7;
  else if (days)
    weeks = cell_number (days[1]) / 7;
  return set_within (value, weeks, 4, 44) ||
         refuse (error,
                 _ ("“%s” is not a gestational age from 4 to 44 weeks. Write it as 12+3, 12w3d or 12.4."),
                 text);
}

static char *
write_weeks (gconstpointer value)
{
  double weeks = *(const double *) value, days = round (7 * weeks);
  if (weeks != days / 7)
    return write_number (value);
  return g_strdup_printf ("%.0f+%.0f", floor (weeks), fmod (days, 7));
}

static gboolean
read_fetuses (const char *text, gpointer value, GError **error)
{
  static const char *const words[] = { "single singleton", "twin twins", "triplet triplets" };
  g_auto (GStrv) number = cell_match (text, CELL_NUMBER);
  double n = number ? cell_number (number[1]) : 0;
  for (int i = 0; i < (int) G_N_ELEMENTS (words); i++)
    if (cell_is (text, words[i]))
      n = i + 1;
  if (n < 1 || n > MAX_FETUSES || n != floor (n))
    return refuse (error, _ ("“%s” is not a number of fetuses. Write 1, or 2 for twins."), text);
  *(int *) value = (int) n;
  return TRUE;
}

static char *
write_fetuses (gconstpointer value)
{
  int n = *(const int *) value;
  return n ? g_strdup_printf ("%d", n) : g_strdup ("");
}

#define ONE_IN "0?1 ?(?::|/|in) ?"

static double
without_separators (const char *number)
{
  g_autofree char *digits = cell_word (number);
  return cell_number (digits);
}

/* A spreadsheet takes 1:250 for an hour and 250 minutes, and keeps that share of a day: 0.215277778. */
static gboolean
was_a_time (const char *text, double share)
{
  double minutes = share * 24 * 60;
  return strlen (text) > 6 && minutes > 60 && fabs (minutes - round (minutes)) < 0.01;
}

static gboolean
read_prior (const char *text, gpointer value, GError **error)
{
  g_auto (GStrv) grouped = cell_match (text, ONE_IN "([1-9][0-9]{0,2}(?:[,.' ][0-9]{3})+)");
  g_auto (GStrv) odds = cell_match (text, ONE_IN CELL_NUMBER);
  g_auto (GStrv) share = cell_match (text, CELL_NUMBER " ?(%?)");
  double chance = NAN;
  if (grouped || odds)
    chance = 1 / (grouped ? without_separators (grouped[1]) : cell_number (odds[1]));
  else if (share)
    chance = cell_number (share[1]) / (*share[2] ? 100 : 1);
  if (share && !*share[2] && was_a_time (text, chance))
    return refuse (error,
                   _ ("“%s” looks like a ratio that a spreadsheet took for a time. Write it as “1 in 250”."),
                   text);
  return set_within (value, chance, 1e-7, 0.99) ||
         refuse (error, _ ("“%s” is not a chance. Write it as 1:250, “1 in 250” or 0.004."), text);
}

static char *
write_prior (gconstpointer value)
{
  double chance = *(const double *) value, n = round (10 / chance) / 10;
  if (chance != 1 / n)
    return write_number (value);
  g_autofree char *number = cell_number_text (n);
  return g_strconcat ("1:", number, NULL);
}

#define YES "yes y true 1"
#define NO "no n false 0"

static gboolean
read_yes_no (const char *text, gpointer value, GError **error)
{
  if (!cell_is (text, YES " " NO))
    return refuse (error, _ ("“%s” is neither “yes” nor “no”. Write one of those."), text);
  *(gboolean *) value = cell_is (text, YES);
  return TRUE;
}

static char *
write_yes_no (gconstpointer value)
{
  return g_strdup (*(const gboolean *) value ? "yes" : "no");
}

static gboolean
read_consent (const char *text, gpointer value, GError **error)
{
  static const char *const words[N_SEX_CONSENTS] = { NO, "sca", YES };
  for (SexConsent consent = 0; consent < N_SEX_CONSENTS; consent++)
    if (cell_is (text, words[consent])) {
      *(SexConsent *) value = consent;
      return TRUE;
    }
  return refuse (
      error,
      _ ("“%s” is not a choice for the sex chromosomes. Write “no”, “yes”, or “sca” for an aneuploidy only."),
      text);
}

static char *
write_consent (gconstpointer value)
{
  static const char *const keys[N_SEX_CONSENTS] = { "no", "sca", "yes" };
  return g_strdup (keys[*(const SexConsent *) value]);
}

static gboolean
read_screen_type (const char *text, gpointer value, GError **error)
{
  if (cell_is (text, "basic genomewide")) {
    *(int *) value = cell_is (text, "basic") ? SCREEN_BASIC : SCREEN_GENOME_WIDE;
    return TRUE;
  }
  g_auto (GStrv) items = g_strsplit_set (text, " ,;+/|&", -1);
  int screened = 0;
  for (char **item = items; *item; item++) {
    g_auto (GStrv) common = cell_match (*item, "(?:t|chr)?(13|18|21)");
    if (common)
      screened |= 1 << chrom_parse (common[1]);
    else if (**item && !cell_is (*item, "and trisomy"))
      screened = -1;
  }
  if (screened <= 0)
    return refuse (
        error, _ ("“%s” is not a screen type. Write “basic”, “genomewide”, or some of 13, 18 and 21."), text);
  *(int *) value = screened;
  return TRUE;
}

static char *
write_screen_type (gconstpointer value)
{
  int screened = *(const int *) value;
  if (screened == SCREEN_BASIC || screened == SCREEN_GENOME_WIDE)
    return g_strdup (screened == SCREEN_BASIC ? "basic" : "genomewide");
  GString *list = g_string_new (NULL);
  for (int c = 0; c < N_AUTOSOMES; c++)
    if (screened >> c & 1)
      g_string_append_printf (list, "%s%s", list->len ? ", " : "", chrom_name (c));
  return g_string_free (list, FALSE);
}

/* In the order of History's bits. */
static const char *const history_keys[] = { "vanished_twin", "transplant", "transfusion", "malignancy",
                                            "ultrasound_finding" };

static gboolean
read_history (const char *text, gpointer value, GError **error)
{
  g_autoptr (GString) rest = g_string_new (NULL);
  g_autofree char *words = cell_word (text);
  g_string_assign (rest, cell_is (text, NO " none") ? "" : words);
  int history = 0;
  for (gsize bit = 0; bit < G_N_ELEMENTS (history_keys); bit++) {
    g_autofree char *word = cell_word (history_keys[bit]);
    history |= (g_string_replace (rest, word, "", 0) > 0) << bit;
  }
  g_string_replace (rest, "and", "", 0);
  if (rest->len > 0 || !g_str_is_ascii (text))
    return refuse (error,
                   _ ("“%s” is not a known history. Write any of vanished_twin, transplant, transfusion, "
                      "malignancy and ultrasound_finding."),
                   text);
  *(int *) value = history;
  return TRUE;
}

static char *
write_history (gconstpointer value)
{
  GString *list = g_string_new (NULL);
  for (gsize bit = 0; bit < G_N_ELEMENTS (history_keys); bit++)
    if (*(const int *) value >> bit & 1)
      g_string_append_printf (list, "%s%s", list->len ? ", " : "", history_keys[bit]);
  return g_string_free (list, FALSE);
}

#define FIELD(key, label, member, read, write)                                                               \
  {                                                                                                          \
    key, label, offsetof (Clinical, member), sizeof ((Clinical *) 0)->member, read, write                    \
  }

static const struct {
  const char *key, *label;
  gsize offset, size;
  /* Gets tidy text that is not empty, and sets `value` only if it succeeds. */
  gboolean (*read) (const char *text, gpointer value, GError **error);
  char *(*write) (gconstpointer value);
} fields[N_CLINICAL_FIELDS] = {
  FIELD ("patient_id", N_ ("Patient ID"), patient_id, read_text, write_text),
  FIELD ("patient_name", N_ ("Patient name"), patient_name, read_text, write_text),
  FIELD ("date_of_birth", N_ ("Date of birth"), date_of_birth, read_date, write_text),
  FIELD ("requester", N_ ("Requester"), requester, read_text, write_text),
  FIELD ("collected", N_ ("Collected"), collected, read_date, write_text),
  FIELD ("maternal_age", N_ ("Maternal age"), maternal_age, read_age, write_number),
  FIELD ("gestational_age", N_ ("Gestational age"), gestational_weeks, read_weeks, write_weeks),
  FIELD ("weight_kg", N_ ("Weight (kg)"), weight_kg, read_weight, write_number),
  FIELD ("fetuses", N_ ("Fetuses"), fetuses, read_fetuses, write_fetuses),
  FIELD ("donor_age", N_ ("Egg donor’s age"), donor_age, read_age, write_number),
  FIELD ("prior_21", N_ ("Prior chance of trisomy 21"), prior[0], read_prior, write_prior),
  FIELD ("prior_18", N_ ("Prior chance of trisomy 18"), prior[1], read_prior, write_prior),
  FIELD ("prior_13", N_ ("Prior chance of trisomy 13"), prior[2], read_prior, write_prior),
  FIELD ("sex_chromosomes", N_ ("Sex chromosomes"), sex_chromosomes, read_consent, write_consent),
  FIELD ("screen_type", N_ ("Screen type"), screened, read_screen_type, write_screen_type),
  FIELD ("maternal_findings", N_ ("Maternal findings"), maternal_findings, read_yes_no, write_yes_no),
  FIELD ("history", N_ ("Medical history"), history, read_history, write_history),
  FIELD ("reuse", N_ ("Use for training"), reuse, read_yes_no, write_yes_no),
};

const char *
clinical_field_key (ClinicalField field)
{
  return fields[field].key;
}

const char *
clinical_field_label (ClinicalField field)
{
  return _ (fields[field].label);
}

gboolean
clinical_field_parse (const char *key, ClinicalField *field, GError **error)
{
  g_autoptr (GString) keys = g_string_new (NULL);
  for (*field = 0; *field < N_CLINICAL_FIELDS; ++*field) {
    if (g_ascii_strcasecmp (key, fields[*field].key) == 0)
      return TRUE;
    g_string_append_printf (keys, "%s%s", keys->len ? ", " : "", fields[*field].key);
  }
  return fail (error, CHORION_ERROR_USAGE, _ ("“%s” is not a clinical detail. Choose from %s."), key,
               keys->str);
}

double
clinical_age_on (const Clinical *clinical, const char *date)
{
  GDate birth, day;
  if (!clinical->date_of_birth || !date || !cell_date (clinical->date_of_birth, &birth, NULL) ||
      !cell_date (date, &day, NULL))
    return NAN;
  return floor (g_date_days_between (&birth, &day) / 3.6524) / 100;
}

/* An estimated age follows the date of birth, until the age or the date of collection is given. */
static void
settle_age (Clinical *clinical, ClinicalField field, gboolean missing, double age_moved)
{
  if (field == CLINICAL_DATE_OF_BIRTH && clinical->age_estimated &&
      !set_within (&clinical->maternal_age, round (10 * (clinical->maternal_age + age_moved)) / 10, MIN_AGE,
                   MAX_AGE))
    clinical->maternal_age = NAN;
  gboolean dated =
      (fields[field].read == read_date || (field == CLINICAL_MATERNAL_AGE && missing)) &&
      set_within (&clinical->maternal_age, clinical_age_on (clinical, clinical->collected), MIN_AGE, MAX_AGE);
  if (dated || field == CLINICAL_MATERNAL_AGE || isnan (clinical->maternal_age))
    clinical->age_estimated = FALSE;
}

gboolean
clinical_set (Clinical *clinical, ClinicalField field, const char *text, GError **error)
{
  g_autofree char *tidy = cell_tidy (text ? text : "", error);
  if (!tidy)
    return FALSE;
  gpointer value = G_STRUCT_MEMBER_P (clinical, fields[field].offset);
  double age_before = field == CLINICAL_DATE_OF_BIRTH ? clinical_age_on (clinical, ANY_DAY) : NAN;
  /* Na is a name. */
  gboolean missing =
      cell_is_missing (tidy) && !(field == CLINICAL_PATIENT_NAME && *tidy && g_ascii_islower (tidy[1]));
  if (missing) {
    Clinical defaults;
    clinical_init (&defaults);
    if (fields[field].write == write_text)
      g_free (*(char **) value);
    memcpy (value, G_STRUCT_MEMBER_P (&defaults, fields[field].offset), fields[field].size);
  } else if (!fields[field].read (tidy, value, error)) {
    return FALSE;
  }
  settle_age (clinical, field, missing,
              isnan (age_before) ? NAN : clinical_age_on (clinical, ANY_DAY) - age_before);
  return TRUE;
}

char *
clinical_text (const Clinical *clinical, ClinicalField field)
{
  return fields[field].write (G_STRUCT_MEMBER_P (clinical, fields[field].offset));
}

gboolean
clinical_check (const Clinical *clinical, GError **error)
{
  double age = clinical_age_on (clinical, clinical->collected);
  if (age < MIN_AGE || age > MAX_AGE)
    return fail (error, CHORION_ERROR_INPUT,
                 _ ("The date of birth and the date of collection give an age of %.0f. Correct one of them."),
                 age);
  /* An age may be given in whole years, or at the due date. */
  if (fabs (age - clinical->maternal_age) > 1.1)
    return fail (
        error, CHORION_ERROR_INPUT,
        _ ("The maternal age is %.0f, but the dates of birth and collection give %.0f. Correct one of them."),
        floor (clinical->maternal_age), floor (age));
  return TRUE;
}
