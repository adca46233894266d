/* The columns of the worklist, and what stands in them. */
#pragma once

#include "ui/table.h"
#include "workflow/worklist.h"

typedef enum {
  COLUMN_SAMPLE,
  COLUMN_PATIENT,
  COLUMN_RUN,
  COLUMN_RESULT,
  COLUMN_STATUS,
  COLUMN_WHY,
  COLUMN_FETAL_FRACTION,
  COLUMN_READS,
  COLUMN_SIGNED,
  COLUMN_TOLD,
  COLUMN_OUTCOME,
  N_WORKLIST_COLUMNS
} WorklistColumn;

extern const UiColumn worklist_columns[N_WORKLIST_COLUMNS];

WorklistSort worklist_column_sort (WorklistColumn column);
gboolean worklist_column_shown (WorklistColumn column, gboolean for_laboratory, gboolean for_one_run);
char *worklist_cell (const WorklistRow *row, WorklistColumn column, UiTone *tone);
