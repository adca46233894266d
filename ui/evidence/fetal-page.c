/* The fetal fraction from each estimator, and the sex chromosomes. Under the site-wide lock, only the
 * fraction that was used: its parts and its error would tell the sex. */
#include "base/i18n.h"
#include "methods/raman/densities.h"
#include "screen/explain.h"
#include "screen/names.h"
#include "ui/evidence/case-page.h"
#include "ui/evidence/facts.h"
#include "ui/evidence/figure.h"
#include "ui/evidence/pages.h"
#include "ui/widgets.h"

#include <math.h>

#define FIGURE_HEIGHT 400
#define DENSITY_HEIGHT 270

G_DECLARE_FINAL_TYPE (UiFetalPage, ui_fetal_page, UI, FETAL_PAGE, UiCasePage)

struct _UiFetalPage {
  UiCasePage parent;
  GtkLabel *fraction, *fraction_note, *sex, *sex_note, *consent;
  UiBadge *call;
  GtkWidget *estimates, *sex_facts;
  GtkGrid *figures;
};

G_DEFINE_FINAL_TYPE (UiFetalPage, ui_fetal_page, UI_TYPE_CASE_PAGE)

/* The first of these notes that the reference has, as the reason why an estimate is absent or in doubt. */
static const char *
first_note (const ReferenceSummary *reference, int notes)
{
  for (ReferenceNote note = 0; note < N_NOTES; note++)
    if (reference->notes & notes & 1 << note)
      return reference_note_text (note);
  return NULL;
}

static void
add_estimate (UiFetalPage *self, const char *name, double value, double sd, const char *source,
              const char *why_none)
{
  if (isnan (value))
    ui_fact_row (self->estimates, name, g_strdup (_ ("Not available")),
                 g_strdup (why_none ? why_none : _ ("The sample could not be scored.")));
  else
    ui_fact_row (self->estimates, name, ui_estimate_text (value, sd, 1), g_strdup (source));
}

static void
show_estimates (UiFetalPage *self, const Analysis *analysis, const ReferenceSummary *reference)
{
  const FetalFraction *fraction = &analysis->fetal_fraction;
  const int no_scale = 1 << NOTE_NO_Y | 1 << NOTE_SEXES_NOT_SEPARATED;
  const char *no_ffy = first_note (reference, no_scale);
  const char *no_zero = first_note (reference, 1 << NOTE_MALES_ONLY);
  const char *no_model = first_note (reference, no_scale | 1 << NOTE_FEW_MALES | 1 << NOTE_PREFACE_NO_BETTER);
  const char *no_sizes = analysis->quality.paired
                             ? _ ("The reference has no model of fragment sizes for this sample.")
                             : _ ("Needs paired reads.");

  add_estimate (self, "FFY", fraction->ffy, fraction->ffy_sd,
                no_zero ? no_zero : _ ("From Y; near 0 for a female fetus"), no_ffy);
  add_estimate (self, "FFX", fraction->ffx, fraction->ffx_sd, _ ("From X; near 0 for a female fetus"),
                no_ffy);
  add_estimate (self, "PREFACE", fraction->preface, NAN, _ ("From the autosomes, for either sex"), no_model);
  add_estimate (self, _ ("Sizes"), fraction->size, NAN, _ ("From short fragments, for either sex"), no_sizes);
}

static void
show_fraction (UiFetalPage *self, const CaseView *view, const ReferenceSummary *reference)
{
  const FetalFraction *fraction = &view->analysis->fetal_fraction;
  const char *note = view->sex_locked && !isnan (fraction->used)
                         ? _ ("The estimates behind it, and its error, are hidden: they would tell the sex.")
                         : ui_fetal_fraction_note (view->analysis);
  ui_set_sentence (self->fraction, ui_fetal_fraction_text (view->analysis));
  ui_set_sentence (self->fraction_note, g_strdup (note));
  ui_clear (self->estimates);
  if (!view->sex_locked)
    show_estimates (self, view->analysis, reference);
}

static const char *
consent_text (SexConsent consent)
{
  if (consent == SEX_CONSENT_YES)
    return _ ("The patient asked to be told the sex.");
  return consent == SEX_CONSENT_ANEUPLOIDY
             ? _ ("The patient asked to be told of an aneuploidy, but not the sex.")
             : _ ("The patient did not ask for this, so no report gives it.");
}

static void
show_sex_facts (UiFetalPage *self, const Analysis *analysis)
{
  const Sex *sex = &analysis->sex;
  if (sex->call != SEX_NO_CALL && !isnan (sex->probability))
    ui_fact_row (self->sex_facts, _ ("Probability"), ui_probability_text (sex->probability), NULL);
  if (analysis->fetuses == 2 && !isnan (sex->twin_ratio))
    ui_fact_row (self->sex_facts, "FFY / PREFACE", ui_number_text (sex->twin_ratio, 2),
                 g_strdup_printf (_ ("By the paper’s cuts at ¼ and ¾: %s"),
                                  sex_label (SEX_XX_XX + twin_males (sex->twin_ratio))));
  if (!isnan (sex->density1))
    ui_fact_row (self->sex_facts, _ ("Density 1"), ui_number_text (sex->density1, 2),
                 g_strdup (_ ("0 for female, 1 for male")));
  if (!isnan (sex->density2))
    ui_fact_row (self->sex_facts, _ ("Density 2"), ui_percent_text (sex->density2, 1),
                 g_strdup (sex->density2_outlier ? _ ("Beyond 3 SD: X and Y disagree")
                                                 : _ ("Near 0 when X and Y agree")));
}

static void
show_sex (UiFetalPage *self, const CaseView *view)
{
  const Analysis *analysis = view->analysis;
  Call call = analysis->risk[CONDITION_SEX].call;
  ui_clear (self->sex_facts);
  if (view->sex_locked) {
    ui_set_sentence (self->sex, NULL);
    ui_badge_set (self->call, UI_TONE_ABSENT, _ ("Locked"));
    ui_set_sentence (self->sex_note,
                     g_strdup (_ ("The laboratory’s policy hides everything that could tell the sex.")));
    ui_set_sentence (self->consent, NULL);
    return;
  }

  gboolean called = analysis->sex.call != SEX_NO_CALL;
  char *why = explain_condition (analysis, CONDITION_SEX);
  if (!why && !called && analysis->sex.reason != REASON_NONE)
    why = g_strdup (reason_label (analysis->sex.reason));
  ui_set_sentence (self->sex, g_strdup (called ? sex_label (analysis->sex.call) : _ ("Not available")));
  /* Beside a plain sex, a bare call would seem to be about that. */
  g_autofree char *badge = sex_is_aneuploid (analysis->sex.call)
                               ? g_strdup (call_label (call))
                               : g_strdup_printf (_ ("Aneuploidy: %s"), call_label (call));
  ui_badge_set (self->call, ui_call_tone (call), called || call != CALL_NO_CALL ? badge : NULL);
  ui_set_sentence (self->sex_note, why);
  ui_set_sentence (self->consent, g_strdup (consent_text (view->clinical.sex_chromosomes)));
  show_sex_facts (self, analysis);
}

static void
show_figures (UiFetalPage *self, const PlotSubject *subject)
{
  int n = 0;
  gboolean twins = subject->analysis->fetuses == 2;
  if (twins) {
    n += ui_figure_grid_put (self->figures, n, 2, plot_sex_pair (subject, SEX_PAIR_PREFACE_FFY),
                             FIGURE_HEIGHT);
    n += ui_figure_grid_put (self->figures, n, 2, plot_sex_density (subject, SEX_DENSITY_TWIN_RATIO),
                             DENSITY_HEIGHT);
  }
  Plot *spaces[] = { plot_sex_pair (subject, SEX_PAIR_FFY_FFX), plot_sex_space (subject),
                     twins ? NULL : plot_sex_pair (subject, SEX_PAIR_PREFACE_FFY),
                     plot_sex_pair (subject, SEX_PAIR_PREFACE_FFX) };
  for (guint i = 0; i < G_N_ELEMENTS (spaces); i++)
    n += ui_figure_grid_put (self->figures, n, 2, spaces[i], FIGURE_HEIGHT);
  for (SexDensity density = SEX_DENSITY_1; density <= SEX_DENSITY_2; density++)
    n += ui_figure_grid_put (self->figures, n, 2, plot_sex_density (subject, density), DENSITY_HEIGHT);
  ui_figure_grid_cut (self->figures, n, 2);
}

static void
show (UiCasePage *page, const CaseView *view, const PlotSubject *subject)
{
  UiFetalPage *self = UI_FETAL_PAGE (page);
  show_fraction (self, view, subject->reference);
  show_sex (self, view);
  if (view->sex_locked)
    ui_figure_grid_cut (self->figures, 0, 2);
  else
    show_figures (self, subject);
}

static void
ui_fetal_page_class_init (UiFetalPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  UI_CASE_PAGE_CLASS (klass)->show = show;
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("evidence/fetal-page.ui"));
  gtk_widget_class_bind_template_child (widget_class, UiFetalPage, fraction);
  gtk_widget_class_bind_template_child (widget_class, UiFetalPage, fraction_note);
  gtk_widget_class_bind_template_child (widget_class, UiFetalPage, estimates);
  gtk_widget_class_bind_template_child (widget_class, UiFetalPage, sex);
  gtk_widget_class_bind_template_child (widget_class, UiFetalPage, call);
  gtk_widget_class_bind_template_child (widget_class, UiFetalPage, sex_note);
  gtk_widget_class_bind_template_child (widget_class, UiFetalPage, sex_facts);
  gtk_widget_class_bind_template_child (widget_class, UiFetalPage, consent);
  gtk_widget_class_bind_template_child (widget_class, UiFetalPage, figures);
}

static void
ui_fetal_page_init (UiFetalPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
ui_fetal_page_new (void)
{
  return g_object_new (ui_fetal_page_get_type (), NULL);
}
