/* The technical annex. It shows only what the patient asked about. */
#include "base/i18n.h"
#include "plot/figures.h"
#include "report/sections.h"
#include "report/wording.h"
#include "screen/names.h"

#include <math.h>

#define PLOT_HEIGHT 160

static char *
score_text (double value, int decimals)
{
  return isfinite (value) ? number_text (value, decimals) : g_strdup ("–");
}

static void
add_quality (Document *document, const Analysis *analysis)
{
  g_autofree char *reads = score_text (analysis->quality.reads, 0);
  g_autofree char *match = score_text (analysis->scores.match_qc / analysis->scores.match_qc_cutoff, 2);
  Cell facts[] = {
    { analysis->quality.pass ? _ ("Passed") : _ ("Not passed"), _ ("Quality checks") },
    { reads, _ ("Autosomal reads") },
    { match, _ ("Match QC ÷ cut-off") },
    { build_name (analysis->build), _ ("Genome build") },
  };
  document_facts (document, facts, G_N_ELEMENTS (facts), 4);
}

static void
add_scores (Document *document, const Analysis *analysis, const Finding *findings, int n)
{
  const char *titles[] = {
    _ ("Chromosome"), _ ("Computed call"), _ ("Extra copies"), "Z", "NCV", _ ("Mean RBZ"), "ADAVAR"
  };
  static const double widths[] = { 4, 5, 4, 3, 3, 4, 3 };
  document_table (document, titles, widths, G_N_ELEMENTS (titles));
  for (int i = 0; i < n && findings[i].condition < N_AUTOSOMES; i++) {
    int chrom = findings[i].condition;
    const ChromScores *scores = &analysis->scores.chrom[chrom];
    g_autofree char *dosage = score_text (analysis->dosage[chrom].dosage, 3),
                    *z = score_text (scores->z[SCORE_Z], 1);
    g_autofree char *ncv = score_text (scores->z[SCORE_NCV], 1),
                    *rbz = score_text (scores_mean_rbz (scores), 1);
    g_autofree char *adavar = score_text (scores->z[SCORE_ADAVAR], 1);
    Cell cells[] = {
      { chrom_name (chrom), .style = TEXT_STRONG },
      { told_call_text (analysis->risk[chrom].call) },
      { dosage },
      { z },
      { ncv },
      { rbz },
      { adavar },
    };
    document_row (document, cells);
  }
  document_paragraph (document, TEXT_SMALL,
                      _ ("The call comes from the combined model, whose measurement is the extra copies: a "
                         "full trisomy lies at the fetal fraction. The published scores are shown for "
                         "comparison; their grey zone is 2.5 to 4."));
}

static void
add_evidence (Document *document, const ReportContent *content, const Finding *finding)
{
  const Analysis *analysis = content->result.analysis;
  gboolean about_mother = analysis->risk[finding->condition].reason == REASON_MATERNAL;
  gboolean may_explain = !about_mother || content->result.clinical->maternal_findings;
  g_autofree char *title = finding_title (finding);
  g_autofree char *why = may_explain ? explain_condition (analysis, finding->condition) : NULL;
  PlotSubject subject = { content->result.sample_id, analysis };
  Plot *plot = finding->condition < N_AUTOSOMES ? plot_scores (&subject, finding->condition) : NULL;
  if (why || plot)
    document_heading (document, title);
  document_paragraph (document, TEXT_BODY, why);
  section_plot (document, plot, PLOT_HEIGHT);
}

static void
add_unseen_regions (Document *document, const Analysis *analysis)
{
  g_autoptr (GString) names = g_string_new (NULL);
  for (int i = 0; i < analysis->n_regions; i++)
    if (!analysis->regions[i].assessable)
      g_string_append_printf (names, "%s%s", names->len ? "; " : "", _ (analysis->regions[i].name));
  if (names->len == 0)
    return;
  document_heading (document, _ ("Below this sample’s limit of detection, and not excluded"));
  document_paragraph (document, TEXT_SMALL, names->str);
}

/* The genome, then each chromosome that has a gain or loss. */
static void
add_profiles (Document *document, const Profile *profile, const Analysis *analysis)
{
  document_heading (document, _ ("Copy number"));
  section_plot (document, plot_genome (profile, analysis), PLOT_HEIGHT);
  int changed = 0;
  for (int i = 0; i < analysis->n_segments; i++)
    changed |= (analysis->segments[i].origin != ORIGIN_MATERNAL) << analysis->segments[i].chrom;
  for (int chrom = 0; chrom < N_CHROMS; chrom++)
    if (changed & 1 << chrom)
      section_plot (document, plot_chromosome (profile, analysis, chrom), PLOT_HEIGHT);
}

void
section_annex (Document *document, const ReportContent *content)
{
  const Analysis *analysis = content->result.analysis;
  /* Scores that were not fit for a call would invite one. */
  gboolean scored = analysis->quality.pass && !analysis_suggests_tumour (analysis);
  if (scored)
    document_page_break (document);
  document_heading (document, _ ("Technical annex"));
  add_quality (document, analysis);
  if (!scored)
    return;

  Finding findings[N_CONDITIONS];
  int n = result_findings (&content->result, findings);
  add_scores (document, analysis, findings, n);
  for (const Finding *finding = findings; finding < findings + n; finding++)
    if (finding->condition != CONDITION_SEX &&
        (chrom_common_index (finding->condition) >= 0 || finding->call == CALL_HIGH_RISK ||
         finding->call == CALL_GREY_ZONE))
      add_evidence (document, content, finding);
  if (!clinical_screens (content->result.clinical, CONDITION_SEGMENTS))
    return;
  if (content->profile)
    add_profiles (document, content->profile, analysis);
  add_unseen_regions (document, analysis);
}
