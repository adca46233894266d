/* Whether a sample can be trusted: every QC value beside its limit, and Match QC among the controls. */
#include "base/i18n.h"
#include "plot/number.h"
#include "screen/analyse.h"
#include "screen/names.h"
#include "ui/evidence/case-page.h"
#include "ui/evidence/facts.h"
#include "ui/evidence/figure.h"
#include "ui/evidence/pages.h"
#include "ui/widgets.h"

#include <math.h>

G_DECLARE_FINAL_TYPE (UiQualityPage, ui_quality_page, UI, QUALITY_PAGE, UiCasePage)

struct _UiQualityPage {
  UiCasePage parent;
  UiBadge *verdict;
  GtkLabel *reasons;
  GtkWidget *values, *library, *matches, *matches_card;
  UiFigure *among, *against;
  GtkDropDown *choice;
};

G_DEFINE_FINAL_TYPE (UiQualityPage, ui_quality_page, UI_TYPE_CASE_PAGE)

static char *
reasons_text (const Analysis *analysis)
{
  g_autoptr (GString) text = g_string_new (NULL);
  for (Reason r = 0; r < N_REASONS; r++)
    if (analysis->quality.reasons & 1 << r)
      g_string_append_printf (text, "%s%s", text->len ? "; " : "", reason_label (r));
  if (text->len == 0 && analysis->scores.match_qc > analysis->scores.match_qc_cutoff)
    return g_strdup (_ ("Match QC is over its cut-off, so trust Z, NCV and RBZ less than usual."));
  return text->len ? g_strdup (text->str) : NULL;
}

static char *
reads_remark (const ReferenceSummary *reference)
{
  g_autofree char *least = ui_reads_text (MIN_READS), *usual = ui_reads_text (reference->median_reads);
  return g_strdup_printf (_ ("At least %s; controls %s"), least, usual);
}

static char *
match_remark (const Scores *scores)
{
  if (isnan (scores->match_qc_cutoff))
    return NULL;
  g_autofree char *cutoff = plot_number (PLOT_NUMBER, scores->match_qc_cutoff);
  return g_strdup_printf (
      scores->match_qc > scores->match_qc_cutoff ? _ ("Over the cut-off of %s") : _ ("Cut-off %s"), cutoff);
}

static void
show_values (UiQualityPage *self, const Analysis *analysis, const ReferenceSummary *reference)
{
  GtkWidget *grid = self->values;
  ui_clear (grid);
  ui_fact_row (grid, _ ("Autosomal reads"), ui_reads_text (analysis->quality.reads),
               reads_remark (reference));
  ui_fact_row (grid, _ ("Match QC"), plot_number (PLOT_NUMBER, analysis->scores.match_qc),
               match_remark (&analysis->scores));
  ui_fact_row (grid, _ ("Scatter"), ui_number_text (analysis->quality.misfit, 2),
               g_strdup (_ ("About 1 when like the controls")));
  ui_fact_row (grid, _ ("Fetal fraction"), ui_percent_text (analysis->fetal_fraction.used, 1),
               g_strdup (isnan (analysis->fetal_fraction.used) ? _ ("Not measured") : NULL));
  for (int i = 0; i < N_COMMON; i++) {
    int chrom = common_chroms[i];
    g_autofree char *name = g_strdup_printf (_ ("Dosage error, chr. %s"), chrom_name (chrom));
    g_autofree char *usual = ui_percent_text (reference->dosage_sd[chrom], 2);
    ui_fact_row (grid, name, ui_percent_text (analysis->dosage[chrom].dosage_sd, 2),
                 g_strdup_printf (_ ("Controls %s"), usual));
  }
}

static void
show_tallies (GtkWidget *grid, const CountTallies *tallies)
{
  if (!(tallies->records > 0)) {
    ui_fact_row (grid, _ ("Records"), NULL,
                 g_strdup (_ ("The count table does not say how its reads were filtered")));
    return;
  }
  const struct {
    const char *name;
    double count;
  } dropped[] = {
    { _ ("Unmapped"), tallies->unmapped },
    { _ ("Duplicates"), tallies->marked_duplicates + tallies->unmarked_duplicates },
    { _ ("Low mapping quality"), tallies->low_mapq },
    { _ ("Secondary or failed"), tallies->secondary + tallies->qc_failed },
    { _ ("On other contigs"), tallies->other_contig },
  };
  ui_fact_row (grid, _ ("Records"), ui_reads_text (tallies->records), NULL);
  for (guint i = 0; i < G_N_ELEMENTS (dropped); i++)
    ui_fact_row (grid, dropped[i].name, ui_percent_text (dropped[i].count / tallies->records, 1), NULL);
}

static void
show_library (UiQualityPage *self, const CaseView *view)
{
  const Quality *quality = &view->analysis->quality;
  GtkWidget *grid = self->library;
  ui_clear (grid);
  ui_fact_row (grid, _ ("Genome build"), g_strdup (build_name (view->analysis->build)), NULL);
  ui_fact_row (grid, _ ("Bins"), plot_bin_size (quality->bin_size),
               g_strdup_printf ("%s; %s", quality->stranded ? _ ("With strands") : _ ("Without strands"),
                                quality->paired ? _ ("with fragment sizes") : _ ("without fragment sizes")));
  show_tallies (grid, &view->tallies);
}

static void
show_matches (UiQualityPage *self, const Scores *scores)
{
  ui_clear (self->matches);
  gtk_widget_set_visible (self->matches_card, scores->best_matches[0] != NULL);
  for (int i = 0; i < N_BEST_MATCHES && scores->best_matches[i]; i++)
    gtk_box_append (GTK_BOX (self->matches),
                    ui_sample_link (scores->best_matches[i], "reference.show-member"));
}

static void
show_against (UiQualityPage *self)
{
  PlotSubject subject;
  if (ui_case_page_get (UI_CASE_PAGE (self), &subject))
    ui_figure_take (self->against,
                    plot_match_qc_against_z (&subject, (int) gtk_drop_down_get_selected (self->choice)),
                    _ ("This sample has no Z-score to set against Match QC."));
}

static void
show (UiCasePage *page, const CaseView *view, const PlotSubject *subject)
{
  UiQualityPage *self = UI_QUALITY_PAGE (page);
  const Quality *quality = &view->analysis->quality;
  ui_badge_set (self->verdict, quality->pass ? UI_TONE_GOOD : UI_TONE_BAD,
                quality->pass ? _ ("Passed") : _ ("Failed"));
  ui_set_sentence (self->reasons, reasons_text (view->analysis));
  show_values (self, view->analysis, subject->reference);
  show_library (self, view);
  show_matches (self, &view->analysis->scores);
  ui_figure_take (self->among, plot_match_qc (subject),
                  _ ("Match QC could not be computed for this sample."));
  if (!ui_choose_anew (self->choice, ui_leading_chromosome (view->analysis)))
    show_against (self);
}

static void
ui_quality_page_class_init (UiQualityPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  UI_CASE_PAGE_CLASS (klass)->show = show;
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("evidence/quality-page.ui"));
  gtk_widget_class_bind_template_child (widget_class, UiQualityPage, verdict);
  gtk_widget_class_bind_template_child (widget_class, UiQualityPage, reasons);
  gtk_widget_class_bind_template_child (widget_class, UiQualityPage, values);
  gtk_widget_class_bind_template_child (widget_class, UiQualityPage, library);
  gtk_widget_class_bind_template_child (widget_class, UiQualityPage, among);
  gtk_widget_class_bind_template_child (widget_class, UiQualityPage, against);
  gtk_widget_class_bind_template_child (widget_class, UiQualityPage, choice);
  gtk_widget_class_bind_template_child (widget_class, UiQualityPage, matches);
  gtk_widget_class_bind_template_child (widget_class, UiQualityPage, matches_card);
  gtk_widget_class_bind_template_callback (widget_class, show_against);
}

static void
ui_quality_page_init (UiQualityPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  ui_list_chromosomes (self->choice, N_AUTOSOMES);
}

GtkWidget *
ui_quality_page_new (void)
{
  return g_object_new (ui_quality_page_get_type (), NULL);
}
