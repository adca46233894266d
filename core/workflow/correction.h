/* For workflow/ alone: new versions of a sample's clinical details. */
#pragma once

#include "workflow/import.h"
#include "workflow/scorer.h"

/* The fields that differ, a bit for each ClinicalField, and their keys: "weight_kg, fetuses". */
int fields_changed (const Clinical *before, const Clinical *after);
char *fields_text (int fields);

/* `scored` is the analysis with the new details, or NULL for a sample that has none yet. */
void correction_store (Db *db, const Dossier *dossier, const Clinical *clinical, const Scored *scored,
                       const char *reason);

/* Applies what `rows` (ImportRow) say anew of samples that the project has. What may not be applied goes to
 * the batch's problems. */
gboolean correct_from_sheet (Session *session, const GPtrArray *rows, const Job *job, Batch *batch,
                             GError **error);
