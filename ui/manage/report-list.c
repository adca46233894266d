#include "ui/manage/report-list.h"

#include "base/i18n.h"
#include "ui/review/worklist-columns.h"

/* The worklist words all but the last two. */
static const WorklistColumn shared[] = { COLUMN_SAMPLE, COLUMN_PATIENT, COLUMN_RUN, COLUMN_RESULT,
                                         COLUMN_SIGNED };

enum {
  COLUMN_REPORT = G_N_ELEMENTS (shared),
  COLUMN_COUNTERSIGNED,
  N_COLUMNS
};

static const UiColumn columns[N_COLUMNS] = {
  { N_ ("Sample"), 18 },       { N_ ("Patient"), 12, .expand = TRUE },
  { N_ ("Run"), 9 },           { N_ ("Result"), .badge = TRUE },
  { N_ ("Signed"), 16 },       { N_ ("Report"), .badge = TRUE },
  { N_ ("Countersigned"), 6 },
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
  if (column == COLUMN_REPORT)
    return report_text (row, tone);
  if (column == COLUMN_COUNTERSIGNED)
    return row->withdrawn ? NULL : g_strdup (row->countersigned ? _ ("Yes") : _ ("Not yet"));
  return row->withdrawn && shared[column] == COLUMN_RESULT ? NULL : worklist_cell (row, shared[column], tone);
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
