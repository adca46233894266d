/* A control or a training sample has no case to open: this shows what its reference knows of it. */
#pragma once

#include "screen/reference.h"

#include <adwaita.h>

void ui_show_member (GtkWidget *widget, const ReferenceSummary *reference, const char *sample_id);

/* "Control", "Training sample" or "Adult male". */
const char *ui_member_role (const Member *member);
