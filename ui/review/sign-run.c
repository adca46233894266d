#include "ui/review/sign-run.h"

#include "base/i18n.h"
#include "ui/form.h"
#include "ui/review/worklist-columns.h"
#include "workflow/runs.h"
#include "workflow/signing.h"

static const WorklistColumn listed[] = { COLUMN_SAMPLE, COLUMN_PATIENT, COLUMN_FETAL_FRACTION, COLUMN_READS };

static const UiColumn columns[] = {
  { N_ ("Sample"), 12 },
  { N_ ("Patient"), 12, .expand = TRUE },
  { N_ ("Fetal DNA"), 6, .numeric = TRUE },
  { N_ ("Reads"), 11, .numeric = TRUE },
};

static char *
cell_text (gconstpointer rows, int row, int column, UiTone *tone)
{
  return worklist_cell (((const GPtrArray *) rows)->pdata[row], listed[column], tone);
}

static gboolean
sign (UiRequest *request, GError **error)
{
  const GPtrArray *rows = request->data;
  g_autofree SignRequest *cases = g_new (SignRequest, rows->len);
  for (guint i = 0; i < rows->len; i++) {
    const WorklistRow *row = rows->pdata[i];
    cases[i] = (SignRequest){ row->sample_id, row->token };
  }
  if (!sign_cases (request->session, cases, rows->len, ui_answer (request, "password"), request->job,
                   &request->batch, error))
    return FALSE;
  int n = request->batch.done;
  request->message = g_strdup_printf (ngettext ("Signed %d report", "Signed %d reports", n), n);
  return TRUE;
}

static gboolean
find_routine_cases (UiRequest *request, GError **error)
{
  g_autoptr (RunOverview) run = run_overview (request->session, request->run, error);
  if (!run)
    return FALSE;
  if (run->row.held) {
    request->message = g_strdup (_ ("This run is held: release it first"));
    return TRUE;
  }
  WorklistQuery query = { .run = request->run, .show = SHOW_UNSIGNED, .sort = SORT_SAMPLE };
  GPtrArray *rows = request->result = worklist_rows (request->session, &query, error);
  if (!rows)
    return FALSE;
  for (guint i = rows->len; i-- > 0;) {
    const WorklistRow *row = rows->pdata[i];
    if (row->status != CASE_READY || row->flags || row->result != CALL_LOW_RISK)
      g_ptr_array_remove_index (rows, i);
  }
  if (rows->len == 0)
    request->message = g_strdup (_ ("This run has no unflagged low-risk case left to sign"));
  return TRUE;
}

static void
ask_for_password (GtkWidget *widget, UiRequest *request)
{
  static const UiTask task = {
    .changes = TRUE, .progress = N_ ("Signing"), .work = sign, .free_data = (GDestroyNotify) g_ptr_array_unref
  };
  if (request->message)
    return;
  GPtrArray *rows = request->result;
  g_autofree char *text = g_strdup_printf (
      ngettext ("%u case is low risk for all that was asked, with no flag. Your password signs its report.",
                "%u cases are low risk for all that was asked, with no flag. Your password signs a report "
                "for each.",
                rows->len),
      rows->len);
  UiForm *form =
      ui_form_new (widget, &task, g_ptr_array_ref (rows), _ ("Sign Low-Risk Cases"), text, _ ("_Sign"));
  gtk_window_set_default_size (GTK_WINDOW (form), 620, -1);
  GtkWidget *table = ui_table_new (_ ("Cases to sign"), columns, G_N_ELEMENTS (columns), cell_text);
  ui_table_set_rows (UI_TABLE (table), g_ptr_array_ref (rows), rows->len, (GDestroyNotify) g_ptr_array_unref);
  g_object_set (table, "height-request", 280, "overflow", GTK_OVERFLOW_HIDDEN, NULL);
  gtk_widget_add_css_class (table, "card");
  ui_form_add_widget (form, table);
  ui_form_add_password (form, "password", _ ("Your password"));
  ui_form_present (form);
}

void
ui_sign_run (GtkWidget *widget)
{
  static const UiTask task = { .work = find_routine_cases,
                               .done = ask_for_password,
                               .free_result = (GDestroyNotify) g_ptr_array_unref };
  ui_run (widget, &task, NULL);
}
