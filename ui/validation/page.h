/* A reference's latest validation, with buttons to make a new one and to save its PDF. */
#pragma once

#include <adwaita.h>

#define UI_VALIDATION_ICON "edit-find-symbolic"

#define UI_TYPE_VALIDATION_PAGE (ui_validation_page_get_type ())
G_DECLARE_FINAL_TYPE (UiValidationPage, ui_validation_page, UI, VALIDATION_PAGE, AdwBin)

GtkWidget *ui_validation_page_new (void);
