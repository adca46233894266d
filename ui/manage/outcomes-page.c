/* How the laboratory's signed results compare with what became of the pregnancies. */
#include "base/i18n.h"
#include "screen/names.h"
#include "ui/manage/pages.h"
#include "ui/task.h"
#include "ui/widgets.h"

G_DECLARE_FINAL_TYPE (UiOutcomesPage, ui_outcomes_page, UI, OUTCOMES_PAGE, AdwBin)

struct _UiOutcomesPage {
  AdwBin parent;
  GtkStack *stack;
  GtkWidget *cards;
};

G_DEFINE_FINAL_TYPE (UiOutcomesPage, ui_outcomes_page, ADW_TYPE_BIN)

/* Two decimals near the top, where 99.96% must not read as 100.0%. */
static char *
share_text (double share)
{
  return share > 0.99 && share < 1 ? ui_percent_text (MIN (share, 0.9999), 2) : ui_percent_text (share, 1);
}

static GtkWidget *
rate_new (const char *name, const char *meaning, const Rate *rate)
{
  GtkBox *box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 2,
                              "tooltip-text", meaning, NULL);
  gtk_box_append (box, ui_label (name, "column-heading"));
  gtk_box_append (box, ui_label_take (share_text (rate->value), "title-2"));
  if (rate->n == 0) {
    gtk_box_append (box, ui_label (_ ("No such case yet"), "dim-label"));
    return GTK_WIDGET (box);
  }
  g_autofree char *low = share_text (rate->low);
  g_autofree char *high = share_text (rate->high);
  g_autofree char *hits = ui_number_text (rate->hits, 0);
  g_autofree char *n = ui_number_text (rate->n, 0);
  gtk_box_append (box, ui_label_take (g_strdup_printf (_ ("%s to %s"), low, high), NULL));
  gtk_box_append (box, ui_label_take (g_strdup_printf (_ ("%s of %s"), hits, n), "dim-label"));
  return GTK_WIDGET (box);
}

static GtkWidget *
card_new (const Performance *row)
{
  g_autofree char *title = condition_label (row->condition);
  GtkWidget *card = ui_card (title), *grid = ui_grid_new (NULL, NULL);
  gtk_grid_set_column_homogeneous (GTK_GRID (grid), TRUE);
  ui_grid_append_widgets (
      grid,
      rate_new (_ ("Sensitivity"), _ ("The affected pregnancies that had a high-risk result"),
                &row->sensitivity),
      rate_new (_ ("Specificity"), _ ("The unaffected pregnancies that had a low-risk result"),
                &row->specificity),
      rate_new (_ ("PPV"), _ ("The high-risk results that proved affected"), &row->ppv),
      rate_new (_ ("NPV"), _ ("The low-risk results that proved unaffected"), &row->npv),
      rate_new (_ ("Followed up"), _ ("The signed results that have an outcome"), &row->follow_up),
      rate_new (_ ("High risk followed up"), _ ("The high-risk results that have an outcome"),
                &row->follow_up_high_risk),
      NULL);
  gtk_box_append (GTK_BOX (card), grid);
  if (row->unresolved)
    gtk_box_append (GTK_BOX (card),
                    ui_label_take (g_strdup_printf (_ ("Inconclusive or without a result, and so not in the "
                                                       "first four figures: %d. Affected among them: %d."),
                                                    row->unresolved, row->unresolved_affected),
                                   "dim-label"));
  return card;
}

static gboolean
read_performance (UiRequest *request, GError **error)
{
  return (request->result = performance_list (request->session, error)) != NULL;
}

static void
show_performance (GtkWidget *widget, UiRequest *request)
{
  UiOutcomesPage *self = UI_OUTCOMES_PAGE (widget);
  const GPtrArray *rows = request->result;
  int n_outcomes = 0;
  ui_clear (self->cards);
  for (guint i = 0; i < rows->len; i++) {
    const Performance *row = rows->pdata[i];
    n_outcomes += row->follow_up.hits;
    gtk_box_append (GTK_BOX (self->cards), card_new (row));
  }
  gtk_stack_set_visible_child_name (self->stack, n_outcomes ? "content" : "none");
}

static void
refresh (GtkWidget *widget)
{
  static const UiTask task = { .failure = N_ ("Could Not Work Out the Performance"),
                               .work = read_performance,
                               .done = show_performance,
                               .free_result = (GDestroyNotify) g_ptr_array_unref };
  ui_run (widget, &task, NULL);
}

static void
ui_outcomes_page_class_init (UiOutcomesPageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("manage/outcomes-page.ui"));
  gtk_widget_class_bind_template_child (widget_class, UiOutcomesPage, stack);
  gtk_widget_class_bind_template_child (widget_class, UiOutcomesPage, cards);
}

static void
ui_outcomes_page_init (UiOutcomesPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  ui_watch (GTK_WIDGET (self), UI_CHANGE_PROJECT, refresh);
}

GtkWidget *
ui_outcomes_page_new (void)
{
  return g_object_new (ui_outcomes_page_get_type (), NULL);
}
