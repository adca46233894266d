/* For workflow/ alone: files that a user names. */
#pragma once

#include <gio/gio.h>

/* The contents, followed by a NUL that the size does not count. A larger file is refused unread. */
GBytes *file_read_up_to (const char *path, gsize limit, GError **error);

/* Makes the folder, for its owner alone, unless it is there. */
gboolean folder_make (const char *path, GError **error);

/* The path in `folder` of a file named after a sample, whatever its ID holds. */
char *folder_file (const char *folder, const char *sample_id, const char *suffix);
