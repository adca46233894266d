#include "ui/manage/pages.h"

#include "base/i18n.h"
#include "ui/evidence/pages.h"
#include "ui/manage/tabs.h"

static GtkWidget *
reference_new (void)
{
  static const UiPage tabs[] = {
    { .title = N_ ("In Use"), .create = ui_reference_page_new },
    { .title = N_ ("History and Approval"), .create = ui_references_page_new },
    { 0 },
  };
  return ui_tabs_new (tabs);
}

static GtkWidget *
run_trends_new (void)
{
  return ui_trends_page_new (TREND_BY_RUN);
}

static GtkWidget *
lot_trends_new (void)
{
  return ui_trends_page_new (TREND_BY_LOT);
}

static GtkWidget *
instrument_trends_new (void)
{
  return ui_trends_page_new (TREND_BY_INSTRUMENT);
}

static GtkWidget *
statistics_new (void)
{
  static const UiPage tabs[] = {
    { .title = N_ ("By Run"), .create = run_trends_new },
    { .title = N_ ("By Lot"), .create = lot_trends_new },
    { .title = N_ ("By Instrument"), .create = instrument_trends_new },
    { .title = N_ ("Outcomes"), .create = ui_outcomes_page_new },
    { 0 },
  };
  return ui_tabs_new (tabs);
}

static GtkWidget *
settings_new (void)
{
  static const UiPage tabs[] = {
    { .title = N_ ("Users"), .create = ui_users_page_new },
    { .title = N_ ("Letterhead"), .create = ui_letterhead_page_new },
    { .title = N_ ("Policy"), .create = ui_policy_page_new },
    { .title = N_ ("Backup"), .create = ui_backup_page_new },
    { 0 },
  };
  return ui_tabs_new (tabs);
}

const UiPage manage_pages[] = {
  { UI_PLACE_LABORATORY, 10, "reference", N_ ("Reference"), "applications-science-symbolic",
    PERMIT_LABORATORY, reference_new },
  { UI_PLACE_LABORATORY, 30, "reports", N_ ("Signed Reports"), "application-certificate-symbolic",
    PERMIT_LABORATORY, ui_reports_page_new },
  { UI_PLACE_LABORATORY, 40, "statistics", N_ ("Statistics"), "power-profile-performance-symbolic",
    PERMIT_LABORATORY, statistics_new },
  { UI_PLACE_LABORATORY, 50, "audit", N_ ("Audit Trail"), "document-open-recent-symbolic", PERMIT_LABORATORY,
    ui_audit_page_new },
  { UI_PLACE_LABORATORY, 60, "settings", N_ ("Settings"), "emblem-system-symbolic", PERMIT_MANAGE,
    settings_new },
  { 0 },
};
