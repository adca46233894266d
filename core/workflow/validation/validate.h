/* Validating a reference on the project's own samples. `number` 0 is the newest reference. */
#pragma once

#include "report/validation/pdf.h"
#include "workflow/session.h"

/* Validates and stores the result, beside any earlier ones. */
gboolean validate_reference (Session *session, int number, const Job *job, GError **error);

/* The reference's latest validation, or CHORION_ERROR_NOT_FOUND. */
ValidationReport *validation_get (Session *session, int number, GError **error);

/* That as a PDF, under the laboratory's letterhead. */
GBytes *validation_pdf (Session *session, int number, GError **error);
