#include "ui/manage/countersigning.h"

#include "base/i18n.h"
#include "ui/form.h"
#include "ui/notice.h"
#include "workflow/signing.h"

gboolean
ui_lacks_countersignature (const WorklistRow *row)
{
  return !row->withdrawn && !row->countersigned;
}

static gboolean
countersign (UiRequest *request, GError **error)
{
  gboolean ok = reports_countersign (request->session, request->data, ui_answer (request, "password"),
                                     request->job, &request->batch, error);
  int n = request->batch.done;
  request->message = g_strdup_printf (ngettext ("Countersigned %d report", "Countersigned %d reports", n), n);
  return ok;
}

/* Takes over `sample_ids`. */
static void
ask_for_password (GtkWidget *widget, GStrv sample_ids)
{
  static const UiTask task = { .changes = TRUE,
                               .progress = N_ ("Countersigning"),
                               .work = countersign,
                               .free_data = (GDestroyNotify) g_strfreev };
  guint n = g_strv_length (sample_ids);
  g_autofree char *text =
      n == 1
          ? g_strdup_printf (_ ("Your signature is added to the report of %s, after the geneticist’s. It "
                                "cannot be taken back."),
                             sample_ids[0])
          : g_strdup_printf (
                ngettext (
                    "Your signature is added to %u report, after the geneticist’s. It cannot be taken back.",
                    "Your signature is added to %u reports, after the geneticist’s. It cannot be taken back.",
                    n),
                n);
  UiForm *form = ui_form_new (widget, &task, sample_ids, _ ("Countersign"), text, _ ("Counter_sign"));
  ui_form_add_password (form, "password", _ ("Your password"));
  ui_form_present (form);
}

void
ui_countersign_report (GtkWidget *widget, const char *sample_id)
{
  ask_for_password (widget, g_strdupv ((char *[]){ (char *) sample_id, NULL }));
}

static gboolean
find_lacking (UiRequest *request, GError **error)
{
  const UiFeedQuery *cases = request->data;
  g_autoptr (GPtrArray) rows =
      worklist_rows (request->session, &(WorklistQuery){ cases->run, cases->search, SHOW_SIGNED }, error);
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  for (guint i = 0; rows && i < rows->len; i++)
    if (ui_lacks_countersignature (rows->pdata[i]))
      g_strv_builder_add (names, ((WorklistRow *) rows->pdata[i])->sample_id);
  request->result = g_strv_builder_end (names);
  return rows != NULL;
}

static void
offer_lacking (GtkWidget *widget, UiRequest *request)
{
  if (g_strv_length (request->result))
    ask_for_password (widget, g_steal_pointer (&request->result));
  else
    ui_toast (widget, "%s", _ ("Every current report in this list is countersigned already"));
}

void
ui_countersign_reports (GtkWidget *widget, const UiFeedQuery *cases)
{
  static const UiTask task = { .work = find_lacking,
                               .done = offer_lacking,
                               .free_data = (GDestroyNotify) ui_feed_query_free,
                               .free_result = (GDestroyNotify) g_strfreev };
  ui_run (widget, &task, ui_feed_query_copy (cases));
}
