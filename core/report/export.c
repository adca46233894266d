#include "report/export.h"

#include "report/csv.h"
#include "report/export-rows.h"

#define BUFFER_SIZE (1 << 18)

struct Exporter {
  ExportFormat format;
  GOutputStream *stream;
  GString *buffer;
  int n_cases;
};

Exporter *
exporter_new (ExportFormat format, GOutputStream *stream)
{
  Exporter *exporter = g_new (Exporter, 1);
  *exporter = (Exporter){ format, g_object_ref (stream), g_string_sized_new (BUFFER_SIZE) };
  return exporter;
}

void
exporter_free (Exporter *exporter)
{
  if (!exporter)
    return;
  g_object_unref (exporter->stream);
  g_string_free (exporter->buffer, TRUE);
  g_free (exporter);
}

static void
write_header (Exporter *exporter, gboolean sex_locked)
{
  if (exporter->format == EXPORT_JSON || exporter->format == EXPORT_MULTIQC) {
    g_string_append (exporter->buffer, exporter->format == EXPORT_JSON ? "[" : export_multiqc_header);
    return;
  }
  g_autoptr (Analysis) analysis = analysis_new ();
  ExportCase blank = { .result = {
                           .clinical = &(Clinical){ 0 }, .analysis = analysis, .sex_locked = sex_locked } };
  Fields titles = { exporter->buffer, FIELDS_TITLES };
  if (exporter->format == EXPORT_CSV)
    export_record (&titles, &blank);
  else
    export_lis_row (&titles, &blank, &(Finding){ 0 });
  csv_end_row (exporter->buffer);
}

static void
write_case (Exporter *exporter, const ExportCase *item)
{
  GString *out = exporter->buffer;
  Fields fields = { out, exporter->format == EXPORT_JSON ? FIELDS_JSON : FIELDS_ROW };
  if (exporter->format == EXPORT_JSON) {
    g_string_append (out, exporter->n_cases ? ",\n" : "\n");
    export_record (&fields, item);
    g_string_truncate (out, out->len - 1);
  } else if (exporter->format == EXPORT_CSV) {
    export_record (&fields, item);
    csv_end_row (out);
  } else if (exporter->format == EXPORT_LIS) {
    Finding findings[N_CONDITIONS];
    int n = result_findings (&item->result, findings);
    for (int i = 0; i < n; i++) {
      export_lis_row (&fields, item, &findings[i]);
      csv_end_row (out);
    }
  } else {
    export_multiqc_row (out, item);
  }
}

static gboolean
flush (Exporter *exporter, GError **error)
{
  GString *buffer = exporter->buffer;
  gboolean written =
      g_output_stream_write_all (exporter->stream, buffer->str, buffer->len, NULL, NULL, error);
  g_string_truncate (buffer, 0);
  return written;
}

gboolean
exporter_add (Exporter *exporter, const ExportCase *item, GError **error)
{
  if (exporter->n_cases == 0)
    write_header (exporter, item->result.sex_locked);
  write_case (exporter, item);
  exporter->n_cases++;
  return exporter->buffer->len < BUFFER_SIZE || flush (exporter, error);
}

gboolean
exporter_finish (Exporter *exporter, GError **error)
{
  if (exporter->n_cases == 0)
    write_header (exporter, FALSE);
  if (exporter->format == EXPORT_JSON)
    g_string_append (exporter->buffer, "\n]\n");
  return flush (exporter, error) && g_output_stream_flush (exporter->stream, NULL, error);
}
