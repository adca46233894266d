#include "report/sections.h"

#include "base/i18n.h"
#include "report/advice.h"
#include "report/signature.h"
#include "report/wording.h"
#include "screen/names.h"

#include <math.h>

#define SHRINK_STEP 0.06
#define SHRINK_STEPS 3

static const Tone call_tones[N_CALLS] = {
  [CALL_NO_CALL] = TONE_CAUTION,
  [CALL_LOW_RISK] = TONE_GOOD,
  [CALL_GREY_ZONE] = TONE_CAUTION,
  [CALL_HIGH_RISK] = TONE_ALERT,
};

static void
append_part (GString *line, const char *format, const char *value)
{
  if (!value)
    return;
  if (line->len)
    g_string_append (line, "  ·  ");
  g_string_append_printf (line, format, value);
}

static Document *
start_document (const CaseDocument *kind, const ReportContent *content, double shrink)
{
  g_autoptr (GString) warning = g_string_new (NULL);
  append_part (warning, "%s", content->draft ? _ ("Draft, not signed") : NULL);
  append_part (warning, "%s", content->simulated ? _ ("Simulated data, not a real patient") : NULL);
  append_part (warning, "%s",
               content->reference_approved && content->language_approved
                   ? NULL
                   : _ ("Not validated for clinical use"));
  /* Translators: if your translation is machine-made, say that here too. */
  const char *unreviewed = _ ("Wording not yet reviewed by a clinician");
  append_part (warning, "%s", content->language_approved ? NULL : unreviewed);

  /* The name is last, so that a right-to-left one cannot draw a number to its side. */
  const Clinical *clinical = content->result.clinical;
  g_autoptr (GString) identity = g_string_new (NULL);
  append_part (identity, _ ("Sample %s"), content->result.sample_id);
  append_part (identity, _ ("Patient ID %s"), clinical->patient_id);
  append_part (identity, _ ("Born %s"), clinical->date_of_birth);
  append_part (identity, "%s", clinical->patient_name);

  DocumentInfo info = { _ (kind->title), identity->str, warning->len ? warning->str : NULL, content->issued,
                        shrink };
  Document *document = document_new (&content->setup, &info);
  kind->add_body (document, content);
  return document;
}

GBytes *
case_document_render (const CaseDocument *kind, const ReportContent *content, GError **error)
{
  g_auto (LanguageScope) scope = language_use (content->setup.language);
  g_autoptr (Document) document = start_document (kind, content, 0);
  for (int step = 1; step <= SHRINK_STEPS && document_count_pages (document) > 1; step++) {
    g_autoptr (Document) smaller = start_document (kind, content, step * SHRINK_STEP);
    if (document_count_pages (smaller) == 1) {
      document_free (document);
      document = g_steal_pointer (&smaller);
    }
  }
  if (kind->add_annex && content->annex)
    kind->add_annex (document, content);
  return document_render (document, error);
}

static Cell
fact (const char *label, const char *value, TextStyle style)
{
  return (Cell){ value ? value : _ ("Not given"), label, value ? style : TEXT_BODY };
}

void
section_patient (Document *document, const ReportContent *content)
{
  const Clinical *clinical = content->result.clinical;
  Cell facts[] = {
    fact (_ ("Patient"), clinical->patient_name, TEXT_STRONG),
    { NULL },
    fact (_ ("Date of birth"), clinical->date_of_birth, TEXT_STRONG),
    fact (_ ("Patient ID"), clinical->patient_id, TEXT_STRONG),
  };
  document_facts (document, facts, G_N_ELEMENTS (facts), 4);
}

void
section_sample (Document *document, const ReportContent *content)
{
  const Clinical *clinical = content->result.clinical;
  g_autofree char *gestation = gestation_text (clinical->gestational_weeks);
  g_autofree char *fetuses = clinical->fetuses ? number_text (clinical->fetuses, 0) : NULL;
  g_autofree char *age =
      isnan (clinical->maternal_age) ? NULL : number_text (floor (clinical->maternal_age), 0);
  g_autofree char *issued = g_date_time_format (content->issued, "%F");
  Cell facts[] = {
    fact (_ ("Requested by"), clinical->requester, TEXT_BODY),
    { NULL },
    fact (_ ("Collected"), clinical->collected, TEXT_BODY),
    fact (_ ("Issued"), content->draft ? _ ("Not yet issued") : issued, TEXT_BODY),
    fact (_ ("Sample"), content->result.sample_id, TEXT_BODY),
    fact (clinical->age_estimated ? _ ("Maternal age (estimated)") : _ ("Maternal age"), age, TEXT_BODY),
    fact (_ ("Gestation at collection"), gestation, TEXT_BODY),
    fact (_ ("Number of fetuses"), fetuses, TEXT_BODY),
  };
  document_facts (document, facts, G_N_ELEMENTS (facts), 4);
}

void
section_headline (Document *document, const CaseResult *result)
{
  g_autofree char *headline = result_headline (result), *explanation = result_explanation (result);
  document_callout (document, call_tones[result_overall (result)], headline, explanation);

  g_autofree char *fraction = result_fetal_fraction_text (result);
  Cell facts[] = {
    { fraction, _ ("Fetal fraction (the share of DNA from the placenta)"), TEXT_LARGE },
    { result_sex_text (result), _ ("Predicted fetal sex"), TEXT_LARGE },
  };
  document_facts (document, facts, facts[1].text ? 2 : 1, 2);
}

static void
add_finding (Document *document, const Finding *finding)
{
  g_autofree char *title = finding_title (finding), *subtitle = finding_subtitle (finding);
  g_autofree char *before = chance_text (finding->before), *after = chance_text (finding->after);
  g_autofree char *value = finding_predictive_value (finding);
  Cell cells[] = {
    { title, subtitle, TEXT_STRONG },
    { told_call_text (finding->call), finding->overridden ? _ ("Set on review") : NULL, TEXT_STRONG,
      call_tones[finding->call] },
    { before ? before : "–" },
    { after ? after : "–", NULL, after ? TEXT_STRONG : TEXT_BODY },
    { value ? value : "–" },
  };
  document_row (document, cells);
}

void
section_findings (Document *document, const CaseResult *result, gboolean with_predictive_values)
{
  const char *titles[] = { _ ("Condition"), _ ("Result"), _ ("Chance before"), _ ("Chance after"),
                           _ ("Predictive value") };
  static const double widths[] = { 30, 18, 18.5, 20, 16.5 };
  document_table (document, titles, widths, with_predictive_values ? 5 : 4);
  Finding findings[N_CONDITIONS];
  int n = result_summary (result, findings);
  for (int i = 0; i < n; i++)
    add_finding (document, &findings[i]);
}

/* NULL for a plain low risk. */
static char *
remark_on (const CaseResult *result, const Finding *finding)
{
  if (finding->call == CALL_LOW_RISK && !isnan (finding->after))
    return NULL;
  g_autofree char *detail = finding_detail (result, finding), *meaning = finding_meaning (result, finding);
  return detail ? g_strdup_printf ("%s. %s", detail, meaning) : g_steal_pointer (&meaning);
}

void
section_meanings (Document *document, const CaseResult *result)
{
  Finding findings[N_CONDITIONS];
  char *remarks[N_CONDITIONS];
  int n = result_summary (result, findings);
  for (int i = 0; i < n; i++)
    remarks[i] = remark_on (result, &findings[i]);

  /* Findings with the same remark share it. */
  for (int i = 0, n_written = 0; i < n; i++) {
    g_autofree char *remark = g_steal_pointer (&remarks[i]);
    if (!remark)
      continue;
    g_autoptr (GString) titles = g_string_new (NULL);
    int n_sharing = 0;
    for (int j = i; j < n; j++) {
      if (j > i && g_strcmp0 (remarks[j], remark) != 0)
        continue;
      g_autofree char *title = finding_title (&findings[j]);
      g_string_append_printf (titles, "%s%s", n_sharing++ ? ", " : "", title);
      g_clear_pointer (&remarks[j], g_free);
    }
    if (n_written++ == 0)
      document_heading (document, _ ("What this means"));
    g_autofree char *text = g_strdup_printf (C_ ("conditions and remark", "%s: %s"), titles->str, remark);
    document_paragraph (document, TEXT_BODY, n_sharing == n ? remark : text);
  }
}

void
section_next_steps (Document *document, const CaseResult *result)
{
  document_heading (document, _ ("What to do next"));
  g_auto (GStrv) steps = advice_next_steps (result);
  for (char **step = steps; *step; step++)
    document_bullet (document, *step);
}

void
section_signature (Document *document, const ReportContent *content)
{
  document_heading (document, _ ("Signature"));
  g_autofree char *time = g_date_time_format (content->issued, "%F %R UTC%:z");
  Cell facts[] = {
    fact (_ ("Signed electronically by"), content->signer, TEXT_STRONG),
    fact (_ ("Time"), time, TEXT_BODY),
    fact (_ ("Meaning"), signature_meaning_text (MEANING_APPROVAL), TEXT_BODY),
  };
  if (content->draft)
    document_paragraph (document, TEXT_BODY, _ ("Nobody has signed this draft. It is not a result."));
  else
    document_facts (document, facts, G_N_ELEMENTS (facts), 3);

  g_autoptr (GString) versions = g_string_new (NULL);
  g_string_printf (versions, _ ("Report version %d  ·  Reference %d  ·  Analysis %d  ·  Chorion %s"),
                   content->version, content->reference, content->analysis, CHORION_VERSION);
  if (content->audit_hash) {
    g_string_append_c (versions, '\n');
    g_string_append_printf (versions, _ ("Audit trail entry %s"), content->audit_hash);
  }
  document_paragraph (document, TEXT_SMALL, versions->str);
}

static void
draw_plot (cairo_t *cr, double width, double height, gpointer plot)
{
  plot_draw (plot, cr, width, height, PLOT_THEME_PRINT);
}

void
section_plot (Document *document, Plot *plot, double height)
{
  if (!plot)
    return;
  g_autofree char *alternative = plot_text_alternative (plot);
  document_figure (document, height, alternative, draw_plot, plot, (GDestroyNotify) plot_free);
}

void
section_small_print (Document *document, GStrv sentences)
{
  g_autofree char *text = g_strjoinv (" ", sentences);
  document_paragraph (document, TEXT_SMALL, text);
  g_strfreev (sentences);
}
