/* The worklist with its search field and, for a run, the run's other tabs and its signing. */
#pragma once

#include "ui/review/worklist.h"

#define UI_TYPE_CASES_PAGE (ui_cases_page_get_type ())
G_DECLARE_FINAL_TYPE (UiCasesPage, ui_cases_page, UI, CASES_PAGE, GtkBox)

/* For whoever is signed in to `window`. */
GtkWidget *ui_cases_page_new (GtkWidget *window);

/* NULL is the chosen run. */
void ui_cases_page_set_list (UiCasesPage *page, const CaseList *list);
void ui_cases_page_show_tab (UiCasesPage *page, const char *name);
UiWorklist *ui_cases_page_worklist (UiCasesPage *page);
