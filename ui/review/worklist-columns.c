#include "ui/review/worklist-columns.h"

#include "base/i18n.h"
#include "screen/names.h"
#include "ui/review/lists.h"
#include "ui/widgets.h"

const UiColumn worklist_columns[N_WORKLIST_COLUMNS] = {
  [COLUMN_SAMPLE] = { N_ ("Sample"), 10, .sortable = TRUE },
  [COLUMN_PATIENT] = { N_ ("Patient"), 11, .sortable = TRUE },
  [COLUMN_RUN] = { N_ ("Run"), 8, .sortable = TRUE },
  [COLUMN_RESULT] = { N_ ("Result"), .badge = TRUE, .sortable = TRUE },
  [COLUMN_STATUS] = { N_ ("Status"), 10, .sortable = TRUE },
  [COLUMN_WHY] = { N_ ("Why It Is Here"), 14, .expand = TRUE },
  /* Translators: short for "fetal fraction", over a narrow column. */
  [COLUMN_FETAL_FRACTION] = { N_ ("Fetal DNA"), 6, .numeric = TRUE, .sortable = TRUE },
  [COLUMN_READS] = { N_ ("Reads"), 8, .numeric = TRUE, .sortable = TRUE },
  [COLUMN_SIGNED] = { N_ ("Signed"), 15, .sortable = TRUE },
  [COLUMN_TOLD] = { N_ ("Told"), 8 },
  [COLUMN_OUTCOME] = { N_ ("Outcome"), 10, .expand = TRUE },
};

WorklistSort
worklist_column_sort (WorklistColumn column)
{
  static const WorklistSort sorts[N_WORKLIST_COLUMNS] = {
    [COLUMN_SAMPLE] = SORT_SAMPLE,  [COLUMN_PATIENT] = SORT_PATIENT,
    [COLUMN_RUN] = SORT_RUN,        [COLUMN_RESULT] = SORT_RESULT,
    [COLUMN_STATUS] = SORT_URGENCY, [COLUMN_FETAL_FRACTION] = SORT_FETAL_FRACTION,
    [COLUMN_READS] = SORT_READS,    [COLUMN_SIGNED] = SORT_SIGNED,
  };
  return sorts[column];
}

gboolean
worklist_column_shown (WorklistColumn column, gboolean for_laboratory, gboolean for_one_run)
{
  if (column == COLUMN_RUN)
    return for_laboratory && !for_one_run;
  if (column == COLUMN_READS)
    return for_one_run;
  if (column == COLUMN_WHY || column == COLUMN_FETAL_FRACTION)
    return for_laboratory;
  return column < COLUMN_SIGNED || !for_laboratory;
}

char *
worklist_cell (const WorklistRow *row, WorklistColumn column, UiTone *tone)
{
  switch (column) {
  case COLUMN_SAMPLE:
    return g_strdup (row->sample_id);
  case COLUMN_PATIENT:
    return g_strdup (row->patient_name ? row->patient_name : row->patient_id);
  case COLUMN_RUN:
    return g_strdup (row->run);
  case COLUMN_RESULT:
    *tone = ui_call_tone (row->result);
    return row->status == CASE_WAITING ? NULL : g_strdup (call_label (row->result));
  case COLUMN_STATUS:
    return g_strdup (case_status_label (row->status));
  case COLUMN_WHY:
    return g_strdup (row->why);
  case COLUMN_FETAL_FRACTION:
    return ui_percent_text (row->fetal_fraction, 1);
  case COLUMN_READS:
    return ui_reads_text (row->reads);
  case COLUMN_SIGNED:
    return ui_time_text (row->signed_at);
  case COLUMN_TOLD:
    return g_strdup (row->told ? _ ("Yes") : _ ("Not yet"));
  default:
    return g_strdup (row->has_outcome ? _ ("Recorded") : _ ("Not yet"));
  }
}
