#include "faulty-disk.h"

#include <sqlite3.h>

static sqlite3_vfs *real, faulty;
static Fault kind;
static int failing, count;

/* A database and its journal have different methods. Each set gets a twin. */
typedef struct {
  sqlite3_io_methods methods;
  const sqlite3_io_methods *real;
} Twin;

static Twin twins[2];
static GMutex twins_lock;

static gboolean
fails (gboolean needs_space)
{
  int n = g_atomic_int_add (&count, 1) + 1;
  if (!failing || n < failing)
    return FALSE;
  return n == failing || kind == FAULT_KILL || (kind == FAULT_FULL && needs_space);
}

static int
faulty_write (sqlite3_file *file, const void *data, int size, sqlite3_int64 offset)
{
  const sqlite3_io_methods *methods = ((const Twin *) file->pMethods)->real;
  int before = count;
  if (!fails (TRUE))
    return methods->xWrite (file, data, size, offset);
  if (before + 1 == failing)
    methods->xWrite (file, data, size / 2, offset);
  return kind == FAULT_FULL ? SQLITE_FULL : SQLITE_IOERR_WRITE;
}

static int
faulty_sync (sqlite3_file *file, int flags)
{
  return fails (FALSE) ? SQLITE_IOERR_FSYNC : SQLITE_OK;
}

static int
faulty_truncate (sqlite3_file *file, sqlite3_int64 size)
{
  return fails (FALSE) ? SQLITE_IOERR_TRUNCATE
                       : ((const Twin *) file->pMethods)->real->xTruncate (file, size);
}

static int
faulty_delete (sqlite3_vfs *vfs, const char *name, int sync_folder)
{
  return fails (FALSE) ? SQLITE_IOERR_DELETE : real->xDelete (real, name, FALSE);
}

static int
faulty_open (sqlite3_vfs *vfs, const char *name, sqlite3_file *file, int flags, int *out_flags)
{
  int code = real->xOpen (real, name, file, flags, out_flags);
  if (code != SQLITE_OK)
    return code;
  Twin *twin = &twins[(flags & SQLITE_OPEN_MAIN_DB) != 0];
  g_mutex_lock (&twins_lock);
  if (!twin->real) {
    *twin = (Twin){ *file->pMethods, file->pMethods };
    twin->methods.xWrite = faulty_write;
    twin->methods.xSync = faulty_sync;
    twin->methods.xTruncate = faulty_truncate;
  }
  g_mutex_unlock (&twins_lock);
  file->pMethods = &twin->methods;
  return code;
}

void
faulty_disk_install (void)
{
  real = sqlite3_vfs_find (NULL);
  faulty = *real;
  faulty.zName = "faulty";
  faulty.xOpen = faulty_open;
  faulty.xDelete = faulty_delete;
  sqlite3_vfs_register (&faulty, TRUE);
}

void
faulty_disk_arm (Fault fault, int n)
{
  kind = fault;
  failing = n;
  count = 0;
}

int
faulty_disk_disarm (void)
{
  failing = 0;
  return count;
}
