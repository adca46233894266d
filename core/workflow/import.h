/* Brings samples into a project, from sample sheets, alignments, count tables and folders of them. */
#pragma once

#include "input/clinical.h"
#include "input/counts.h"
#include "workflow/session.h"

typedef struct {
  char *sample_id, *file, *run, *lot, *instrument;
  SampleRole role;
  Clinical clinical;
  Outcome outcome; /* for a run control, the expected result */
  /* Set by import_preview(). */
  gboolean bare; /* a file that no sheet lists */
  int unstated;  /* a bit for each ClinicalField of which the sheet says nothing */
  gboolean
      present;   /* the project has this ID: skipped or corrected if the reads are the same, refused if not */
  char *problem; /* why it cannot be imported, or NULL */
} ImportRow;

typedef struct {
  ImportRow *rows;
  int n;
  GStrv notes; /* warnings, such as columns that were ignored; may be NULL */
} ImportPlan;

/* What importing `paths` would do. Reads sheets, but no counts, and changes nothing. A file that no sheet
 * lists is named after itself and gets `role`. */
ImportPlan *import_preview (Session *session, const char *const *paths, SampleRole role, GError **error);
void import_plan_free (ImportPlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ImportPlan, import_plan_free)

typedef struct {
  const char *genome; /* the FASTA that CRAM files were written against; NULL for the project's */
  /* Makes a row's counts in place of reading its file, on any thread; may be NULL. */
  Counts *(*make_counts) (int row, gpointer data, GError **error);
  gpointer data;
} ImportOptions;

/* A sample that fails goes to the batch's problems. FALSE only if the work had to stop (cancelled, or the
 * project cannot be written); what was imported until then stays. `options` may be NULL. */
gboolean import_samples (Session *session, const ImportPlan *plan, const ImportOptions *options,
                         const Job *job, Batch *batch, GError **error);
