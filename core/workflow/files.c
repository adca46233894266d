#include "workflow/files.h"

#include <glib/gstdio.h>

#include "base/error.h"
#include "base/i18n.h"
#include "report/output-file.h"

GBytes *
file_read_up_to (const char *path, gsize limit, GError **error)
{
  GStatBuf status;
  char *contents = NULL;
  gsize size = 0;
  g_autofree char *most = g_format_size_full (limit, G_FORMAT_SIZE_IEC_UNITS);
  if (g_stat (path, &status) != 0 || !S_ISREG (status.st_mode))
    fail (error, CHORION_ERROR_INPUT, _ ("There is no file at %s. Check the name."), path);
  else if ((gsize) status.st_size > limit)
    fail (error, CHORION_ERROR_LIMIT, _ ("%s is larger than %s. Check that it is the right file."), path,
          most);
  else if (g_file_get_contents (path, &contents, &size, error))
    return g_bytes_new_take (contents, size);
  return NULL;
}

gboolean
folder_make (const char *path, GError **error)
{
  return g_mkdir_with_parents (path, 0700) == 0 ||
         fail (error, CHORION_ERROR_STORAGE, _ ("%s cannot be created (%s). Choose another folder."), path,
               g_strerror (errno));
}

char *
folder_file (const char *folder, const char *sample_id, const char *suffix)
{
  g_autofree char *name = output_file_name (sample_id, suffix);
  return g_build_filename (folder, name, NULL);
}
