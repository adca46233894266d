/* Copy number along the genome and along one chromosome, with the segments and the named regions. */
#include "base/i18n.h"
#include "genome/cytobands.h"
#include "genome/regions.h"
#include "plot/number.h"
#include "plot/view.h"
#include "screen/explain.h"
#include "screen/names.h"
#include "ui/evidence/case-page.h"
#include "ui/evidence/facts.h"
#include "ui/evidence/figure.h"
#include "ui/evidence/pages.h"
#include "ui/widgets.h"

#include <math.h>

/* A tumour can have hundreds; the figures and the exports have them all. */
#define MAX_LISTED_SEGMENTS 30

/* The least that is shown on either side of a stretch, in bp. */
#define FLANK 5e6

G_DECLARE_FINAL_TYPE (UiCopyNumberPage, ui_copy_number_page, UI, COPY_NUMBER_PAGE, UiCasePage)

struct _UiCopyNumberPage {
  UiCasePage parent;
  GtkLabel *limit, *why, *regions_note;
  UiFigure *genome, *chromosome;
  GtkToggleButton *maternal;
  GtkDropDown *choice;
  UiBadge *call;
  GtkWidget *segments_card;
  AdwBin *segments, *regions;
};

G_DEFINE_FINAL_TYPE (UiCopyNumberPage, ui_copy_number_page, UI_TYPE_CASE_PAGE)

static void
show_chromosome (UiCopyNumberPage *self)
{
  PlotSubject subject;
  const CaseView *view = ui_case_page_get (UI_CASE_PAGE (self), &subject);
  if (!view)
    return;
  int chrom = (int) gtk_drop_down_get_selected (self->choice);
  gboolean locked = view->sex_locked && chrom == CHROM_X;
  Plot *plot = locked ? NULL : plot_chromosome (view->profile, view->analysis, chrom);
  if (plot && gtk_toggle_button_get_active (self->maternal))
    plot_show_maternal_levels (plot);
  const char *why_none = locked ? _ ("The laboratory’s policy hides everything that could tell the sex.")
                                : _ ("This chromosome is not assessable.");
  ui_figure_take (self->chromosome, plot, view->profile ? why_none : NULL);
}

static void
show_genome (UiCopyNumberPage *self, const CaseView *view)
{
  Plot *plot = plot_genome (view->profile, view->analysis);
  if (plot && gtk_toggle_button_get_active (self->maternal))
    plot_show_maternal_levels (plot);
  ui_figure_take (self->genome, plot, _ ("This sample could not be scored, so it has no profile."));
}

static void
scale_toggled (UiCopyNumberPage *self)
{
  PlotSubject subject;
  const CaseView *view = ui_case_page_get (UI_CASE_PAGE (self), &subject);
  if (view)
    show_genome (self, view);
  show_chromosome (self);
}

static void
genome_clicked (UiCopyNumberPage *self, int range)
{
  PlotSubject subject;
  const CaseView *view = ui_case_page_get (UI_CASE_PAGE (self), &subject);
  if (view)
    gtk_drop_down_set_selected (self->choice, plot_genome_chromosome (view->profile, range));
}

static void
show_stretch (GtkWidget *widget, const char *action, GVariant *target)
{
  UiCopyNumberPage *self = UI_COPY_NUMBER_PAGE (widget);
  int chrom, start, end;
  g_variant_get (target, "(iii)", &chrom, &start, &end);
  gtk_drop_down_set_selected (self->choice, chrom);

  UiCanvas *canvas = ui_figure_get_canvas (self->chromosome);
  Plot *plot = ui_canvas_get_plot (canvas);
  if (!plot)
    return;
  double flank = fmax (end - start, FLANK);
  plot_show_range (plot, start - flank, end + flank);
  ui_canvas_redraw (canvas);
  gtk_widget_grab_focus (GTK_WIDGET (canvas));
}

/* A stretch's bands, as a link that brings it into view. */
static GtkWidget *
stretch_link (Build build, int chrom, int start, int end)
{
  g_autofree char *bands = cytobands_label (build, chrom, start, end);
  return ui_link (bands ? bands : chrom_name (chrom), "copy-number.show",
                  g_variant_new ("(iii)", chrom, start, end));
}

static GtkWidget *
position_label (int start, int end)
{
  g_autofree char *from = number_text (start + 1, 0), *to = number_text (end, 0);
  return ui_label_take (g_strdup_printf ("%s–%s", from, to), NULL);
}

static char *
regions_text (Build build, const Segment *segment)
{
  g_autoptr (GPtrArray) touched =
      regions_touched (build, segment->chrom, segment->start, segment->end, segment->log2_ratio > 0);
  g_autoptr (GString) text = g_string_new (NULL);
  for (guint i = 0; i < touched->len; i++)
    g_string_append_printf (text, "%s%s", i ? ", " : "", _ (((const Region *) touched->pdata[i])->name));
  return text->len ? g_strdup (text->str) : NULL;
}

static void
add_segment (GtkWidget *grid, Build build, const Segment *segment)
{
  static const UiTone tones[N_ORIGINS] = {
    [ORIGIN_UNCERTAIN] = UI_TONE_WARNING, [ORIGIN_FETAL] = UI_TONE_BAD, [ORIGIN_MATERNAL] = UI_TONE_ACCENT
  };
  ui_grid_append_widgets (grid, stretch_link (build, segment->chrom, segment->start, segment->end),
                          ui_badge_cell (tones[segment->origin], origin_label (segment->origin)),
                          ui_label (segment->log2_ratio > 0 ? _ ("Gain") : _ ("Loss"), NULL),
                          ui_label_take (plot_number (PLOT_BASES, segment->end - segment->start), NULL),
                          position_label (segment->start, segment->end),
                          ui_label_take (ui_number_text (segment->log2_ratio, 3), NULL),
                          ui_label_take (ui_number_text (segment->z, 1), NULL),
                          ui_label_take (regions_text (build, segment), NULL), NULL);
}

/* Fetal segments first. NULL for none. */
static GtkWidget *
segments_table (const Analysis *analysis)
{
  static const Origin order[] = { ORIGIN_FETAL, ORIGIN_UNCERTAIN, ORIGIN_MATERNAL };
  if (analysis->n_segments == 0)
    return NULL;
  GtkWidget *grid = ui_grid_new (_ ("Bands"), _ ("Origin"), _ ("Change"), _ ("Size"), _ ("Position"),
                                 _ ("Log2 ratio"), "Z", _ ("Named regions"), NULL);
  int n_listed = 0;
  for (guint o = 0; o < G_N_ELEMENTS (order); o++)
    for (int i = 0; i < analysis->n_segments; i++)
      if (analysis->segments[i].origin == order[o] && n_listed++ < MAX_LISTED_SEGMENTS)
        add_segment (grid, analysis->build, &analysis->segments[i]);
  if (n_listed > MAX_LISTED_SEGMENTS) {
    char *more =
        g_strdup_printf (_ ("Segments shown in the figures only: %d"), n_listed - MAX_LISTED_SEGMENTS);
    gtk_grid_attach (GTK_GRID (grid), ui_label_take (more, "dim-label"), 0, MAX_LISTED_SEGMENTS + 1, 8, 1);
  }
  return grid;
}

/* In the order of listing. */
typedef enum {
  REGION_FETAL,
  REGION_OTHER_SEGMENT,
  REGION_WHOLE_CHROMOSOME,
  REGION_UNCHANGED,
  REGION_NOT_ASSESSABLE,
  N_REGION_STATES
} RegionState;

static RegionState
region_state (const Analysis *analysis, const Region *region)
{
  const RegionResult *result = plot_region_result (analysis, region->name);
  RegionState state = result && result->assessable && analysis->risk[CONDITION_SEGMENTS].call != CALL_NO_CALL
                          ? REGION_UNCHANGED
                          : REGION_NOT_ASSESSABLE;
  if (region->chrom < N_AUTOSOMES && analysis->risk[region->chrom].call > CALL_LOW_RISK)
    state = REGION_WHOLE_CHROMOSOME;
  for (const Segment *s = analysis->segments; s < analysis->segments + analysis->n_segments; s++) {
    if (s->chrom != region->chrom)
      continue;
    g_autoptr (GPtrArray) touched =
        regions_touched (analysis->build, s->chrom, s->start, s->end, s->log2_ratio > 0);
    if (g_ptr_array_find (touched, region, NULL))
      state = MIN (state, s->origin == ORIGIN_FETAL ? REGION_FETAL : REGION_OTHER_SEGMENT);
  }
  return state;
}

static void
add_region (GtkWidget *grid, const Analysis *analysis, const Region *region, RegionState state)
{
  static const struct {
    UiTone tone;
    const char *text;
  } badges[N_REGION_STATES] = {
    [REGION_FETAL] = { UI_TONE_BAD, N_ ("Touched by a fetal segment") },
    [REGION_OTHER_SEGMENT] = { UI_TONE_WARNING, N_ ("Touched by a segment") },
    [REGION_WHOLE_CHROMOSOME] = { UI_TONE_WARNING, N_ ("See the chromosome’s call") },
    [REGION_UNCHANGED] = { UI_TONE_GOOD, N_ ("No change seen") },
    [REGION_NOT_ASSESSABLE] = { UI_TONE_ABSENT, N_ ("Not assessable") },
  };
  const RegionResult *result = plot_region_result (analysis, region->name);
  ui_grid_append_widgets (grid, stretch_link (analysis->build, region->chrom, region->start, region->end),
                          ui_label (_ (region->name), NULL),
                          ui_label_take (plot_number (PLOT_BASES, region->end - region->start), NULL),
                          ui_label_take (ui_number_text (result ? result->z : NAN, 1), NULL),
                          ui_badge_cell (badges[state].tone, _ (badges[state].text)), NULL);
}

/* NULL for a build that has none. */
static GtkWidget *
regions_table (const Analysis *analysis)
{
  int n;
  const Region *regions = regions_of (analysis->build, &n);
  if (n == 0)
    return NULL;
  GtkWidget *grid = ui_grid_new (_ ("Bands"), _ ("Syndrome"), _ ("Size"), "Z", _ ("Finding"), NULL);
  for (RegionState state = 0; state < N_REGION_STATES; state++)
    for (const Region *region = regions; region < regions + n; region++)
      if (region_state (analysis, region) == state)
        add_region (grid, analysis, region, state);
  return grid;
}

static char *
limit_text (const CaseView *view)
{
  const char *unasked = view->asked & 1 << CONDITION_SEGMENTS
                            ? ""
                            : _ ("The patient did not ask for this, so no report gives it.");
  if (isnan (view->analysis->smallest_segment) || !view->analysis->quality.pass ||
      analysis_suggests_tumour (view->analysis))
    return g_strdup (unasked);
  g_autofree char *size = plot_number (PLOT_BASES, view->analysis->smallest_segment);
  g_autofree char *limit =
      g_strdup_printf (_ ("A fetal segment of %s would be found nine times in ten."), size);
  return g_strjoin (" ", limit, unasked, NULL);
}

/* That of the strongest segment, unless a whole chromosome is of more concern. */
static int
first_chromosome (const Analysis *analysis)
{
  int leading = ui_leading_chromosome (analysis);
  return analysis->risk[leading].call <= MAX (analysis->risk[CONDITION_SEGMENTS].call, CALL_LOW_RISK)
             ? ui_strongest_segment_chromosome (analysis)
             : leading;
}

static void
show (UiCasePage *page, const CaseView *view, const PlotSubject *subject)
{
  UiCopyNumberPage *self = UI_COPY_NUMBER_PAGE (page);
  const Analysis *analysis = view->analysis;
  Call call = analysis->risk[CONDITION_SEGMENTS].call;
  show_genome (self, view);
  if (!ui_choose_anew (self->choice, first_chromosome (analysis)))
    show_chromosome (self);

  char *why = explain_condition (analysis, CONDITION_SEGMENTS);
  if (!why && analysis->n_segments == 0 && call == CALL_LOW_RISK)
    why = g_strdup (_ ("No gain or loss of part of a chromosome was found."));
  ui_set_sentence (self->why, why);
  ui_badge_set (self->call, ui_call_tone (call), call_label (call));
  ui_set_sentence (self->limit, limit_text (view));
  adw_bin_set_child (self->segments, segments_table (analysis));
  gtk_widget_set_visible (self->segments_card, analysis->n_segments > 0);

  adw_bin_set_child (self->regions, regions_table (analysis));
  gtk_label_set_text (self->regions_note,
                      adw_bin_get_child (self->regions)
                          ? _ ("A region is not assessable where it is masked, or where this sample could "
                               "hide a fetal change. That does not mean normal.")
                          : _ ("There are no named regions for this genome build."));
}

static void
ui_copy_number_page_class_init (UiCopyNumberPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  UI_CASE_PAGE_CLASS (klass)->show = show;
  gtk_widget_class_install_action (widget_class, "copy-number.show", "(iii)", show_stretch);
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("evidence/copy-number-page.ui"));
  gtk_widget_class_bind_template_child (widget_class, UiCopyNumberPage, segments_card);
  gtk_widget_class_bind_template_child (widget_class, UiCopyNumberPage, genome);
  gtk_widget_class_bind_template_child (widget_class, UiCopyNumberPage, chromosome);
  gtk_widget_class_bind_template_child (widget_class, UiCopyNumberPage, maternal);
  gtk_widget_class_bind_template_child (widget_class, UiCopyNumberPage, choice);
  gtk_widget_class_bind_template_child (widget_class, UiCopyNumberPage, call);
  gtk_widget_class_bind_template_child (widget_class, UiCopyNumberPage, limit);
  gtk_widget_class_bind_template_child (widget_class, UiCopyNumberPage, why);
  gtk_widget_class_bind_template_child (widget_class, UiCopyNumberPage, segments);
  gtk_widget_class_bind_template_child (widget_class, UiCopyNumberPage, regions_note);
  gtk_widget_class_bind_template_child (widget_class, UiCopyNumberPage, regions);
  gtk_widget_class_bind_template_callback (widget_class, genome_clicked);
  gtk_widget_class_bind_template_callback (widget_class, scale_toggled);
  gtk_widget_class_bind_template_callback (widget_class, show_chromosome);
}

static void
ui_copy_number_page_init (UiCopyNumberPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  ui_list_chromosomes (self->choice, CHROM_X + 1);
}

GtkWidget *
ui_copy_number_page_new (void)
{
  return g_object_new (ui_copy_number_page_get_type (), NULL);
}
