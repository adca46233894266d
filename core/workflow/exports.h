/* What leaves a project. Each export is logged, and each file written is readable by its owner alone. */
#pragma once

#include "report/export.h"
#include "workflow/session.h"

/* Which cases: the named ones, or else those of a run, or else (also for a NULL selection) all. */
typedef struct {
  const char *const *sample_ids;
  const char *run;
} Selection;

/* To save either as a file, see report/output-file.h. Both stream, and leave `out` open. */
gboolean export_cases (Session *session, ExportFormat format, const Selection *selection, GOutputStream *out,
                       const Job *job, GError **error);
gboolean export_audit (Session *session, GOutputStream *out, GError **error);

/* Writes a file for IGV for each analysed case, as SAMPLE.bed and so on, making `folder` if need be. */
gboolean export_tracks (Session *session, TrackFormat format, const Selection *selection, const char *folder,
                        const Job *job, Batch *batch, GError **error);

/* Writes each case's current report as SAMPLE.pdf, or SAMPLE-v2.pdf once amended, making `folder` if need be.
 * A clinician's letter goes beside it as SAMPLE-letter.pdf. A named case with no current report is a problem;
 * any other is skipped. `written` (may be NULL) gets the paths. */
gboolean export_reports (Session *session, const Selection *selection, const char *folder, const Job *job,
                         Batch *batch, GStrv *written, GError **error);

/* One stored report, whatever its state, with any countersignature. `version` 0 is the newest. */
GBytes *export_report_pdf (Session *session, const char *sample_id, int version, GError **error);

/* The clinician's letter that was signed with it; CHORION_ERROR_NOT_FOUND if there is none. */
GBytes *export_letter_pdf (Session *session, const char *sample_id, int version, GError **error);

/* Logs that a figure was saved. `sample_id` may be NULL. */
gboolean export_note_figure (Session *session, const char *sample_id, const char *title, GError **error);
