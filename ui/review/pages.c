#include "ui/pages.h"

#include "base/i18n.h"
#include "ui/review/pages.h"

const UiPage review_pages[] = {
  { UI_PLACE_CASE, 0, "summary", N_ ("Summary"), "chorion-summary-symbolic", PERMIT_LABORATORY,
    ui_summary_page_new },
  { UI_PLACE_CASE, 30, "repeats", N_ ("Repeats"), "view-dual-symbolic", PERMIT_LABORATORY,
    ui_repeats_page_new },
  { UI_PLACE_CASE, 58, "report", N_ ("Report"), "x-office-document-symbolic", PERMIT_RESULTS,
    ui_report_page_new },
  { UI_PLACE_CASE, 60, "history", N_ ("History"), "document-open-recent-symbolic", PERMIT_LABORATORY,
    ui_history_page_new },
  { 0 },
};
