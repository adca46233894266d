/* Every sample that was offered to a reference, those left out first. Opening a row activates
 * "reference.show-member". */
#pragma once

#include "screen/reference.h"

#include <adwaita.h>

GtkWidget *ui_members_table_new (void);

/* `summary` must last until the table shows another, or is destroyed. */
void ui_members_table_show (GtkWidget *table, const ReferenceSummary *summary);
