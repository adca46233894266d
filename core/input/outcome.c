/* A sample's role and a pregnancy's outcome, from and to text. */
#include "base/error.h"
#include "base/i18n.h"
#include "input/cell.h"
#include "input/clinical.h"

static const struct {
  const char *key, *words;
} roles[N_SAMPLE_ROLES] = {
  [ROLE_CASE] = { "case", "case test" },           [ROLE_CONTROL] = { "control", "control" },
  [ROLE_TRAINING] = { "training", "training" },    [ROLE_MALE] = { "male", "male" },
  [ROLE_NTC] = { "ntc", "ntc notemplatecontrol" }, [ROLE_RUN_CONTROL] = { "run_control", "runcontrol" },
};

const char *
sample_role_key (SampleRole role)
{
  return roles[role].key;
}

gboolean
sample_role_parse (const char *text, SampleRole *role, GError **error)
{
  for (SampleRole r = 0; r < N_SAMPLE_ROLES; r++)
    if (!text || !*text || cell_is (text, roles[r].words)) {
      *role = r;
      return TRUE;
    }
  return fail (error, CHORION_ERROR_INPUT,
               _ ("“%s” is not a role. Write case, control, training, male, ntc or run_control."), text);
}

char *
outcome_key (Outcome outcome)
{
  if (!outcome.known || !outcome.affected)
    return g_strdup (outcome.known ? "euploid" : "");
  GString *key = g_string_new (NULL);
  for (int condition = 0; condition < N_CONDITIONS; condition++) {
    if (!(outcome.affected >> condition & 1))
      continue;
    g_string_append (key, key->len ? "+" : "");
    if (condition < N_AUTOSOMES)
      g_string_append_printf (key, "T%s", chrom_name (condition));
    else
      g_string_append (key, condition == CONDITION_SEX ? "SCA" : "CNV");
  }
  return g_string_free (key, FALSE);
}

/* The condition that a word names, or −1. */
static int
condition_named (const char *word)
{
  if (cell_is (word, "sca x x0 xo xxx xxy xyy turner klinefelter"))
    return CONDITION_SEX;
  if (cell_is (word, "cnv"))
    return CONDITION_SEGMENTS;
  g_auto (GStrv) trisomy = cell_match (word, "(?:t|trisomy)?([1-9]|1[0-9]|2[0-2])");
  return trisomy ? chrom_parse (trisomy[1]) : -1;
}

gboolean
outcome_parse (const char *text, Outcome *outcome, GError **error)
{
  g_autofree char *tidy = cell_tidy (text ? text : "", error);
  if (!tidy)
    return FALSE;
  if (cell_is_missing (tidy) || cell_is (tidy, "euploid normal unaffected 46xx 46xy")) {
    *outcome = (Outcome){ .known = !cell_is_missing (tidy) };
    return TRUE;
  }
  g_auto (GStrv) words = g_strsplit_set (tidy, " +,;/&_", -1);
  int affected = 0;
  for (char **word = words; *word; word++) {
    int condition = condition_named (*word);
    if (condition >= 0)
      affected |= 1 << condition;
    else if (**word && !cell_is (*word, "t trisomy and 45 47 48 xx xy"))
      affected = -1;
  }
  /* A bare 1 could mean "affected" as well as chromosome 1. */
  if (affected <= 0 || g_str_equal (tidy, "1"))
    return fail (
        error, CHORION_ERROR_INPUT,
        _ ("“%s” is not an outcome. Write euploid, a trisomy such as T21, SCA or CNV, or leave it empty."),
        tidy);
  *outcome = (Outcome){ .known = TRUE, .affected = affected };
  return TRUE;
}
