#include "support/support.h"

#include <ftw.h>
#include <locale.h>
#include <stdio.h>

static char *scratch_root;

static int
remove_entry (const char *path, const struct stat *status, int kind, struct FTW *place)
{
  return remove (path);
}

/* FTW_PHYS: a link is removed, never what it points to. */
static void
remove_scratch (gpointer unused)
{
  nftw (scratch_root, remove_entry, 16, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
  g_clear_pointer (&scratch_root, g_free);
}

void
test_init (int *argc, char ***argv)
{
  setlocale (LC_ALL, "");
  g_test_init (argc, argv, NULL);
}

const char *
test_scratch (const char *name)
{
  if (!scratch_root) {
    scratch_root = g_dir_make_tmp ("chorion-test-XXXXXX", NULL);
    g_assert_nonnull (scratch_root);
    g_test_queue_destroy (remove_scratch, NULL);
  }
  char *path = g_build_filename (scratch_root, name, NULL);
  g_autofree char *folder = g_path_get_dirname (path);
  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  g_test_queue_free (path);
  return path;
}

const char *
test_write (const char *name, const char *text)
{
  const char *path = test_scratch (name);
  g_assert_true (g_file_set_contents (path, text, -1, NULL));
  return path;
}

const char *
test_shared (const char *relative)
{
  const char *root = g_getenv ("CHORION_SHARED");
  char *path = g_build_filename (root ? root : "../shared", relative, NULL);
  g_test_queue_free (path);
  if (g_file_test (path, G_FILE_TEST_EXISTS))
    return path;
  g_test_skip ("the shared data is not beside this checkout");
  return NULL;
}
