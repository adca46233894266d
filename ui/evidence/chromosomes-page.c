/* One chromosome at a time: the combined call, and under it every published method. */
#include "base/i18n.h"
#include "plot/number.h"
#include "screen/explain.h"
#include "screen/names.h"
#include "ui/evidence/case-page.h"
#include "ui/evidence/facts.h"
#include "ui/evidence/figure.h"
#include "ui/evidence/pages.h"
#include "ui/widgets.h"

#include <math.h>

G_DECLARE_FINAL_TYPE (UiChromosomesPage, ui_chromosomes_page, UI, CHROMOSOMES_PAGE, UiCasePage)

struct _UiChromosomesPage {
  UiCasePage parent;
  GtkWidget *chooser, *combined, *z_scores, *other_scores;
  GtkLabel *condition, *remark, *why, *agreement, *methods_note;
  UiBadge *call;
  UiFigure *scores, *dosage, *dosages;
  GtkToggleButton *buttons[N_AUTOSOMES];
};

G_DEFINE_FINAL_TYPE (UiChromosomesPage, ui_chromosomes_page, UI_TYPE_CASE_PAGE)

/* The power of ten, as a likelihood ratio or a Bayes factor reads. */
static char *
odds_text (double log10_odds)
{
  const double limit = 6;
  if (fabs (log10_odds) > limit)
    return g_strdup (log10_odds > 0 ? "> 10⁶" : "< 10⁻⁶");
  return plot_number (PLOT_NUMBER, pow (10, log10_odds));
}

static char *
remark_text (const CaseView *view, int chrom)
{
  const Verdict *verdict = &view->verdicts[chrom];
  if (verdict->decided && verdict->call != view->analysis->risk[chrom].call)
    return g_strdup_printf (_ ("The combined call, which a geneticist has overridden with: %s"),
                            call_label (verdict->call));
  return g_strdup (view->asked & 1 << chrom
                       ? _ ("The combined call")
                       : _ ("The combined call. The patient did not ask for it, so no report gives it."));
}

static void
show_combined (UiChromosomesPage *self, const CaseView *view, int chrom)
{
  const Analysis *analysis = view->analysis;
  const Risk *risk = &analysis->risk[chrom];
  const Dosage *dosage = &analysis->dosage[chrom];
  ui_set_sentence (self->condition, condition_label (chrom));
  ui_badge_set (self->call, ui_call_tone (risk->call), call_label (risk->call));
  ui_set_sentence (self->remark, remark_text (view, chrom));
  ui_set_sentence (self->why, explain_condition (analysis, chrom));

  GtkWidget *facts = self->combined;
  ui_clear (facts);
  gboolean maternal = fabs (dosage->unmasked_dosage - dosage->dosage) > dosage->dosage_sd;
  ui_fact_column (facts, _ ("Change in reads"),
                  ui_percent_text ((maternal ? dosage->unmasked_dosage : dosage->dosage) / 2, 2));
  if (maternal)
    ui_fact_column (facts, _ ("Maternal part removed"), ui_percent_text (dosage->dosage / 2, 2));
  gtk_widget_set_tooltip_text (
      ui_fact_column (facts, _ ("Dosage"), ui_estimate_text (dosage->dosage, dosage->dosage_sd, 2)),
      _ ("Copies above two, so twice the change in reads. A full trisomy gives the fetal fraction."));
  ui_fact_column (facts, _ ("Combined Z"), ui_number_text (dosage->dosage / dosage->dosage_sd, 1));
  ui_fact_column (facts, _ ("Fetal fraction"), ui_percent_text (analysis->fetal_fraction.used, 1));
  ui_fact_column (facts, _ ("Likelihood ratio"), odds_text (risk->log10_lr));
  ui_fact_column (facts, _ ("Chance before"), chance_text (risk->prior));
  ui_fact_column (facts, _ ("Chance after"), chance_text (risk->posterior));
  if (risk->call == CALL_HIGH_RISK)
    return;
  GtkWidget *miss = ui_fact_column (facts, _ ("Chance of a miss"), ui_probability_text (dosage->miss_chance));
  gtk_widget_set_tooltip_text (
      miss, _ ("The chance that a full trisomy would have been called low risk in this sample"));
}

static UiTone
opinion_tone (Opinion opinion)
{
  return opinion == OPINION_HIGH ? UI_TONE_BAD : opinion == OPINION_GREY ? UI_TONE_WARNING : UI_TONE_PLAIN;
}

static void
show_z_scores (UiChromosomesPage *self, const ChromScores *scores)
{
  ui_clear (self->z_scores);
  for (Score s = 0; s < N_SCORES; s++)
    ui_fact_badge (self->z_scores, score_name (s), ui_number_text (scores->z[s], 2),
                   opinion_tone (opinion_of_z (scores->z[s])));
}

/* Every other one of Yang's scores, from the `first`. */
static void
add_yang_scores (GtkWidget *facts, const char *name, const ChromScores *scores, int first)
{
  g_autoptr (GString) text = g_string_new (NULL);
  int n = 0;
  for (int i = first; i < N_YANG_SCORES; i += 2) {
    g_autofree char *number = ui_number_text (scores->yang[i], 1);
    g_string_append_printf (text, "%s%s", text->len ? " · " : "", number);
    n += !isnan (scores->yang[i]);
  }
  gtk_widget_set_tooltip_text (ui_fact_column (facts, name, n ? g_strdup (text->str) : NULL),
                               _ ("Against the controls, the sample’s other chromosomes and its own spread"));
}

static const char *
svm_note (const Scores *scores, int chrom)
{
  int common = chrom_common_index (chrom);
  if (common < 0)
    return _ ("There is an SVM for chromosomes 21, 18 and 13 only.");
  if (isnan (scores->chrom[chrom].svm_probability))
    return _ ("The SVM could not score this sample.");
  return scores->svm_on_spike_ins[common]
             ? _ ("The SVM learnt partly from trisomies simulated in the laboratory’s own controls.")
             : NULL;
}

/* Says why each score that is absent is so. */
static char *
methods_note (const Analysis *analysis, int chrom)
{
  const ChromScores *scores = &analysis->scores.chrom[chrom];
  const char *notes[] = {
    svm_note (&analysis->scores, chrom),
    !isnan (scores->yang[0]) && isnan (scores->yang[1])
        ? _ ("Yang’s Z for a trisomy needs the fetal fraction.")
        : NULL,
    !isnan (scores->xu_dosage) && isnan (scores->log10_bf)
        ? _ ("The Bayes factor needs both male and female pregnancies in the reference.")
        : NULL,
  };
  g_autoptr (GString) text = g_string_new (NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (notes); i++)
    if (notes[i])
      g_string_append_printf (text, "%s%s", text->len ? " " : "", notes[i]);
  return text->len ? g_strdup (text->str) : NULL;
}

static void
show_methods (UiChromosomesPage *self, const Analysis *analysis, int chrom)
{
  const ChromScores *scores = &analysis->scores.chrom[chrom];
  ui_set_sentence (self->agreement, explain_agreement (analysis, chrom));
  show_z_scores (self, scores);

  GtkWidget *facts = self->other_scores;
  ui_clear (facts);
  ui_fact_badge (facts, _ ("SVM probability"), ui_probability_text (scores->svm_probability),
                 opinion_tone (opinion_of_svm (scores->svm_probability)));
  add_yang_scores (facts, _ ("Yang’s Z if euploid"), scores, 0);
  add_yang_scores (facts, _ ("Yang’s Z if trisomic"), scores, 1);
  ui_fact_column (facts, _ ("Xu’s dosage"), ui_percent_text (scores->xu_dosage, 2));
  ui_fact_badge (facts, _ ("Bayes factor"), odds_text (scores->log10_bf),
                 opinion_tone (opinion_of_bayes_factor (scores->log10_bf)));
  ui_fact_column (facts, _ ("For a monosomy"), odds_text (scores->log10_bf_monosomy));
  GtkWidget *posterior = ui_fact_column (facts, _ ("Xu’s posterior"),
                                         ui_probability_text (analysis->dosage[chrom].xu_posterior));
  gtk_widget_set_tooltip_text (posterior, _ ("From the Bayes factor and the prior, with no allowance for a "
                                             "placenta that differs from the fetus"));
  ui_set_sentence (self->methods_note, methods_note (analysis, chrom));
}

static void
show_chromosome (UiChromosomesPage *self, int chrom)
{
  PlotSubject subject;
  const CaseView *view = ui_case_page_get (UI_CASE_PAGE (self), &subject);
  if (!view)
    return;
  show_combined (self, view, chrom);
  show_methods (self, view->analysis, chrom);
  ui_figure_take (self->scores, plot_scores (&subject, chrom),
                  _ ("No published method could score this chromosome."));
  ui_figure_take (self->dosage, plot_dosage (&subject, chrom),
                  _ ("The dosage of this chromosome could not be measured."));
}

static void
button_toggled (UiChromosomesPage *self, GtkToggleButton *button)
{
  for (int c = 0; c < N_AUTOSOMES; c++)
    if (button == self->buttons[c] && gtk_toggle_button_get_active (button))
      show_chromosome (self, c);
}

/* The figure leaves out chromosomes that have no dosage. */
static void
dosage_clicked (UiChromosomesPage *self, int place)
{
  PlotSubject subject;
  if (!ui_case_page_get (UI_CASE_PAGE (self), &subject))
    return;
  for (int c = 0; c < N_AUTOSOMES; c++)
    if (!isnan (subject.analysis->dosage[c].dosage) && place-- == 0) {
      gtk_toggle_button_set_active (self->buttons[c], TRUE);
      gtk_widget_grab_focus (GTK_WIDGET (self->buttons[c]));
    }
}

/* With the shape that the call has in the figures; a no-call is struck through. */
static void
mark_button (GtkWidget *button, int chrom, Call call)
{
  static const char *const signs[N_CALLS] = {
    [CALL_NO_CALL] = "", [CALL_LOW_RISK] = "", [CALL_GREY_ZONE] = "■", [CALL_HIGH_RISK] = "▲"
  };
  static const char *const styles[N_CALLS] = { [CALL_NO_CALL] = "absent",
                                               [CALL_LOW_RISK] = "good",
                                               [CALL_GREY_ZONE] = "doubtful",
                                               [CALL_HIGH_RISK] = "bad" };
  g_autofree char *label = g_strconcat (signs[call], chrom_name (chrom), NULL);
  g_autofree char *name = g_strdup_printf (_ ("Chromosome %s: %s"), chrom_name (chrom), call_label (call));
  gtk_button_set_label (GTK_BUTTON (button), label);
  gtk_accessible_reset_relation (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  gtk_widget_set_tooltip_text (ui_named (button, name), name);
  for (Call other = 0; other < N_CALLS; other++)
    gtk_widget_remove_css_class (button, styles[other]);
  gtk_widget_add_css_class (button, styles[call]);
}

static void
show (UiCasePage *page, const CaseView *view, const PlotSubject *subject)
{
  UiChromosomesPage *self = UI_CHROMOSOMES_PAGE (page);
  for (int c = 0; c < N_AUTOSOMES; c++)
    mark_button (GTK_WIDGET (self->buttons[c]), c, view->analysis->risk[c].call);
  ui_figure_take (self->dosages, plot_dosages (subject), NULL);

  int chrom = ui_leading_chromosome (view->analysis);
  if (gtk_toggle_button_get_active (self->buttons[chrom]))
    show_chromosome (self, chrom);
  else
    gtk_toggle_button_set_active (self->buttons[chrom], TRUE);
}

static void
add_buttons (UiChromosomesPage *self)
{
  for (int c = 0; c < N_AUTOSOMES; c++) {
    GtkWidget *button = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "group", self->buttons[0], NULL);
    if (chrom_common_index (c) < 0)
      gtk_widget_add_css_class (button, "rare");
    g_signal_connect_swapped (button, "toggled", G_CALLBACK (button_toggled), self);
    gtk_box_append (GTK_BOX (self->chooser), button);
    self->buttons[c] = GTK_TOGGLE_BUTTON (button);
  }
}

static void
ui_chromosomes_page_class_init (UiChromosomesPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  UI_CASE_PAGE_CLASS (klass)->show = show;
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("evidence/chromosomes-page.ui"));
  gtk_widget_class_bind_template_child (widget_class, UiChromosomesPage, chooser);
  gtk_widget_class_bind_template_child (widget_class, UiChromosomesPage, condition);
  gtk_widget_class_bind_template_child (widget_class, UiChromosomesPage, call);
  gtk_widget_class_bind_template_child (widget_class, UiChromosomesPage, remark);
  gtk_widget_class_bind_template_child (widget_class, UiChromosomesPage, why);
  gtk_widget_class_bind_template_child (widget_class, UiChromosomesPage, combined);
  gtk_widget_class_bind_template_child (widget_class, UiChromosomesPage, scores);
  gtk_widget_class_bind_template_child (widget_class, UiChromosomesPage, dosage);
  gtk_widget_class_bind_template_child (widget_class, UiChromosomesPage, agreement);
  gtk_widget_class_bind_template_child (widget_class, UiChromosomesPage, z_scores);
  gtk_widget_class_bind_template_child (widget_class, UiChromosomesPage, other_scores);
  gtk_widget_class_bind_template_child (widget_class, UiChromosomesPage, methods_note);
  gtk_widget_class_bind_template_child (widget_class, UiChromosomesPage, dosages);
  gtk_widget_class_bind_template_callback (widget_class, dosage_clicked);
}

static void
ui_chromosomes_page_init (UiChromosomesPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  add_buttons (self);
}

GtkWidget *
ui_chromosomes_page_new (void)
{
  return g_object_new (ui_chromosomes_page_get_type (), NULL);
}
