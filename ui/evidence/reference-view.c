#include "ui/evidence/reference-view.h"

#include "base/i18n.h"
#include "plot/figures.h"
#include "plot/number.h"
#include "ui/evidence/facts.h"
#include "ui/evidence/figure.h"
#include "ui/evidence/member-dialog.h"
#include "ui/evidence/members-table.h"
#include "ui/widgets.h"
#include "workflow/references.h"

#include <math.h>

/* The table of all samples has the rest. */
#define MAX_LISTED 8

#define SIGNIFICANCE 0.05
#define CHECK_COLUMNS 3
#define CHECK_HEIGHT 290

struct _UiReferenceView {
  GtkBox parent;
  ReferenceSummary *summary;
  GtkWidget *facts, *notes, *left_out, *outliers;
  GtkLabel *grids, *left_out_note, *outliers_note, *methods_note, *estimators_note;
  UiFigure *controls, *spread;
  GtkDropDown *choice;
  AdwBin *methods, *estimators, *members;
  GtkGrid *checks;
};

G_DEFINE_FINAL_TYPE (UiReferenceView, ui_reference_view, GTK_TYPE_BOX)

static void
show_facts (UiReferenceView *self)
{
  const ReferenceSummary *summary = self->summary;
  const PublishedSummary *published = &summary->published;
  GtkWidget *facts = self->facts;
  ui_clear (facts);
  ui_fact_column (facts, _ ("Controls"), number_text (summary->n_controls, 0));
  ui_fact_column (facts, _ ("Training samples"), number_text (summary->n_training, 0));
  ui_fact_column (facts, _ ("Median reads"), ui_reads_text (summary->median_reads));
  ui_fact_column (facts, _ ("Genome build"), g_strdup (build_name (summary->grid.build)));
  ui_fact_column (facts, _ ("Match QC cut-off"), plot_number (PLOT_NUMBER, published->match_qc_cutoff));
  ui_fact_badge (facts, _ ("Fetal fraction"),
                 g_strdup (summary->measures_both_sexes ? _ ("For both sexes") : _ ("Not for both sexes")),
                 summary->measures_both_sexes ? UI_TONE_GOOD : UI_TONE_WARNING);

  g_autofree char *combined = plot_bin_size (summary->grid.bin_size);
  g_autofree char *johansson = plot_bin_size (published->johansson_bin_size);
  g_autofree char *gazdarica = plot_bin_size (published->gazdarica_bin_size);
  g_autofree char *yang = plot_bin_size (published->yang_bin_size);
  g_autofree char *settings = settings_to_string (&summary->settings);
  if (g_str_equal (combined, johansson) && g_str_equal (combined, gazdarica) && g_str_equal (combined, yang))
    ui_set_sentence (self->grids,
                     g_strdup_printf (_ ("Bins: %s for every method. Settings: %s"), combined, settings));
  else
    ui_set_sentence (self->grids,
                     g_strdup_printf (_ ("Bins: %s for the combined call, %s for Z, NCV and RBZ, "
                                         "%s for ADAVAR and %s for the SVM. Settings: %s"),
                                      combined, johansson, gazdarica, yang, settings));
}

static void
show_notes (UiReferenceView *self)
{
  ui_clear (self->notes);
  gtk_widget_set_visible (self->notes, self->summary->notes != 0);
  for (ReferenceNote note = 0; note < N_NOTES; note++)
    if (self->summary->notes & 1 << note)
      gtk_box_append (GTK_BOX (self->notes),
                      ui_banner (note == NOTE_GC_FROM_READS ? UI_TONE_ACCENT : UI_TONE_WARNING,
                                 reference_note_text (note), NULL));
}

static void
list_member (GtkWidget *grid, const char *sample_id, char *remark)
{
  ui_grid_append_widgets (grid, ui_sample_link (sample_id, "reference.show-member"),
                          ui_label_take (remark, NULL), NULL);
}

static void
show_left_out (UiReferenceView *self)
{
  int n = 0;
  ui_clear (self->left_out);
  for (int i = 0; i < self->summary->n_members; i++) {
    const Member *member = &self->summary->members[i];
    if (member->state != MEMBER_USED && n++ < MAX_LISTED)
      list_member (self->left_out, member->sample_id, g_strdup (member_state_label (member->state)));
  }
  ui_set_sentence (
      self->left_out_note,
      n == 0 ? g_strdup (_ ("Every sample was used."))
             : g_strdup_printf (n > MAX_LISTED ? _ ("%d of %d samples. The table at the foot lists them all.")
                                               : _ ("%d of %d samples."),
                                n, self->summary->n_members));
}

static char *
furthest_score_text (const ControlScores *control)
{
  int furthest = 0;
  for (int c = 1; c < N_AUTOSOMES; c++)
    if (fabs (control->z[c][SCORE_Z]) > fmax (fabs (control->z[furthest][SCORE_Z]), 0))
      furthest = c;
  g_autofree char *z = ui_number_text (control->z[furthest][SCORE_Z], 1);
  return g_strdup_printf (_ ("Z is %s on chromosome %s"), z, chrom_name (furthest));
}

static void
show_outliers (UiReferenceView *self)
{
  const PublishedSummary *published = &self->summary->published;
  int n = 0;
  ui_clear (self->outliers);
  for (int i = 0; i < published->n_controls; i++)
    if (published->controls[i].outlier && n++ < MAX_LISTED)
      list_member (self->outliers, published->controls[i].sample_id,
                   furthest_score_text (&published->controls[i]));
  ui_set_sentence (self->outliers_note,
                   n == 0 ? g_strdup (_ ("No control is beyond 3 SD on any chromosome."))
                          : g_strdup_printf (_ ("Beyond 3 SD on some chromosome, and still in use: %d of %d. "
                                                "About one in 17 is so by chance."),
                                             n, published->n_controls));
}

/* The chromosomes, or strands, that a method compares with. */
static char *
chosen_for (const ChromSummary *chrom, Score score)
{
  const char *chosen = score == SCORE_NCV ? chrom->ncv_denominators : NULL;
  if (score >= SCORE_RBZ && score < SCORE_RBZ + N_RBZ)
    chosen = chrom->rbz_predictors[score - SCORE_RBZ];
  g_auto (GStrv) names = g_strsplit (chosen ? chosen : "", " ", -1);
  return g_strjoinv (", ", names);
}

static GtkWidget *
methods_table (const ReferenceSummary *summary, int chrom)
{
  const ChromSummary *methods = &summary->published.chrom[chrom];
  GtkWidget *grid = ui_grid_new (_ ("Method"), _ ("CV"), _ ("Shapiro-Wilk p"), _ ("Chromosomes used"), NULL);
  /* A dosage counts copies above two, so it spreads twice as far as the reads do. */
  g_autofree char *combined = ui_percent_text (summary->dosage_sd[chrom] / 2, 3);
  ui_grid_append (grid, _ ("Combined"), combined, NULL);
  for (Score s = 0; s < N_SCORES; s++) {
    double p = methods->shapiro_p[s];
    g_autofree char *p_text = p < 0.001 ? plot_number (PLOT_NUMBER, p) : ui_number_text (p, 3);
    GtkWidget *name = ui_label (score_name (s), NULL);
    gtk_label_set_wrap (GTK_LABEL (name), FALSE);
    ui_grid_append_widgets (grid, name, ui_label_take (ui_percent_text (methods->cv[s], 3), NULL),
                            ui_badge_cell (p < SIGNIFICANCE ? UI_TONE_WARNING : UI_TONE_PLAIN, p_text),
                            ui_label_take (chosen_for (methods, s), NULL), NULL);
  }
  return grid;
}

static void
show_chromosome (UiReferenceView *self)
{
  if (!self->summary)
    return;
  const PublishedSummary *published = &self->summary->published;
  int chrom = (int) gtk_drop_down_get_selected (self->choice), common = chrom_common_index (chrom);
  adw_bin_set_child (self->methods, methods_table (self->summary, chrom));
  g_autofree char *svm =
      common < 0 ? NULL
                 : g_strdup_printf (_ ("Trisomies that taught the SVM: %d confirmed, %d simulated."),
                                    published->svm_real_trisomies[common], published->svm_spike_ins[common]);
  ui_set_sentence (self->methods_note, g_strjoin (" ",
                                                  _ ("A marked p says that the controls’ scores may not be "
                                                     "normal. One test in twenty fails by chance."),
                                                  svm, NULL));
  ui_figure_take (self->spread, plot_spread_by_depth (self->summary, chrom),
                  _ ("ADAVAR could not be fitted to this chromosome."));
}

static void
controls_clicked (UiReferenceView *self, int chrom)
{
  gtk_drop_down_set_selected (self->choice, chrom);
}

static void
show_estimators (UiReferenceView *self)
{
  const ReferenceSummary *summary = self->summary;
  GtkWidget *grid = NULL;
  if (summary->n_estimators > 0)
    grid = ui_grid_new (_ ("Estimator"), _ ("Correlation"), _ ("Mean error"), _ ("Males"), NULL);
  int n_figures = 0;
  for (int i = 0; i < summary->n_estimators; i++) {
    const EstimatorCheck *check = &summary->estimators[i];
    ui_grid_append_widgets (
        grid, ui_label (estimator_label (check->name), NULL),
        ui_label_take (isnan (check->r) ? g_strdup (_ ("Learnt nothing")) : ui_number_text (check->r, 3),
                       NULL),
        ui_label_take (ui_percent_text (check->mean_error, 2), NULL),
        ui_label_take (number_text (check->n, 0), NULL),
        ui_badge_cell (UI_TONE_ACCENT, check->chosen ? _ ("In use") : NULL), NULL);
    n_figures +=
        ui_figure_grid_put (self->checks, n_figures, CHECK_COLUMNS, plot_estimator (check), CHECK_HEIGHT);
  }
  ui_figure_grid_cut (self->checks, n_figures, CHECK_COLUMNS);
  adw_bin_set_child (self->estimators, grid);
  gtk_label_set_text (
      self->estimators_note,
      grid ? _ ("Each is cross-validated: set against FFY in male pregnancies that it was not fitted to.")
           : _ ("None could be cross-validated. That takes past male pregnancies as training samples."));
}

void
ui_reference_view_take (UiReferenceView *self, ReferenceSummary *summary)
{
  ReferenceSummary *before = self->summary;
  self->summary = summary;
  show_facts (self);
  show_notes (self);
  show_left_out (self);
  show_outliers (self);
  ui_figure_take (self->controls, plot_controls (summary, NULL), NULL);
  show_chromosome (self);
  show_estimators (self);
  ui_members_table_show (adw_bin_get_child (self->members), summary);
  g_clear_pointer (&before, reference_summary_free);
}

static void
show_member (GtkWidget *widget, const char *action, GVariant *target)
{
  ui_show_member (widget, UI_REFERENCE_VIEW (widget)->summary, g_variant_get_string (target, NULL));
}

static void
finalize (GObject *object)
{
  g_clear_pointer (&UI_REFERENCE_VIEW (object)->summary, reference_summary_free);
  G_OBJECT_CLASS (ui_reference_view_parent_class)->finalize (object);
}

static void
ui_reference_view_class_init (UiReferenceViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->finalize = finalize;
  g_type_ensure (UI_TYPE_FIGURE);
  gtk_widget_class_install_action (widget_class, "reference.show-member", "s", show_member);
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("evidence/reference-view.ui"));
  gtk_widget_class_bind_template_child (widget_class, UiReferenceView, facts);
  gtk_widget_class_bind_template_child (widget_class, UiReferenceView, grids);
  gtk_widget_class_bind_template_child (widget_class, UiReferenceView, notes);
  gtk_widget_class_bind_template_child (widget_class, UiReferenceView, left_out_note);
  gtk_widget_class_bind_template_child (widget_class, UiReferenceView, left_out);
  gtk_widget_class_bind_template_child (widget_class, UiReferenceView, outliers_note);
  gtk_widget_class_bind_template_child (widget_class, UiReferenceView, outliers);
  gtk_widget_class_bind_template_child (widget_class, UiReferenceView, controls);
  gtk_widget_class_bind_template_child (widget_class, UiReferenceView, choice);
  gtk_widget_class_bind_template_child (widget_class, UiReferenceView, methods);
  gtk_widget_class_bind_template_child (widget_class, UiReferenceView, methods_note);
  gtk_widget_class_bind_template_child (widget_class, UiReferenceView, spread);
  gtk_widget_class_bind_template_child (widget_class, UiReferenceView, estimators_note);
  gtk_widget_class_bind_template_child (widget_class, UiReferenceView, estimators);
  gtk_widget_class_bind_template_child (widget_class, UiReferenceView, checks);
  gtk_widget_class_bind_template_child (widget_class, UiReferenceView, members);
  gtk_widget_class_bind_template_callback (widget_class, controls_clicked);
  gtk_widget_class_bind_template_callback (widget_class, show_chromosome);
}

static void
ui_reference_view_init (UiReferenceView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  ui_list_chromosomes (self->choice, N_AUTOSOMES);
  gtk_drop_down_set_selected (self->choice, CHROM_21);
  adw_bin_set_child (self->members, ui_members_table_new ());
}

gboolean
ui_read_reference (UiRequest *request, GError **error)
{
  request->result = reference_get_summary (request->session, GPOINTER_TO_INT (request->data), error);
  return request->result != NULL;
}
