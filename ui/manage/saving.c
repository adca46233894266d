#include "ui/manage/saving.h"

#include "base/error.h"
#include "base/i18n.h"
#include "report/output-file.h"

#include <glib/gstdio.h>

gboolean
ui_saving_begin (UiRequest *request, GError **error)
{
  GStatBuf chosen, project;
  g_autofree char *name = g_filename_display_basename (request->paths[0]);
  if (g_stat (request->paths[0], &chosen) == 0 && g_stat (session_path (request->session), &project) == 0 &&
      chosen.st_dev == project.st_dev && chosen.st_ino == project.st_ino)
    return fail (error, CHORION_ERROR_USAGE, _ ("“%s” is the project itself. Choose another name."), name);
  request->message = g_strdup_printf (_ ("Saved “%s”"), name);
  return TRUE;
}

gboolean
ui_saving_stream (UiRequest *request, UiWrite write, GError **error)
{
  g_autoptr (OutputFile) file =
      ui_saving_begin (request, error) ? output_file_open (request->paths[0], error) : NULL;
  return file && write (request, output_file_stream (file), error) && output_file_commit (file, error);
}

char *
ui_dated_name (const char *stem, const char *suffix)
{
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autofree char *date = g_date_time_format (now, "%F");
  g_autofree char *dated = g_strjoin ("-", stem, date, NULL);
  return output_file_name (dated, suffix);
}
