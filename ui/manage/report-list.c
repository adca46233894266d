#include "ui/manage/report-list.h"

#include "base/i18n.h"
#include "screen/names.h"
#include "ui/widgets.h"
#include "workflow/worklist.h"

enum {
  COLUMN_SAMPLE,
  COLUMN_PATIENT,
  COLUMN_RUN,
  COLUMN_RESULT,
  COLUMN_SIGNED,
  COLUMN_REPORT,
  COLUMN_COUNTERSIGNED,
  N_COLUMNS
};

static const UiColumn columns[N_COLUMNS] = {
  [COLUMN_SAMPLE] = { N_ ("Sample"), 18 },
  [COLUMN_PATIENT] = { N_ ("Patient"), 12, .expand = TRUE },
  [COLUMN_RUN] = { N_ ("Run"), 9 },
  [COLUMN_RESULT] = { N_ ("Result"), .badge = TRUE },
  [COLUMN_SIGNED] = { N_ ("Signed"), 16 },
  [COLUMN_REPORT] = { N_ ("Report"), .badge = TRUE },
  [COLUMN_COUNTERSIGNED] = { N_ ("Countersigned"), 6 },
};

static char *
report_text (const WorklistRow *row, UiTone *tone)
{
  if (row->withdrawn) {
    *tone = UI_TONE_ABSENT;
    return g_strdup (report_state_label (REPORT_WITHDRAWN));
  }
  if (row->status == CASE_TO_AMEND) {
    *tone = UI_TONE_WARNING;
    return g_strdup (case_status_label (row->status));
  }
  return g_strdup_printf (_ ("Version %d"), row->report_version);
}

static char *
report_cell (gconstpointer data, int column, UiTone *tone)
{
  const WorklistRow *row = data;
  switch (column) {
  case COLUMN_SAMPLE:
    return g_strdup (row->sample_id);
  case COLUMN_PATIENT:
    return g_strdup (row->patient_name ? row->patient_name : row->patient_id);
  case COLUMN_RUN:
    return g_strdup (row->run);
  case COLUMN_RESULT:
    *tone = ui_call_tone (row->result);
    return row->withdrawn ? NULL : g_strdup (call_label (row->result));
  case COLUMN_SIGNED:
    return ui_time_text (row->signed_at);
  case COLUMN_REPORT:
    return report_text (row, tone);
  default:
    return row->withdrawn ? NULL : g_strdup (row->countersigned ? _ ("Yes") : _ ("Not yet"));
  }
}

static GPtrArray *
read_reports (Session *session, const UiFeedQuery *wanted, int *total, GError **error)
{
  WorklistQuery query = { wanted->run, wanted->search,     SHOW_SIGNED,
                          SORT_SIGNED, .descending = TRUE, .limit = wanted->limit };
  return (*total = worklist_count (session, &query, error)) < 0 ? NULL
                                                                : worklist_rows (session, &query, error);
}

static gboolean
same_case (gconstpointer a, gconstpointer b)
{
  return g_str_equal (((const WorklistRow *) a)->sample_id, ((const WorklistRow *) b)->sample_id);
}

const UiFeedSource report_list = {
  .name = N_ ("Signed Reports"),
  .columns = columns,
  .n_columns = N_COLUMNS,
  .empty_icon = "application-certificate-symbolic",
  .empty_title = N_ ("No Signed Reports Yet"),
  .empty_advice =
      N_ ("Once a geneticist has signed a case, its report can be exported and countersigned here."),
  .read = read_reports,
  .cell = report_cell,
  .same = same_case,
};
