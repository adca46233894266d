/* Depth, fetal fraction, call rates and time to sign, per run, lot or instrument. */
#include "base/i18n.h"
#include "plot/figures.h"
#include "stats/proportion.h"
#include "ui/evidence/figure.h"
#include "ui/manage/pages.h"
#include "ui/table.h"
#include "ui/task.h"
#include "ui/widgets.h"

#include <math.h>

#define FIGURES_ACROSS 3
#define FIGURE_HEIGHT 270
#define MOST_DRAWN 50 /* as the template's footnote says */
#define TABLE_LINE_HEIGHT 35
#define MOST_TABLE_LINES 13

G_DECLARE_FINAL_TYPE (UiTrendsPage, ui_trends_page, UI, TRENDS_PAGE, AdwBin)

struct _UiTrendsPage {
  AdwBin parent;
  GtkStack *stack;
  GtkGrid *figures;
  AdwBin *table_card;
  UiTable *table;
  TrendGroup group;
};

G_DEFINE_FINAL_TYPE (UiTrendsPage, ui_trends_page, ADW_TYPE_BIN)

enum {
  COLUMN_NAME,
  COLUMN_FIRST,
  COLUMN_CASES,
  COLUMN_SIGNED,
  COLUMN_READS,
  COLUMN_FETAL_FRACTION,
  COLUMN_HOURS,
  COLUMN_NO_CALL,
  COLUMN_GREY,
  COLUMN_POSITIVE,
  N_COLUMNS
};

static const UiColumn columns[N_COLUMNS] = {
  [COLUMN_NAME] = { N_ ("Name"), 12, .expand = TRUE },
  [COLUMN_FIRST] = { N_ ("First Case"), 16 },
  [COLUMN_CASES] = { N_ ("Cases"), 6, .numeric = TRUE },
  [COLUMN_SIGNED] = { N_ ("Signed"), 6, .numeric = TRUE },
  [COLUMN_READS] = { N_ ("Reads"), 11, .numeric = TRUE },
  [COLUMN_FETAL_FRACTION] = { N_ ("Fetal DNA"), 6, .numeric = TRUE },
  [COLUMN_HOURS] = { N_ ("Hours to Sign"), 6, .numeric = TRUE },
  [COLUMN_NO_CALL] = { N_ ("No Call"), 6, .numeric = TRUE },
  [COLUMN_GREY] = { N_ ("Grey Zone"), 6, .numeric = TRUE },
  [COLUMN_POSITIVE] = { N_ ("High Risk"), 6, .numeric = TRUE },
};

/* The columns that are drawn as well. */
static const struct {
  const char *title;
  PlotFormat format;
  gsize offset;
} measures[N_COLUMNS] = {
  [COLUMN_READS] = { N_ ("Median reads"), PLOT_COUNT, offsetof (TrendRow, median_reads) },
  [COLUMN_FETAL_FRACTION] = { N_ ("Median fetal fraction"), PLOT_PERCENT,
                              offsetof (TrendRow, median_fetal_fraction) },
  [COLUMN_HOURS] = { N_ ("Median hours to sign"), PLOT_NUMBER, offsetof (TrendRow, median_hours_to_sign) },
  [COLUMN_NO_CALL] = { N_ ("No-call rate"), PLOT_PERCENT, offsetof (TrendRow, no_call_rate) },
  [COLUMN_GREY] = { N_ ("Grey-zone rate"), PLOT_PERCENT, offsetof (TrendRow, grey_rate) },
  [COLUMN_POSITIVE] = { N_ ("High-risk rate"), PLOT_PERCENT, offsetof (TrendRow, positive_rate) },
};

static const char *const group_names[N_TREND_GROUPS] = {
  [TREND_BY_RUN] = N_ ("Run"),
  [TREND_BY_LOT] = N_ ("Lot"),
  [TREND_BY_INSTRUMENT] = N_ ("Instrument"),
};

static double
value_of (const TrendRow *row, int column)
{
  return G_STRUCT_MEMBER (double, row, measures[column].offset);
}

static const char *
name_of (const TrendRow *row)
{
  return *row->name ? row->name : _ ("Not given");
}

/* The table has the newest first. */
static char *
cell_text (gconstpointer data, int position, int column, UiTone *tone)
{
  const GPtrArray *rows = data;
  const TrendRow *row = rows->pdata[rows->len - 1 - position];
  switch (column) {
  case COLUMN_NAME:
    return g_strdup (name_of (row));
  case COLUMN_FIRST:
    return ui_time_text (row->first_imported);
  case COLUMN_CASES:
    return ui_number_text (row->n_cases, 0);
  case COLUMN_SIGNED:
    return ui_number_text (row->n_signed, 0);
  case COLUMN_READS:
    return ui_reads_text (row->median_reads);
  case COLUMN_HOURS:
    return ui_number_text (row->median_hours_to_sign, 1);
  default:
    return ui_percent_text (value_of (row, column), 1);
  }
}

static Plot *
plot_column (TrendGroup group, const GPtrArray *rows, int column)
{
  TrendPoint points[MOST_DRAWN];
  guint n = MIN (rows->len, MOST_DRAWN);
  for (guint i = 0; i < n; i++) {
    const TrendRow *row = rows->pdata[rows->len - n + i];
    double value = value_of (row, column);
    Proportion rate = { NAN, NAN, NAN };
    if (column >= COLUMN_NO_CALL && row->n_analysed)
      rate = proportion_of (lround (value * row->n_analysed), row->n_analysed);
    points[i] = (TrendPoint){ name_of (row), value, rate.low, rate.high };
  }
  return plot_trend (_ (group_names[group]),
                     (PlotScale){ _ (measures[column].title), measures[column].format }, points, n);
}

static gboolean
read_trends (UiRequest *request, GError **error)
{
  return (request->result = trends_list (request->session, GPOINTER_TO_INT (request->data), error)) != NULL;
}

static void
show_trends (GtkWidget *widget, UiRequest *request)
{
  UiTrendsPage *self = UI_TRENDS_PAGE (widget);
  GPtrArray *rows = g_steal_pointer (&request->result);
  int n = 0;
  for (int column = COLUMN_READS; column < N_COLUMNS; column++)
    n += ui_figure_grid_put (self->figures, n, FIGURES_ACROSS, plot_column (self->group, rows, column),
                             FIGURE_HEIGHT);
  ui_figure_grid_cut (self->figures, n, FIGURES_ACROSS);
  ui_table_set_rows (self->table, rows, rows->len, (GDestroyNotify) g_ptr_array_unref);
  gtk_widget_set_size_request (GTK_WIDGET (self->table), -1,
                               TABLE_LINE_HEIGHT * MIN (rows->len + 1, MOST_TABLE_LINES));
  gtk_stack_set_visible_child_name (self->stack, n ? "content" : "none");
}

static void
refresh (GtkWidget *widget)
{
  static const UiTask task = { .failure = N_ ("Could Not Work Out the Trends"),
                               .work = read_trends,
                               .done = show_trends,
                               .free_result = (GDestroyNotify) g_ptr_array_unref };
  ui_run (widget, &task, GINT_TO_POINTER (UI_TRENDS_PAGE (widget)->group));
}

static void
ui_trends_page_class_init (UiTrendsPageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("manage/trends-page.ui"));
  gtk_widget_class_bind_template_child (widget_class, UiTrendsPage, stack);
  gtk_widget_class_bind_template_child (widget_class, UiTrendsPage, figures);
  gtk_widget_class_bind_template_child (widget_class, UiTrendsPage, table_card);
}

static void
ui_trends_page_init (UiTrendsPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->table = UI_TABLE (ui_table_new (_ ("Trends"), columns, N_COLUMNS, cell_text));
  adw_bin_set_child (self->table_card, GTK_WIDGET (self->table));
  ui_watch (GTK_WIDGET (self), UI_CHANGE_PROJECT, refresh);
}

GtkWidget *
ui_trends_page_new (TrendGroup group)
{
  UiTrendsPage *self = g_object_new (ui_trends_page_get_type (), NULL);
  self->group = group;
  return GTK_WIDGET (self);
}
