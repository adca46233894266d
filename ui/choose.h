/* Asks for files, then runs a task with them in `request->paths`. Nothing runs if the user cancels. */
#pragma once

#include "ui/task.h"

typedef enum {
  UI_CHOOSE_FILE,
  UI_CHOOSE_FILES,
  UI_CHOOSE_FOLDER,
  UI_CHOOSE_SAVE
} UiChoice;

typedef struct {
  UiChoice choice;
  const char *title;
  const char *name;            /* suggested, for saving */
  const char *kind, *suffixes; /* "PDF documents" and "pdf", or "csv tsv"; NULL for any file */
} UiChooser;

void ui_choose (GtkWidget *owner, const UiChooser *chooser, const UiTask *task, gpointer data);

/* Runs the task with paths that came another way, as by a drop. */
void ui_run_on_paths (GtkWidget *owner, const UiTask *task, gpointer data, const char *const *paths);

/* Calls `dropped` when local files are dropped on the widget. */
void ui_accept_drops (GtkWidget *widget, void (*dropped) (GtkWidget *widget, const char *const *paths));

/* The paths of those files that have one. */
GStrv ui_local_paths (GListModel *files);
