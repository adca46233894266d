/* A control's value, as the text that policy_set() takes.
 *
 * A control is a switch, an entry, a text view, a spin button (whose style class may be "percent" or
 * "millions"), a combo row with choices, or a box of check buttons named by their values. */
#pragma once

#include <adwaita.h>

/* `values` goes with `labels`, and both end with NULL. */
void policy_control_set_choices (AdwComboRow *row, const char *const *values, const char *const *labels);

char *policy_control_read (GtkWidget *control);
void policy_control_write (GtkWidget *control, const char *value);

/* Once for each control. Calls `edited` with `owner` whenever the value changes. */
void policy_control_attach (GtkWidget *control, GCallback edited, gpointer owner);
