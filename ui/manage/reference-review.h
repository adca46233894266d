/* One reference of the history: what it would change, all that there is to know of it, and its approval. Its
 * back button activates "references.back". */
#pragma once

#include "ui/badge.h"
#include "workflow/references.h"

/* Keeps nothing of `row`. */
GtkWidget *ui_reference_review_new (const ReferenceRow *row);

/* Says where the reference stands. */
void ui_reference_badge_set (UiBadge *badge, const ReferenceRow *row);
