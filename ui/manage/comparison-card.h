/* What another reference would make of the laboratory's recent cases. */
#pragma once

#include "workflow/references.h"

#include <adwaita.h>

/* Keeps nothing of `comparison`. */
GtkWidget *ui_comparison_card_new (const ReferenceComparison *comparison);
