/* The project file as a whole: making, opening, migrating, checking and copying it. A new file is readable by
 * its owner alone, appears whole or not at all, and never replaces another. */
#pragma once

#include "base/job.h"
#include "project/db.h"

/* `fill` adds the first rows. */
gboolean project_create (const char *path, void (*fill) (Db *db, gpointer data), gpointer data,
                         GError **error);

/* Refuses what is no project or is from a newer version. One from an older version is copied to
 * PATH.vN.backup and then migrated. */
Project *project_open (const char *path, GError **error);

/* The same, for a program whose migrations are these scripts. */
Project *project_open_with (const char *path, const char *const *migrations, GError **error);

/* Without migrating it: only for copying. */
Project *project_open_as_it_is (const char *path, GError **error);

/* The scripts of resources/migrations, in order. */
GStrv project_migrations (void);

gboolean project_is_read_only (Project *project);

/* SQLite's checks of structure and of foreign keys, a table at a time. */
gboolean project_check (Project *project, const Job *job, GError **error);

/* Copies in steps, between which others may write. `accept` (may be NULL) is shown the migrated copy before
 * it gets its name. */
typedef gboolean (*ProjectAccept) (const char *path, gconstpointer data, const Job *job, GError **error);
gboolean project_copy (Project *project, const char *path, ProjectAccept accept, gconstpointer data,
                       const Job *job, GError **error);

/* The names of the tables, but for those in an SQL list such as "'audit', 'cases'". */
GStrv db_tables (Db *db, const char *except);
