#include "ui/evidence/pages.h"

#include "base/i18n.h"
#include "ui/pages.h"

const UiPage evidence_pages[] = {
  { UI_PLACE_CASE, 10, "chromosomes", N_ ("Chromosomes"), "chorion-chromosome-symbolic", PERMIT_LABORATORY,
    ui_chromosomes_page_new },
  { UI_PLACE_CASE, 11, "quality", N_ ("Match QC"), "chorion-match-symbolic", PERMIT_LABORATORY,
    ui_quality_page_new },
  { UI_PLACE_CASE, 12, "fetal", N_ ("Fetal Fraction and Sex"), "chorion-fraction-symbolic", PERMIT_LABORATORY,
    ui_fetal_page_new },
  { UI_PLACE_CASE, 13, "copy-number", N_ ("Copy Number"), "chorion-profile-symbolic", PERMIT_LABORATORY,
    ui_copy_number_page_new },
  { UI_PLACE_RUN, 10, "run-overview", N_ ("Overview"), "view-grid-symbolic", PERMIT_LABORATORY,
    ui_run_page_new },
  { 0 },
};
