/* Copies of a project. Neither function replaces a file. */
#pragma once

#include "workflow/session.h"

/* Copies in steps, so that others can go on working. */
gboolean backup_create (Session *session, const char *path, const Job *job, GError **error);

/* Makes a new project at `path` from a backup, verifies it, and returns it open. The backup is not changed.
 */
Session *backup_restore (const char *backup, const char *path, const Job *job, GError **error);
