/* A run's samples against the laboratory's history, so that a bad batch stands out. */
#include "base/i18n.h"
#include "plot/figures.h"
#include "ui/evidence/facts.h"
#include "ui/evidence/figure.h"
#include "ui/evidence/pages.h"
#include "ui/task.h"
#include "ui/widgets.h"
#include "workflow/runs.h"
#include "workflow/worklist.h"

G_DECLARE_FINAL_TYPE (UiRunPage, ui_run_page, UI, RUN_PAGE, AdwBin)

struct _UiRunPage {
  AdwBin parent;
  GtkWidget *facts, *controls, *no_controls;
  GtkLabel *release;
  UiFigure *scores, *reads, *fractions;
};

G_DEFINE_FINAL_TYPE (UiRunPage, ui_run_page, ADW_TYPE_BIN)

typedef struct {
  RunOverview *overview;
  Plot *plots[N_RUN_MEASURES];
} Run;

static void
run_free (gpointer data)
{
  Run *run = data;
  g_clear_pointer (&run->overview, run_overview_free);
  for (RunMeasure m = 0; m < N_RUN_MEASURES; m++)
    plot_free (run->plots[m]);
  g_free (run);
}

static int
by_sample_id (gconstpointer a, gconstpointer b)
{
  return strverscmp (((const PlotCase *) a)->sample_id, ((const PlotCase *) b)->sample_id);
}

static gboolean
read_run (UiRequest *request, GError **error)
{
  Run *run = request->result = g_new0 (Run, 1);
  g_autoptr (GArray) samples = NULL, history = NULL;
  if (!(run->overview = run_overview (request->session, request->run, error)) ||
      !(samples = cohort_points (request->session, request->run, error)) ||
      !(history = cohort_points (request->session, NULL, error)))
    return FALSE;
  g_array_sort (samples, by_sample_id);
  for (RunMeasure m = 0; m < N_RUN_MEASURES; m++)
    run->plots[m] = plot_run (samples, history, m);
  return TRUE;
}

static char *
text_or_none (const char *text)
{
  return text && *text ? g_strdup (text) : NULL;
}

static void
show_facts (UiRunPage *self, const RunOverview *overview)
{
  GtkWidget *facts = self->facts;
  ui_clear (facts);
  ui_fact_column (facts, _ ("Cases"), number_text (overview->row.n_cases, 0));
  ui_fact_column (facts, _ ("Median reads"), ui_reads_text (overview->median_reads));
  ui_fact_column (facts, _ ("Median fetal fraction"), ui_percent_text (overview->median_fetal_fraction, 1));
  ui_fact_column (facts, _ ("No-call rate"), ui_percent_text (overview->no_call_rate, 1));
  ui_fact_column (facts, _ ("Positive rate"), ui_percent_text (overview->positive_rate, 1));
  ui_fact_column (facts, _ ("Reagent lot"), text_or_none (overview->lots));
  ui_fact_column (facts, _ ("Instrument"), text_or_none (overview->instruments));

  g_autofree char *when = ui_time_text (overview->released);
  ui_set_sentence (self->release, overview->released_by ? g_strdup_printf (_ ("Released by %s on %s: %s"),
                                                                           overview->released_by, when,
                                                                           overview->release_reason)
                                                        : NULL);
}

static void
show_controls (UiRunPage *self, const GPtrArray *controls)
{
  ui_clear (self->controls);
  gtk_widget_set_visible (self->no_controls, controls->len == 0);
  for (guint i = 0; i < controls->len; i++) {
    const RunControl *control = g_ptr_array_index (controls, i);
    gboolean blank = control->role == ROLE_NTC;
    ui_grid_append_widgets (self->controls,
                            blank ? ui_label (control->sample_id, NULL)
                                  : ui_sample_link (control->sample_id, "win.open-sample"),
                            ui_badge_cell (control->passed ? UI_TONE_GOOD : UI_TONE_BAD,
                                           control->passed ? _ ("Passed") : _ ("Not passed")),
                            ui_label (blank ? _ ("No-template control") : _ ("Run control"), NULL),
                            ui_label (control->text, "dim-label"), NULL);
  }
}

static void
show_run (GtkWidget *widget, UiRequest *request)
{
  UiRunPage *self = UI_RUN_PAGE (widget);
  Run *run = request->result;
  show_facts (self, run->overview);
  show_controls (self, run->overview->controls);
  gboolean analysed = run->plots[RUN_MEASURE_READS] != NULL;
  ui_figure_take (self->scores, g_steal_pointer (&run->plots[RUN_MEASURE_SCORES]),
                  analysed ? _ ("No sample of this run could be scored.")
                           : _ ("No sample of this run has been analysed yet."));
  ui_figure_take (self->reads, g_steal_pointer (&run->plots[RUN_MEASURE_READS]), NULL);
  ui_figure_take (self->fractions, g_steal_pointer (&run->plots[RUN_MEASURE_FETAL_FRACTION]),
                  analysed ? _ ("No fetal fraction was measured in this run.") : NULL);
}

static void
refresh (GtkWidget *widget)
{
  static const UiTask task = {
    .failure = N_ ("Could Not Read the Run"), .work = read_run, .done = show_run, .free_result = run_free
  };
  if (ui_run_name (widget))
    ui_run (widget, &task, NULL);
}

static void
ui_run_page_class_init (UiRunPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  g_type_ensure (UI_TYPE_FIGURE);
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("evidence/run-page.ui"));
  gtk_widget_class_bind_template_child (widget_class, UiRunPage, facts);
  gtk_widget_class_bind_template_child (widget_class, UiRunPage, release);
  gtk_widget_class_bind_template_child (widget_class, UiRunPage, scores);
  gtk_widget_class_bind_template_child (widget_class, UiRunPage, reads);
  gtk_widget_class_bind_template_child (widget_class, UiRunPage, fractions);
  gtk_widget_class_bind_template_child (widget_class, UiRunPage, no_controls);
  gtk_widget_class_bind_template_child (widget_class, UiRunPage, controls);
}

static void
ui_run_page_init (UiRunPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  ui_watch (GTK_WIDGET (self), UI_CHANGE_RUN | UI_CHANGE_PROJECT, refresh);
}

GtkWidget *
ui_run_page_new (void)
{
  return g_object_new (ui_run_page_get_type (), NULL);
}
