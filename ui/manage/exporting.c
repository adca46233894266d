#include "ui/manage/exporting.h"

#include "base/error.h"
#include "base/i18n.h"
#include "ui/choose.h"
#include "ui/manage/saving.h"
#include "workflow/exports.h"
#include "workflow/worklist.h"

typedef struct {
  const char *key;
  const char *suffix; /* NULL for tracks, which go to a folder */
  int format;         /* an ExportFormat or a TrackFormat */
} Format;

static const Format formats[] = {
  { "lis", "-lis.csv", EXPORT_LIS },         { "csv", ".csv", EXPORT_CSV }, { "json", ".json", EXPORT_JSON },
  { "multiqc", "_mqc.tsv", EXPORT_MULTIQC }, { "bed", NULL, TRACK_BED },    { "seg", NULL, TRACK_SEG },
  { "bedgraph", NULL, TRACK_BEDGRAPH },
};

typedef struct {
  const Format *format; /* NULL for reports */
  UiFeedQuery *cases;   /* NULL if `sample_ids` is given */
  GStrv sample_ids;
} Order;

static void
order_free (gpointer data)
{
  Order *order = data;
  g_clear_pointer (&order->cases, ui_feed_query_free);
  g_strfreev (order->sample_ids);
  g_free (order);
}

/* A search has to be turned into names. What is for release leaves out withdrawn reports without remark. */
static gboolean
name_matches (Order *order, Session *session, GError **error)
{
  if (!order->cases || !order->cases->search)
    return TRUE;
  gboolean for_release = !order->format || order->format == formats;
  WorklistQuery query = { order->cases->run, order->cases->search, for_release ? SHOW_SIGNED : SHOW_ALL };
  g_autoptr (GPtrArray) rows = worklist_rows (session, &query, error);
  if (!rows)
    return FALSE;
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  for (guint i = 0; i < rows->len; i++) {
    const WorklistRow *row = rows->pdata[i];
    if (for_release ? !row->withdrawn : row->status != CASE_WAITING)
      g_strv_builder_add (names, row->sample_id);
  }
  order->sample_ids = g_strv_builder_end (names);
  return order->sample_ids[0] ||
         fail (error, CHORION_ERROR_NOT_FOUND,
               _ ("The search matches nothing that can be exported. Change it or clear it."));
}

static Selection
selection_of (const Order *order)
{
  return (Selection){ (const char *const *) order->sample_ids, order->sample_ids ? NULL : order->cases->run };
}

static gboolean
write_table (UiRequest *request, GOutputStream *out, GError **error)
{
  const Order *order = request->data;
  Selection cases = selection_of (order);
  return export_cases (request->session, order->format->format, &cases, out, request->job, error);
}

static gboolean
fill_folder (UiRequest *request, GError **error)
{
  const Order *order = request->data;
  Selection cases = selection_of (order);
  const char *folder = request->paths[0];
  gboolean ok = order->format ? export_tracks (request->session, order->format->format, &cases, folder,
                                               request->job, &request->batch, error)
                              : export_reports (request->session, &cases, folder, request->job,
                                                &request->batch, NULL, error);
  int n = request->batch.done;
  g_autofree char *name = g_filename_display_basename (folder);
  request->message =
      g_strdup_printf (order->format ? ngettext ("Saved %d file in “%s”", "Saved %d files in “%s”", n)
                                     : ngettext ("Saved %d report in “%s”", "Saved %d reports in “%s”", n),
                       n, name);
  return ok;
}

static gboolean
fulfil (UiRequest *request, GError **error)
{
  Order *order = request->data;
  if (!name_matches (order, request->session, error))
    return FALSE;
  return order->format && order->format->suffix ? ui_saving_stream (request, write_table, error)
                                                : fill_folder (request, error);
}

static void
choose_place (GtkWidget *widget, Order order)
{
  static const UiTask task = { .changes = TRUE,
                               .progress = N_ ("Exporting"),
                               .failure = N_ ("Could Not Export"),
                               .work = fulfil,
                               .free_data = order_free };
  UiChooser chooser = { UI_CHOOSE_FOLDER, _ ("Choose a Folder to Export To") };
  g_autofree char *name = NULL;
  if (order.format && order.format->suffix) {
    const char *run = order.cases->run;
    name = ui_dated_name (run && *run ? run : "chorion", order.format->suffix);
    chooser = (UiChooser){ UI_CHOOSE_SAVE, _ ("Export"), name };
  }
  ui_choose (widget, &chooser, &task, g_memdup2 (&order, sizeof order));
}

void
ui_export_data (GtkWidget *widget, const char *format, const UiFeedQuery *cases)
{
  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    if (g_str_equal (formats[i].key, format))
      choose_place (widget, (Order){ &formats[i], ui_feed_query_copy (cases) });
}

void
ui_export_reports (GtkWidget *widget, const UiFeedQuery *cases)
{
  choose_place (widget, (Order){ .cases = ui_feed_query_copy (cases) });
}

void
ui_export_report (GtkWidget *widget, const char *sample_id)
{
  choose_place (widget, (Order){ .sample_ids = g_strdupv ((char *[]){ (char *) sample_id, NULL }) });
}
