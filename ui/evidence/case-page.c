#include "ui/evidence/case-page.h"

#include "base/i18n.h"
#include "ui/badge.h"
#include "ui/evidence/figure.h"
#include "ui/evidence/member-dialog.h"
#include "ui/task.h"
#include "ui/widgets.h"
#include "workflow/references.h"
#include "workflow/worklist.h"

#include <math.h>

/* Other cases' outcomes and new analyses show up this late at most. */
#define FRESH_SECONDS 60

typedef struct {
  int reference, n_analysed;
  gboolean sex_locked;
  gint64 read_at;
  ReferenceSummary *summary;
  GArray *past;
} Backdrop;

typedef struct {
  GtkStack *stack;
  GtkViewport *viewport;
  Backdrop *backdrop;
  gboolean shown;
} UiCasePagePrivate;

static void buildable_init (GtkBuildableIface *iface);

G_DEFINE_ABSTRACT_TYPE_WITH_CODE (UiCasePage, ui_case_page, ADW_TYPE_BIN,
                                  G_ADD_PRIVATE (UiCasePage)
                                      G_IMPLEMENT_INTERFACE (GTK_TYPE_BUILDABLE, buildable_init))

static GtkBuildableIface *parent_buildable;

static void
add_child (GtkBuildable *buildable, GtkBuilder *builder, GObject *child, const char *type)
{
  UiCasePagePrivate *priv = ui_case_page_get_instance_private ((UiCasePage *) buildable);
  if (g_strcmp0 (type, "content") == 0)
    gtk_viewport_set_child (priv->viewport, GTK_WIDGET (child));
  else
    parent_buildable->add_child (buildable, builder, child, type);
}

static void
buildable_init (GtkBuildableIface *iface)
{
  parent_buildable = g_type_interface_peek_parent (iface);
  iface->add_child = add_child;
}

static void
backdrop_free (Backdrop *backdrop)
{
  g_clear_pointer (&backdrop->summary, reference_summary_free);
  g_clear_pointer (&backdrop->past, g_array_unref);
  g_free (backdrop);
}

static gboolean
backdrop_suits (const Backdrop *backdrop, const CaseView *view)
{
  return backdrop && backdrop->reference == view->reference && backdrop->sex_locked == view->sex_locked;
}

const CaseView *
ui_case_page_get (UiCasePage *self, PlotSubject *subject)
{
  UiCasePagePrivate *priv = ui_case_page_get_instance_private (self);
  const CaseView *view = priv->shown ? ui_case (GTK_WIDGET (self)) : NULL;
  if (!view || !view->analysis || !backdrop_suits (priv->backdrop, view))
    return NULL;
  *subject = (PlotSubject){ view->sample_id, view->analysis, priv->backdrop->summary, priv->backdrop->past };
  return view;
}

static void
show_case (UiCasePage *self)
{
  UiCasePagePrivate *priv = ui_case_page_get_instance_private (self);
  PlotSubject subject;
  priv->shown = TRUE;
  const CaseView *view = ui_case_page_get (self, &subject);
  priv->shown = view != NULL;
  if (view)
    UI_CASE_PAGE_GET_CLASS (self)->show (self, view, &subject);
  gtk_stack_set_visible_child_name (priv->stack, view ? "content" : "loading");
}

static gboolean
read_backdrop (UiRequest *request, GError **error)
{
  Backdrop *backdrop = request->result = g_memdup2 (request->data, sizeof (Backdrop));
  return (backdrop->summary = reference_get_summary (request->session, backdrop->reference, error)) &&
         (backdrop->past = cohort_points (request->session, NULL, error));
}

/* A page that is already on show is left as the user has it. */
static void
take_backdrop (GtkWidget *widget, UiRequest *request)
{
  UiCasePagePrivate *priv = ui_case_page_get_instance_private (UI_CASE_PAGE (widget));
  g_clear_pointer (&priv->backdrop, backdrop_free);
  priv->backdrop = g_steal_pointer (&request->result);
  const CaseView *view = ui_case (widget);
  if (!priv->shown && view && view->analysis)
    show_case (UI_CASE_PAGE (widget));
}

static void
show_failure (GtkWidget *widget, UiRequest *request)
{
  UiCasePagePrivate *priv = ui_case_page_get_instance_private (UI_CASE_PAGE (widget));
  if (!priv->shown)
    gtk_stack_set_visible_child_name (priv->stack, "failed");
}

static void
refresh (GtkWidget *widget)
{
  static const UiTask task = { .failure = N_ ("Could Not Read the Evidence"),
                               .work = read_backdrop,
                               .done = take_backdrop,
                               .failed = show_failure,
                               .free_data = g_free,
                               .free_result = (GDestroyNotify) backdrop_free };
  UiCasePagePrivate *priv = ui_case_page_get_instance_private (UI_CASE_PAGE (widget));
  const CaseView *view = ui_case (widget);
  priv->shown = FALSE;
  /* The call is at the top, and must not be missed for where the last case was left. */
  gtk_adjustment_set_value (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (priv->viewport)), 0);
  if (!view || !view->analysis) {
    gtk_stack_set_visible_child_name (priv->stack, "waiting");
    return;
  }

  show_case (UI_CASE_PAGE (widget));
  Backdrop wanted = { view->reference, ui_state (widget)->n_cases - ui_state (widget)->n_waiting,
                      view->sex_locked, g_get_monotonic_time () / G_USEC_PER_SEC };
  if (!priv->shown || priv->backdrop->n_analysed != wanted.n_analysed ||
      wanted.read_at - priv->backdrop->read_at > FRESH_SECONDS)
    ui_run (widget, &task, g_memdup2 (&wanted, sizeof wanted));
}

static void
show_member (GtkWidget *widget, const char *action, GVariant *target)
{
  PlotSubject subject;
  if (ui_case_page_get (UI_CASE_PAGE (widget), &subject))
    ui_show_member (widget, subject.reference, g_variant_get_string (target, NULL));
}

int
ui_leading_chromosome (const Analysis *analysis)
{
  int leading = common_chroms[0];
  for (int i = 1; i < N_COMMON + N_AUTOSOMES; i++) {
    int chrom = i < N_COMMON ? common_chroms[i] : i - N_COMMON;
    if (analysis->risk[chrom].call > MAX (analysis->risk[leading].call, CALL_LOW_RISK))
      leading = chrom;
  }
  return leading;
}

int
ui_strongest_segment_chromosome (const Analysis *analysis)
{
  const Segment *best = NULL;
  for (const Segment *s = analysis->segments; s < analysis->segments + analysis->n_segments; s++) {
    int fetal = (s->origin != ORIGIN_MATERNAL) - (best && best->origin != ORIGIN_MATERNAL);
    if (!best || fetal > 0 || (fetal == 0 && fabs (s->z) > fabs (best->z)))
      best = s;
  }
  return best ? best->chrom : ui_leading_chromosome (analysis);
}

static void
finalize (GObject *object)
{
  UiCasePagePrivate *priv = ui_case_page_get_instance_private (UI_CASE_PAGE (object));
  g_clear_pointer (&priv->backdrop, backdrop_free);
  G_OBJECT_CLASS (ui_case_page_parent_class)->finalize (object);
}

static void
ui_case_page_class_init (UiCasePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->finalize = finalize;
  g_type_ensure (UI_TYPE_FIGURE);
  g_type_ensure (UI_TYPE_BADGE);
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("evidence/case-page.ui"));
  gtk_widget_class_bind_template_child_private (widget_class, UiCasePage, stack);
  gtk_widget_class_bind_template_child_private (widget_class, UiCasePage, viewport);
  gtk_widget_class_install_action (widget_class, "reference.show-member", "s", show_member);
}

static void
ui_case_page_init (UiCasePage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  ui_watch (GTK_WIDGET (self), UI_CHANGE_ANALYSIS, refresh);
}
