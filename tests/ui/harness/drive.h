/* Drives the real window, in this process, on a private X server. A GLib critical or warning ends the test.
 *
 * A name is a widget's accessible name (for a button or a row, its words) or its ID in a template. It is
 * looked for among what is showing in the topmost window, which is the dialog if one is open. Every action
 * first waits for its widget, and afterwards for the window to settle. A wait that fails lists what is
 * showing. */
#pragma once

#include "support/support.h"
#include "ui/window.h"

/* Use in place of test_init(). */
void drive_init (int *argc, char ***argv);

/* A 1366×768 window on `project`, or on the welcome page for NULL. It closes when the test ends. */
UiWindow *drive_open (const char *project);
void drive_close (void);
void drive_sign_in (const char *login, const char *password);

/* Waits until nothing is being loaded, saved or laid out. */
void drive_settle (void);

GtkWindow *drive_top_window (void);
GtkWidget *drive_find (const char *name);
gboolean drive_has (const char *name);

/* Clicks a button, a check box, a switch, a list row or a sidebar entry. */
void drive_click (const char *name);

/* Replaces the text of an entry, a spin button or a text view. */
void drive_type (const char *name, const char *text);

/* Picks the option with these words in a drop-down or a combo row. */
void drive_choose (const char *name, const char *option);

/* The table cell with exactly this text, and opening its row. */
GtkWidget *drive_cell (const char *text);
void drive_open_row (const char *cell);

/* Activates an action such as "project.add-files" or "win.open-sample('S1')", as a menu item would. */
void drive_action (const char *detailed_action);

/* Real key events: key names separated by spaces ("ctrl+f Down Return"), and literal text. */
void drive_keys (const char *keys);
void drive_keys_text (const char *text);

/* What the next file chooser will answer. Call it before the click that opens the chooser. */
void drive_answer_chooser (const char *path, ...) G_GNUC_NULL_TERMINATED;

/* Drops a file or a folder on the window. */
void drive_drop (const char *path);

/* Puts the wall clock forward, as if the user had been away. */
void drive_pass_time (int minutes);

/* All the text that is showing, one widget a line. */
char *drive_text (void);
gboolean drive_shows (const char *text);

/* Waits until some widget's text contains this. */
void drive_expect (const char *text);

/* Fails if a control that is showing has no accessible name, or if the window needs more than 1366×768. With
 * CHORION_SCREENSHOTS set to a folder, also writes `name`.png and `name`-dark.png there. */
void drive_check_screen (const char *name);

/* Writes the window, with its dialogs over it, as a PNG file. */
void drive_screenshot (const char *path);
