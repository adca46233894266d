/* What each table says of one case. */
#pragma once

#include "report/export.h"
#include "report/fields.h"

/* The technical record, as JSON or CSV. */
void export_record (Fields *fields, const ExportCase *item);

/* One condition's row for a laboratory information system. */
void export_lis_row (Fields *fields, const ExportCase *item, const Finding *finding);

/* A line of the MultiQC table, and what comes before the first. */
void export_multiqc_row (GString *out, const ExportCase *item);
extern const char export_multiqc_header[];
