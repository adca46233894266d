/* Files that only their owner can read, and that are written whole or not at all. */
#pragma once

#include <gio/gio.h>

/* `stem` as one harmless file name, followed by `suffix` ("-v2.pdf"). Different stems get different names: a
 * character that is unsafe on Linux or Windows becomes %XX. */
char *output_file_name (const char *stem, const char *suffix);

gboolean output_file_write (const char *path, GBytes *contents, GError **error);

/* For contents that come piece by piece. Nothing is at `path` until the commit. */
typedef struct OutputFile OutputFile;

OutputFile *output_file_open (const char *path, GError **error);
GOutputStream *output_file_stream (OutputFile *file);
gboolean output_file_commit (OutputFile *file, GError **error);

/* Discards what was not committed. */
void output_file_free (OutputFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (OutputFile, output_file_free)
