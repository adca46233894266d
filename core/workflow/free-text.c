#include "workflow/free-text.h"

#include "base/i18n.h"
#include "screen/risk.h"
#include "workflow/consent.h"

/* The patterns are matched whatever the case. */
#define SEX_WORDS                                                                                            \
  "(?:fe)?males?|boys?|girls?|sons?|daughters?|x[xy]|ff[xy]|sry|[xy][- ]?(?:chromosom|signal|reads)\\w*"     \
  "|chr(?:omosom\\w*)? ?[xy]|männlich\\w*|weiblich\\w*|jungen?|mädchen|sohn|tochter"
#define SEX_ANEUPLOIDY_WORDS                                                                                 \
  "x[xy]{2,3}|x[0o]|4[57], ?x\\w*|(?:monosom|trisom|triple?)\\w*[- ]x|turner|klinefelter"
#define SEGMENT_WORDS "(?:mi[ck]ro)?(?:deletion|dupli[ck]ation)(?:s|en)?|cnvs?|\\d{1,2}[pq]\\d{2}|digeorge"
#define MATERNAL_WORDS                                                                                       \
  "(?:maternal|mütterlich)\\w* (?:gain|loss|cnv|cop|variant|mosai|x\\b|deletion|dupli|zugewinn|verlust)\\w*"
#define TUMOUR_WORDS "\\w*tumou?r\\w*|cancer\\w*|malign\\w*|lymphom\\w*|\\w*krebs\\w*"
#define AUTOSOME_WORDS "(?:trisom\\w+|monosom\\w+|chr(?:omosom\\w*)?)[- ]?%1$d|t%1$d"

static const char *const syndromes[N_AUTOSOMES] = {
  [CHROM_13] = "p[aä]tau",
  [CHROM_18] = "edwards",
  [CHROM_21] = "down(?:['’]?s|[- ]syndrom\\w*)",
};

static void
add_words (GString *pattern, gboolean withheld, const char *words)
{
  if (withheld && words)
    g_string_append_printf (pattern, "|%s", words);
}

static char *
withheld_words (const Dossier *dossier)
{
  const Clinical *clinical = &dossier->clinical;
  int asked = consent_asked (clinical, dossier->policy->sex_locked);
  gboolean covers_sex = consent_covers_sex (clinical, dossier->policy->sex_locked);
  gboolean tells_karyotype = covers_sex && dossier->calls.high >> CONDITION_SEX & 1;
  gboolean tells_sex =
      covers_sex && clinical->sex_chromosomes == SEX_CONSENT_YES && !risk_has_other_dna (clinical);
  GString *pattern = g_string_new ("(?!)");
  add_words (pattern, !tells_sex && !tells_karyotype, SEX_ANEUPLOIDY_WORDS "|" SEX_WORDS);
  add_words (pattern, !(asked >> CONDITION_SEGMENTS & 1) && !clinical->maternal_findings, SEGMENT_WORDS);
  add_words (pattern, !clinical->maternal_findings, MATERNAL_WORDS);
  add_words (pattern, !clinical->maternal_findings && !(clinical->history & HISTORY_MALIGNANCY),
             TUMOUR_WORDS);
  for (int chrom = 0; chrom < N_AUTOSOMES; chrom++) {
    g_autofree char *words = g_strdup_printf (AUTOSOME_WORDS, chrom + 1);
    add_words (pattern, !(asked >> chrom & 1), words);
    add_words (pattern, !(asked >> chrom & 1), syndromes[chrom]);
  }
  return g_string_free (pattern, FALSE);
}

/* The first word that tells what the patient did not ask to know, or NULL. */
static char *
word_beyond_consent (const Dossier *dossier, const char *text)
{
  if (!text)
    return NULL;
  g_autofree char *words = withheld_words (dossier);
  g_autofree char *pattern = g_strdup_printf ("\\b(?:%s)\\b", words);
  g_autofree char *composed = g_utf8_normalize (text, -1, G_NORMALIZE_NFKC);
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_CASELESS, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  return g_regex_match (regex, composed, 0, &match) ? g_match_info_fetch (match, 0) : NULL;
}

gboolean
require_consented_message (Db *db, const Dossier *dossier, const char *message)
{
  g_autofree char *word = word_beyond_consent (dossier, message);
  if (word)
    db_fail (db, CHORION_ERROR_RULE,
             _ ("%s: the message for the patient says “%s”, which goes beyond what this report may tell. "
                "Reword it, or keep it in a comment, which stays in the laboratory."),
             dossier->sample->sample_id, word);
  return db_ok (db);
}

char *
consented_reason (const Dossier *dossier, const char *reason)
{
  g_auto (LanguageScope) scope = language_use (dossier->policy->language);
  g_autofree char *word = word_beyond_consent (dossier, reason);
  return g_strdup (word ? _ ("The case was reviewed again. The details are on record at the laboratory.")
                        : reason);
}
