#include "input/sheet-columns.h"

#include "input/cell.h"

#define MAX_ROWS_ABOVE 200

/* Headings as cell_word() gives them. A sheet that has a field's own heading uses no other. */
static const struct {
  const char *own, *others;
} headings[N_FIELDS] = {
  [CLINICAL_PATIENT_ID] = { "patientid", "mrn patientnumber" },
  [CLINICAL_PATIENT_NAME] = { "patientname", "" },
  [CLINICAL_DATE_OF_BIRTH] = { "dateofbirth", "dob birthdate" },
  [CLINICAL_REQUESTER] = { "requester", "requestor requestedby" },
  [CLINICAL_COLLECTED] = { "collected", "collectiondate datecollected dateofcollection" },
  [CLINICAL_MATERNAL_AGE] = { "maternalage", "age ageyears maternalageyears" },
  [CLINICAL_GESTATIONAL_AGE] = { "gestationalage",
                                 "ga gaweeks gestation gestationalageweeks gestationalweeks" },
  [CLINICAL_WEIGHT] = { "weightkg", "weight maternalweight maternalweightkg" },
  [CLINICAL_FETUSES] = { "fetuses", "foetuses numberoffetuses" },
  [CLINICAL_DONOR_AGE] = { "donorage", "eggdonorage donorageyears" },
  [CLINICAL_PRIOR_21] = { "prior21", "priort21" },
  [CLINICAL_PRIOR_18] = { "prior18", "priort18" },
  [CLINICAL_PRIOR_13] = { "prior13", "priort13" },
  [CLINICAL_SEX_CHROMOSOMES] = { "sexchromosomes", "sexchromosome" },
  [CLINICAL_SCREEN_TYPE] = { "screentype", "" },
  [CLINICAL_MATERNAL_FINDINGS] = { "maternalfindings", "" },
  [CLINICAL_HISTORY] = { "history", "" },
  [CLINICAL_REUSE] = { "reuse", "" },
  [FIELD_SAMPLE_ID] = { "sampleid", "sample samplebarcode samplename" },
  [FIELD_FILE] = { "file", "filename filepath path bam bamfile cram" },
  [FIELD_ROLE] = { "role", "" },
  [FIELD_SAMPLE_TYPE] = { "sampletype", "" },
  [FIELD_RUN] = { "run", "runid runname batch batchname" },
  [FIELD_LOT] = { "lot", "reagentlot lotnumber" },
  [FIELD_INSTRUMENT] = { "instrument", "sequencer" },
  [FIELD_OUTCOME] = { "outcome", "" },
  [FIELD_EXPECTED] = { "expected", "expectedresult" },
};

/* The first column from `from` on whose heading is one of `words`, or −1. */
static int
find_column (const CellRow *row, int from, const char *words)
{
  for (int column = from; column < (int) row->cells->len; column++)
    if (cell_is (cell_at (row, column), words))
      return column;
  return -1;
}

static int
find_field (const CellRow *row, int field, int *repeated)
{
  const char *words =
      find_column (row, 0, headings[field].own) >= 0 ? headings[field].own : headings[field].others;
  int column = find_column (row, 0, words);
  if (column >= 0 && *repeated < 0)
    *repeated = find_column (row, column + 1, words);
  return column;
}

SheetHeader
sheet_find_header (const GArray *rows)
{
  SheetHeader best = { 0 };
  for (int i = 0; i < (int) MIN (rows->len, MAX_ROWS_ABOVE); i++) {
    const CellRow *row = &g_array_index (rows, CellRow, i);
    SheetHeader header = { .row = i, .repeated = -1 };
    if (find_field (row, FIELD_SAMPLE_ID, &header.repeated) < 0)
      continue;
    for (int field = 0; field < N_FIELDS; field++) {
      header.columns[field] = find_field (row, field, &header.repeated);
      header.n_known += header.columns[field] >= 0;
    }
    if (header.n_known > best.n_known)
      best = header;
  }
  return best;
}

GStrv
sheet_ignored_columns (const GArray *rows, const SheetHeader *header)
{
  const CellRow *row = &g_array_index (rows, CellRow, header->row);
  g_autoptr (GStrvBuilder) ignored = g_strv_builder_new ();
  for (int column = 0; column < (int) row->cells->len; column++) {
    gboolean used = !*cell_at (row, column);
    for (int field = 0; field < N_FIELDS; field++)
      used |= header->columns[field] == column;
    if (!used)
      g_strv_builder_add (ignored, cell_at (row, column));
  }
  return g_strv_builder_end (ignored);
}
