/* Writing to the file that a chooser gave. Both are for a task's work. */
#pragma once

#include "ui/task.h"

/* Refuses the project's own file, and sets the message for success. */
gboolean ui_saving_begin (UiRequest *request, GError **error);

/* The same, then saves what `write` gives, whole or not at all. */
typedef gboolean (*UiWrite) (UiRequest *request, GOutputStream *out, GError **error);
gboolean ui_saving_stream (UiRequest *request, UiWrite write, GError **error);

/* "stem-2024-05-31" and `suffix`, as a name to suggest. Free it with g_free(). */
char *ui_dated_name (const char *stem, const char *suffix);
