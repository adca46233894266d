/* Finding samples' files by their names. Private to input/. */
#pragma once

#include <gio/gio.h>

/* Whether the name ends like that of a BAM, CRAM or SAM file. */
gboolean name_is_alignments (const char *name);

/* The file's name without its folder and its endings: "S1" for "run/S1.tsv.gz". */
char *sample_file_stem (const char *path);

/* A folder's alignments and count tables, as paths in order. A table beside its own alignment is left out. */
GPtrArray *sample_files_in (const char *folder, GError **error);

/* For sheets that name no files: the paths (a GPtrArray) under each sample ID that they may belong to. That
 * is the stem, and the stem without what pipelines add, such as "_S12_L001" and ".sorted". */
GHashTable *sample_files_by_id (const char *folder, GError **error);
