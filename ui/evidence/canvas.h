/* A plot (plot/plot.h) on screen, with no frame round it; figure.h adds one.
 *
 *   Pointer   hover for a tooltip; click a sample to open it; drag to pan or turn; Ctrl and the wheel, or a
 *             pinch, to zoom
 *   Keyboard  + and − zoom, the arrows pan or turn, 0 resets; Space goes from sample to sample, Enter opens
 *
 * A click on a member of a reference activates "reference.show-member" with its ID, where an ancestor has
 * that action. Signals: "view-changed"; and "range-activated" (int), for a click on a named range of the X
 * axis. */
#pragma once

#include "plot/plot.h"

#include <adwaita.h>

#define UI_TYPE_CANVAS (ui_canvas_get_type ())
G_DECLARE_FINAL_TYPE (UiCanvas, ui_canvas, UI, CANVAS, GtkWidget)

/* `height` is the least that it takes. */
GtkWidget *ui_canvas_new (int height);

/* How much larger than usual the desktop sets text; 1 at least. Plots grow by as much. */
double ui_text_enlargement (GtkWidget *widget);

/* Takes over `plot`, which may be NULL. */
void ui_canvas_take (UiCanvas *self, Plot *plot);
Plot *ui_canvas_get_plot (UiCanvas *self);

/* Call after changing the plot or its view. */
void ui_canvas_redraw (UiCanvas *self);

/* About the middle. */
void ui_canvas_zoom (UiCanvas *self, double factor);
void ui_canvas_reset_view (UiCanvas *self);
