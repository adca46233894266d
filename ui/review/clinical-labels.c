#include "ui/review/clinical-labels.h"

#include "base/i18n.h"

const char *
sex_consent_title (SexConsent consent)
{
  static const char *const titles[N_SEX_CONSENTS] = {
    [SEX_CONSENT_NO] = N_ ("Not asked for"),
    [SEX_CONSENT_ANEUPLOIDY] = N_ ("Aneuploidy only"),
    [SEX_CONSENT_YES] = N_ ("Sex and aneuploidy"),
  };
  return _ (titles[consent]);
}

const char *
history_title (int bit)
{
  static const char *const titles[N_HISTORIES] = { N_ ("Vanished twin"), N_ ("Transplant"),
                                                   N_ ("Transfusion"), N_ ("Malignancy"),
                                                   N_ ("Ultrasound finding") };
  return _ (titles[bit]);
}

char *
screened_text (const Clinical *clinical)
{
  if (clinical_screens (clinical, CONDITION_SEGMENTS))
    return g_strdup (_ ("Genome-wide"));
  GString *text = g_string_new (NULL);
  for (int i = 0; i < N_COMMON; i++)
    if (clinical_screens (clinical, common_chroms[i]))
      g_string_append_printf (text, "%s%s", text->len ? ", " : "", chrom_name (common_chroms[i]));
  return g_string_free (text, FALSE);
}

char *
history_text (const Clinical *clinical)
{
  GString *text = g_string_new (NULL);
  for (int bit = 0; bit < N_HISTORIES; bit++)
    if (clinical->history & 1 << bit)
      g_string_append_printf (text, "%s%s", text->len ? ", " : "", history_title (bit));
  return g_string_free (text, text->len == 0);
}
