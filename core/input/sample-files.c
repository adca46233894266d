#include "input/sample-files.h"

#include "input/cell.h"
#include "input/table.h"

#define ALIGNMENT_ENDING "\\.(?:bam|cram|sam|sam\\.gz)"
#define TABLE_ENDING "\\.(?:tsv|txt|csv|tab|bed|counts)(?:\\.b?gz)?"
#define PIPELINE_WORD "(?:_S[0-9]+|_L[0-9]{3}|[._](?:sort|sorted|dedup|markdup|md|rmdup|aligned|counts))"

gboolean
name_is_alignments (const char *name)
{
  g_auto (GStrv) match = cell_match (name, ".+" ALIGNMENT_ENDING);
  return match != NULL;
}

char *
sample_file_stem (const char *path)
{
  char *name = g_filename_display_basename (path);
  g_auto (GStrv) match = cell_match (name, ".+?(" ALIGNMENT_ENDING "|" TABLE_ENDING "|\\.gz)");
  if (match && g_str_has_suffix (name, match[1]))
    name[strlen (name) - strlen (match[1])] = '\0';
  return name;
}

static int
compare_paths (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

GPtrArray *
sample_files_in (const char *folder, GError **error)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, error);
  if (!dir)
    return NULL;
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) aligned = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (const char *name; (name = g_dir_read_name (dir));)
    if (*name != '.' && name_is_alignments (name)) {
      g_ptr_array_add (paths, g_canonicalize_filename (name, folder));
      g_hash_table_add (aligned, sample_file_stem (name));
    }
  g_dir_rewind (dir);
  for (const char *name; (name = g_dir_read_name (dir));) {
    g_auto (GStrv) table = cell_match (name, "[^.].*" TABLE_ENDING);
    g_autofree char *stem = sample_file_stem (name);
    g_autofree char *path = g_canonicalize_filename (name, folder);
    if (table && !g_hash_table_contains (aligned, stem) && file_is_count_table (path))
      g_ptr_array_add (paths, g_steal_pointer (&path));
  }
  g_ptr_array_sort (paths, compare_paths);
  return paths;
}

static void
file_under (GHashTable *files, const char *id, const char *path)
{
  if (!g_hash_table_contains (files, id))
    g_hash_table_insert (files, g_strdup (id), g_ptr_array_new_with_free_func (g_free));
  g_ptr_array_add (g_hash_table_lookup (files, id), g_strdup (path));
}

GHashTable *
sample_files_by_id (const char *folder, GError **error)
{
  g_autoptr (GPtrArray) paths = sample_files_in (folder, error);
  if (!paths)
    return NULL;
  GHashTable *files =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);
  for (guint i = 0; i < paths->len; i++) {
    /* One word at a time, since an ID may itself end like one. */
    for (g_autofree char *id = sample_file_stem (paths->pdata[i]); id;) {
      file_under (files, id, paths->pdata[i]);
      g_auto (GStrv) shorter = cell_match (id, "(.+)" PIPELINE_WORD);
      g_free (id);
      id = shorter ? g_strdup (shorter[1]) : NULL;
    }
  }
  return files;
}
