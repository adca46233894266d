#include "report/output-file.h"

#include "base/i18n.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gunixoutputstream.h>
#include <glib/gstdio.h>

/* In bytes, leaving room for a suffix within the usual limit of 255. */
#define LONGEST_STEM 200

struct OutputFile {
  char *path;
  char *temporary; /* NULL once committed, and for a device or a pipe, which is written directly */
  GOutputStream *stream;
};

static gboolean
is_safe (const char *character)
{
  gunichar c = g_utf8_get_char_validated (character, -1);
  return g_unichar_validate (c) && g_unichar_isprint (c) && !strchr ("/\\:*?\"<>|%", *character);
}

char *
output_file_name (const char *stem, const char *suffix)
{
  /* Hidden files, options, and the devices of Windows. */
  gboolean bad_start = g_regex_match_simple ("^([-. ]|(CON|PRN|AUX|NUL|COM\\d|LPT\\d)(\\.|$))", stem,
                                             G_REGEX_CASELESS | G_REGEX_RAW, 0);
  GString *name = g_string_new (NULL);
  const char *next = stem;
  while (*next && name->len < LONGEST_STEM) {
    if (is_safe (next) && !(bad_start && next == stem)) {
      g_string_append_unichar (name, g_utf8_get_char (next));
      next = g_utf8_next_char (next);
    } else {
      g_string_append_printf (name, "%%%02X", (guchar) *next++);
    }
  }
  if (*next || !*stem) {
    g_autofree char *hash = g_compute_checksum_for_string (G_CHECKSUM_SHA256, stem, -1);
    g_string_append_printf (name, "%%~%.16s", hash);
  }
  return g_string_free (g_string_append (name, suffix), FALSE);
}

static gboolean
fail_to_write (const OutputFile *file, GError **error)
{
  int cause = errno;
  g_set_error (error, G_IO_ERROR, g_io_error_from_errno (cause), _ ("%s cannot be written: %s"), file->path,
               g_strerror (cause));
  return FALSE;
}

OutputFile *
output_file_open (const char *path, GError **error)
{
  g_autoptr (OutputFile) file = g_new0 (OutputFile, 1);
  file->path = g_strdup (path);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *temporary = NULL;
  if (g_file_test (path, G_FILE_TEST_IS_REGULAR) || !g_file_test (path, G_FILE_TEST_EXISTS))
    temporary = g_build_filename (folder, ".chorion-XXXXXX", NULL);

  int descriptor = temporary ? g_mkstemp_full (temporary, O_WRONLY | O_CLOEXEC, 0600)
                             : g_open (path, O_WRONLY | O_CLOEXEC, 0);
  if (descriptor < 0) {
    fail_to_write (file, error);
    return NULL;
  }
  file->temporary = g_steal_pointer (&temporary);
  file->stream = g_unix_output_stream_new (descriptor, TRUE);
  return g_steal_pointer (&file);
}

GOutputStream *
output_file_stream (OutputFile *file)
{
  return file->stream;
}

gboolean
output_file_commit (OutputFile *file, GError **error)
{
  if (file->temporary && (g_fsync (g_unix_output_stream_get_fd (G_UNIX_OUTPUT_STREAM (file->stream))) != 0 ||
                          g_rename (file->temporary, file->path) != 0))
    return fail_to_write (file, error);
  g_clear_pointer (&file->temporary, g_free);
  return TRUE;
}

void
output_file_free (OutputFile *file)
{
  if (!file)
    return;
  g_clear_object (&file->stream);
  if (file->temporary)
    g_unlink (file->temporary);
  g_free (file->temporary);
  g_free (file->path);
  g_free (file);
}

gboolean
output_file_write (const char *path, GBytes *contents, GError **error)
{
  g_autoptr (OutputFile) file = output_file_open (path, error);
  if (!file)
    return FALSE;
  gsize size;
  const void *data = g_bytes_get_data (contents, &size);
  if (size && !g_output_stream_write_all (file->stream, data, size, NULL, NULL, error)) {
    g_prefix_error (error, "%s: ", path);
    return FALSE;
  }
  return output_file_commit (file, error);
}
