#include "ui/pages.h"

#include "base/i18n.h"
#include "ui/validation/page.h"

const UiPage validation_pages[] = {
  { UI_PLACE_LABORATORY, 20, "validation", N_ ("Validation"), UI_VALIDATION_ICON, PERMIT_LABORATORY,
    ui_validation_page_new },
  { 0 },
};
