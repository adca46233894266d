/* A plot on a card, under its title, with buttons to zoom and a menu to export it or read it in words.
 *
 * In a template, a child of type "tool" goes beside the title, and "height-request" sets the height. The
 * signal "range-activated" is the canvas's (canvas.h). */
#pragma once

#include "ui/evidence/canvas.h"

#define UI_TYPE_FIGURE (ui_figure_get_type ())
G_DECLARE_FINAL_TYPE (UiFigure, ui_figure, UI, FIGURE, GtkBox)

/* `height` is the least that it takes. */
GtkWidget *ui_figure_new (int height);

/* Takes over `plot`. If that is NULL the card says `why_none` or, if that is NULL too, is hidden. */
void ui_figure_take (UiFigure *self, Plot *plot, const char *why_none);

UiCanvas *ui_figure_get_canvas (UiFigure *self);

/* Figures that fill a grid of `columns`, row by row. Putting takes over `plot` as the nth, and returns 1, or
 * 0 for NULL. Cutting removes the figures from the nth on. */
int ui_figure_grid_put (GtkGrid *grid, int n, int columns, Plot *plot, int height);
void ui_figure_grid_cut (GtkGrid *grid, int n, int columns);
