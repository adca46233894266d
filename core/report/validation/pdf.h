/* A validation as a document that a laboratory can file for accreditation. It names no patient. */
#pragma once

#include "plot/plot.h"
#include "report/page-setup.h"
#include "screen/validation/validation.h"

/* A stored validation, with what it is about. */
typedef struct {
  int reference;
  gint64 created;
  gboolean simulated;
  ReferenceSummary *summary;
  Validation *validation;
} ValidationReport;

void validation_report_free (ValidationReport *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ValidationReport, validation_report_free)

#define N_VALIDATION_FIGURES 5

/* A new figure about one of common_chroms, or NULL if there is nothing to draw. */
Plot *validation_report_figure (const ValidationReport *report, int figure, int common);

GBytes *validation_report_render (const ValidationReport *report, const PageSetup *setup, GError **error);
