#include "input/sheet.h"

static void
put_cell (GString *text, const char *cell, char end)
{
  g_autoptr (GString) escaped = g_string_new (cell);
  g_string_replace (escaped, "\"", "\"\"", 0);
  gboolean quote = strpbrk (escaped->str, "\"\t\r\n") != NULL;
  g_string_append_printf (text, quote ? "\"%s\"%c" : "%s%c", escaped->str, end);
}

static void
put_row (GString *text, const SheetRow *row)
{
  g_autofree char *outcome = outcome_key (row->outcome);
  g_autofree char *expected = outcome_key (row->expected);
  const char *cells[] = { sample_role_key (row->role),
                          row->sample_id,
                          row->file,
                          row->run,
                          row->lot,
                          row->instrument,
                          outcome,
                          expected };
  for (gsize i = 0; i < G_N_ELEMENTS (cells); i++)
    put_cell (text, cells[i], '\t');
  for (ClinicalField field = 0; field < N_CLINICAL_FIELDS; field++) {
    g_autofree char *cell = clinical_text (&row->clinical, field);
    put_cell (text, cell, field < N_CLINICAL_FIELDS - 1 ? '\t' : '\n');
  }
}

char *
sheet_format (const Sheet *sheet)
{
  /* The role comes first, so that no sample ID can make its row look like a comment. */
  GString *text = g_string_new ("role\tsample_id\tfile\trun\tlot\tinstrument\toutcome\texpected\t");
  for (ClinicalField field = 0; field < N_CLINICAL_FIELDS; field++)
    put_cell (text, clinical_field_key (field), field < N_CLINICAL_FIELDS - 1 ? '\t' : '\n');
  for (int i = 0; i < sheet->n_rows; i++)
    put_row (text, &sheet->rows[i]);
  return g_string_free (text, FALSE);
}
