/* The table of cases: those of a list, or of the chosen run. */
#pragma once

#include "ui/review/lists.h"

#define UI_TYPE_WORKLIST (ui_worklist_get_type ())
G_DECLARE_FINAL_TYPE (UiWorklist, ui_worklist, UI, WORKLIST, AdwBin)

/* Takes its search text from `search`, and leads the keys from there into the table. */
GtkWidget *ui_worklist_new (GtkSearchEntry *search);

/* A button that sorts it, for those who cannot click on a heading. */
GtkWidget *ui_worklist_sort_button (UiWorklist *worklist);

/* NULL is the chosen run. */
void ui_worklist_set_list (UiWorklist *worklist, const CaseList *list);

/* While a case is open the table is hidden and does not change, so these keep to the order that it had. */

/* The sample that many rows on, or NULL. */
const char *ui_worklist_neighbour (UiWorklist *worklist, const char *sample_id, int step);

/* Selects the sample's row, and returns "3 of 12"; NULL if it has none. */
char *ui_worklist_follow (UiWorklist *worklist, const char *sample_id);
