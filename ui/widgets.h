/* Small building blocks that give every page the same look. No text here is read as markup. */
#pragma once

#include <adwaita.h>

/* The resource path of a file under ui/. */
#define UI_RESOURCE(file) "/org/chorion/Chorion/" file

/* Sets the name that a screen reader says, and that tests find the widget by. Returns `widget`. */
GtkWidget *ui_named (GtkWidget *widget, const char *name);

/* Corrects the accessible names that GTK 4.8 and libadwaita 1.2 give to some of the widgets inside this one.
 */
void ui_mend_names (GtkWidget *widget);

/* A left-aligned label that wraps. `style` is a style class ("heading", "dim-label", "title-2") or NULL. */
GtkWidget *ui_label (const char *text, const char *style);

/* The same for a string that the label takes over and frees. NULL, as for an absent value, shows a dash. */
GtkWidget *ui_label_take (char *text, const char *style);

/* Makes a label wrap at the width of a dialog. In a scrolled window GTK would otherwise misjudge its height.
 */
GtkWidget *ui_dialog_width (GtkWidget *label);

/* A button that calls `clicked` with `owner`. */
GtkWidget *ui_button (const char *label, GCallback clicked, gpointer owner);

/* A button that activates an action such as "project.add-files". `style` may be NULL. */
GtkWidget *ui_action_button (const char *label, const char *action, const char *style);

/* Buttons with an icon, and `name` as their tooltip and accessible name. `resource`, unless it is NULL,
 * defines the menu "menu".
 */
GtkWidget *ui_icon_button (const char *icon, const char *name, GCallback clicked, gpointer owner);
GtkWidget *ui_menu_button (const char *resource, const char *icon, const char *name);

/* A vertical GtkBox on a card, under a heading unless that is NULL. */
GtkWidget *ui_card (const char *heading);

/* A GtkListBox on a card, and a row for it. `subtitle` may be NULL. */
GtkWidget *ui_boxed_list (void);
GtkWidget *ui_row (const char *title, const char *subtitle);

/* What a page shows when it has nothing to show: say why, and what to do next. */
GtkWidget *ui_empty_state (const char *icon, const char *title, const char *description);

/* Puts a button for the next step under an empty state's words. Returns `state`. */
GtkWidget *ui_with_next_step (GtkWidget *state, const char *label, const char *action);

/* A scrolling page that holds `child` within margins, no wider than `max_width` unless that is 0. */
GtkWidget *ui_scrolled_page (GtkWidget *child, int max_width);

/* Takes up the spare height of a box, and shows `child` only if that is enough for it. */
GtkWidget *ui_if_room (GtkWidget *child);

/* Removes every child of a GtkBox, GtkGrid or GtkListBox. */
void ui_clear (GtkWidget *container);

/* A short table that does not scroll (for a long one see table.h). Both lists end with NULL; `heading` may be
 * NULL for a table of names and values. */
GtkWidget *ui_grid_new (const char *heading, ...);
void ui_grid_append (GtkWidget *grid, const char *text, ...) G_GNUC_NULL_TERMINATED;
void ui_grid_append_widgets (GtkWidget *grid, GtkWidget *cell, ...) G_GNUC_NULL_TERMINATED;

/* Numbers as the window shows them, each a dash for NAN: "3.14", "10.2%" of 0.102, "12.1 million". */
char *ui_number_text (double value, int decimals);
char *ui_percent_text (double fraction, int decimals);
char *ui_reads_text (double reads);

/* Unix seconds as a local date and time; a dash for 0. */
char *ui_time_text (gint64 time);
