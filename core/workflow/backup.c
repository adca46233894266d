#include "workflow/backup.h"

#include "project/file.h"
#include "workflow/access.h"
#include "workflow/audit.h"

gboolean
backup_create (Session *session, const char *path, const Job *job, GError **error)
{
  return session_log (session, PERMIT_LABORATORY, ACTION_BACK_UP, NULL, path, error) &&
         project_copy (session_project (session), path, NULL, NULL, job, error);
}

/* Where the project came from is on record before it gets its name. */
static gboolean
accept_restored (const char *path, gconstpointer backup, const Job *job, GError **error)
{
  Verification verification;
  g_autoptr (Session) session = session_open (path, error);
  gboolean ok = session && verify_project (session, job, &verification, error) &&
                session_log (session, PERMIT_RESULTS, ACTION_RESTORE, NULL, backup, error);
  if (!ok)
    g_prefix_error (error, "%s: ", (const char *) backup);
  return ok;
}

Session *
backup_restore (const char *backup, const char *path, const Job *job, GError **error)
{
  g_autoptr (Project) source = project_open_as_it_is (backup, error);
  return source && project_copy (source, path, accept_restored, backup, job, error)
             ? session_open (path, error)
             : NULL;
}
