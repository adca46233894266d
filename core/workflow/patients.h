/* For workflow/ alone: which patient and which pregnancy a sample belongs to. */
#pragma once

#include "workflow/access.h"

/* What two spellings of one identifier share. NULL for NULL. */
char *patient_key (const char *identifier);

/* Whether fewer than two of the patient ID, the name and the date of birth are known. */
gboolean patient_lacks_identifiers (const Clinical *clinical);

/* Whether `after` describes somebody else, rather than correcting a detail. */
gboolean patient_is_another (const Clinical *before, const Clinical *after);

/* Fails the transaction if another sample has this patient ID under another name or date of birth. */
void require_one_identity (Db *db, const char *sample_id, const Clinical *clinical);

/* The pregnancy of an earlier sample with this patient ID and matching dates, or else `otherwise` (0: a new
 * one). Fails the transaction if the ID is known under another name or date of birth. */
gint64 pregnancy_for (Db *db, const char *sample_id, const Clinical *clinical, gint64 otherwise);
gint64 pregnancy_add (Db *db);

gint64 details_add (Db *db, gint64 sample, gint64 pregnancy, const Clinical *clinical);
