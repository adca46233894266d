#include "screen/names.h"

#include <math.h>

#include "base/i18n.h"

typedef struct {
  const char *key, *label;
} Name;

static const Name calls[N_CALLS] = {
  [CALL_NO_CALL] = { "no_call", N_ ("No call") },
  [CALL_LOW_RISK] = { "low_risk", N_ ("Low risk") },
  [CALL_GREY_ZONE] = { "grey_zone", N_ ("Grey zone") },
  [CALL_HIGH_RISK] = { "high_risk", N_ ("High risk") },
};

static const Name reasons[N_REASONS] = {
  [REASON_NONE] = { "none", N_ ("None") },
  [REASON_FEW_READS] = { "few_reads", N_ ("Too few reads") },
  [REASON_OTHER_BUILD] = { "other_build", N_ ("Another genome build than the controls") },
  [REASON_OTHER_FILTERS] = { "other_filters", N_ ("Other read filters than the controls") },
  [REASON_POOR_FIT] = { "poor_fit", N_ ("Poor match with the controls") },
  [REASON_LOW_FETAL_FRACTION] = { "low_fetal_fraction", N_ ("Fetal fraction too low for this depth") },
  [REASON_BELOW_FLOOR] = { "below_floor", N_ ("Fetal fraction under the laboratory’s limit") },
  [REASON_TUMOUR_PATTERN] = { "tumour_pattern", N_ ("Changes on many chromosomes") },
  [REASON_MANY_FETUSES] = { "many_fetuses", N_ ("More than two fetuses") },
  [REASON_NOT_ASSESSABLE] = { "not_assessable", N_ ("Not assessable") },
  [REASON_WEAK_EVIDENCE] = { "weak_evidence", N_ ("Weak evidence") },
  [REASON_LIKELY_MOSAIC] = { "likely_mosaic", N_ ("Possibly mosaic") },
  [REASON_DEFICIT] = { "deficit", N_ ("Too few reads on the chromosome") },
  [REASON_METHODS_DISAGREE] = { "methods_disagree", N_ ("Methods disagree") },
  [REASON_MATERNAL] = { "maternal", N_ ("Probably maternal") },
  [REASON_NO_SEX_MODEL] = { "no_sex_model", N_ ("The reference cannot assess the sex chromosomes") },
  [REASON_HISTORY] = { "history", N_ ("DNA from another source is possible") },
  [REASON_PARTIAL] = { "partial", N_ ("Only part of the chromosome is changed") },
  [REASON_OTHER_BINS] = { "other_bins", N_ ("Bins that do not fit the controls’") },
  [REASON_ADULT_MALE] = { "adult_male", N_ ("Looks like a man’s sample") },
  [REASON_OTHER_DNA] = { "other_dna", N_ ("DNA from another source is possible") },
};

static const Name sexes[N_SEX_CALLS] = {
  [SEX_NO_CALL] = { "no_call", N_ ("No call") },
  [SEX_XX] = { "XX", N_ ("Female") },
  [SEX_XY] = { "XY", N_ ("Male") },
  [SEX_X] = { "X", N_ ("Monosomy X (Turner syndrome)") },
  [SEX_XXX] = { "XXX", N_ ("XXX (triple X)") },
  [SEX_XXY] = { "XXY", N_ ("XXY (Klinefelter syndrome)") },
  [SEX_XYY] = { "XYY", N_ ("XYY (Jacobs syndrome)") },
  [SEX_XX_XX] = { "XX+XX", N_ ("Both female") },
  [SEX_XX_XY] = { "XX+XY", N_ ("One female, one male") },
  [SEX_XY_XY] = { "XY+XY", N_ ("Both male") },
};

static const Name origins[N_ORIGINS] = {
  [ORIGIN_UNCERTAIN] = { "uncertain", N_ ("Uncertain") },
  [ORIGIN_FETAL] = { "fetal", N_ ("Fetal") },
  [ORIGIN_MATERNAL] = { "maternal", N_ ("Maternal") },
};

const char *
call_key (Call call)
{
  return calls[call].key;
}

const char *
call_label (Call call)
{
  return _ (calls[call].label);
}

const char *
reason_key (Reason reason)
{
  return reasons[reason].key;
}

const char *
reason_label (Reason reason)
{
  return _ (reasons[reason].label);
}

const char *
sex_key (SexCall call)
{
  return sexes[call].key;
}

const char *
sex_label (SexCall call)
{
  return _ (sexes[call].label);
}

gboolean
sex_is_aneuploid (SexCall call)
{
  return call == SEX_X || call == SEX_XXX || call == SEX_XXY || call == SEX_XYY;
}

const char *
origin_key (Origin origin)
{
  return origins[origin].key;
}

const char *
origin_label (Origin origin)
{
  return _ (origins[origin].label);
}

const char *
prior_source_label (PriorSource source)
{
  static const char *const labels[N_PRIOR_SOURCES] = {
    [PRIOR_NONE] = N_ ("no source"),
    [PRIOR_MATERNAL_AGE] = N_ ("maternal age and gestation"),
    [PRIOR_DONOR_AGE] = N_ ("the egg donor’s age and gestation"),
    [PRIOR_SUPPLIED] = N_ ("earlier screening"),
    [PRIOR_POPULATION] = N_ ("the average of screened pregnancies"),
    [PRIOR_AGE_ALONE] = N_ ("age, assuming 12 weeks of gestation"),
  };
  return _ (labels[source]);
}

const char *
condition_key (int condition)
{
  return condition == CONDITION_SEX        ? "sex"
         : condition == CONDITION_SEGMENTS ? "segments"
                                           : chrom_name (condition);
}

char *
condition_label (int condition)
{
  if (condition == CONDITION_SEX)
    return g_strdup (_ ("Sex chromosome aneuploidy"));
  if (condition == CONDITION_SEGMENTS)
    return g_strdup (_ ("Partial gain or loss"));
  return g_strdup_printf (_ ("Trisomy %s"), chrom_name (condition));
}

int
condition_parse (const char *key)
{
  gboolean trisomy = g_ascii_toupper (key[0]) == 'T';
  for (int condition = 0; condition < (trisomy ? N_AUTOSOMES : N_CONDITIONS); condition++)
    if (g_ascii_strcasecmp (condition_key (condition), key + trisomy) == 0)
      return condition;
  return -1;
}

char *
chance_text (double probability)
{
  if (isnan (probability))
    return NULL;
  if (probability < 1e-4)
    return g_strdup (_ ("under 1 in 10,000"));
  if (probability > 0.99)
    /* xgettext:no-c-format */
    return g_strdup (_ ("over 99%"));
  /* "1 in 2" would stand for anything from 40% to 67%. */
  if (probability > 0.1)
    return g_strdup_printf (_ ("%.0f in 100"), 100 * probability);
  double step = pow (10, floor (log10 (1 / probability)) - 1);
  int n = lround (round (1 / probability / step) * step);
  if (n < 1000)
    return g_strdup_printf (_ ("1 in %d"), n);
  /* Translators: the comma separates thousands, as in "1 in 2,500". */
  return g_strdup_printf (_ ("1 in %d,%03d"), n / 1000, n % 1000);
}
