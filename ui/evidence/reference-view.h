/* Everything there is to know of one reference. It is tall, and does not scroll itself. */
#pragma once

#include "screen/reference.h"
#include "ui/task.h"

#include <adwaita.h>

#define UI_TYPE_REFERENCE_VIEW (ui_reference_view_get_type ())
G_DECLARE_FINAL_TYPE (UiReferenceView, ui_reference_view, UI, REFERENCE_VIEW, GtkBox)

/* Takes over `summary`. */
void ui_reference_view_take (UiReferenceView *self, ReferenceSummary *summary);

/* A task's work: reads the summary of the reference whose number is the task's data. */
gboolean ui_read_reference (UiRequest *request, GError **error);
