/* What leaves a project. Each export is logged, and each file written is readable by its owner alone. */
#pragma once

#include "workflow/session.h"

typedef enum {
  EXPORT_JSON,     /* the technical record, not for release */
  EXPORT_CSV,      /* the same as a table */
  EXPORT_LIS,      /* signed, current, consented results, for the laboratory's information system */
  EXPORT_MULTIQC,  /* QC per sample */
  EXPORT_BED,      /* segments */
  EXPORT_SEG,      /* segments, for IGV */
  EXPORT_BEDGRAPH, /* profiles */
  EXPORT_AUDIT,    /* the whole audit trail, as CSV */
  N_EXPORT_FORMATS
} ExportFormat;

const char *export_format_key (ExportFormat format); /* "json" */
const char *export_format_label (ExportFormat format);
const char *export_format_file_name (ExportFormat format); /* a name to suggest */
int export_format_parse (const char *key);                 /* −1 if unknown */

/* Which cases: the named ones, or else those of a run, or else (also for a NULL selection) all. */
typedef struct {
  const char *const *sample_ids;
  const char *run;
} Selection;

/* Streams, and leaves `out` open. */
gboolean export_to_stream (Session *session, ExportFormat format, const Selection *selection,
                           GOutputStream *out, const Job *job, GError **error);

/* The file appears whole or not at all. */
gboolean export_to_file (Session *session, ExportFormat format, const Selection *selection, const char *path,
                         const Job *job, GError **error);

/* Writes each case's current report as SAMPLE.pdf, or SAMPLE-v2.pdf once amended, making `folder` if need be.
 * A clinician's letter goes beside it as SAMPLE-letter.pdf. A named case with no current report is a problem;
 * any other is skipped. `written` (may be NULL) gets the paths. */
gboolean export_reports (Session *session, const Selection *selection, const char *folder, const Job *job,
                         Batch *batch, GStrv *written, GError **error);

/* One stored report, whatever its state, with any countersignature. `version` 0 is the newest. */
GBytes *export_report_pdf (Session *session, const char *sample_id, int version, GError **error);

/* Saves a draft, a handout or a report as the exports above do: private, and whole or not at all. */
gboolean export_save (const char *path, GBytes *bytes, GError **error);
