/* Which column of a sheet means what. Private to input/. */
#pragma once

#include "input/cells.h"
#include "input/clinical.h"

/* These follow the ClinicalFields. */
enum {
  FIELD_SAMPLE_ID = N_CLINICAL_FIELDS,
  FIELD_FILE,
  FIELD_ROLE,
  FIELD_SAMPLE_TYPE,
  FIELD_RUN,
  FIELD_LOT,
  FIELD_INSTRUMENT,
  FIELD_OUTCOME,
  FIELD_EXPECTED,
  N_FIELDS
};

typedef struct {
  int row;               /* its index among the rows */
  int n_known;           /* 0 if no row names the sample IDs */
  int columns[N_FIELDS]; /* −1 for a field that is not there */
  int repeated;          /* a column with the same heading as an earlier one, or −1 */
} SheetHeader;

/* The row near the top with the most known headings, a sample ID among them. */
SheetHeader sheet_find_header (const GArray *rows);

/* The headings that no field took. */
GStrv sheet_ignored_columns (const GArray *rows, const SheetHeader *header);
